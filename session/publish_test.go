package session_test

import (
	"bytes"
	"testing"

	"cardroom/internal/contract/problem"
	"cardroom/session"
	"cardroom/session/record"
)

// strangerSees reports whether anybody can get the Agent's cards, and the seed.
func (n *node) strangerSees(id string) (cards, seed bool) {
	all := n.everything(stranger, id)
	return bytes.Contains(all, []byte(`"hole":["`)), bytes.Contains(all, []byte(`"seed"`))
}

func TestOnlyItsOwnerPublishesAHoldemSession(t *testing.T) {
	t.Parallel()
	n := start(t)
	for _, mode := range bothModes {
		id := n.create("holdem", mode, `{"rounds":3}`)
		n.playOut(id, 1)
		expect := func(when string, wantCards, wantSeed bool) {
			t.Helper()
			if cards, seed := n.strangerSees(id); cards != wantCards || seed != wantSeed {
				t.Errorf("%s, a stranger sees a %s Session's cards: %v, and its seed: %v", when, mode, cards, seed)
			}
			n.verify(id)
		}
		if _, err := n.SetPublished(t.Context(), n.owner("another"), id, true); !problem.Is(err, problem.Forbidden) {
			t.Errorf("another Owner got %v", err)
		}
		expect("by default", false, false)

		published, err := n.SetPublished(t.Context(), n.me, id, true)
		n.ok(err)
		expect("once published", true, mode == record.Simulation)
		verdict, _ := session.VerifyEvidence(bytes.NewReader(n.evidence(stranger, id)))
		if !published.Published || verdict.OK != (mode == record.Simulation) {
			t.Errorf("a stranger's copy of %+v gives %v", published, verdict)
		}

		_, err = n.SetPublished(t.Context(), n.me, id, false)
		n.ok(err)
		expect("once withdrawn", false, false)
	}
}

func TestASessionPublishedFromTheStartShowsNothingUntilItEnds(t *testing.T) {
	t.Parallel()
	n := start(t)
	req := request("holdem", record.Simulation, "")
	req.Publish = true
	created, err := n.Create(t.Context(), n.me, req, "")
	n.ok(err)
	if cards, seed := n.strangerSees(created.ID); cards || seed || created.Environment.Seed != nil {
		t.Errorf("during play a stranger sees the cards: %v, and the seed: %v; its Owner gets %+v", cards, seed, created)
	}
	n.abandon(created.ID)
	if cards, seed := n.strangerSees(created.ID); !cards || !seed {
		t.Errorf("after the end a stranger sees the cards: %v, and the seed: %v", cards, seed)
	}
}

func TestAnybodyCanCheckBlackjackWhichHidesNoStrategy(t *testing.T) {
	t.Parallel()
	n := start(t)
	id := n.create("blackjack", record.Simulation, `{"rounds":2}`)
	n.playOut(id, 1)
	if verdict, err := session.VerifyEvidence(bytes.NewReader(n.evidence(stranger, id))); !verdict.OK {
		t.Errorf("a stranger's copy gives %v, %v", verdict, err)
	}
}
