package handlist

import (
	"regexp"
	"strings"
	"unicode"

	"cardroom/internal/contract/problem"
	"cardroom/room/cards"
)

// Holdings is a set of pairs of hole cards. It has each pair in both orders.
type Holdings [52][52]bool

// holdingPattern is two ranks with an optional s or o, or else two whole cards.
var holdingPattern = regexp.MustCompile(`^(?:([2-9tjqka])([2-9tjqka])([so]?)|((?:[2-9tjqka][cdhs]){2}))$`)

// ParseHoldings reads a list of starting hands such as "QQ, AKs, T9o, A5, 7h2c".
func ParseHoldings(text string) (*Holdings, error) {
	holdings := new(Holdings)
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(words) == 0 {
		return nil, notAHolding(text)
	}
	for _, word := range words {
		if !holdings.add(word) {
			return nil, notAHolding(word)
		}
	}
	return holdings, nil
}

func notAHolding(text string) error {
	return problem.Invalid("holding has %.40q; it must list starting hands such as QQ, AKs, T9o, A5 or 7h2c", text)
}

// add adds the pairs that a word stands for, and reports whether there are any.
func (h *Holdings) add(word string) (added bool) {
	parts := holdingPattern.FindStringSubmatch(strings.ReplaceAll(strings.ToLower(word), "10", "t"))
	if parts == nil {
		return false
	}
	var firsts, seconds []cards.Card
	if exact := parts[4]; exact != "" {
		both, _ := cards.Parse(exact) // The pattern lets only cards through.
		firsts = both[:1]
		seconds = both[1:]
	} else {
		firsts = ofRank(parts[1])
		seconds = ofRank(parts[2])
	}
	for _, a := range firsts {
		for _, b := range seconds {
			suited := a.Suit() == b.Suit()
			if a == b || parts[3] == "s" && !suited || parts[3] == "o" && suited {
				continue
			}
			h[a][b] = true
			h[b][a] = true
			added = true
		}
	}
	return added
}

func ofRank(rank string) []cards.Card {
	all, _ := cards.Parse(rank + "c" + rank + "d" + rank + "h" + rank + "s") // The pattern lets only ranks through.
	return all
}
