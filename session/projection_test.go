package session_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"testing"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/session/record"
)

var cardText = regexp.MustCompile(`"[2-9TJQKA][cdhs]"`)

// everything is every byte that a viewer can get about a Session.
func (n *node) everything(c owner.Caller, id string) []byte {
	listed, err := n.OfAgent(n.t.Context(), c, "ada", 0, 1)
	n.ok(err)
	return bytes.Join([][]byte{marshal(listed), marshal(n.audit(c, id)), n.evidence(c, id)}, nil)
}

func TestTheSafeProjectionHoldsNoSecret(t *testing.T) {
	t.Parallel()
	n := start(t)
	limited := n.owner("me", "bo")
	bo, err := n.options.Owners.Agent(t.Context(), "bo")
	n.ok(err)
	limited.Agent = bo.ID
	viewers := []owner.Caller{stranger, n.owner("another"), limited}
	for _, mode := range bothModes {
		// The Agent folds its first hand and waits in the second, so no card is ever shown.
		id := n.create("holdem", mode, `{"house":["aggressor"],"rounds":10}`)
		n.send(id, `{"action":{"type":"private-word"},"private-field":1,"usage":{"model":"private-model"}}`)
		fold := body(attempt.Action{Type: "fold"}, 1, "")
		n.send(id, fold)
		n.send(id, fold)
		if whole := n.everything(n.me, id); !cardText.Match(whole) || bytes.Count(whole, []byte("private-")) < 6 {
			t.Fatalf("the Owner sees only %s", whole)
		}
		for _, viewer := range viewers {
			safe := n.everything(viewer, id)
			if leak := regexp.MustCompile(cardText.String() + `|private-|"seed"|owner`).Find(safe); leak != nil {
				t.Errorf("%s leaks from a %s Session: %s", leak, mode, safe)
			}
			if items := n.audit(viewer, id).Items; len(items) != 3 || items[2].Attempt.Repeats != 2 || items[0].Attempt.Error == nil {
				t.Errorf("the safe projection has %+v", items)
			}
			if _, err := n.Observe(t.Context(), viewer, id); err == nil {
				t.Errorf("%+v read the Observation", viewer)
			}
		}

		n.playOut(id, 1)
		_, err = n.SetPublished(t.Context(), n.me, id, true)
		n.ok(err)
		safe := n.everything(stranger, id)
		if bytes.Contains(safe, []byte("private-")) || bytes.Contains(safe, []byte("a seed of my own")) {
			t.Errorf("a published %s Session leaks", mode)
		}
	}
}

func TestTheDealersHoleCardStaysDown(t *testing.T) {
	t.Parallel()
	n := start(t)
	id := n.create("blackjack", record.Deterministic, `{"rounds":20}`)
	open := 0
	n.playOut(id, 1)
	for _, step := range n.audit(n.me, id).Items {
		var table record.BlackjackTable
		n.ok(json.Unmarshal(step.Result.State, &table))
		if table.Phase != "play" || step.Attempt.Action.Type != "bet" {
			continue
		}
		open++
		visible := fmt.Sprintf("%q%q", table.Dealer, table.Hands[0].Cards)
		for _, card := range cardText.FindAll(marshal(step.Result), -1) {
			if len(table.Dealer) != 1 || !bytes.Contains([]byte(visible), card) {
				t.Fatalf("%s shows more than three cards", marshal(step.Result))
			}
		}
	}
	if open < 10 {
		t.Errorf("only %d rounds stayed open", open)
	}
}

func TestAnAttemptOnAnothersSessionIsKeptForItsCaller(t *testing.T) {
	t.Parallel()
	n := start(t)
	id := n.create("blackjack", record.Simulation, "")
	another := n.owner("another")
	refused(t, n.sendAs(another, id, body(bet(2), 1, "k")), problem.Forbidden)
	refused(t, n.sendAs(stranger, id, body(bet(2), 1, "k")), problem.Unauthenticated)
	strays, err := n.options.Strays.Of(t.Context(), another.Owner, 0, 10)
	n.ok(err)
	if len(strays.Items) != 1 || len(n.audit(n.me, id).Items) != 0 || !n.send(id, body(bet(2), 1, "k")).Moved() {
		t.Errorf("the caller's audit has %+v, and the Session's %+v", strays, n.audit(n.me, id).Items)
	}
}
