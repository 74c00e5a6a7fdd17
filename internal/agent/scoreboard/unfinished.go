package scoreboard

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"cardroom/internal/matchapi"
)

// DescribeUnfinished says, on several lines, how a command differs from an unfinished
// match, and what can be done about that. The text has not been sanitized.
func DescribeUnfinished(other matchapi.Similar, serverFlags string) string {
	m := &other.Match
	command := "match"
	if m.Compare {
		command = "compare"
	}
	if m.League {
		command = "league run"
	}
	lines := []string{fmt.Sprintf("Match %s is unfinished, but this command begins a new one, because:", m.ID)}
	for _, change := range other.Changes {
		lines = append(lines, "- "+describeChange(m, change))
	}
	return strings.Join(append(lines,
		"To resume it instead, press Ctrl-C, undo that, and run the command again.",
		fmt.Sprintf("To give it up: cardroom %s --show %s --end%s", command, m.ID, serverFlags)), "\n")
}

func describeChange(m *matchapi.Match, c matchapi.Change) string {
	switch c.Member {
	case "fingerprint":
		return fmt.Sprintf("%s has changed: its command, a file that it names, --text or --anonymous (fingerprint %s, and now %s)",
			c.Entrant, c.Was, c.Now)
	case "resume_key":
		return "the entrants' commands have changed"
	case "entrants":
		return fmt.Sprintf("the entrants were %s, and are now %s", c.Was, c.Now)
	case "compare":
		return "one is a comparison, and the other is not"
	case "league":
		return "one is a league, and the other is not"
	case "clock", "house_version":
		return fmt.Sprintf("its %s was %s, and is now %s", c.Member, c.Was, c.Now)
	case "hands":
		if m.Compare { // The flag counts each version's hands, and the declaration those of both.
			c.Was = divide(c.Was, 2)
			c.Now = divide(c.Now, 2)
		}
		if m.League { // The flag counts each pair's.
			c.Was = divide(c.Was, m.Pairs())
			c.Now = divide(c.Now, m.Pairs())
		}
	}
	return fmt.Sprintf("--%s was %s, and is now %s",
		strings.ReplaceAll(c.Member, "_", "-"), cmp.Or(c.Was, "not given"), cmp.Or(c.Now, "not given"))
}

func divide(number string, by int64) string {
	n, _ := strconv.ParseInt(number, 10, 64)
	return strconv.FormatInt(n/by, 10)
}
