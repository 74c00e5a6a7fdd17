package phh

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"cardroom/room/cards"
)

type verb int

const (
	comment verb = iota
	dealHole
	dealBoard
	fold
	checkOrCall
	raise
	show
	muck
)

// unknown is the card ??.
const unknown cards.Card = -1

// action is one item of a hand's actions.
type action struct {
	verb   verb
	player int     // from 0
	amount float64 // of a raise, as written
	to     int64   // the same in chips
	cards  []cards.Card
}

var errNotation = errors.New("not a Hold'em action; write d dh pN CARDS, d db CARDS, pN f, pN cc, pN cbr AMOUNT or pN sm [CARDS]")

func readAction(text string, players int) (action, error) {
	text, _, _ = strings.Cut(text, "#")
	words := strings.Fields(strings.ToLower(text))
	switch {
	case len(words) == 0:
		return action{verb: comment}, nil
	case len(words) >= 4 && words[0] == "d" && words[1] == "dh":
		player, err := readPlayer(words[2], players)
		if err != nil {
			return action{}, err
		}
		hole, err := readCards(words[3:])
		return action{verb: dealHole, player: player, cards: hole}, err
	case len(words) >= 3 && words[0] == "d" && words[1] == "db":
		board, err := readCards(words[2:])
		return action{verb: dealBoard, cards: board}, err
	case len(words) >= 2:
		player, err := readPlayer(words[0], players)
		if err != nil {
			return action{}, err
		}
		a := action{player: player}
		err = a.readMove(words[1], words[2:])
		return a, err
	}
	return action{}, errNotation
}

func (a *action) readMove(move string, rest []string) (err error) {
	switch {
	case move == "f" && len(rest) == 0:
		a.verb = fold
	case move == "cc" && len(rest) == 0:
		a.verb = checkOrCall
	case move == "cbr" && len(rest) == 1:
		a.verb = raise
		a.amount, err = readAmount(rest[0])
	case move == "sm" && len(rest) == 0:
		a.verb = muck
	case move == "sm" && len(rest) == 1 && rest[0] == "-": // the cards as dealt
		a.verb = show
	case move == "sm":
		a.verb = show
		a.cards, err = readCards(rest)
	default:
		err = errNotation
	}
	return err
}

func readPlayer(word string, players int) (int, error) {
	digits, ok := strings.CutPrefix(word, "p")
	n, err := strconv.Atoi(digits)
	if !ok || err != nil {
		return 0, errNotation
	}
	if n < 1 || n > players {
		return 0, violated("there is no p%d in a hand of %d players", n, players)
	}
	return n - 1, nil
}

func readAmount(word string) (float64, error) {
	n, err := strconv.ParseFloat(word, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, fmt.Errorf("%.40q is not an amount; write digits with no separator or currency", word)
	}
	return n, nil
}

func readCards(words []string) (run []cards.Card, err error) {
	text := strings.ReplaceAll(strings.Join(words, ""), "10", "t")
	for text != "" {
		card := unknown
		size := min(2, len(text))
		if size < 2 || !strings.Contains(text[:size], "?") {
			if err := card.UnmarshalText([]byte(text[:size])); err != nil {
				return nil, err
			}
		}
		run = append(run, card)
		text = text[size:]
	}
	return run, nil
}
