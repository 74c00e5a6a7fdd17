package render

import (
	"encoding/csv"
	"io"
	"strconv"

	"cardroom/internal/measure/report"
	"cardroom/internal/text"
)

// sheet has a line for each figure, so that every table fits under one header.
type sheet struct{ *csv.Writer }

func (s sheet) put(table, player, item, figure string, c cell) {
	if !c.numeric {
		c.value = text.Cell(c.Text)
	}
	// The Writer keeps its first error.
	_ = s.Write([]string{table, text.Cell(player), text.Cell(item), text.Cell(figure), c.value, c.numerator, c.denominator})
}

func writeCSV(w io.Writer, r *report.Report) error {
	s := sheet{csv.NewWriter(w)}
	_ = s.Write([]string{"table", "player", "item", "figure", "value", "numerator", "denominator"})
	for _, f := range []fact{
		{Name: "Subject", Text: Title(r)},
		{Name: "Name", Text: r.Subject.Name},
		{Name: "Status", Text: r.Subject.Status},
		{Name: "Derived", Text: r.Notice},
		{Name: "Blindness", Text: "blind: " + strconv.FormatBool(r.Blind)},
		{Name: "Policy", Text: r.Policy.Name + ": " + r.Policy.Text},
	} {
		s.put("Report", "", "", f.Name, words(f.Text))
	}
	for _, note := range r.Notes {
		s.put("Report", "", "", "Note", words(note))
	}
	for i := range r.Players {
		if p := &r.Players[i]; p.Winnings != nil {
			s.put("Verdict", label(r, p), "", "Verdict", words(spaced(p.Winnings.Verdict)))
			s.put("Verdict", label(r, p), "", "Forfeits", number(p.Winnings.Forfeits))
			if more := p.Winnings.HandsNeeded; more != nil {
				s.put("Verdict", label(r, p), "", "Hands needed", count(more))
			}
		}
	}
	for _, t := range tables(r) {
		s.table(t)
	}
	for _, c := range r.Checks {
		status := rate(c.Passed)
		status.Text = spaced(c.Status)
		status.numeric = false
		s.put("Check-list", "", c.Title, "Status", status)
		s.put("Check-list", "", c.Title, "Detail", words(c.Detail))
	}
	for i, scope := range r.Scope {
		item := "environment " + strconv.Itoa(i+1)
		facts := scopeFacts(scope, scope.Settings())
		runs := facts[len(facts)-1]
		for _, f := range facts[:len(facts)-1] {
			s.put("Scope", "", item, f.Name, words(f.Text))
		}
		s.put("Scope", "", item, runs.Name, number(scope.Runs))
	}
	s.Flush()
	return s.Error()
}

func (s sheet) table(t *table) {
	for _, r := range t.Rows {
		for i, c := range r.Cells {
			s.put(t.Title, r.Player, r.Item, t.Columns[i], c)
		}
	}
	for _, examples := range t.Replays {
		for _, hand := range examples.Hands {
			s.put(t.Title, "", examples.Spot, "Replay", words(hand.URL))
		}
	}
	for _, note := range t.Notes {
		s.put(t.Title, "", "", "Note", words(note))
	}
}
