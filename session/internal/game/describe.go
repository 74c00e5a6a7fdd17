package game

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"cardroom/internal/base/schema"
	"cardroom/session/record"
)

// Describe returns the game as GET /v1/games lists it. Its version and hash are
// those of the default settings.
func (g *Game) Describe() record.Game {
	rules := g.Defaults()
	return record.Game{
		Name: g.Name, Version: rules.Version(), Rules: g.Text, RulesHash: g.Hash(rules), Config: encode(rules),
		Schemas: record.GameSchemas{
			Config: schemaOf(rules), Observation: schemaOf(g.Observation), Action: g.actionSchema(), Event: schemaOf(g.Event),
		},
	}
}

// Hash identifies the game, its version and its settings.
func (g *Game) Hash(rules Rules) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%s\n%s\n%s", g.Name, rules.Version(), encode(rules))))
}

// Sanitize applies [Game.Conceal] to an Observation or a State, and to the
// earlier tables in it.
func (g *Game) Sanitize(state json.RawMessage) (json.RawMessage, error) {
	if g.Conceal == nil {
		return state, nil
	}
	var table map[string]json.RawMessage
	if err := json.Unmarshal(state, &table); err != nil {
		return nil, err
	}
	g.Conceal(table)
	if table["previous"] != nil {
		var previous []map[string]json.RawMessage
		if err := json.Unmarshal(table["previous"], &previous); err != nil {
			return nil, err
		}
		for _, earlier := range previous {
			g.Conceal(earlier)
		}
		table["previous"] = encode(previous)
	}
	return encode(table), nil
}

func schemaOf(value any) json.RawMessage { return encode(schema.Alone(value)) }

func (g *Game) actionSchema() json.RawMessage {
	type object = map[string]any
	var actions []object
	for _, name := range slices.Sorted(maps.Keys(g.Grammar)) {
		properties := object{"type": object{"const": name}}
		if number := g.Grammar[name]; number != "" {
			properties[number] = object{"type": "integer", "minimum": 0}
		}
		actions = append(actions, object{"type": "object", "properties": properties, "required": slices.Sorted(maps.Keys(properties))})
	}
	return encode(object{"oneOf": actions})
}
