// Package review owns the finding of an Agent's costliest spots in the hands of a match. It does no I/O,
// and must not know who may see those hands: its caller gives it every seat's cards.
//
// Chips lost are no measure of a decision, since they blame every fold. A decision's cost is what another
// action would have been worth, less what its own was worth, when the hand is played out many times from
// there. Spots and their better actions are chosen on the odd deals, and priced on the even ones.
package review

import (
	"fmt"

	"cardroom/internal/poker/estimate"
	"cardroom/internal/poker/house"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// referenceStyle is the house player that finishes a hand in the Agent's place.
const referenceStyle = "expert"

const (
	minHands = 1000
	// maxHands bounds the time and the memory that a review takes.
	maxHands = 20_000
)

// Review is where one entrant of a match loses most.
type Review struct {
	Match       string   `json:"match"`
	Agent       string   `json:"agent" doc:"The entrant's name."`
	Hands       int64    `json:"hands" doc:"Those of its hands that the review rests on."`
	HandsNeeded int64    `json:"hands_needed,omitempty" doc:"Only if the match is too short for a review: how many hands the entrant must play in all."`
	Leaks       []Leak   `json:"leaks" doc:"Costliest first."`
	Unconfirmed int      `json:"unconfirmed" doc:"Spots that looked costly on half of the deals, and were not surely so on the rest."`
	Assumptions []string `json:"assumptions" doc:"What the costs rest on."`
}

// Leak is a spot in which another action would do better. Its Rate is what that would gain.
type Leak struct {
	Spot    string `json:"spot" doc:"What the Agent does, and where, such as: folds to a turn bet after calling the flop."`
	Street  string `json:"street" enum:"preflop,flop,turn,river"`
	Holding string `json:"holding" doc:"The hands with which that is costly."`
	Better  string `json:"better" doc:"What would do better with them."`
	estimate.Rate
	Per100 float64   `json:"times_per_100" doc:"How often in 100 hands the Agent is in the spot with such a hand."`
	DoesSo float64   `json:"does_so" doc:"The share of those times in which it plays as spot says, from 0 to 1."`
	Hands  []Example `json:"hands" doc:"Up to three costly ones, to replay."`
}

// Example is one decision of a Leak.
type Example struct {
	Deal   int64         `json:"deal"`
	Room   string        `json:"room"`
	Hand   int64         `json:"hand" doc:"Its number in that Room."`
	Page   string        `json:"page" doc:"The path of the page that replays it."`
	Hole   []cards.Card  `json:"hole"`
	Board  []cards.Card  `json:"board"`
	Pot    int64         `json:"pot"`
	ToCall int64         `json:"to_call"`
	Action holdem.Action `json:"action"`
	Better holdem.Action `json:"better"`

	cost float64
}

// SchemaName is what the OpenAPI file calls an Example.
func (Example) SchemaName() string { return "ExampleHand" }

// TooShort says why there is no review, or is empty if there is one.
func (r *Review) TooShort() string {
	if r.HandsNeeded == 0 {
		return ""
	}
	return fmt.Sprintf("match %s is too short for a review: %s played %d hands, and it takes about %d",
		r.Match, r.Agent, r.Hands, r.HandsNeeded)
}

// Entrant is one player of the match.
type Entrant struct {
	Name  string
	House string // its style, if it is a house player that decides as this build's does
}

// Plan says whose hands are reviewed.
type Plan struct {
	Match    string
	Rules    room.Rules
	Entrants []Entrant
	Agent    int   // which of the Entrants
	Deals    int64 // that count in the match
	// HandsPerDeal is how many hands of each deal the Agent plays.
	HandsPerDeal int64
	// Stepwise takes in more deals only once their number has doubled. The reviews
	// that follow a growing match then take only about twice as long in all as the last.
	Stepwise bool
}

// Reviewer collects one entrant's hands, and then reviews them.
type Reviewer struct {
	plan  Plan
	deals int64 // the first so many are reviewed
	hands []hand
	// styles has the house player that stands for each entrant once a hand has left its real course.
	styles []string
}

// New returns a Reviewer that has no hands yet.
func New(plan Plan) *Reviewer {
	most := maxHands / plan.HandsPerDeal
	r := &Reviewer{plan: plan, deals: min(plan.Deals, most)}
	if plan.Stepwise && r.deals < most {
		fewest := (r.handsNeeded() + plan.HandsPerDeal - 1) / plan.HandsPerDeal
		for step := fewest; step <= plan.Deals; step *= 2 {
			r.deals = step
		}
	}
	return r
}

// handsNeeded leaves each half of the deals enough of them for an interval.
func (r *Reviewer) handsNeeded() int64 {
	return max(minHands, 2*estimate.MinSamples*r.plan.HandsPerDeal)
}

// Deals is how many of the match's first deals the Reviewer needs.
func (r *Reviewer) Deals() int64 {
	if r.deals*r.plan.HandsPerDeal < r.handsNeeded() {
		return 0
	}
	return r.deals
}

// Review does the work, once every hand has been added. It calls pause before each hand, and stops if that fails.
// The same hands always give the same Review.
func (r *Reviewer) Review(pause func() error) (*Review, error) {
	review := &Review{
		Match: r.plan.Match, Agent: r.plan.Entrants[r.plan.Agent].Name, Hands: r.deals * r.plan.HandsPerDeal,
		Leaks: []Leak{}, Assumptions: []string{},
	}
	if r.Deals() == 0 {
		review.HandsNeeded = r.handsNeeded()
		return review, nil
	}
	models, err := r.fitModels(pause)
	if err != nil {
		return nil, err
	}
	chosen, err := r.choose(pause)
	if err != nil {
		return nil, err
	}
	review.Leaks, err = r.price(chosen, pause)
	review.Unconfirmed = len(chosen) - len(review.Leaks)
	review.Assumptions = r.assumptions(models)
	return review, err
}

func (r *Reviewer) assumptions(models []string) []string {
	name := r.plan.Entrants[r.plan.Agent].Name
	list := []string{
		fmt.Sprintf("A cost is what one other action would gain if %s then played the rest of the hand for %s. "+
			"Costs in the same hand overlap, so they do not add up.", house.Name(referenceStyle, 1), name),
		"The costs are against this match's opponents, who are taken not to adapt. What beats them may lose to others.",
		"Spots were chosen on the odd deals, and priced on the even ones. The intervals allow for luck, but not for these assumptions.",
	}
	if r.deals < r.plan.Deals {
		list = append(list, fmt.Sprintf("Only the match's first %d deals were read.", r.deals))
	}
	return append(list, models...)
}
