package demo

import (
	"context"
	"encoding/json"
	"fmt"

	"cardroom/client"
	"cardroom/session/record"
)

// playSessions gives the standings and the Agents' pages something to show.
func (d Demo) playSessions(ctx context.Context) error {
	for i, game := range []string{"holdem", "blackjack", "holdem", "blackjack"} {
		e := examples[i]
		if err := d.playSession(ctx, e, game); err != nil {
			return fmt.Errorf("%s's Session of %s: %w", e.name, game, err)
		}
	}
	return nil
}

func (d Demo) playSession(ctx context.Context, e example, game string) error {
	c := client.FromRemote(d.Server)
	s, err := d.findOrCreateSession(ctx, e.name, game)
	if err != nil || s.Status != record.Active {
		return err
	}
	if game == "holdem" {
		_, err = client.PlaySession(ctx, c, s.ID, e.decide)
	} else {
		_, err = client.PlaySession(ctx, c, s.ID, playLikeTheDealer)
	}
	return err
}

// findOrCreateSession returns the Session of an earlier run, if there is one.
func (d Demo) findOrCreateSession(ctx context.Context, agent, game string) (record.Session, error) {
	if err := d.Server.Register(ctx, agent); err != nil {
		return record.Session{}, err
	}
	c := client.FromRemote(d.Server)
	for s, err := range c.Sessions(ctx, agent) {
		if err != nil || s.Game == game {
			return s, err
		}
	}
	return c.CreateSession(ctx, record.SessionRequest{Agent: agent, Game: game, Config: json.RawMessage(`{"rounds":20}`)})
}

func playLikeTheDealer(o *record.BlackjackObservation) client.SessionAction {
	if bet, ok := o.Offer("bet"); ok {
		return client.SessionAction{Type: "bet", Amount: min(10*bet.Min, bet.Max)}
	}
	if o.Hands[*o.ActiveHand].Total < 17 {
		return client.SessionAction{Type: "hit"}
	}
	return client.SessionAction{Type: "stand"}
}
