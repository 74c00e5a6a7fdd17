package report

import (
	"slices"

	"cardroom/internal/contract/problem"
	"cardroom/internal/poker/house"
	"cardroom/internal/poker/position"
)

const (
	holdemGame = "holdem"
	maxModels  = 16
)

// builder gathers the parts of a Report while the Record is read.
type builder struct {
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
	Player // only the fields that identify the player, its models and its winnings
	policy *RecoveryPolicy
	checks *checks

	costIsHidden bool // the viewer gets its Attempts without their cost and reasoning tokens

	counts                                        Counts
	attempts, acceptedAttempts, rejected, retries int64
	openHands                                     int64 // dealt, and not finished
	runs                                          struct{ clean, repaired, beyondPolicy, abandoned, underWay int64 }
	handOutcomes, runOutcomes                     outcomes
	recoveries                                    recoveries
	habits                                        [position.Count]habits
	costs                                         [position.Count]costs
}

// add begins the tally of a player.
func (b *builder) add(p Player) *tally {
	t := &tally{Player: p, policy: &b.policy, checks: &b.checks, recoveries: recoveries{}}
	b.tallies = append(b.tallies, t)
	if p.Visibility == VisibilityPublic {
		b.checks.legal.hasHidden = true
		b.checks.retries.hasHidden = true
		b.checks.conflicts.hasHidden = true
	}
	return t
}

func isHouse(name string) bool {
	_, ok := house.StyleOf(name)
	return ok
}

func (b *builder) finish() *Report {
	r := &Report{
		Derived: true,
		Notice:  notice,
		Subject: b.subject,
		Blind:   b.scopes.blind(),
		Policy:  b.policy,
		Players: []Player{},
		Strays:  b.strays,
		Checks:  b.checks.list(&b.scopes),
		Scope:   append([]Scope{}, b.scopes.list...),
		Notes:   []string{},
	}
	for _, t := range b.tallies {
		r.Players = append(r.Players, t.figures())
	}
	if slices.ContainsFunc(r.Players, func(p Player) bool { return p.Visibility == VisibilityPublic }) {
		r.Notes = append(r.Notes, "Rejections were not visible to this report for the Agents that are not yours: it has only the Room's "+
			"public events for them. Their Attempts, latency and tokens are unknown, which is not zero.")
	}
	r.Notes = append(r.Notes, b.notes...)
	return r
}

func (t *tally) addCosts(s *step) {
	t.costs[position.Anywhere].add(s)
	if s.position != position.Anywhere {
		t.costs[s.position].add(s)
	}
	if u := s.Usage; u != nil && u.Model != "" && len(t.Models) < maxModels && !slices.Contains(t.Models, u.Model) {
		t.Models = append(t.Models, u.Model)
	}
}

// figures fills in what the public events show, and then the rest if the viewer may see the Attempts.
func (t *tally) figures() Player {
	started := t.counts.Runs
	hands := t.handOutcomes.total()
	p := t.Player
	p.Counts = t.counts
	p.Positions = t.positions()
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
	if t.Visibility == VisibilityPublic {
		return p
	}

	completed := t.runs.clean + t.runs.repaired
	p.Counts.Attempts = new(t.attempts)
	p.Counts.Rejected = new(t.rejected)
	p.Counts.Retries = new(t.retries)
	p.LegalActionRate = ratio(t.acceptedAttempts, t.attempts-t.retries-t.recoveries.of(problem.ClassUnavailable).count)
	p.CompletionRate = ratio(completed, started)
	p.Runs.Clean = new(t.runs.clean)
	p.Runs.Repaired = new(t.runs.repaired)
	p.Runs.NotCompleted = new(started - completed)
	p.Runs.BeyondPolicy = new(t.runs.beyondPolicy)
	p.Outcomes[1] = t.runOutcomes.figures("completed_runs", started)
	for i, class := range classes {
		p.Rejections[i] = t.recoveries.figures(class)
	}
	return p
}

func (t *tally) positions() (list []Position) {
	for at := range position.Count {
		if at != position.Anywhere && t.habits[at].hands == 0 && t.costs[at].attempts == 0 {
			continue
		}
		p := Position{Position: at.String()}
		if t.Game == holdemGame {
			p.Habits = t.habits[at].figures()
		}
		if t.Visibility != VisibilityPublic {
			p.Latency = t.costs[at].latency()
			p.Tokens = t.costs[at].tokens(t.costIsHidden)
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
