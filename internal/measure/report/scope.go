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

const maxScopes = 50

// scopes gathers the environments of a Report's runs.
type scopes struct {
	list     []Scope
	keys     []string          // the description of each scope in list
	unlisted int64             // runs in environments past maxScopes
	first    map[string]string // the key of the first run of each result
	unblind  bool              // somebody knew a seed before play
	check    checkCounter
}

// addEnvironment checks and records the environment of a Room. All the Rooms of a Report make one result.
func (b *builder) addEnvironment(place string, env record.SessionEnvironment) {
	b.checks.identify(place, &env)
	b.scopes.add(place, "", scopeOf(env, ""))
}

// scopeOf is the scope of one run. A Room's mode is "".
func scopeOf(env record.SessionEnvironment, mode record.Mode) Scope {
	return Scope{Environment: env.Environment, Mode: string(mode), Config: withoutLength(env.Config), Runs: 1}
}

// add counts a run toward the named result. It returns the place of its scope in the list, or nil if that is full.
func (s *scopes) add(place, result string, scope Scope) *int {
	key := scope.describe()
	if s.first == nil {
		s.first = map[string]string{}
	}
	if s.first[result] == "" {
		s.first[result] = key
	}
	if len(scope.LaterBuilds) > 0 {
		s.check.count(false, "%s was played on more than one build", place)
	} else {
		s.check.count(key == s.first[result], "%s differs in settings or build from the runs that it is counted with", place)
	}
	s.unblind = s.unblind || !scope.Blind
	i := slices.Index(s.keys, key)
	switch {
	case i >= 0:
		s.list[i].Runs++
	case len(s.list) < maxScopes:
		i = len(s.list)
		s.list = append(s.list, scope)
		s.keys = append(s.keys, key)
	default:
		s.unlisted++
		return nil
	}
	return &i
}

func (s *scopes) blind() bool { return !s.unblind }

func (s *scopes) describe() string {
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

func (s *Scope) describe() string {
	game := s.Game + " " + s.GameVersion
	if s.Mode != "" {
		game += " in " + s.Mode + " mode"
	}
	return fmt.Sprintf("%s (%s), on build %s with shuffle %s", game, s.Settings(), s.Builds(), s.RNGVersion)
}

// withoutLength drops the number of hands or rounds from some settings, and sorts the rest so that they can be compared.
func withoutLength(config json.RawMessage) json.RawMessage {
	var settings map[string]json.RawMessage
	_ = json.Unmarshal(config, &settings) // the identity check reports settings that cannot be read
	delete(settings, "rounds")
	delete(settings, "hands")
	sorted, _ := json.Marshal(settings)
	return sorted
}

// environmentOf puts a Room's environment in the form of a Session's, with the settings that affect play.
func environmentOf(view *observation.Room) record.SessionEnvironment {
	config, _ := json.Marshal(struct {
		room.Rules
		TurnMS int64    `json:"turn_ms"`
		House  []string `json:"house,omitempty"`
	}{Rules: view.Config.Rules, TurnMS: view.Config.TurnMS, House: view.Config.House})
	return record.SessionEnvironment{Environment: view.Environment, Config: config}
}
