package phh

import (
	"fmt"
	"strings"
)

var variants = map[string]string{
	"FT": "fixed-limit Texas Hold'em", "NS": "no-limit short-deck Hold'em", "PO": "pot-limit Omaha",
	"FO/8": "fixed-limit Omaha high-low", "F7S": "seven-card stud", "F7S/8": "seven-card stud high-low",
	"FR": "razz", "N2L1D": "deuce-to-seven single draw", "F2L3D": "deuce-to-seven triple draw", "FB": "badugi",
}

// fields reads a table, and keeps the first thing that was wrong with it.
type fields struct {
	values  map[string]any
	players int
	scale   scale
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

func (f *fields) result(name string) []float64 {
	if f.optional(name) == nil {
		return nil
	}
	return f.numbers(name)
}

func (f *fields) numbers(name string) (amounts []float64) {
	for _, item := range f.perPlayer(name) {
		amounts = append(amounts, f.number(name, item))
	}
	return amounts
}

func (f *fields) chips(name string, amount float64, least int64) int64 {
	chips, err := f.scale.chips(amount, least)
	if err != nil {
		f.fail("%s has %v: %w", name, amount, err)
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
