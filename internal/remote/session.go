package remote

import (
	"context"
	"net/http"
	"net/url"
	"strings"
)

// SessionPath is the path of a Session's socket.
func SessionPath(id string) string { return "/v1/sessions/" + url.PathEscape(id) + "/play" }

// StartSession registers the Agent and starts a Session, which is deterministic
// if there is a seed. With 0 rounds it has the game's usual number.
func (s *Server) StartSession(ctx context.Context, agent, game string, rounds int64, seed *string) (id string, err error) {
	if err := s.Register(ctx, agent); err != nil {
		return "", err
	}
	body := map[string]any{"agent": agent, "game": strings.ToLower(game), "mode": "simulation"}
	if seed != nil {
		body["mode"], body["seed"] = "deterministic", *seed
	}
	if rounds != 0 {
		body["config"] = map[string]int64{"rounds": rounds}
	}
	var created struct{ ID string }
	err = s.DoKeyed(ctx, http.MethodPost, "/v1/sessions", body, &created)
	return created.ID, err
}

// Kind is what a person may name as the place to play.
type Kind int

// Every Kind.
const (
	RoomCode Kind = iota
	SessionID
	GameName
)

// KindOf tells a Room's code from a Session's id and from the name of a game.
func (s *Server) KindOf(ctx context.Context, typed string) (Kind, error) {
	// A code has 8 characters, and one that is mistyped should fail as a code.
	const codeLength, typos = 8, 3
	switch n := len(strings.NewReplacer(" ", "", "-", "").Replace(typed)); {
	case n == codeLength:
		return RoomCode, nil
	case n > codeLength+typos:
		return SessionID, nil
	}
	for game, err := range List[struct{ Name string }](ctx, s, "/v1/games") {
		if err != nil || strings.EqualFold(game.Name, typed) {
			return GameName, err
		}
	}
	return RoomCode, nil
}
