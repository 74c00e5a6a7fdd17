package phh

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

const (
	// maxChips keeps the sum of nine stacks under 2^53, so floats and JavaScript hold it exactly.
	maxChips = 1_000_000_000_000_000
	// unknownStack is what a player whose stack is unknown plays with. No bet comes near it.
	unknownStack = 100 * maxChips
	maxPlaces    = 8
)

// Amount is in the unit that a history uses, such as dollars. It is infinite if it is unknown, and then null in JSON.
type Amount float64

// MarshalJSON writes no exponent.
func (a Amount) MarshalJSON() ([]byte, error) {
	if math.IsInf(float64(a), 0) {
		return []byte("null"), nil
	}
	return []byte(a.String()), nil
}

func (a Amount) String() string {
	if math.IsInf(float64(a), 1) {
		return "inf"
	}
	return strconv.FormatFloat(float64(a), 'f', -1, 64)
}

// scale is how many decimal places a history's amounts are moved by to make the engine's whole chips.
type scale int

// scaleOf returns the least scale at which all the amounts are whole. Money is split to the cent, so that is never 1.
func scaleOf(amounts []float64) scale {
	places := 0
	for _, n := range amounts {
		_, fraction, _ := strings.Cut(decimal(n), ".")
		if len(fraction) <= maxPlaces { // any other is refused when it is converted
			places = max(places, len(fraction))
		}
	}
	if places == 1 {
		return 2
	}
	return scale(places)
}

// decimal writes a number out, without the error that a recorder's floating point may have left in its last places.
func decimal(n float64) string {
	text := strconv.FormatFloat(n, 'f', -1, 64)
	if _, fraction, _ := strings.Cut(text, "."); len(fraction) <= maxPlaces+1 {
		return text
	}
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(n, 'f', maxPlaces+1, 64), "0"), ".")
}

// shift gives a number in chips. It moves the decimal point in the text, because 0.07 times 100 is not 7 in floating point.
func (s scale) shift(n float64) float64 {
	shifted, err := strconv.ParseFloat(decimal(n)+"e"+strconv.Itoa(int(s)), 64)
	if err != nil {
		return n // It is infinite, not a number, or far too large either way.
	}
	return shifted
}

func (s scale) chips(n float64, least int64) (int64, error) {
	chips := s.shift(n)
	switch {
	case math.IsInf(n, 1) || math.IsNaN(n):
		return 0, errors.New("an unknown amount cannot be replayed")
	case chips != math.Trunc(chips):
		return 0, fmt.Errorf("an amount may have at most %d decimal places", maxPlaces)
	case chips < float64(least) || chips > maxChips:
		return 0, fmt.Errorf("an amount must be from %v to %v", s.amount(least), s.amount(maxChips))
	}
	return int64(chips), nil
}

func (s scale) amount(chips int64) Amount {
	if chips > unknownStack/2 {
		return Amount(math.Inf(1))
	}
	return Amount(float64(chips) / math.Pow10(int(s)))
}

func (s scale) amounts(chips []int64) []Amount {
	amounts := make([]Amount, len(chips))
	for i, n := range chips {
		amounts[i] = s.amount(n)
	}
	return amounts
}

var digits = regexp.MustCompile(`\d+`)

// reword puts the numbers in one of the engine's refusals, which are all chips, into the history's unit.
func (s scale) reword(refusal string) string {
	return digits.ReplaceAllStringFunc(refusal, func(number string) string {
		chips, _ := strconv.ParseInt(number, 10, 64)
		return s.amount(chips).String()
	})
}

// spellAmounts writes amounts as a TOML array.
func spellAmounts[N ~float64](amounts []N) string {
	words := make([]string, len(amounts))
	for i, n := range amounts {
		words[i] = Amount(n).String()
	}
	return "[" + strings.Join(words, ", ") + "]"
}
