package render

import (
	"fmt"
	"slices"
	"strings"

	"cardroom/internal/measure/report"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/text"
)

// table is one part of a Report. A row belongs to a player, to an item, or to both.
type table struct {
	Title, Caption string
	Item           string // the heading of the rows' items, if they have any
	Columns        []string
	Rows           []row
	Replays        []replays
	Notes          []string
}

type row struct {
	Player, Item string
	Cells        []cell
	Follows      bool // the row before has the same player
}

func (t *table) add(player, item string, cells ...cell) {
	follows := len(t.Rows) > 0 && t.Rows[len(t.Rows)-1].Player == player
	t.Rows = append(t.Rows, row{Player: player, Item: item, Cells: cells, Follows: follows})
}

func (t *table) note(text string) {
	if !slices.Contains(t.Notes, text) {
		t.Notes = append(t.Notes, text)
	}
}

// tables returns a Report's tables in order, without those that have no rows.
func tables(r *report.Report) []*table {
	everybody := func(t table, fill func(*table, string, *report.Player)) *table {
		for i := range r.Players {
			fill(&t, label(r, &r.Players[i]), &r.Players[i])
		}
		return &t
	}
	agents := func(t table, fill func(*table, string, *report.Player)) *table {
		return everybody(t, func(t *table, player string, p *report.Player) {
			if p.Visibility != report.VisibilityHouse {
				fill(t, player, p)
			}
		})
	}
	strays := straysTable
	addRejections(&strays, "you", r.Strays)
	all := []*table{
		everybody(winningsTable, winnings),
		agents(leaksTable, func(t *table, player string, p *report.Player) { leaks(t, player, p.Review, r.Site) }),
		agents(countsTable, counts),
		agents(runsTable, runs),
		everybody(outcomesTable, outcomes),
		agents(rejectionsTable, rejections),
		&strays,
		agents(costsTable, costs),
		everybody(habitsTable, habits),
	}
	return slices.DeleteFunc(all, func(t *table) bool { return len(t.Rows) == 0 })
}

var winningsTable = table{
	Title: "Winnings", Caption: "For every 100 hands, with a 95% interval.",
	Item: "Estimator", Columns: []string{"Per 100", "Low", "High", "Unit", "Hands", "Samples"},
}

func winnings(t *table, player string, p *report.Player) {
	w := p.Winnings
	if w == nil {
		return
	}
	if p.Mode == "" {
		t.note("They rest on " + w.Population + ".")
	} else { // each series of Sessions rests on different hands
		t.note(player + ": they rest on " + w.Population + ".")
	}
	for _, e := range w.Estimates {
		name := spaced(e.Estimator)
		if e.Note != "" {
			t.note(name + ": " + e.Note + ".")
		}
		if e.Estimator == w.Estimator && len(w.Estimates) > 1 {
			name += " (headline)"
		}
		t.add(player, name, decimal("%+.1f", &e.BBPer100), decimal("%+.1f", e.Low), decimal("%+.1f", e.High),
			words(w.Unit), number(e.Hands), number(e.Samples))
	}
}

// verdict describes a player's winnings. It is the part of the sentence that follows "ahead" or "behind".
func verdict(w *report.Winnings) string {
	text := fmt.Sprintf("%+.1f %s per 100 hands", w.BBPer100, w.Unit)
	switch {
	case w.Low == nil || w.High == nil:
		text += fmt.Sprintf(" over %d; %s", w.Played, w.Note)
	case w.Verdict == estimate.NotYetKnown && w.HandsNeeded != nil:
		text += fmt.Sprintf(" (%+.1f to %+.1f); about %d more hands would tell", *w.Low, *w.High, *w.HandsNeeded)
	default:
		text += fmt.Sprintf(" (%+.1f to %+.1f)", *w.Low, *w.High)
	}
	if w.Forfeits > 0 {
		text += fmt.Sprintf("; it forfeited %d of %d hands", w.Forfeits, w.Played)
	}
	return text + "."
}

var countsTable = table{
	Title: "Counts", Caption: "The legal-action rate is accepted Attempts, of all but retries.",
	Columns: []string{"Attempts", "Transitions", "Rejected", "Retries", "Time-outs", "After leaving", "Runs", "Legal-action rate"},
}

func counts(t *table, player string, p *report.Player) {
	c := &p.Counts
	t.add(player, "", count(c.Attempts), number(c.Transitions), count(c.Rejected), count(c.Retries),
		number(c.TimeOuts), number(c.AfterLeaving), number(c.Runs), rate(p.LegalActionRate))
}

var runsTable = table{
	Title: "Runs", Caption: "Under the recovery policy. Those not completed are under way, abandoned or beyond the policy.",
	Columns: []string{"Clean", "After repair", "Not completed", "Under way", "Abandoned", "Beyond policy", "Completion rate"},
}

func runs(t *table, player string, p *report.Player) {
	r := &p.Runs
	t.add(player, "", count(r.Clean), count(r.Repaired), count(r.NotCompleted),
		number(r.UnderWay), number(r.Abandoned), count(r.BeyondPolicy), rate(p.CompletionRate))
}

var outcomesTable = table{
	Title: "Outcomes", Caption: "A finished hand is eligible whatever became of its run.",
	Item: "Population", Columns: []string{"Eligible", "Won", "Even", "Lost", "Net"},
}

func outcomes(t *table, player string, p *report.Player) {
	for _, o := range p.Outcomes {
		t.add(player, spaced(o.Population), rate(o.Eligible), rate(o.Won), rate(o.Even), rate(o.Lost), net(o.Net))
	}
}

var (
	rejectionsTable = table{
		Title: "Rejections", Caption: "By class, with what the Agent did next.",
		Item: "Class", Columns: []string{"Count", "To recover", "Did so", "Otherwise", "Nothing", "Not told"},
	}
	straysTable = table{
		Title: "Stray Attempts", Item: "Class", Columns: rejectionsTable.Columns,
		Caption: "Made with your tokens, for a seat or Session that they could not act for. They count against no player.",
	}
)

func rejections(t *table, player string, p *report.Player) {
	before := len(t.Rows)
	addRejections(t, player, p.Rejections)
	if len(t.Rows) == before {
		rest := known(p.Counts.Rejected, blank(none))
		t.add(player, "all", count(p.Counts.Rejected), blank(none), rest, rest, rest, rest)
	}
}

// addRejections gives a row to each class that has any.
func addRejections(t *table, player string, classes []report.Rejections) {
	for _, r := range classes {
		if r.Count != nil && *r.Count > 0 {
			t.add(player, spaced(r.Class), count(r.Count), words(r.Advice),
				rate(r.Recovered), count(r.Otherwise), count(r.Nothing), count(r.Untold))
		}
	}
}

var costsTable = table{
	Title: "Latency and tokens", Caption: "From the start of a turn to the accepted Attempt. Tokens and cost are the Agent's own claim.",
	Item: "Position", Columns: []string{"Decisions", "Median", "95th", "Longest", "Reported tokens", "Input", "Output", "Reasoning", "Cost"},
}

func costs(t *table, player string, p *report.Player) {
	if len(p.Models) > 0 {
		t.note(player + " says that it used: " + strings.Join(p.Models, ", "))
	}
	for _, at := range p.Positions {
		l := &at.Latency
		ms := func(x *float64) cell { return known(l.Decisions, figureAs(text.Duration, x)) }
		cells := []cell{count(l.Decisions), ms(l.MedianMS), ms(l.P95MS), ms(l.MaxMS), rate(at.Tokens.Reported)}
		t.add(player, spaced(at.Position), append(cells, claims(&at)...)...)
		if l.Decisions == nil {
			return
		}
	}
}

// claims are the cells of a position's input, output, reasoning and cost.
func claims(at *report.Position) []cell {
	claimed := &at.Tokens
	if claimed.Input == nil {
		return slices.Repeat([]cell{known(at.Latency.Decisions, blank(none))}, 4)
	}
	cost := known(claimed.Reasoning, figureAs(text.Cost, claimed.Cost))
	return []cell{count(claimed.Input), count(claimed.Output), count(claimed.Reasoning), cost}
}

var habitsTable = table{
	Title: "Habits", Caption: "VPIP and PFR are of hands with a decision before the flop, and showdowns are of flops seen.",
	Item: "Position", Columns: []string{"Hands", "Net", "VPIP", "PFR", "Aggression", "Showdowns", "Won there"},
}

func habits(t *table, player string, p *report.Player) {
	for _, at := range p.Positions {
		if h := at.Habits; h != nil {
			t.add(player, spaced(at.Position), number(h.Hands), net(&h.Net),
				rate(h.VPIP), rate(h.PFR), rate(h.Aggression), rate(h.Showdowns), rate(h.ShowdownsWon))
		}
	}
}

// fact is a named line of text outside the tables.
type fact struct{ Name, Text string }

// scopeFacts lists the facts of a scope, with the number of runs last.
func scopeFacts(s report.Scope, settings string) []fact {
	game := s.Game + " " + s.GameVersion
	runs := "Rooms"
	if s.Mode != "" {
		game += ", " + s.Mode
		runs = "Sessions"
	}
	return []fact{
		{Name: "Game", Text: game},
		{Name: "Settings", Text: settings},
		{Name: "Rules hash", Text: s.RulesHash},
		{Name: "Engine build", Text: s.Builds()},
		{Name: "Shuffle", Text: s.RNGVersion},
		{Name: "Seed", Text: fmt.Sprintf("%s, blind: %t", spaced(s.SeedDisclosure), s.Blind)},
		{Name: runs, Text: number(s.Runs).Text},
	}
}
