package house

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"

	"cardroom/internal/poker/playout"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// decision is an Observation to decide on, with the seed of its hand.
type decision struct {
	observation observation.Observation
	seed        cards.Seed
}

// sampleDecisions covers every size of table, deep and short stacks, and every street.
// No house player takes part, so changing one does not change what the others are asked.
func sampleDecisions(t *testing.T) (decisions []decision) {
	rules := room.DefaultRules()
	rules.Seats = room.MaxSeats
	for n := range 300 {
		seed := cards.Derive("pinned", int64(n))
		opening := room.Opening{Cards: room.CardsFrom(seed)}
		for seat := range 2 + n%8 {
			opening.Seats = append(opening.Seats, room.Seat{Name: fmt.Sprint("p", seat), Stack: 500 + 60*int64(seed[seat])})
		}
		hand, _ := playout.Deal(rules, opening)
		for !hand.Over() {
			o := hand.Observe(hand.ToAct())
			decisions = append(decisions, decision{observation: o, seed: seed})
			if _, err := hand.Act(scriptedAction(&o, seed[len(o.History)%len(seed)])); err != nil {
				t.Fatal(err)
			}
		}
	}
	return decisions
}

// scriptedAction mostly checks or calls, so that many hands reach the river.
func scriptedAction(o *observation.Observation, roll byte) holdem.Action {
	raise, mayRaise := o.Choice(holdem.Raise)
	switch {
	case roll < 40:
		return holdem.Action{Type: holdem.Fold}
	case roll < 90 && mayRaise:
		return holdem.Action{Type: holdem.Raise, To: min(raise.Min+o.Pot*int64(roll%3)/2, raise.Max)}
	}
	return holdem.Action{Type: o.Legal[1].Type}
}

// fingerprint hashes a player's policy and its choice at each decision.
func fingerprint(style string, decisions []decision) string {
	hash := sha256.New()
	for _, d := range decisions {
		fmt.Fprintln(hash, Policy(style, &d.observation), Choose(style, &d.observation, d.seed))
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:8])
}

// Stored hands and evidence depend on these. Play that differs needs a new version, with a new line here.
func TestEachVersionOfAPlayerIsFrozen(t *testing.T) {
	frozen := map[string]string{
		"caller.1":    "d73f8db9675a55f7",
		"random.1":    "e19e804c3fea7b30",
		"aggressor.1": "25095c155de171b8",
		"solid.1":     "46fff84a3d9e95a4",
		"expert.1":    "a2cdaa75bd90831b",
	}
	decisions := sampleDecisions(t)
	for _, style := range Styles() {
		name := fmt.Sprint(style, ".", find(style).version)
		if got := fingerprint(style, decisions); got != frozen[name] {
			t.Errorf("%s has the fingerprint %s, not %q", name, got, frozen[name])
		}
	}
}

// setVersion changes a player's version until the test ends. The test must not be parallel.
func setVersion(t *testing.T, style string, version int) {
	p := find(style)
	before := p.version
	p.version = version
	t.Cleanup(func() { p.version = before })
}

func TestRaisingOneVersionLeavesTheOtherPlayersAlone(t *testing.T) {
	decisions := sampleDecisions(t)[:500]
	before := map[string]string{}
	for _, style := range Styles() {
		before[style] = fingerprint(style, decisions)
	}
	for _, raised := range Styles() {
		t.Run(raised, func(t *testing.T) {
			others := slices.DeleteFunc(Styles(), func(style string) bool { return style == raised })
			versionOfOthers := Version(others...)
			versionOfAll := Version(Styles()...)
			setVersion(t, raised, find(raised).version+1)

			if Version(others...) != versionOfOthers || Version(Styles()...) == versionOfAll {
				t.Errorf("the others have the version %s, and all together %s", Version(others...), Version(Styles()...))
			}
			for _, style := range others {
				if fingerprint(style, decisions) != before[style] {
					t.Errorf("%s plays differently", style)
				}
			}
			// The caller and the aggressor never have two options, so their draws do not show.
			draws := raised != "caller" && raised != "aggressor"
			if draws && fingerprint(raised, decisions) == before[raised] {
				t.Errorf("%s draws as it did before", raised)
			}
		})
	}
}

func TestVersionNamesThePlayersPastTheirFirst(t *testing.T) {
	setVersion(t, "caller", 1)
	setVersion(t, "random", 3)
	setVersion(t, "solid", 2)
	for want, styles := range map[string][]string{
		"1":                  {"caller"},
		"1+solid.2":          {"solid", "caller", "solid"},
		"1+random.3+solid.2": {"solid", "random"},
	} {
		if got := Version(styles...); got != want {
			t.Errorf("%v have the version %s, want %s", styles, got, want)
		}
	}
}
