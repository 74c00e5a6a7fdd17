// Package blackjack owns the rules of blackjack, as a Session's game. It is
// handed a seed for each round, and knows no other round.
package blackjack

import (
	"cmp"
	"encoding/json"
	"fmt"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/room/cards"
	"cardroom/session/internal/game"
	"cardroom/session/record"
)

const (
	decks    = 6
	maxHands = 4
)

// The actions.
const (
	bet       = "bet"
	hit       = "hit"
	stand     = "stand"
	double    = "double"
	split     = "split"
	surrender = "surrender"
)

// Game is six-deck blackjack.
var Game = &game.Game{
	Name: "blackjack",
	Text: "Blackjack with six decks, shuffled before each round. A round opens with `bet`, whose `amount` must be even. " +
		"Then hit, stand, double, split or surrender. The dealer peeks for blackjack and stands on soft 17. " +
		"Blackjack pays 3 to 2, and a push is refunded. Double on any two cards, also after a split. Split cards of " +
		"equal value, up to four hands; split aces get one card each, and 21 after a split is not blackjack. " +
		"Surrender, as the first decision of a round, returns half the bet. A hand of 21 stands by itself. " +
		"There is no insurance.",
	Grammar:     attempt.Grammar{bet: "amount", hit: "", stand: "", double: "", split: "", surrender: ""},
	Defaults:    func() game.Rules { return &config{Rounds: game.DefaultRounds, MinBet: 2, MaxBet: 1000} },
	Observation: record.BlackjackObservation{},
	Event:       record.BlackjackEvent{},
}

type config struct {
	Rounds int64 `json:"rounds" required:"false" minimum:"1" maximum:"1000000"`
	MinBet int64 `json:"min_bet" required:"false" minimum:"2" multipleOf:"2"`
	MaxBet int64 `json:"max_bet" required:"false" maximum:"1000000" multipleOf:"2"`
}

func (c *config) Version() string { return "1" }

// UseVersion has nothing to do, since blackjack has had only one version.
func (c *config) UseVersion(string) {}

func (c *config) Validate() error {
	if c.MinBet%2 != 0 || c.MaxBet%2 != 0 {
		return problem.Invalid("config.min_bet and config.max_bet must be even, so that 3 to 2 pays exactly")
	}
	return cmp.Or(
		game.CheckRange("rounds", c.Rounds, 1, game.MaxRounds),
		game.CheckRange("min_bet", c.MinBet, 2, game.MaxStake),
		game.CheckRange("max_bet", c.MaxBet, c.MinBet, game.MaxStake),
	)
}

func (c *config) RoundCount() int64 { return c.Rounds }

func (c *config) MinBalance() int64 { return c.MinBet }

func (c *config) Begin(d game.Deal, _ *game.Effects) game.Round { return &round{config: c, deal: d} }

func (c *config) Resume(d game.Deal, saved []byte) (game.Round, error) {
	var actions []attempt.Action
	if err := json.Unmarshal(saved, &actions); err != nil {
		return nil, fmt.Errorf("read the saved round: %w", err)
	}
	const plenty = 2 * maxHands * game.MaxStake
	r := &round{config: c, deal: d}
	effects := game.NewEffects(plenty, plenty)
	for _, a := range actions {
		if err := r.Act(a, effects); err != nil {
			return nil, fmt.Errorf("resume the saved round: %v", err)
		}
	}
	return r, nil
}

// shoe is six decks one after another, each from 2c up to As, shuffled by seed.
func shoe(seed cards.Seed) []cards.Card {
	all := make([]cards.Card, decks*52)
	for i := range all {
		all[i] = cards.Card(i % 52)
	}
	cards.Shuffle(seed, all)
	return all
}

// value counts an ace as 1.
func value(c cards.Card) int {
	const ace = 12
	if c.Rank() == ace {
		return 1
	}
	return min(c.Rank()+2, 10)
}

// total counts one ace as 11 if that does not bust, which makes the total soft.
func total(hand []cards.Card) (sum int, soft bool) {
	for _, c := range hand {
		sum += value(c)
		soft = soft || value(c) == 1
	}
	if soft && sum <= 11 {
		return sum + 10, true
	}
	return sum, false
}
