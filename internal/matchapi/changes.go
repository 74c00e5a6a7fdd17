package matchapi

import (
	"fmt"
	"slices"
	"strings"

	"cardroom/internal/poker/estimate"
)

// ChangesFrom lists how a settled declaration differs from that of an earlier match.
func (d *Declaration) ChangesFrom(earlier Declaration) []Change {
	was := earlier
	if was.ScheduleVersion == ScheduleByRound {
		was = d.fillIn(was)
	}
	changes := []Change{}
	note := func(member string, was, now any) {
		if was != now {
			changes = append(changes, Change{Member: member, Was: fmt.Sprint(was), Now: fmt.Sprint(now)})
		}
	}
	note("entrants", was.entrantList(), d.entrantList())
	for _, e := range d.Entrants {
		i := slices.IndexFunc(was.Entrants, func(other Entrant) bool { return other.Name == e.Name && other.House == e.House })
		// The first schedule kept no fingerprints, so there is nothing to differ from.
		if i >= 0 && was.ScheduleVersion != ScheduleByRound && was.Entrants[i].Fingerprint != e.Fingerprint {
			changes = append(changes, Change{Member: "fingerprint", Entrant: e.Name, Was: was.Entrants[i].Fingerprint, Now: e.Fingerprint})
		}
	}
	note("compare", was.Compare, d.Compare)
	note("league", was.League, d.League)
	note("gate", was.Gate.String(), d.Gate.String())
	note("hands", was.Hands, d.Hands)
	note("room_hands", was.RoomHands, d.RoomHands)
	note("process_hands", was.ProcessHands, d.ProcessHands)
	note("headline", was.Headline, d.Headline)
	note("until_decided", was.UntilDecided, d.UntilDecided)
	note("max_forfeits", was.MaxForfeits, d.MaxForfeits)
	note("clock", was.Clock, d.Clock)
	note("small_blind", was.SmallBlind, d.SmallBlind)
	note("big_blind", was.BigBlind, d.BigBlind)
	note("ante", was.Ante, d.Ante)
	note("stack", was.Stack, d.Stack)
	note("turn_ms", was.TurnMS, d.TurnMS)
	return changes
}

// fillIn gives a declaration of the first schedule today's value of whatever its
// command could not say, or left to a default that has since changed. The same command then resumes it.
func (d *Declaration) fillIn(was Declaration) Declaration {
	was.Hands = d.wholeDeals(was.Hands)
	was.Clock = d.Clock
	if d.ProcessHands == DefaultProcessHands {
		was.RoomHands = d.RoomHands
		was.ProcessHands = d.ProcessHands
	}
	if was.Headline == estimate.ControlVariate && d.Headline == estimate.Regression {
		was.Headline = d.Headline
	}
	return was
}

// entrantList names the entrants as a command line does, without their programs.
func (d *Declaration) entrantList() string {
	var names []string
	for _, e := range d.Entrants {
		name := e.Name
		if e.House != "" && e.Name != e.Agent {
			name += "=house:" + e.House
		}
		names = append(names, name)
	}
	return strings.Join(names, " ")
}

// String writes a gate as a command line does. It is empty for no gate.
func (g *Gate) String() string {
	if g == nil {
		return ""
	}
	return fmt.Sprintf("%v,%v", g.Low, g.High)
}
