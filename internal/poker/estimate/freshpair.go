package estimate

import (
	"fmt"
	"math"

	"cardroom/observation"
	"cardroom/room"
)

// FreshPair sums up the heads-up hands of two entrants whose every deal is fresh. It reads public
// events only. Each of its arrays has the first entrant's figure and then the second's.
//
// Hosted leagues store it as JSON, so its members must keep their names and meanings.
type FreshPair struct {
	Buttons  [2]buttonSum `json:"buttons"` // the hands in which each had the button
	Forfeits [2]int64     `json:"forfeits"`
	Wagered  float64      `json:"wagered"` // the most that a seat bet or won in a hand, in big blinds
	Conduct  [2]Conduct   `json:"conduct"`
}

// Conduct is how an Agent took its turns.
type Conduct struct {
	Attempts int64   `json:"attempts"` // those that count toward its legal-action rate
	Accepted int64   `json:"accepted"`
	Seconds  float64 `json:"seconds"` // that it took over the accepted ones
}

func (c *Conduct) include(more Conduct) {
	c.Attempts += more.Attempts
	c.Accepted += more.Accepted
	c.Seconds += more.Seconds
}

// buttonSum holds what the first entrant won, in big blinds and with all-in pots shared by equity.
type buttonSum struct {
	All      total    `json:"all"`
	Squares  float64  `json:"squares"`
	Ordinary float64  `json:"ordinary"`  // the same, with each result cut off at the limit of ordinary noise
	Only     [2]total `json:"forfeited"` // the hands in which one entrant timed out and the other did not
}

type total struct {
	Hands float64 `json:"hands"`
	Won   float64 `json:"won"`
}

func (t *total) include(more total) {
	t.Hands += more.Hands
	t.Won += more.Won
}

// Add takes in a finished hand, in which the first entrant had the given seat and the second had the other.
func (p *FreshPair) Add(hand *observation.Hand, firstSeat int, rules room.Rules) error {
	public := observation.Hand{Hand: hand.Hand, Events: hand.Events}
	record, err := readHand(&public)
	if err != nil {
		return err
	}
	if record.dealtIn != 0b11 {
		return fmt.Errorf("hand %d was not dealt to both seats of a heads-up table", hand.Hand)
	}
	// Nobody can foresee the time to the microsecond, and so nobody can aim at the error in sampling boards.
	allIn, _ := record.allInCorrection(hand.StartedAt.UnixMicro())
	button := 0
	if *hand.Events[0].Button != firstSeat {
		button = 1
	}
	bigBlind := float64(rules.BigBlind)
	won := (float64(record.net[firstSeat]) + allIn[firstSeat]) / bigBlind
	p.add(button, won, [2]bool{record.timedOut.has(firstSeat), record.timedOut.has(1 - firstSeat)})
	p.Wagered = max(p.Wagered, float64(record.wagered)/bigBlind)
	ordinary := min(math.Abs(won), ordinaryShare*floorOver(rules, 1).Reach)
	p.Buttons[button].Ordinary += ordinary * ordinary
	return nil
}

func (p *FreshPair) add(button int, won float64, timedOut [2]bool) {
	sum := &p.Buttons[button]
	hand := total{Hands: 1, Won: won}
	sum.All.include(hand)
	sum.Squares += won * won
	for side := range timedOut {
		if timedOut[side] {
			p.Forfeits[side]++
		}
		if timedOut[side] && !timedOut[1-side] {
			sum.Only[side].include(hand)
		}
	}
}

// Include adds the hands of another sum of the same two entrants.
func (p *FreshPair) Include(more *FreshPair) {
	p.Wagered = max(p.Wagered, more.Wagered)
	for i := range 2 {
		p.Forfeits[i] += more.Forfeits[i]
		p.Conduct[i].include(more.Conduct[i])
		sum := &p.Buttons[i]
		sum.All.include(more.Buttons[i].All)
		sum.Squares += more.Buttons[i].Squares
		sum.Ordinary += more.Buttons[i].Ordinary
		for side := range sum.Only {
			sum.Only[side].include(more.Buttons[i].Only[side])
		}
	}
}

// ButtonHands counts the hands in which each entrant had the button.
func (p *FreshPair) ButtonHands() [2]int64 {
	return [2]int64{int64(p.Buttons[0].All.Hands), int64(p.Buttons[1].All.Hands)}
}

func (p *FreshPair) hands() int64 { return int64(p.Buttons[0].All.Hands + p.Buttons[1].All.Hands) }

// evenHands leaves out the hands by which one entrant has had the button more often than the other.
func (p *FreshPair) evenHands() int64 {
	return 2 * int64(min(p.Buttons[0].All.Hands, p.Buttons[1].All.Hands))
}

// mean values a forfeited hand at what it really brought, or at the mean of the hands that were played
// out if that is worse for whoever forfeited it. Otherwise a loser could cut its losses by timing out.
func (s *buttonSum) mean() float64 {
	first := s.Only[0]
	second := s.Only[1]
	playedOut := total{Hands: s.All.Hands - first.Hands - second.Hands, Won: s.All.Won - first.Won - second.Won}
	if playedOut.Hands == 0 {
		return s.All.Won / s.All.Hands
	}
	usual := playedOut.Won / playedOut.Hands
	return (playedOut.Won + min(first.Won, usual*first.Hands) + max(second.Won, usual*second.Hands)) / s.All.Hands
}

func (s *buttonSum) variance() float64 {
	return max(0, s.Squares-s.All.Won*s.All.Won/s.All.Hands) / max(s.All.Hands-1, 1)
}

// blend is a weighted sum of means that are independent of each other.
type blend struct {
	hands    float64
	mean     float64
	variance float64 // of the mean
	ordinary float64 // the part of that which is ordinary noise
	weight   float64 // the most that one hand counts for in the mean
	wagered  float64
}

// include adds a multiple of what a pair's first entrant wins. The two positions weigh the same
// however many hands each has had, so that leaving before the big blind gains nothing.
func (b *blend) include(p *FreshPair, weight float64) {
	if p.evenHands() > 0 {
		weight /= 2
	}
	for i := range p.Buttons {
		sum := &p.Buttons[i]
		hands := sum.All.Hands
		if hands == 0 {
			continue
		}
		b.hands += hands
		b.mean += weight * sum.mean()
		b.variance += weight * weight * sum.variance() / hands
		b.ordinary += weight * weight * sum.Ordinary / (hands * hands)
		b.weight = max(b.weight, math.Abs(weight)/hands)
		b.wagered = max(b.wagered, p.Wagered)
	}
}

// summary describes the blend as if it were the plain mean of its hands.
func (b *blend) summary(rules room.Rules) summary {
	scale := b.weight * b.hands
	floor := floorOver(rules, 1)
	floor.Reach *= scale
	return summary{
		N: b.hands, Mean: b.mean, Variance: b.variance * b.hands, Ordinary: b.ordinary * b.hands,
		Reach: 2 * b.wagered * scale, Floor: floor, TooFew: b.hands < MinSamples,
	}
}
