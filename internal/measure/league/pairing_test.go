package league

import (
	"math/rand/v2"
	"slices"
	"testing"

	"cardroom/internal/matchapi"
)

// hall plays a league's tables on a made-up clock.
type hall struct {
	t        *testing.T
	settings matchapi.LeagueSettings
	entries  []*entry
	pairs    []*pair
	tables   []runningTable
	random   *rand.Rand
	slow     *entry // plays one hand at a table, and takes ten times as long over it as others do over all theirs
}

type runningTable struct {
	opening
	pair      *pair
	ticksLeft int
}

func newHall(t *testing.T, hands int64, places ...int) *hall {
	h := &hall{t: t, settings: matchapi.LeagueSettings{Hands: hands, MinHands: 100}, random: rand.New(rand.NewPCG(1, 2))}
	for _, tables := range places {
		e := &entry{Tables: tables, Present: true}
		if tables == 0 {
			e.House = "solid"
		}
		for _, earlier := range h.entries {
			h.pairs = append(h.pairs, &pair{entries: [2]*entry{earlier, e}})
		}
		h.entries = append(h.entries, e)
	}
	return h
}

func (h *hall) run(ticks int) {
	for range ticks {
		for _, o := range chooseTables(&h.settings, h.pairs) {
			p := h.pairs[slices.IndexFunc(h.pairs, func(p *pair) bool { return p.entries == o.entries })]
			table := runningTable{opening: o, pair: p, ticksLeft: 5 + h.random.IntN(10)}
			if slices.Contains(o.entries[:], h.slow) {
				table.ticksLeft = 100
			}
			h.tables = append(h.tables, table)
		}
		h.checkPlaces()
		for i := range h.tables {
			h.tables[i].ticksLeft--
		}
		h.tables = slices.DeleteFunc(h.tables, h.finish)
	}
}

func (h *hall) checkPlaces() {
	busy := map[*entry]int{}
	for _, table := range h.tables {
		for _, e := range table.entries {
			busy[e]++
			if !e.isHouse() && busy[e] > e.Tables {
				h.t.Fatalf("an Agent with %d places has %d tables", e.Tables, busy[e])
			}
		}
	}
}

func (h *hall) finish(table runningTable) bool {
	if table.ticksLeft > 0 {
		return false
	}
	p := table.pair
	p.open--
	p.planned -= table.hands
	if slices.Contains(table.entries[:], h.slow) {
		p.buttons[table.firstSeat]++
	} else {
		p.buttons[0] += table.hands / 2
		p.buttons[1] += table.hands / 2
	}
	return true
}

func (h *hall) tablesOf(pairs []*pair) (least, most int64) {
	least = pairs[0].tables
	for _, p := range pairs {
		least = min(least, p.tables)
		most = max(most, p.tables)
	}
	return least, most
}

func TestEveryPairGetsItsTurnHoweverFewPlacesThereAre(t *testing.T) {
	t.Parallel()
	for _, places := range []int{1, 2, 8, 64} {
		h := newHall(t, 1_000_000, slices.Repeat([]int{places}, 10)...)
		h.run(1000)
		// With every place always in use, each of the 45 pairs would get 1000 / 9.5 * places * 5 / 45 tables.
		if least, most := h.tablesOf(h.pairs); least < most*8/10 || least < int64(6*places) {
			t.Errorf("with %d places each, the pairs had from %d to %d tables", places, least, most)
		}
	}
}

func TestNobodyIsKeptIdleForAPairThatIsNotBehind(t *testing.T) {
	t.Parallel()
	h := newHall(t, 1000, slices.Repeat([]int{1}, 32)...)
	if tables := chooseTables(&h.settings, h.pairs); len(tables) != 16 {
		t.Errorf("32 Agents were given %d tables", len(tables))
	}
}

func TestAPairStopsAtItsHandsAndTheHouseKeepsPace(t *testing.T) {
	t.Parallel()
	h := newHall(t, 250, 0, 0, 4, 4)
	h.entries[2].Present = false
	h.entries[3].Present = false
	h.run(100)
	if house := h.pairs[0]; house.hands() != 100 || h.pairs[1].tables != 0 {
		t.Errorf("with no Agent there, the house played %d hands", house.hands())
	}
	h.entries[2].Present = true
	h.entries[3].Present = true
	h.run(200)
	for _, p := range h.pairs {
		if p.buttons != [2]int64{125, 125} || p.open != 0 {
			t.Errorf("a pair ended with %+v", p)
		}
	}
}

func TestALatecomerGoesFirst(t *testing.T) {
	t.Parallel()
	h := newHall(t, 1_000_000, 2, 2, 2, 2, 2, 8)
	late := h.entries[5]
	late.Present = false
	h.run(500)
	_, before := h.tablesOf(h.pairs)
	late.Present = true
	h.run(1000)
	own := slices.DeleteFunc(slices.Clone(h.pairs), func(p *pair) bool { return p.entries[1] != late })
	least, _ := h.tablesOf(own)
	if _, most := h.tablesOf(h.pairs); most-least > before/4 {
		t.Errorf("it came %d tables behind, and is still %d behind", before, most-least)
	}
}

func TestAStallerCannotHoldUpTheOthersOrKeepTheButton(t *testing.T) {
	t.Parallel()
	h := newHall(t, 1_000_000, 64, 8, 8, 8)
	h.slow = h.entries[0]
	h.run(1000)
	for _, p := range h.pairs {
		if p.entries[0] != h.slow && p.tables < 200 {
			t.Errorf("two honest Agents had only %d tables", p.tables)
		}
		if gap := p.buttons[0] - p.buttons[1]; max(gap, -gap) > 3 {
			t.Errorf("the buttons are %v", p.buttons)
		}
	}
}
