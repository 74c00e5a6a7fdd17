// Package cards owns playing cards, their versioned shuffle and the ranking of
// poker hands. It knows nothing of betting or of who may see a card.
package cards

import (
	"fmt"
	"strings"
)

// Card is one of the 52 cards: four times its rank, plus its suit.
// As text it is a rank and a suit, such as "As" or "Td".
type Card int8

const (
	rankLetters = "23456789TJQKA"
	suitLetters = "cdhs"
)

// Rank runs from 0 for a deuce to 12 for an ace.
func (c Card) Rank() int { return int(c) >> 2 }

// Suit runs from 0 to 3: clubs, diamonds, hearts, spades.
func (c Card) Suit() int { return int(c) & 3 }

func (c Card) String() string {
	return string([]byte{rankLetters[c.Rank()], suitLetters[c.Suit()]})
}

// AppendText implements [encoding.TextAppender].
func (c Card) AppendText(b []byte) ([]byte, error) {
	if c < 0 || c >= 52 {
		return b, fmt.Errorf("no card has the number %d", int(c))
	}
	return append(b, rankLetters[c.Rank()], suitLetters[c.Suit()]), nil
}

// MarshalText implements [encoding.TextMarshaler].
func (c Card) MarshalText() ([]byte, error) { return c.AppendText(nil) }

// UnmarshalText reads one card, in either letter case.
func (c *Card) UnmarshalText(text []byte) error {
	if len(text) == 2 {
		rank := strings.Index(rankLetters, strings.ToUpper(string(text[:1])))
		suit := strings.Index(suitLetters, strings.ToLower(string(text[1:])))
		if rank >= 0 && suit >= 0 {
			*c = Card(rank<<2 | suit)
			return nil
		}
	}
	return fmt.Errorf("%q is not a card: write a rank of %s and a suit of %s", text, rankLetters, suitLetters)
}

// Parse reads a run of cards such as "AsKd" or "As Kd".
func Parse(text string) ([]Card, error) {
	text = strings.Join(strings.Fields(text), "")
	run := make([]Card, (len(text)+1)/2)
	for i := range run {
		if err := run[i].UnmarshalText([]byte(text[2*i : min(2*i+2, len(text))])); err != nil {
			return nil, err
		}
	}
	return run, nil
}
