package review

import (
	"testing"

	"cardroom/internal/poker/house"
	"cardroom/internal/poker/playout"
	"cardroom/internal/testkit/leaky"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
)

// game is a match between a leaky Agent, which is the first entrant, and house players.
type game struct {
	agent     leaky.Player
	soundIn   func(deal int64) bool // if set, the deals in which its fault does not show
	opponents []string
	asProgram bool // whether the review is not told their styles
	deals     int64
	seed      string
}

func (g game) rules() room.Rules {
	rules := room.DefaultRules()
	rules.Seats = 1 + len(g.opponents)
	return rules
}

// play returns a Reviewer that has every hand.
func (g game) play(t *testing.T) *Reviewer {
	rules := g.rules()
	plan := Plan{Match: "m", Rules: rules, Entrants: []Entrant{{Name: "mine"}}, Deals: g.deals, HandsPerDeal: int64(rules.Seats)}
	for _, style := range g.opponents {
		opponent := Entrant{Name: "other", House: style}
		if g.asProgram {
			opponent.House = ""
		}
		plan.Entrants = append(plan.Entrants, opponent)
	}
	reviewer := New(plan)
	for deal := range g.deals {
		for rotation := range rules.Seats {
			seats := make([]int, rules.Seats)
			for entrant := range seats {
				seats[entrant] = (entrant + rotation) % rules.Seats
			}
			reviewer.Add(g.hand(t, deal+1, rotation), deal+1, "ROOM", seats)
		}
	}
	return reviewer
}

// hand plays a deal with the Agent in the given seat, and the others following it in order.
func (g game) hand(t *testing.T, deal int64, agentSeat int) *observation.Hand {
	rules := g.rules()
	seed := cards.Derive(g.seed, deal)
	opening := room.Opening{Hand: deal, Button: int(deal) % rules.Seats, Cards: room.CardsFrom(seed)}
	for range rules.Seats {
		opening.Seats = append(opening.Seats, room.Seat{Name: "player", Stack: rules.Stack})
	}
	agent := g.agent
	if g.soundIn != nil && g.soundIn(deal) {
		agent = leaky.Player{}
	}
	table := playout.Record(rules, opening)
	for !table.Over() {
		o := table.Observe(table.ToAct())
		action := agent.Choose(&o)
		if entrant := (o.Seat - agentSeat + rules.Seats) % rules.Seats; entrant > 0 {
			action = house.Choose(g.opponents[entrant-1], &o, seed)
		}
		if _, err := table.Act(action); err != nil {
			t.Fatal(err)
		}
	}
	return table.Recorded()
}

func (g game) review(t *testing.T) *Review {
	review, err := g.play(t).Review(func() error { return nil })
	if err != nil {
		t.Fatal(err)
	}
	return review
}
