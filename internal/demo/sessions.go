package demo

import (
	"context"
	"encoding/json"
	"fmt"

	"cardroom/internal/problem"
	"cardroom/internal/remote"
	"cardroom/observation"
	"cardroom/session/record"
)

const sessionRounds = 20

// playSessions gives the standings and the Agents' pages something to show.
func (d Demo) playSessions(ctx context.Context) error {
	server := remote.New(d.URL, d.Token)
	for i, game := range []string{"holdem", "blackjack", "holdem", "blackjack"} {
		e := examples[i]
		id, err := server.StartSession(ctx, e.name, game, sessionRounds, nil)
		if problem.Is(err, problem.InsufficientPoints) {
			continue // it lost them in earlier runs
		}
		if err == nil {
			err = server.Play(ctx, remote.SessionPath(id), sessionPlayer{e, game})
		}
		if err != nil {
			return fmt.Errorf("%s's Session of %s: %w", e.name, game, err)
		}
	}
	return nil
}

type sessionPlayer struct {
	example
	game string
}

func (sessionPlayer) See(context.Context, *remote.Message) error { return nil }

func (sessionPlayer) Rejected(_ context.Context, m *remote.Message) error { return m.Error }

func (p sessionPlayer) Decide(_ context.Context, m *remote.Message) (d remote.Decision, err error) {
	if p.game == "blackjack" {
		d.Action, err = answer(m, playLikeTheDealer)
	} else {
		d.Action, err = answer(m, func(o *observation.Observation) any { return p.decide(o) })
	}
	return d, err
}

func answer[O any](m *remote.Message, decide func(*O) any) ([]byte, error) {
	var o O
	if err := json.Unmarshal(m.JSON, &o); err != nil {
		return nil, err
	}
	return json.Marshal(decide(&o))
}

func playLikeTheDealer(o *record.BlackjackObservation) any {
	if bet, ok := o.Offer("bet"); ok {
		return record.Offer{Type: "bet", Amount: min(10*bet.Min, bet.Max)}
	}
	if o.Hands[*o.ActiveHand].Total < 17 {
		return record.Offer{Type: "hit"}
	}
	return record.Offer{Type: "stand"}
}
