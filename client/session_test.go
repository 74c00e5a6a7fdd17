package client_test

import (
	"errors"
	"testing"

	"cardroom/client"
	"cardroom/internal/server/servertest"
	"cardroom/observation"
	"cardroom/room/holdem"
	"cardroom/session/record"
)

func TestARoomsAgentPlaysASessionThroughARestart(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	c := client.New(node.URL, node.Token)
	var decisions int64
	created, err := c.CreateSession(t.Context(), record.SessionRequest{Agent: "ada", Game: "holdem", Config: []byte(`{"rounds":10}`)})
	if err != nil {
		t.Fatal(err)
	}
	var agent client.Agent = func(o *observation.Observation) holdem.Action {
		decisions++
		if decisions == 3 {
			node.Restart()
		}
		return holdem.Action{Type: o.Legal[1].Type}
	}
	ended, err := client.PlaySession(t.Context(), c, created.ID, agent)
	if err != nil || ended.Status != record.Completed || ended.Version != 1+decisions {
		t.Fatalf("after %d decisions: %+v, %v", decisions, ended, err)
	}
	for rank, err := range c.Standings(t.Context(), "holdem") {
		if err == nil && rank.Net == ended.Net && rank.Rounds == 10 {
			return
		}
	}
	t.Error("the standings do not have the Session")
}

func TestAnIllegalActionEndsPlayOfASessionWithItsReason(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	c := client.New(node.URL, node.Token)
	games, err := c.Games(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	created, _ := c.CreateSession(t.Context(), record.SessionRequest{Agent: "ada", Game: games[0].Name})
	_, err = client.PlaySession(t.Context(), c, created.ID, func(o *record.BlackjackObservation) client.SessionAction {
		return client.SessionAction{Type: "bet", Amount: o.Balance + 2}
	})
	if refused, ok := errors.AsType[*client.Error](err); !ok || refused.Code != "insufficient_points" {
		t.Errorf("got %v", err)
	}
}
