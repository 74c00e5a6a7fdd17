package match

import (
	"cmp"
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/matchapi"
	"cardroom/internal/measure/latency"
	"cardroom/internal/poker/estimate"
	"cardroom/observation"
	"cardroom/room"
)

// AddUsage adds to a match's results what each entrant's decisions took, and what always folding would score.
// It reads every Room that has been opened, since a hand that does not count has been paid for all the same.
func (s *Store) AddUsage(ctx context.Context, caller owner.Caller, results *matchapi.Results) error {
	m, err := findWhole(ctx, s.pool, caller, results.Match.ID)
	if err != nil {
		return err
	}
	if len(m.HouseStyles()) == len(m.Entrants) {
		return nil
	}
	sums := make([]usageSum, len(m.Entrants))
	err = s.visitAttempts(ctx, &m, func(entrant int, a *attempt.Record) {
		if !IsRepeated(a) {
			sums[entrant].add(a)
		}
	})
	for i, e := range m.Entrants {
		sum := &sums[i]
		if sum.reported {
			results.Entrants[i].Usage = sum.result()
			results.AlwaysFold = new(alwaysFold(m.Rules()))
		}
		if m.League && sum.attempts > 0 {
			ratings := results.League.Ratings
			own := slices.IndexFunc(ratings, func(r estimate.Rating) bool { return r.Name == e.Name })
			ratings[own].LegalRate = new(sum.result().LegalActionRate)
		}
	}
	return err
}

// visitAttempts goes through the entrants' Attempts, Room by Room.
func (s *Store) visitAttempts(ctx context.Context, m *stored, visit func(entrant int, a *attempt.Record)) error {
	type opened struct {
		Number int64
		Code   *string // nil once the Room has been pruned
	}
	rows, _ := s.pool.Query(ctx, "SELECT number, code FROM match_rooms WHERE match_id = $1 ORDER BY number", m.row)
	rooms, err := pgx.CollectRows(rows, pgx.RowToStructByPos[opened])
	if err != nil {
		return err
	}
	for _, r := range rooms {
		if r.Code == nil {
			return m.prunedError()
		}
		// Two entrants that never share a Room may sit as one Agent, so its name is not enough.
		seated := map[string]int{}
		for entrant, seat := range m.schedule().Room(r.Number).Seats {
			if seat != matchapi.NotSeated {
				seated[m.Entrants[entrant].Agent] = entrant
			}
		}
		record, err := s.rooms.Find(ctx, *r.Code)
		if err != nil {
			return m.explainLoss(err)
		}
		err = record.Attempts(ctx, m.host(), func(agent string, a *attempt.Record) {
			if entrant, isSeated := seated[agent]; isSeated {
				visit(entrant, a)
			}
		})
		if err != nil {
			return m.explainLoss(err)
		}
	}
	return nil
}

// IsRepeated reports whether the same decision, with the same usage, is in the Record as another Attempt too.
func IsRepeated(a *attempt.Record) bool {
	return a.Status == attempt.StatusReplayed || a.Error != nil && a.Error.Class == problem.ClassUnavailable
}

// usageSum adds up one entrant's Attempts.
type usageSum struct {
	attempts, accepted int64
	reported           bool // whether any carried usage
	usage              attempt.Usage
	latency            latency.Histogram
}

func (s *usageSum) add(a *attempt.Record) {
	s.attempts += max(a.Count, 1)
	if a.Status == attempt.StatusAccepted {
		s.accepted++
	}
	if a.Usage == nil {
		s.latency.Add(a.TookMS)
		return
	}
	s.reported = true
	s.usage.Add(a.Usage)
	// The server's own figure includes every wait for the model's endpoint, and a pause of the match.
	s.latency.Add(cmp.Or(float64(a.Usage.LatencyMS), a.TookMS))
}

func (s *usageSum) result() *matchapi.Usage {
	return &matchapi.Usage{
		Attempts:        s.attempts,
		LegalActionRate: float64(s.accepted) / float64(s.attempts),
		InputTokens:     s.usage.InputTokens,
		OutputTokens:    s.usage.OutputTokens,
		ReasoningTokens: s.usage.ReasoningTokens,
		Cost:            s.usage.Cost,
		MedianMS:        s.latency.Percentile(50),
		P95MS:           s.latency.Percentile(95),
	}
}

// alwaysFold is the result, in big blinds per 100 hands, of a seat that loses its ante and its blinds in every round of the button.
func alwaysFold(rules room.Rules) float64 {
	ante := min(rules.Ante, rules.Stack)
	blinds := min(rules.SmallBlind, rules.Stack-ante) + min(rules.BigBlind, rules.Stack-ante)
	perHand := float64(ante) + float64(blinds)/float64(rules.Seats)
	return -100 * perHand / float64(rules.BigBlind)
}

// usageOfTurn adds up an Agent's Attempts before the event with the given seq, and returns the rest of the audit.
// The sum is nil if none of them carried usage.
func usageOfTurn(audit []observation.AuditItem, agent string, seq int64) (sum *attempt.Usage, rest []observation.AuditItem) {
	for len(audit) > 0 && audit[0].Seq < seq {
		item := &audit[0]
		audit = audit[1:]
		if item.Agent != agent || item.Attempt.Usage == nil || IsRepeated(&item.Attempt) {
			continue
		}
		if sum == nil {
			sum = &attempt.Usage{}
		}
		sum.Add(item.Attempt.Usage)
	}
	return sum, audit
}
