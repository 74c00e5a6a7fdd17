package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"cardroom/internal/text"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/session/record"
)

const maxScopes = 20

// scopes gathers the environments of a Report's runs.
type scopes struct {
	list     []Scope
	keys     []string
	unlisted int64             // runs in environments past maxScopes
	first    map[string]string // the key that each game and mode began with
	unblind  bool
	check    check
}

// enter takes in the environment of a Room, which has no mode, or of a Session.
func (d *draft) enter(place, mode string, env record.SessionEnvironment) {
	d.checks.identify(place, &env)
	d.scopes.add(place, Scope{Environment: env.Environment, Mode: mode, Config: withoutLength(env.Config), Runs: 1})
}

func (s *scopes) add(place string, scope Scope) {
	key, group := scope.words(), scope.Game+" "+scope.Mode
	if s.first == nil {
		s.first = map[string]string{}
	}
	if s.first[group] == "" {
		s.first[group] = key
	}
	if len(scope.LaterBuilds) > 0 {
		s.check.note(false, "%s was played on more than one build", place)
	} else {
		s.check.note(key == s.first[group], "%s differs in settings or build from the runs that it is counted with", place)
	}
	s.unblind = s.unblind || !scope.Blind
	switch i := slices.Index(s.keys, key); {
	case i >= 0:
		s.list[i].Runs++
	case len(s.list) < maxScopes:
		s.list, s.keys = append(s.list, scope), append(s.keys, key)
	default:
		s.unlisted++
	}
}

func (s *scopes) blind() bool { return !s.unblind }

func (s *scopes) words() string {
	switch {
	case len(s.keys) == 0:
		return "Nothing was played."
	case len(s.keys) == 1:
		return "The results are limited to " + s.keys[0] + "."
	case s.unlisted > 0:
		return fmt.Sprintf("The scope lists %d environments, and leaves out those of %s.", len(s.keys), text.Plural(s.unlisted, "run"))
	}
	return fmt.Sprintf("The results are limited to the %d environments of the scope.", len(s.keys))
}

// Settings lists the scope's settings, for a reader.
func (s *Scope) Settings() string {
	return strings.NewReplacer(`"`, "", "{", "", "}", "", ":", " ", ",", ", ").Replace(string(s.Config))
}

// Builds lists the builds that it was played on, for a reader.
func (s *Scope) Builds() string {
	return strings.Join(append([]string{s.EngineBuild}, s.LaterBuilds...), " then ")
}

func (s *Scope) words() string {
	game := s.Game + " " + s.GameVersion
	if s.Mode != "" {
		game += " in " + s.Mode + " mode"
	}
	return fmt.Sprintf("%s (%s), on build %s with shuffle %s", game, s.Settings(), s.Builds(), s.RNGVersion)
}

// withoutLength leaves out of some settings how long play goes on, and sorts the rest.
func withoutLength(config json.RawMessage) json.RawMessage {
	var settings map[string]json.RawMessage
	_ = json.Unmarshal(config, &settings) // the identity check tells of settings that cannot be read
	delete(settings, "rounds")
	delete(settings, "hands")
	sorted, _ := json.Marshal(settings)
	return sorted
}

// environmentOf gives a Room's environment the settings that bear on play.
func environmentOf(view *observation.Room) record.SessionEnvironment {
	config, _ := json.Marshal(struct {
		room.Rules
		TurnMS int64    `json:"turn_ms"`
		House  []string `json:"house,omitempty"`
	}{view.Config.Rules, view.Config.TurnMS, view.Config.House})
	return record.SessionEnvironment{Environment: view.Environment, Config: config}
}
