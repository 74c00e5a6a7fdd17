package match

import (
	"context"
	"encoding/json"
	"io"
	"iter"

	"cardroom/hub"
	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/matchapi"
	"cardroom/internal/poker/phh"
	"cardroom/internal/poker/playout"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
)

// Played is a hand that counts in a match, with every entrant's cards. Every
// seat but the house's is the Owner's, so no other Owner's cards are among them.
type Played struct {
	observation.Hand
	Deal int64 // from 1, over the whole match
	Room matchapi.Room
}

// Hands streams the hands that the results count, Room by Room. If audit is
// set, each hand also has the entrants' Attempts.
func (s *Store) Hands(ctx context.Context, caller owner.Caller, results *matchapi.Results, audit bool) iter.Seq2[Played, error] {
	return func(yield func(Played, error) bool) {
		m, err := s.get(ctx, caller, results.Match.ID)
		if err != nil {
			yield(Played{}, err)
			return
		}
		for number := range m.RoundsOf(results.Deals) * m.Rotations() {
			found, err := s.findRoom(ctx, &m, number)
			if err != nil {
				yield(Played{}, err)
				return
			}
			if found == nil {
				yield(Played{}, problem.New(problem.NotFound, "Room %d of the match has been pruned", number))
				return
			}
			r := m.room(number)
			r.Code = found.Code()
			for hand, err := range found.Hands(ctx, caller, hub.HandsQuery{Audit: audit, HouseCards: true}) {
				if err != nil {
					yield(Played{}, err)
					return
				}
				deal := r.Round*m.RoomHands + hand.Hand
				if deal > results.Deals {
					break
				}
				if !yield(Played{Hand: hand, Deal: deal, Room: r}, nil) {
					return
				}
			}
		}
	}
}

// WritePHH writes the hands that count as a .phhs file.
func (s *Store) WritePHH(ctx context.Context, caller owner.Caller, id string, w io.Writer) error {
	var key int64
	return s.export(ctx, caller, id, func(m *stored, hand *Played) error {
		key++
		return phh.Write(w, key, m.settings(hand.Room).Config, hand.Hand)
	})
}

// Decision is one turn of a match, as a line to train on.
type Decision struct {
	Deal        int64                   `json:"deal"`
	Rotation    int                     `json:"rotation"`
	Entrant     string                  `json:"entrant"`
	Observation observation.Observation `json:"observation" doc:"What the seat saw, less its deadline."`
	Action      holdem.Action           `json:"action"`
	TimedOut    bool                    `json:"timed_out" doc:"The action was the server's check or fold."`
	Net         int64                   `json:"net" doc:"What the entrant won in the whole hand."`
}

// WriteDecisions writes a line of JSON for every turn of every entrant.
func (s *Store) WriteDecisions(ctx context.Context, caller owner.Caller, id string, w io.Writer) error {
	lines := json.NewEncoder(w)
	return s.export(ctx, caller, id, func(m *stored, hand *Played) error { return writeDecisions(lines, &m.Match, hand) })
}

func writeDecisions(lines *json.Encoder, m *matchapi.Match, hand *Played) error {
	var bySeat [room.MaxSeats]Decision
	for entrant, seat := range hand.Room.Seats {
		bySeat[seat] = Decision{Deal: hand.Deal, Rotation: hand.Room.Rotation, Entrant: m.Entrants[entrant].Name}
	}
	for _, result := range hand.Events[len(hand.Events)-1].Results {
		bySeat[result.Seat].Net = result.Net
	}
	// The events do not say what was legal at each turn, so the hand is played again.
	replay, _ := playout.Reopen(m.Rules(), &hand.Hand)
	for i := range hand.Events {
		e := &hand.Events[i]
		if e.Type != holdem.Acted {
			continue
		}
		d := bySeat[*e.Seat]
		d.Observation = replay.Observe(*e.Seat)
		d.Action = *e.Action
		d.TimedOut = *e.TimedOut
		if _, err := replay.Replay(e); err != nil {
			return err
		}
		if err := lines.Encode(d); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) export(ctx context.Context, caller owner.Caller, id string, write func(*stored, *Played) error) error {
	m, err := s.get(ctx, caller, id)
	if err != nil {
		return err
	}
	results, err := s.Results(ctx, caller, id)
	if err != nil {
		return err
	}
	for hand, err := range s.Hands(ctx, caller, &results, false) {
		if err != nil {
			return err
		}
		if err := write(&m, &hand); err != nil {
			return err
		}
	}
	return nil
}
