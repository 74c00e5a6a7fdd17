package runner

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"net/http"
	"os"
	"slices"

	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
)

// Declare begins the match, or resumes the open one that has the same request,
// programs and folder. If fresh, it ends that one instead.
func (r *Runner) Declare(ctx context.Context, request matchapi.Request, fresh bool) (matchapi.Match, error) {
	asked := request
	request, _, err := r.likeOpenMatch(ctx, request)
	if err != nil {
		return matchapi.Match{}, err
	}
	r.match = matchapi.Match{}
	err = r.Server.DoKeyed(ctx, http.MethodPost, "/v1/matches", r.identify(request), &r.match)
	if err != nil || !fresh || r.match.RoomsOpened == 0 {
		return r.match, err
	}
	if err := r.Server.Do(ctx, http.MethodDelete, Path(r.match.ID, ""), nil, nil); err != nil {
		return r.match, err
	}
	return r.Declare(ctx, asked, false)
}

// Unfinished lists the matches that were begun in this folder and that the request would not resume, the most alike first.
func (r *Runner) Unfinished(ctx context.Context, request matchapi.Request) ([]matchapi.Similar, error) {
	_, similar, err := r.likeOpenMatch(ctx, request)
	if err != nil {
		return nil, err
	}
	others := slices.DeleteFunc(similar, func(s matchapi.Similar) bool { return len(s.Changes) == 0 || s.Match.RoomsOpened == 0 })
	slices.SortStableFunc(others, func(a, b matchapi.Similar) int { return len(a.Changes) - len(b.Changes) })
	return others, nil
}

// likeOpenMatch lists the open matches that are like a request, and how it differs from each. A length of
// Rooms that the runner chose is no difference, since it changes no result. If that is all
// that keeps the request from resuming a match, the request is returned with that match's length.
func (r *Runner) likeOpenMatch(ctx context.Context, request matchapi.Request) (matchapi.Request, []matchapi.Similar, error) {
	var page wire.Page[matchapi.Similar, string]
	err := r.Server.DoKeyed(ctx, http.MethodPost, "/v1/matches/similar", r.identify(request), &page)
	if err != nil || !r.choseRoomHands {
		return request, page.Items, err
	}
	for i := range slices.Backward(page.Items) { // They come newest first, and the newest should win.
		open := &page.Items[i]
		open.Changes = slices.DeleteFunc(open.Changes, func(c matchapi.Change) bool { return c.Member == "room_hands" })
		if len(open.Changes) == 0 {
			request.RoomHands = open.Match.RoomHands
		}
	}
	return request, page.Items, nil
}

// identify gives a request a key that is the same whenever the same commands are run in the same folder.
func (r *Runner) identify(request matchapi.Request) matchapi.Request {
	folder, _ := os.Getwd()
	identity := []any{folder}
	for _, e := range r.Entrants {
		identity = append(identity, e.Command)
	}
	request.ResumeKey = hashOf(identity)
	request.Folder = hashOf(folder)
	return request
}

// hashOf takes a value that always encodes as JSON.
func hashOf(value any) string {
	encoded, _ := json.Marshal(value)
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:])
}
