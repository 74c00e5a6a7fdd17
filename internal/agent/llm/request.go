package llm

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	openai "github.com/sashabaranov/go-openai"

	"cardroom/internal/contract/attempt"
)

type message = openai.ChatCompletionMessage

// game is what a model must know of a game, beyond what each turn says.
type game struct {
	instructions string
	grammar      attempt.Grammar
	number       string // the member in which an action gives its amount
}

const cardNotation = "A card is a rank (2 to 9, T, J, Q, K, A) and a suit (c, d, h, s)."

var (
	holdem = &game{
		instructions: "You are playing no-limit Texas Hold'em for points, and want to win as many as you can. " + cardNotation +
			" An opening bet counts as a raise.",
		grammar: attempt.Holdem,
		number:  "to",
	}
	blackjack = &game{
		instructions: "You are playing blackjack for points, and want to win as many as you can. " + cardNotation +
			" Six decks are shuffled before each round, the dealer peeks and stands on soft 17, and blackjack pays 3 to 2.",
		grammar: attempt.Grammar{"bet": "amount", "hit": "", "stand": "", "double": "", "split": "", "surrender": ""},
		number:  "amount",
	}
)

func gameNamed(name string) *game {
	if name == "blackjack" {
		return blackjack
	}
	return holdem
}

// answerForm follows any instructions, a user's too, since it states what readAnswer takes.
const answerForm = "Each message describes the table and lists your legal actions. " +
	"End your answer with exactly one of them, as JSON on a line of its own, with a whole number in place of any N. Write nothing after it."

// sampleTurn is an ordinary turn, which any endpoint that works can answer.
const sampleTurn = `No-limit Hold'em, blinds 50/100. Hand 1, preflop.
Your cards: 7c 2d. Board: none. Pot: 150.
Seat 0 agent (you): stack 9950, bet 50, button, to act
Seat 1 opponent: stack 9900, bet 100
Your turn (version 1). Legal actions:
{"type":"fold"}
{"type":"call"} costs 50
{"type":"raise","to":N} with N from 200 to 10000 (all in), your total bet on this street`

const (
	// maxEchoBytes is how much of the end of a rejected answer is shown to the model again.
	maxEchoBytes = 4000
	// openingMessages are the instructions and the situation.
	openingMessages = 2
	// maxRepairMessages is two repairs. A Room allows many more, which would fill a small model's context.
	maxRepairMessages = 4
)

// request is what the model is asked in one turn. It is told nothing of earlier turns.
type request struct {
	game     *game
	messages []message
}

func newRequest(g *game, instructions, situation string) request {
	return request{game: g, messages: []message{
		{Role: openai.ChatMessageRoleSystem, Content: cmp.Or(instructions, g.instructions) + "\n\n" + answerForm},
		{Role: openai.ChatMessageRoleUser, Content: situation},
	}}
}

// addRepair adds a rejected answer, and the reason. Some endpoints refuse an
// empty message and others two of the user's in a row, so no answer is put in words.
func (r *request) addRepair(answer, reason string) {
	answer = cmp.Or(lastBytes(strings.TrimSpace(answer), maxEchoBytes), "(no answer)")
	repair := "That was rejected: " + reason + ". Answer again, and end with one of the legal actions as JSON."
	r.messages = append(r.messages,
		message{Role: openai.ChatMessageRoleAssistant, Content: answer},
		message{Role: openai.ChatMessageRoleUser, Content: repair})
	r.messages = slices.Delete(r.messages, openingMessages, max(openingMessages, len(r.messages)-maxRepairMessages))
}

func lastBytes(text string, n int) string {
	return strings.ToValidUTF8(text[max(0, len(text)-n):], "")
}

// actionSchema describes an action in the form that strict endpoints want, with every member required. It is the same
// on every turn, since endpoints compile each new schema, and since choosing a legal action is part of what is measured.
// It is written out because a model fills the members in order, and must choose the type before the number.
func (g *game) actionSchema() json.RawMessage {
	types, _ := json.Marshal(slices.Sorted(maps.Keys(g.grammar))) // strings always encode
	return fmt.Appendf(nil, `{"type":"object","properties":{"type":{"type":"string","enum":%s},`+
		`%[2]q:{"anyOf":[{"type":"integer"},{"type":"null"}]}},"required":["type",%[2]q],"additionalProperties":false}`, types, g.number)
}
