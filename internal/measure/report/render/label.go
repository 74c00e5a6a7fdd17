package render

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cardroom/internal/measure/report"
	"cardroom/internal/text"
)

// label tells a player from the others of its Report.
func label(r *report.Report, p *report.Player) string {
	if r.Subject.Kind != report.OfAgent {
		return p.Name
	}
	name := strings.Join(append([]string{p.Game, p.Mode}, differences(r, p)...), ", ")
	if !p.Blind {
		name += " (blind: false)"
	}
	return name
}

// differences lists the facts of a player's scope that it does not share with all others of its game and mode.
func differences(r *report.Report, p *report.Player) []string {
	own := scopeWords(r, p)
	var others [][]string
	for i := range r.Players {
		if other := &r.Players[i]; other.Game == p.Game && other.Mode == p.Mode {
			others = append(others, scopeWords(r, other))
		}
	}
	return slices.DeleteFunc(slices.Clone(own), func(fact string) bool {
		return !slices.ContainsFunc(others, func(facts []string) bool { return !slices.Contains(facts, fact) })
	})
}

// scopeWords lists what can tell two scopes of one game and mode apart.
func scopeWords(r *report.Report, p *report.Player) []string {
	if p.Scope == nil || *p.Scope < 0 || *p.Scope >= len(r.Scope) {
		return nil
	}
	s := &r.Scope[*p.Scope]
	return append(settingWords(s.Config), "version "+s.GameVersion, "shuffle "+s.RNGVersion, "build "+s.Builds())
}

// settingWords writes each setting as in "big blind 1,000", "turn 30 s" or "house solid + caller".
func settingWords(config json.RawMessage) (settings []string) {
	var values map[string]any
	_ = json.Unmarshal(config, &values) // the check-list reports settings that cannot be read
	for _, name := range slices.Sorted(maps.Keys(values)) {
		plainName, isTime := strings.CutSuffix(name, "_ms")
		settings = append(settings, spaced(plainName)+" "+settingValue(values[name], isTime))
	}
	return settings
}

func settingValue(value any, isTime bool) string {
	switch value := value.(type) {
	case float64:
		if isTime {
			return text.Duration(value)
		}
		return withCommas(strconv.FormatFloat(value, 'f', -1, 64))
	case []any:
		var items []string
		for _, item := range value {
			items = append(items, settingValue(item, isTime))
		}
		return strings.Join(items, " + ")
	}
	return fmt.Sprint(value)
}
