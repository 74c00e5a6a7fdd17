package report

import (
	"slices"

	"cardroom/internal/contract/problem"
	"cardroom/internal/poker/house"
)

const (
	holdemGame = "holdem"
	maxModels  = 16
)

// draft is a Report that is being derived.
type draft struct {
	subject Subject
	policy  RecoveryPolicy
	tallies []*tally
	strays  []Rejections
	checks  checks
	scopes  scopes
	notes   []string
}

// tally is one player's figures so far, in constant space.
type tally struct {
	Player // what is known beforehand, and the winnings
	policy *RecoveryPolicy
	checks *checks

	counts                                        Counts
	attempts, acceptedAttempts, rejected, retries int64
	openHands                                     int64
	runs                                          struct{ clean, repaired, beyondPolicy, abandoned, underWay int64 }
	handOutcomes, runOutcomes                     outcomes
	recoveries                                    recoveries
	habits                                        [positions]habits
	costs                                         [positions]costs
}

// add begins the tally of a player, of which only the name, game, mode, blindness and sight are set.
func (d *draft) add(p Player) *tally {
	t := &tally{Player: p, policy: &d.policy, checks: &d.checks, recoveries: recoveries{}}
	d.tallies = append(d.tallies, t)
	if p.Sight == SightPublic {
		d.checks.legal.unseen, d.checks.retries.unseen, d.checks.conflicts.unseen = true, true, true
	}
	return t
}

func isHouse(name string) bool {
	_, ok := house.StyleOf(name)
	return ok
}

func (d *draft) finish() *Report {
	r := &Report{
		Derived: true, Notice: notice, Subject: d.subject, Blind: d.scopes.blind(), Policy: d.policy, Players: []Player{},
		Strays: d.strays, Checks: d.checks.list(&d.scopes), Scope: append([]Scope{}, d.scopes.list...), Notes: []string{},
	}
	for _, t := range d.tallies {
		r.Players = append(r.Players, t.figures())
	}
	if slices.ContainsFunc(r.Players, func(p Player) bool { return p.Sight == SightPublic }) {
		r.Notes = append(r.Notes, "Rejections were not visible to this report for the Agents that are not yours: it has only the Room's "+
			"public events for them. Their Attempts, latency and tokens are unknown, which is not zero.")
	}
	r.Notes = append(r.Notes, d.notes...)
	return r
}

func (t *tally) spend(s *step) {
	t.costs[anywhere].add(s)
	if s.position != anywhere {
		t.costs[s.position].add(s)
	}
	if u := s.Usage; u != nil && u.Model != "" && len(t.Models) < maxModels && !slices.Contains(t.Models, u.Model) {
		t.Models = append(t.Models, u.Model)
	}
}

// figures are built from public facts, and get the rest only if the viewer has it.
func (t *tally) figures() Player {
	p, started, hands := t.Player, t.counts.Runs, t.handOutcomes.total()
	p.Counts, p.Positions = t.counts, t.positions()
	p.Counts.Hands = hands
	p.Runs = Runs{
		UnderWay: t.runs.underWay, Abandoned: t.runs.abandoned, ReachedEnd: ratio(started-t.runs.underWay-t.runs.abandoned, started),
	}
	p.CompletionRate = Ratio{Denominator: &started}
	p.Outcomes = []Outcomes{
		t.handOutcomes.figures("finished_hands", hands+t.openHands),
		{Population: "completed_runs", Eligible: Ratio{Denominator: &started}},
	}
	classes := append(slices.Clone(mistakes), problem.ClassUnavailable)
	for _, class := range classes {
		p.Rejections = append(p.Rejections, Rejections{Class: class, Advice: remedies[class].advice})
	}
	if t.Sight == SightPublic {
		return p
	}

	completed := t.runs.clean + t.runs.repaired
	p.Counts.Attempts, p.Counts.Rejected, p.Counts.Retries = new(t.attempts), new(t.rejected), new(t.retries)
	p.LegalActionRate = ratio(t.acceptedAttempts, t.attempts-t.retries-t.recoveries.of(problem.ClassUnavailable).count)
	p.CompletionRate = ratio(completed, started)
	p.Runs.Clean, p.Runs.Repaired = new(t.runs.clean), new(t.runs.repaired)
	p.Runs.NotCompleted, p.Runs.BeyondPolicy = new(started-completed), new(t.runs.beyondPolicy)
	p.Outcomes[1] = t.runOutcomes.figures("completed_runs", started)
	for i, class := range classes {
		p.Rejections[i] = t.recoveries.figures(class)
	}
	return p
}

func (t *tally) positions() (list []Position) {
	for at := range positions {
		if at != anywhere && t.habits[at].hands == 0 && t.costs[at].attempts == 0 {
			continue
		}
		p := Position{Position: positionNames[at]}
		if t.Game == holdemGame {
			p.Habits = t.habits[at].figures()
		}
		if t.Sight != SightPublic {
			p.Latency, p.Tokens = t.costs[at].latency(), t.costs[at].tokens()
		}
		list = append(list, p)
	}
	return list
}

type outcomes struct{ won, even, lost, net int64 }

func (o *outcomes) add(net int64) {
	o.net += net
	switch {
	case net > 0:
		o.won++
	case net < 0:
		o.lost++
	default:
		o.even++
	}
}

func (o *outcomes) total() int64 { return o.won + o.even + o.lost }

func (o *outcomes) figures(population string, all int64) Outcomes {
	n := o.total()
	return Outcomes{
		Population: population, Eligible: ratio(n, all), Won: ratio(o.won, n), Even: ratio(o.even, n), Lost: ratio(o.lost, n), Net: new(o.net),
	}
}
