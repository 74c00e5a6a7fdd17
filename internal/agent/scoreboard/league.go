package scoreboard

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"cardroom/internal/matchapi"
	"cardroom/internal/matchapi/verdict"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/text"
)

// maxMatrix is the most entrants whose table of pairs fits a terminal.
const maxMatrix = 16

func printRoundRobin(out io.Writer, results *matchapi.Results) {
	m := &results.Match
	fmt.Fprintf(out, "League %s, %s: %s for each of %s.\n\n", text.Sanitize(m.ID), statusOf(results),
		text.Plural(2*results.Deals, "hand"), text.Plural(m.Pairs(), "pair"))
	if results.Deals > 0 {
		printVerdict(out, results)
		fmt.Fprintln(out)
	}
	printStandings(out, results.League)
}

// PrintLeague writes the standings of a hosted league.
func PrintLeague(out io.Writer, l *matchapi.League) error {
	page := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintf(page, "%s\n\n", text.Sanitize(describeLeague(l)))
	if len(l.Ratings) > 0 {
		printStandings(page, &l.Standings)
	}
	for _, line := range l.Notes {
		fmt.Fprintln(page, text.Sanitize(line))
	}
	return page.Flush()
}

func describeLeague(l *matchapi.League) string {
	title := "League " + l.Code
	if l.Settings.Name != "" {
		title += " (" + l.Settings.Name + ")"
	}
	counts := text.Plural(int64(l.Entrants), "Agent") + " and " + text.Plural(l.Hands, "hand")
	switch l.Status {
	case matchapi.LeagueClosed:
		return fmt.Sprintf("%s has closed, with %s. These results are final.", title, counts)
	case matchapi.LeagueClosing:
		return fmt.Sprintf("%s is closing, with %s. Its last hands are being played.", title, counts)
	}
	if end, err := time.Parse(time.RFC3339, l.Settings.EndsAt); err == nil {
		counts += ", until " + end.Local().Format("2006-01-02 15:04 MST")
	}
	var present []string
	for _, e := range l.Entries {
		if e.Present {
			present = append(present, e.Agent)
		}
	}
	description := fmt.Sprintf("%s is open, with %s. Present now: %s.", title, counts, cmp.Or(strings.Join(present, ", "), "nobody"))
	if l.Paused != "" {
		description += " It is paused: " + l.Paused + "."
	}
	return description
}

// DescribeStanding says in one line how an entrant of a hosted league stands. The text has not been sanitized.
func DescribeStanding(l *matchapi.League, name string) string {
	i := slices.IndexFunc(l.Ratings, func(r estimate.Rating) bool { return r.Name == name })
	if i < 0 {
		return "the host has removed " + name + " from the league"
	}
	r := l.Ratings[i]
	standing := fmt.Sprintf("%s has played %s", name, text.Plural(r.Played, "hand"))
	if r.Forfeits > 0 {
		standing += fmt.Sprintf(" and forfeited %d", r.Forfeits)
	}
	if r.Place == nil {
		standing += ", and is unrated: " + r.Unrated
	} else {
		standing += fmt.Sprintf(", and is in place %d at %s bb/100", *r.Place, verdict.WithMargin(r.Estimate))
	}
	if l.Paused != "" {
		standing += "; the league is paused: " + l.Paused
	}
	return standing
}

// printStandings writes its tables with tabs between the columns.
func printStandings(out io.Writer, s *estimate.Standings) {
	fmt.Fprintln(out, "place\tentrant\tbb/100, 95% interval\thands\tforfeits\tlegal actions")
	var rated []estimate.Rating
	for _, r := range s.Ratings {
		place := "-"
		rating := "unrated"
		if r.Place != nil {
			rated = append(rated, r)
			place = fmt.Sprint(*r.Place)
			rating = verdict.WithMargin(r.Estimate)
		}
		if r.Place == nil && r.Hands > 0 {
			rating += " (" + verdict.WithMargin(r.Estimate) + ")"
		}
		legal := "-"
		if r.LegalRate != nil {
			legal = percentage(*r.LegalRate)
		}
		fmt.Fprintf(out, "%s\t%s\t%s\t%d\t%d\t%s\n", place, nameWithVersion(r), rating, r.Played, r.Forfeits, legal)
	}
	fmt.Fprintln(out)
	remarks := verdict.Remarks(s)
	for _, remark := range remarks {
		fmt.Fprintln(out, text.Sanitize(remark))
	}
	if len(remarks) > 0 {
		fmt.Fprintln(out)
	}
	printMatrix(out, rated, s.Pairs)
}

// nameWithVersion adds nothing to an old version, whose name has its number already.
func nameWithVersion(r estimate.Rating) string {
	if r.Version > 1 && !strings.Contains(r.Name, "@") {
		return fmt.Sprintf("%s (version %d)", text.Sanitize(r.Name), r.Version)
	}
	return text.Sanitize(r.Name)
}

func printMatrix(out io.Writer, rated []estimate.Rating, pairs []estimate.Meeting) {
	if len(rated) == 0 {
		return
	}
	if len(rated) > maxMatrix {
		fmt.Fprint(out, "The table of pairs is too wide to print. --pairs-csv writes it to a file.\n\n")
		return
	}
	cells := map[[2]string]string{}
	for _, p := range pairs {
		mark := ""
		if p.Verdict == estimate.Ahead || p.Verdict == estimate.Behind {
			mark = "*"
		}
		cells[[2]string{p.A, p.B}] = fmt.Sprintf("%+.0f%s", p.BBPer100, mark)
		cells[[2]string{p.B, p.A}] = fmt.Sprintf("%+.0f%s", p.Reversed().BBPer100, mark)
	}
	fmt.Fprint(out, "bb/100 won from")
	for i := range rated {
		fmt.Fprintf(out, "\t%d", i+1)
	}
	for i, r := range rated {
		fmt.Fprintf(out, "\n%d %s", i+1, text.Sanitize(r.Name))
		for _, other := range rated {
			fmt.Fprint(out, "\t", cmp.Or(cells[[2]string{r.Name, other.Name}], "."))
		}
	}
	fmt.Fprint(out, "\nA * marks a result whose interval leaves out zero.\n\n")
}
