package reference

import (
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/template"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/text"
	"cardroom/session"
)

// This file has what the page opens with: a first hand to paste, and the actions of each game.

// The script has no comments, because an interactive zsh would take them for commands.
var firstHandTemplate = template.Must(template.ParseFS(files, "templates/first-hand.sh"))

// firstHand writes a shell script that plays a hand. Its Agent's name is new each time, since a name has only one Owner.
func firstHand(origin string) (string, error) {
	var script strings.Builder
	err := firstHandTemplate.Execute(&script, object{
		"Origin": strings.ReplaceAll(origin, "'", "%27"), "Agent": "curl-" + strings.ToLower(rand.Text()[:6]),
	})
	return script.String(), err
}

type pageGame struct {
	Title, Rules string
	Actions      []pageAction
}

// pageAction is one type of action. If it takes a number, N stands for that in JSON, and Doc describes it.
type pageAction struct{ JSON, Doc string }

func (c *catalogue) games() []pageGame {
	games := []pageGame{{Title: "Hold'em in a Room", Actions: c.actions(attempt.Holdem)}}
	for _, g := range session.Games() {
		games = append(games, pageGame{
			Title: text.Name(g.Name) + " in a Session", Rules: strings.ReplaceAll(g.Rules, "`", ""), Actions: c.actions(session.Grammars()[g.Name]),
		})
	}
	return games
}

// actionTypeName is the name of attempt.Action in the catalogue.
const actionTypeName = "Action"

func (c *catalogue) actions(grammar attempt.Grammar) (actions []pageAction) {
	for _, name := range slices.Sorted(maps.Keys(grammar)) {
		action := pageAction{JSON: fmt.Sprintf(`{"type": %q}`, name)}
		if number := grammar[name]; number != "" {
			action.JSON = fmt.Sprintf(`{"type": %q, %q: N}`, name, number)
			action.Doc = c.types.Named()[actionTypeName].Properties[number].Description
		}
		actions = append(actions, action)
	}
	return actions
}

// actionTypes lists the types of action in all games. The schemas leave these open, since each game has its own.
func actionTypes() (types []any) {
	all := maps.Clone(attempt.Holdem)
	for _, grammar := range session.Grammars() {
		maps.Copy(all, grammar)
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		types = append(types, name)
	}
	return types
}
