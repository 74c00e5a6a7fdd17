package remote

import (
	"context"
	"net/url"
	"strings"
)

// SessionPath is the path of a Session's socket.
func SessionPath(id string) string { return "/v1/sessions/" + url.PathEscape(id) + "/play" }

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
