package league

import (
	"cmp"
	"slices"

	"cardroom/internal/matchapi"
)

const (
	// tableHands is even, so that both seats have the button equally often.
	tableHands = 100
	// maxTables is how many one league may have at once.
	maxTables = 512
	// maxLead is how many tables a pair may be ahead of another, and still take the place for which that one waits.
	maxLead = 1
)

// pair is how far two entries have got with each other.
type pair struct {
	entries [2]*entry
	buttons [2]int64 // the counted hands in which each had the button
	tables  int64    // all that it has been given
	open    int      // those of them that have not finished
	planned int64    // the hands of those that are not counted yet
}

// hands is what the pair will have once its tables are counted, less those by which one has had the button more often.
func (p *pair) hands() int64 { return 2*min(p.buttons[0], p.buttons[1]) + p.planned }

func (p *pair) isHouseAlone() bool { return p.entries[0].isHouse() && p.entries[1].isHouse() }

// opening is a table that should be opened.
type opening struct {
	entries   [2]*entry
	firstSeat int // of the first entry. Seat 0 has the first button.
	hands     int64
}

// pairing chooses which tables to open next. It does no I/O.
//
// The pairs that have had the fewest tables go first. Counting tables, and not hands,
// keeps an Agent that plays slowly or leaves early from taking up all its opponents' places.
type pairing struct {
	settings *matchapi.LeagueSettings
	waiting  []*pair        // of entries that are present, with hands left to play
	busy     map[*entry]int // the tables at which each entry sits
	partners map[*entry]int // how many waiting pairs each entry is in
	open     int
}

// chooseTables takes every pair of the league that has had a table or could have one, and counts the new tables into them.
func chooseTables(settings *matchapi.LeagueSettings, pairs []*pair) []opening {
	g := pairing{settings: settings, busy: map[*entry]int{}, partners: map[*entry]int{}}
	// House players keep pace with the Agents, and play each other no further than that.
	houseHands := settings.MinHands
	for _, p := range pairs {
		g.open += p.open
		for _, e := range p.entries {
			g.busy[e] += p.open
		}
		if !p.isHouseAlone() {
			houseHands = max(houseHands, p.hands())
		}
	}
	for _, p := range pairs {
		away := slices.ContainsFunc(p.entries[:], func(e *entry) bool { return !e.Present || !e.isCurrent() })
		if away || g.isComplete(p) || p.isHouseAlone() && p.hands() >= houseHands {
			continue
		}
		g.waiting = append(g.waiting, p)
		for _, e := range p.entries {
			g.partners[e]++
		}
	}
	var chosen []opening
	for {
		more := g.pass()
		if len(more) == 0 {
			return chosen
		}
		chosen = append(chosen, more...)
	}
}

// isComplete also bounds a pair's tables, since those that end with no hand take storage too.
func (g *pairing) isComplete(p *pair) bool {
	return p.hands() >= g.settings.Hands || p.tables >= g.settings.Hands
}

// pass gives each pair at most one more table.
//
// When a table ends, its own two players are often the only ones with a free place, and they would play
// each other for ever. So each entry keeps one place for a pair that is waiting, from pairs that are well ahead of that one.
func (g *pairing) pass() []opening {
	slices.SortStableFunc(g.waiting, func(a, b *pair) int {
		return cmp.Or(cmp.Compare(a.tables, b.tables), cmp.Compare(a.hands(), b.hands()))
	})
	keptFor := map[*entry]*pair{}
	var chosen []opening
	for _, p := range g.waiting {
		if g.open >= maxTables || g.isComplete(p) || p.open >= g.mostTables(p) {
			continue
		}
		isFull := func(e *entry) bool {
			taken := g.busy[e]
			if other := keptFor[e]; other != nil && p.tables > other.tables+maxLead {
				taken++
			}
			return !e.isHouse() && taken >= e.Tables
		}
		first := p.entries[0]
		second := p.entries[1]
		switch {
		case !isFull(first) && !isFull(second):
			chosen = append(chosen, g.give(p))
		case keptFor[first] == nil && keptFor[second] == nil:
			for _, e := range p.entries {
				if !e.isHouse() {
					keptFor[e] = p
				}
			}
		}
	}
	return chosen
}

// mostTables is how many a pair may have at once. It spreads each Agent's places over its opponents.
func (g *pairing) mostTables(p *pair) int {
	if p.isHouseAlone() {
		return 1
	}
	most := matchapi.MaxEntryTables
	for _, e := range p.entries {
		if !e.isHouse() {
			most = min(most, (e.Tables+g.partners[e]-1)/g.partners[e])
		}
	}
	return most
}

func (g *pairing) give(p *pair) opening {
	table := opening{entries: p.entries, hands: min(tableHands, g.settings.Hands-p.hands()), firstSeat: int(p.tables % 2)}
	// A table that ends early may have an odd number of hands, so whoever has had fewer buttons gets the first.
	if p.buttons[0] < p.buttons[1] {
		table.firstSeat = 0
	}
	if p.buttons[0] > p.buttons[1] {
		table.firstSeat = 1
	}
	p.tables++
	p.open++
	p.planned += table.hands
	g.open++
	for _, e := range p.entries {
		g.busy[e]++
	}
	return table
}
