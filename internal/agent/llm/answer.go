package llm

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

// mistake is an answer that gives no action.
type mistake struct {
	kind   string // is submitted as the action's type, so that the audit shows it
	advice string // for the model
}

var (
	cutOff   = &mistake{kind: "cut_off", advice: "your answer was cut off at the limit on its length, so think more briefly"}
	refused  = &mistake{kind: "refused", advice: "your answer was a refusal; this is a game for points that have no value"}
	noAction = &mistake{kind: "no_action", advice: "your answer has no action as JSON"}
	unclear  = &mistake{kind: "unclear", advice: "it is not clear which action you chose, so put it alone on your last line"}
)

func malformed(format string, args ...any) *mistake {
	return &mistake{kind: "malformed", advice: fmt.Sprintf(format, args...)}
}

// readAnswer returns the action that the model chose. In doubt it returns a
// mistake, which costs a repair, since a wrong guess would change the model's score.
func readAnswer(r reply, g *game) (attempt.Action, *mistake) {
	switch {
	case slices.Contains([]string{"length", "max_tokens", "model_length"}, r.FinishReason):
		return attempt.Action{}, cutOff
	case r.Refusal != "" || r.FinishReason == "content_filter" || r.FinishReason == "refusal":
		return attempt.Action{}, refused
	case r.Unparsed != "":
		return attempt.Action{}, malformed("your answer does not have the form that was asked for")
	}
	text := withoutThinking(r.Answer)
	objects := findObjects(text, g)
	if len(objects) == 0 {
		return attempt.Action{}, noAction
	}
	last := objects[len(objects)-1]
	switch {
	case last.mistake != nil:
		return attempt.Action{}, last.mistake
	case !isChosen(text, objects, g):
		return attempt.Action{}, unclear
	}
	return last.action, nil
}

const (
	thinkingTags  = `(?:think|thinking|thought|reasoning|analysis|scratchpad)`
	thinkingStart = `(?:<` + thinkingTags + `>|\[think\]|◁think▷|<\|channel\|>analysis)`
	thinkingEnd   = `(?:</` + thinkingTags + `>|\[/think\]|◁/think▷|<\|channel\|>final<\|message\|>)`
)

// thinking lists what is taken out of an answer, in order: whole thoughts, a thought
// whose start was in the prompt's template, and a thought that never ends.
var thinking = []*regexp.Regexp{
	regexp.MustCompile(`(?is)` + thinkingStart + `.*?` + thinkingEnd),
	regexp.MustCompile(`(?is)^.*` + thinkingEnd),
	regexp.MustCompile(`(?is)` + thinkingStart + `.*$`),
}

func withoutThinking(answer string) string {
	for _, pattern := range thinking {
		answer = pattern.ReplaceAllLiteralString(answer, "\n")
	}
	return answer
}

// object is something in an answer that is meant as a JSON object, valid or not.
type object struct {
	start, end int
	action     attempt.Action
	mistake    *mistake // if it is no action
}

// objectStart also finds Python's and JavaScript's forms. They are no JSON, but no earlier object may be taken in their place.
var objectStart = regexp.MustCompile(`\{\s*\\?["'“]?\w+\\?["'”]?\s*:`)

// findObjects lists the outermost objects of a text.
func findObjects(text string, g *game) []object {
	var objects []object
	for from := 0; ; {
		found := objectStart.FindStringIndex(text[from:])
		if found == nil {
			return objects
		}
		o := object{start: from + found[0], end: len(text), mistake: malformed("your action is not valid JSON")}
		var raw json.RawMessage
		err := json.NewDecoder(strings.NewReader(text[o.start:])).Decode(&raw)
		if err == nil {
			o.end = o.start + len(raw)
			o.action, o.mistake = readAction(raw, g)
		} else if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			o.end = o.start + max(1, int(syntax.Offset)-1)
		}
		objects = append(objects, o)
		from = o.end
	}
}

// readAction reads an action, or an object that has one as its member action. It keeps none of the model's words.
func readAction(raw json.RawMessage, g *game) (attempt.Action, *mistake) {
	members, ok := distinctMembers(raw)
	if inner := members["action"]; ok && bytes.HasPrefix(inner, []byte("{")) && members["type"] == nil {
		members, ok = distinctMembers(inner)
	}
	if !ok || members["type"] != nil && members["action"] != nil && !bytes.Equal(members["type"], members["action"]) {
		return attempt.Action{}, unclear
	}
	var action attempt.Action
	_ = json.Unmarshal(members["type"], &action.Type) // Anything but a string leaves it empty.
	number, known := g.grammar[action.Type]
	var err error
	switch {
	case !known:
		return attempt.Action{}, malformed(`an action needs a "type" that is one of %s`, g.grammar)
	case number == "to":
		action.To, err = wire.Count(`"to"`, members["to"])
	case number == "amount":
		action.Amount, err = wire.Count(`"amount"`, members["amount"])
	}
	if err != nil {
		return attempt.Action{}, malformed("%s", problem.From(err).Detail)
	}
	return action, nil
}

// distinctMembers reads a valid JSON object, and reports whether each of its names comes only once.
func distinctMembers(raw json.RawMessage) (map[string]json.RawMessage, bool) {
	members := map[string]json.RawMessage{}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	_, _ = decoder.Token() // the opening brace
	for decoder.More() {
		token, _ := decoder.Token()
		name, _ := token.(string)
		var value json.RawMessage
		if decoder.Decode(&value) != nil || members[name] != nil {
			return nil, false
		}
		members[name] = value
	}
	return members, true
}
