package phh

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"cardroom/room/holdem"
)

// maxChips keeps the sum of nine stacks under 2^53, so floats and JavaScript hold it exactly.
const maxChips = 1_000_000_000_000_000

// history is a hand as recorded. A player's Seat is its index, from 0.
type history struct {
	setup     holdem.Setup
	actions   []string
	finishing []float64 // nil if not recorded
}

var variants = map[string]string{
	"FT": "fixed-limit Texas Hold'em", "NS": "no-limit short-deck Hold'em", "PO": "pot-limit Omaha",
	"FO/8": "fixed-limit Omaha high-low", "F7S": "seven-card stud", "F7S/8": "seven-card stud high-low",
	"FR": "razz", "N2L1D": "deuce-to-seven single draw", "F2L3D": "deuce-to-seven triple draw", "FB": "badugi",
}

func readHistory(t table) (*history, error) {
	f := fields{values: t.fields, err: t.err}
	f.checkVariant()
	stacks := f.chipList("starting_stacks", 1)
	if f.err == nil && (len(stacks) < 2 || len(stacks) > holdem.MaxPlayers) {
		return nil, fmt.Errorf("starting_stacks has %d players; a hand takes 2 to %d", len(stacks), holdem.MaxPlayers)
	}
	f.players = len(stacks)
	antes := f.chipList("antes", 0)
	blinds := f.chipList("blinds_or_straddles", 0)
	h := &history{actions: f.actions(), finishing: f.finishing()}
	h.setup.MinBet = f.chips("min_bet", f.required("min_bet"), 1)
	h.setup.PooledAntes = !f.flag("ante_trimming_status")
	if f.err != nil {
		return nil, f.err
	}
	if f.players == 2 {
		slices.Reverse(antes)
		slices.Reverse(blinds)
	}
	for i, stack := range stacks {
		h.setup.Players = append(h.setup.Players, holdem.Player{Seat: i, Stack: stack, Ante: antes[i], Blind: blinds[i]})
	}
	return h, nil
}

// fields reads a table, and keeps the first thing that was wrong with it.
type fields struct {
	values  map[string]any
	players int
	err     error
}

func (f *fields) fail(format string, args ...any) {
	if f.err == nil {
		f.err = fmt.Errorf(format, args...)
	}
}

func (f *fields) required(name string) any {
	value := f.optional(name)
	if value == nil {
		f.fail("%s is missing", name)
	}
	return value
}

// optional refuses a misspelt name, which would otherwise turn a check off unnoticed.
func (f *fields) optional(name string) any {
	value, ok := f.values[name]
	if !ok {
		for key := range f.values {
			if strings.EqualFold(strings.NewReplacer("-", "_", " ", "_").Replace(key), name) {
				f.fail("%q must be spelled %s", key, name)
			}
		}
	}
	return value
}

func (f *fields) checkVariant() {
	code, _ := f.required("variant").(string)
	code = strings.ToUpper(strings.TrimSpace(code))
	switch {
	case variants[code] != "":
		f.fail("the variant is %s, %s; only NT, no-limit Texas Hold'em, can be replayed", code, variants[code])
	case code != "NT":
		f.fail("the variant is %.20q; only NT, no-limit Texas Hold'em, can be replayed", fmt.Sprint(f.values["variant"]))
	}
}

func (f *fields) flag(name string) bool {
	value := f.optional(name)
	set, ok := value.(bool)
	if value != nil && !ok {
		f.fail("%s must be true or false, without quotes", name)
	}
	return set
}

func (f *fields) list(name string) []any {
	items, ok := f.required(name).([]any)
	if !ok {
		f.fail("%s must be an array", name)
	}
	return items
}

func (f *fields) perPlayer(name string) []any {
	items := f.list(name)
	if f.players > 0 && len(items) != f.players {
		f.fail("%s has %d items, but starting_stacks has %d players", name, len(items), f.players)
	}
	return items
}

func (f *fields) actions() (actions []string) {
	for i, item := range f.list("actions") {
		text, ok := item.(string)
		if !ok {
			f.fail("action %d must be a string", i+1)
		}
		actions = append(actions, text)
	}
	return actions
}

func (f *fields) finishing() (stacks []float64) {
	const name = "finishing_stacks"
	if f.optional(name) == nil {
		return nil
	}
	for _, item := range f.perPlayer(name) {
		stacks = append(stacks, f.number(name, item))
	}
	return stacks
}

func (f *fields) chipList(name string, least int64) (amounts []int64) {
	for _, item := range f.perPlayer(name) {
		amounts = append(amounts, f.chips(name, item, least))
	}
	return amounts
}

func (f *fields) chips(name string, value any, least int64) int64 {
	chips, err := wholeChips(f.number(name, value), least)
	if err != nil {
		f.fail("%s has %v: %w", name, value, err)
	}
	return chips
}

func (f *fields) number(name string, value any) float64 {
	switch n := value.(type) {
	case int64:
		return float64(n)
	case float64:
		return n
	}
	f.fail("%s has %.40q, which is not a number (numbers take no quotes)", name, fmt.Sprint(value))
	return 0
}

func wholeChips(n float64, least int64) (int64, error) {
	switch {
	case math.IsInf(n, 1) || math.IsNaN(n):
		return 0, errors.New("an unknown amount cannot be replayed")
	case n != math.Trunc(n):
		return 0, errors.New("that is a fraction of a chip, and chips are whole; write every amount in the smallest unit, such as cents")
	case n < float64(least) || n > maxChips:
		return 0, fmt.Errorf("an amount must be from %d to %d", least, int64(maxChips))
	}
	return int64(n), nil
}
