// Package calibrate measures the estimators: whether their intervals are honest,
// and how many hands they save. It plays on the pure engine, and must know no
// server.
package calibrate

import (
	"cmp"
	"context"
	"fmt"

	"cardroom/internal/poker/estimate"
	"cardroom/internal/poker/house"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// Player is a house style at a table. As a black box it has a name and
// randomness of its own, so the estimators know no more of it than of an Agent.
type Player struct {
	Style    string
	BlackBox bool
}

// Box is a style as a black box.
func Box(style string) Player { return Player{style, true} }

// House is a style whose policy the estimators know.
func House(style string) Player { return Player{style, false} }

func (p Player) name(entrant int) string {
	if p.BlackBox {
		return fmt.Sprintf("%s-%d", p.Style, entrant+1)
	}
	return house.Name(p.Style, entrant+1)
}

func (p Player) choose(o *observation.Observation, seed cards.Seed, entrant int) holdem.Action {
	if p.BlackBox {
		seed = cards.Derive(string(seed[:]), int64(entrant))
	}
	switch p.Style {
	case Outsider:
		return outsider(o, seed)
	case Crowd:
		return crowd(o, seed)
	}
	return house.Choose(p.Style, o, seed)
}

// Table plays duplicate deals among some players.
type Table struct {
	Rules   room.Rules
	Players []Player
	Seed    string
}

// NewTable seats the players under the default rules.
func NewTable(seed string, players ...Player) Table {
	rules := room.DefaultRules()
	rules.Seats = len(players)
	return Table{Rules: rules, Players: players, Seed: seed}
}

// Hand plays one rotation of a deal, and returns it with every seat's cards.
func (t Table) Hand(deal int64, rotation int) (*observation.Hand, error) {
	n, seed := len(t.Players), cards.Derive(t.Seed, deal)
	opening := room.Opening{Seq: 1, Version: 1, Hand: deal, Button: int(deal) % n, Cards: room.CardsFrom(seed)}
	opening.Seats = make([]room.Seat, n)
	hand, entrants := &observation.Hand{Hand: deal}, make([]int, n)
	for entrant, p := range t.Players {
		seat := estimate.SeatOf(entrant, rotation, n)
		hole := opening.Cards.Hole(seat)
		entrants[seat], opening.Seats[seat] = entrant, room.Seat{Name: p.name(entrant), Stack: t.Rules.Stack}
		hand.Hole = append(hand.Hole, observation.Shown{Seat: seat, Cards: hole[:]})
	}
	view := observation.NewView(t.Rules, false)
	table, tr := room.Open(t.Rules, opening)
	for {
		view.Follow(&tr)
		if hand.Events = observation.AppendEvents(hand.Events, &tr); tr.EndsHand() {
			return hand, nil
		}
		seat := table.ToAct()
		o := view.Observe(observation.PrivateOf(table, seat))
		action := t.Players[entrants[seat]].choose(&o, seed, entrants[seat])
		var err error
		if tr, err = table.Apply(room.Command{Verb: room.Act, Seat: seat, Action: action}); err != nil {
			return nil, err
		}
	}
}

// Deal plays every rotation of a deal, and scores them by a plan.
func (t Table) Deal(plan estimate.Plan, deal int64) ([]estimate.Outcomes, error) {
	scores := make([]estimate.Outcomes, len(t.Players))
	for rotation := range scores {
		hand, err := t.Hand(deal, rotation)
		if err != nil {
			return nil, err
		}
		if scores[rotation], err = plan.Score(hand, deal, rotation); err != nil {
			return nil, err
		}
	}
	return scores, nil
}

// Plan gives every estimator, under one headline.
func (t Table) Plan(headline estimate.Estimator) estimate.Plan {
	plan := estimate.Plan{Rules: t.Rules, Estimators: estimate.Estimators(), Headline: headline}
	for entrant, p := range t.Players {
		plan.Entrants = append(plan.Entrants, p.name(entrant))
	}
	return plan
}

// Match plays some deals, shows each to see unless that is nil, and returns the first player's result.
func (t Table) Match(ctx context.Context, deals int64, see func([]estimate.Outcomes)) (estimate.Result, error) {
	plan := t.Plan(estimate.ControlVariate)
	match := estimate.NewMatch(plan)
	for deal := range deals {
		scores, err := t.Deal(plan, deal+1)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return estimate.Result{}, err
		}
		if match.Add(scores); see != nil {
			see(scores)
		}
	}
	return match.Results()[0], nil
}
