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
	s, err := c.CreateSession(ctx, record.SessionRequest{Agent: e.name, Game: game, Config: json.RawMessage(`{"rounds":20}`)})
	if err != nil {
		return err
	}
	if game == "holdem" {
		_, err = client.PlaySession(ctx, c, s.ID, e.decide)
	} else {
		_, err = client.PlaySession(ctx, c, s.ID, playLikeTheDealer)
	}
	return err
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
