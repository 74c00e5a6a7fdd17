// Package calibrate measures the estimators: whether their intervals are honest,
// and how many hands they save. It plays on the pure engine, and must know no
// server.
package calibrate

import (
	"fmt"

	"cardroom/internal/poker/estimate"
	"cardroom/internal/poker/house"
	"cardroom/internal/poker/playout"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// Player is a style at a table. As a black box it has a name and
// randomness of its own, so the estimators know no more of it than of an Agent.
type Player struct {
	Style    string
	BlackBox bool
}

// BlackBox is a style whose policy is hidden from the estimators.
func BlackBox(style string) Player { return Player{Style: style, BlackBox: true} }

// House is a style whose policy the estimators know.
func House(style string) Player { return Player{Style: style} }

func (p Player) String() string {
	if p.BlackBox {
		return p.Style
	}
	return house.Name(p.Style, 1)
}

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
	case CardBlind:
		return cardBlind(o)
	case Opener, RiverBettor, Shover:
		return opener(p.Style, o)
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

// Seatings are the rotations of a deal. Where they are drawn, each deal has its own.
func (t Table) Seatings(deal int64) []estimate.Seating {
	return estimate.Seatings(len(t.Players), t.Seed, deal)
}

// Hand plays one rotation of a deal, and returns it with every seat's cards.
func (t Table) Hand(deal int64, rotation int) (*observation.Hand, error) {
	n := len(t.Players)
	seed := cards.Derive(t.Seed, deal)
	opening := room.Opening{Hand: deal, Button: int(deal) % n, Seats: make([]room.Seat, n), Cards: room.CardsFrom(seed)}
	seating := t.Seatings(deal)[rotation]
	entrantAt := make([]int, n)
	for entrant, p := range t.Players {
		seat := seating[entrant]
		entrantAt[seat] = entrant
		opening.Seats[seat] = room.Seat{Name: p.name(entrant), Stack: t.Rules.Stack}
	}
	hand := playout.Record(t.Rules, opening)
	for !hand.Over() {
		o := hand.Observe(hand.ToAct())
		entrant := entrantAt[o.Seat]
		if _, err := hand.Act(t.Players[entrant].choose(&o, seed, entrant)); err != nil {
			return nil, err
		}
	}
	return hand.Recorded(), nil
}

// Deal plays every rotation of a deal, and scores them.
func (t Table) Deal(deal int64) ([]estimate.Values, error) {
	scores := make([]estimate.Values, estimate.Rotations(len(t.Players)))
	for rotation := range scores {
		hand, err := t.Hand(deal, rotation)
		if err != nil {
			return nil, err
		}
		scores[rotation], err = estimate.Scorer{Rules: t.Rules}.Score(hand, deal)
		if err != nil {
			return nil, err
		}
	}
	return scores, nil
}

// Plan returns the plan of a match at the table, with the default headline.
func (t Table) Plan() estimate.Plan {
	plan := estimate.Plan{Rules: t.Rules, Headline: estimate.Regression, Rotations: estimate.Rotations(len(t.Players))}
	for entrant, p := range t.Players {
		plan.Entrants = append(plan.Entrants, p.name(entrant))
	}
	return plan
}
