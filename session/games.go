package session

import (
	"strings"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/session/internal/blackjack"
	"cardroom/session/internal/game"
	"cardroom/session/internal/holdem"
	"cardroom/session/record"
)

// games lists every game. To add one, write a package for it and list it here.
var games = []*game.Game{blackjack.Game, holdem.Game}

// Games describes every game.
func Games() []record.Game {
	described := make([]record.Game, len(games))
	for i, g := range games {
		described[i] = g.Describe()
	}
	return described
}

// Grammars returns the actions of every game, by the game's name.
func Grammars() map[string]attempt.Grammar {
	grammars := map[string]attempt.Grammar{}
	for _, g := range games {
		grammars[g.Name] = g.Grammar
	}
	return grammars
}

func gameNamed(name string) (*game.Game, error) {
	var known []string
	for _, g := range games {
		if strings.EqualFold(g.Name, strings.TrimSpace(name)) {
			return g, nil
		}
		known = append(known, g.Name)
	}
	if name == "" {
		return nil, problem.Invalid("game is missing; it must be one of %s", strings.Join(known, ", "))
	}
	return nil, problem.Invalid("game is %.40q; it must be one of %s", name, strings.Join(known, ", "))
}

// setupOf rebuilds what a Session was created with.
func setupOf(name string, config []byte, seed string, mode record.Mode) (game.Setup, error) {
	g, err := gameNamed(name)
	if err != nil {
		return game.Setup{}, err
	}
	rules, err := g.Configure(config)
	return game.Setup{Game: g, Rules: rules, Seed: seed, Blind: mode == record.Simulation}, err
}
