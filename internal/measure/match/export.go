package match

import (
	"context"
	"encoding/json"
	"io"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/matchapi"
	"cardroom/internal/measure/evidence"
	"cardroom/internal/poker/phh"
	"cardroom/internal/poker/playout"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
)

// WritePHH writes the hands that count as a .phhs file.
func (s *Store) WritePHH(ctx context.Context, caller owner.Caller, id string, w io.Writer) error {
	results, err := s.Results(ctx, caller, id)
	if err != nil {
		return err
	}
	var key int64
	return s.visitByRoom(ctx, caller, &results, false, func(hand *Played) error {
		key++
		return phh.Write(w, key, configOf(&results.Match, hand.Room), hand.Hand)
	})
}

// WriteEvidence writes all that it takes to check an ended match with no server.
func (s *Store) WriteEvidence(ctx context.Context, caller owner.Caller, id string, w io.Writer) error {
	m, err := findWhole(ctx, s.pool, caller, id)
	if err != nil {
		return err
	}
	if !m.Ended() {
		return problem.Invalid("match %s is still open, and evidence shows the seed; finish it, or end it with DELETE /v1/matches/%[1]s", m.ID)
	}
	results, err := s.Results(ctx, caller, id)
	if err != nil {
		return err
	}
	file := evidence.NewWriter(w)
	if err := file.Declaration(&results.Match); err != nil {
		return err
	}
	err = s.visitByDeal(ctx, caller, &results, func(hand *Played) error { return file.Hand(hand.Room, &hand.Hand) })
	if err != nil {
		return err
	}
	return file.Results(&results)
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
	Usage       *attempt.Usage          `json:"usage,omitempty" doc:"The sum of what the turn's Attempts reported, rejected ones included."`
}

// WriteDecisions writes a line of JSON for every turn of every entrant.
func (s *Store) WriteDecisions(ctx context.Context, caller owner.Caller, id string, w io.Writer) error {
	results, err := s.Results(ctx, caller, id)
	if err != nil {
		return err
	}
	lines := json.NewEncoder(w)
	return s.visitByRoom(ctx, caller, &results, true, func(hand *Played) error { return writeDecisions(lines, &results.Match, hand) })
}

func writeDecisions(lines *json.Encoder, m *matchapi.Match, hand *Played) error {
	var bySeat [room.MaxSeats]Decision
	for entrant, seat := range hand.Room.Seats {
		if seat != matchapi.NotSeated {
			bySeat[seat] = Decision{Deal: hand.Deal, Rotation: hand.Room.Rotation, Entrant: m.Entrants[entrant].Name}
		}
	}
	for _, result := range hand.Events[len(hand.Events)-1].Results {
		bySeat[result.Seat].Net = result.Net
	}
	// The events do not say what was legal at each turn, so the hand is played again.
	replay, _ := playout.Reopen(m.Rules(), &hand.Hand)
	agents := m.Agents(hand.Room)
	audit := hand.Audit
	for i := range hand.Events {
		e := &hand.Events[i]
		if e.Type != holdem.Acted {
			continue
		}
		d := bySeat[*e.Seat]
		d.Observation = replay.Observe(*e.Seat)
		if m.Blind() { // A replay knows the cards, but the seat was not told that anybody did.
			d.Observation.Blind = nil
		}
		d.Action = *e.Action
		d.TimedOut = *e.TimedOut
		d.Usage, audit = usageOfTurn(audit, agents[*e.Seat], e.Seq)
		if _, err := replay.Replay(e); err != nil {
			return err
		}
		if err := lines.Encode(d); err != nil {
			return err
		}
	}
	return nil
}
