package bench

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"time"

	"cardroom/internal/remote"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/holdem"
)

var (
	heavyAgents = [2]string{"heavy-a", "heavy-b"}
	sixCallers  = []string{"caller", "caller", "caller", "caller", "caller", "caller"}
)

// heavyUse is something that a careless caller does until the context ends.
type heavyUse struct {
	name string
	run  func(context.Context, *tally) error
}

// heavyUser is a second Owner, and the strangers at the same address, with all that their uses need.
type heavyUser struct {
	node                                 // with this Owner's token
	scale                                float64
	longRoom, longHand, waiting, session string // paths
}

func (b *benchmark) newHeavyUser(ctx context.Context, n *node) (*heavyUser, error) {
	u := &heavyUser{node: *n, scale: b.heavyScale}
	var err error
	_, u.token, err = b.spawn("owner", "add", "heavy", "--database-url", n.postgres.URL)
	if err != nil {
		return nil, err
	}
	u.Server = remote.New(n.url, u.token)
	for _, agent := range heavyAgents {
		if err := u.Register(ctx, agent); err != nil {
			return nil, err
		}
	}
	for _, prepare := range []func(context.Context) error{u.playLongRoom, u.playLongHand, u.fillLobby, u.endSession} {
		if err := prepare(ctx); err != nil {
			return nil, err
		}
	}
	return u, nil
}

func (u *heavyUser) scaled(n int) int { return int(math.Ceil(float64(n) * u.scale)) }

func (u *heavyUser) uses() []heavyUse {
	export := heavyCall{url: u.url + u.longRoom + "/hands.phhs", unread: true}
	lateAction := `{"action":{"type":"stand"},"expected_version":0,"idempotency_key":"%x"}` + strings.Repeat(" ", 4000)
	return []heavyUse{
		{name: "nothing", run: func(context.Context, *tally) error { return nil }},
		{name: "200 unread exports", run: u.repeat(200, time.Second, func() heavyCall { return export })},
		{name: "500 unread exports", run: u.repeat(500, time.Second, func() heavyCall { return export })},
		{name: "2,000 lobby readers", run: u.repeat(2000, time.Second, func() heavyCall { return heavyCall{url: u.url + "/v1/rooms"} })},
		{name: "50 readers of the longest hand", run: u.repeat(50, time.Second, func() heavyCall {
			return heavyCall{url: u.url + u.longHand + "/hands/1", token: u.token}
		})},
		{name: "2 Rooms of the house alone", run: u.playHouseAlone},
		{name: "500 clients abandoning polls", run: u.abandonPolls},
		{name: "10,000 idle connections", run: u.holdConnections},
		{name: "50 guessers of codes", run: u.repeat(50, 0, func() heavyCall {
			return heavyCall{url: fmt.Sprintf("%s/v1/rooms/%08d", u.url, rand.N(100_000_000))}
		})},
		{name: "50 senders to an ended Session", run: u.repeat(50, 0, func() heavyCall {
			return heavyCall{url: u.url + u.session + "/actions", token: u.token, body: fmt.Sprintf(lateAction, rand.Uint64())}
		})},
	}
}

// together runs some clients, which all start at once, and each take one step after another until the context ends.
func (u *heavyUser) together(ctx context.Context, clients int, step func()) {
	var running sync.WaitGroup
	for range u.scaled(clients) {
		running.Go(func() {
			for ctx.Err() == nil {
				step()
			}
		})
	}
	running.Wait()
}

// repeat is a use in which each client calls again as soon as it is served, or a while after it is refused.
func (u *heavyUser) repeat(clients int, afterRefusal time.Duration, next func() heavyCall) func(context.Context, *tally) error {
	return func(ctx context.Context, calls *tally) error {
		u.together(ctx, clients, func() {
			if calls.call(ctx, next()) {
				_ = sleep(ctx, afterRefusal)
			}
		})
		return nil
	}
}

func (u *heavyUser) playHouseAlone(ctx context.Context, _ *tally) error {
	lasting := context.WithoutCancel(ctx)
	var paths []string
	for range 2 {
		path, err := u.createRoom(lasting, map[string]any{"house": sixCallers, "hands": room.MaxHands})
		if err != nil {
			return err
		}
		paths = append(paths, path)
	}
	<-ctx.Done()
	for _, path := range paths {
		if err := u.Do(lasting, http.MethodDelete, path, nil, nil); err != nil {
			return err
		}
	}
	return nil
}

// abandonPolls has each client start a poll of a minute every half second, and hang up on the one before.
func (u *heavyUser) abandonPolls(ctx context.Context, calls *tally) error {
	poll := heavyCall{url: u.url + u.waiting + "/observation?wait_ms=60000&agent=" + heavyAgents[0], token: u.token}
	u.together(ctx, 500, func() {
		brief, cancel := context.WithTimeout(ctx, time.Second/2)
		defer cancel()
		calls.call(brief, poll)
		<-brief.Done()
	})
	return nil
}

// holdConnections opens connections and sends nothing. Those that the node turns away have no call to time.
func (u *heavyUser) holdConnections(ctx context.Context, calls *tally) error {
	var readers sync.WaitGroup
	defer readers.Wait()
	for range u.scaled(10_000) {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", strings.TrimPrefix(u.url, "http://"))
		if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, os.ErrDeadlineExceeded) {
			break // The run is over.
		}
		if err != nil {
			return err
		}
		context.AfterFunc(ctx, func() { _ = conn.Close() })
		readers.Go(func() {
			defer conn.Close()
			calls.countRefusal(conn, 0)
		})
	}
	return nil
}

// playLongRoom makes a Room whose export is too large for the kernel's buffers.
func (u *heavyUser) playLongRoom(ctx context.Context) (err error) {
	u.longRoom, err = u.createRoom(ctx, map[string]any{"house": sixCallers, "hands": u.scaled(10_000)})
	var view observation.Room
	for err == nil && view.Status != observation.Finished {
		time.Sleep(100 * time.Millisecond)
		err = u.Do(ctx, http.MethodGet, u.longRoom, nil, &view)
	}
	return err
}

// playLongHand plays one hand of 4,000 minimum raises, or as many as the rules allow.
func (u *heavyUser) playLongHand(ctx context.Context) (err error) {
	u.longHand, err = u.createRoom(ctx, map[string]any{"seats": 2, "hands": 1, "stack": 1_000_000, "turn_ms": 3_600_000})
	if err != nil {
		return err
	}
	for _, agent := range heavyAgents {
		if err := u.Do(ctx, http.MethodPost, u.longHand+"/seats", map[string]any{"agent": agent}, nil); err != nil {
			return err
		}
	}
	for turn := 0; ; turn++ {
		query := "?agent=" + heavyAgents[turn%2]
		var seen observation.Observation
		if err := u.Do(ctx, http.MethodGet, u.longHand+"/observation"+query, nil, &seen); err != nil || len(seen.Legal) == 0 {
			return err
		}
		action := map[string]any{"type": holdem.Fold}
		if raise, ok := seen.Choice(holdem.Raise); ok && turn < u.scaled(4000) {
			action = map[string]any{"type": holdem.Raise, "to": raise.Min}
		}
		request := map[string]any{"action": action, "expected_version": seen.Version, "idempotency_key": fmt.Sprint(turn)}
		if err := u.Do(ctx, http.MethodPost, u.longHand+"/actions"+query, request, nil); err != nil {
			return err
		}
	}
}

// fillLobby lists a whole page of Rooms that wait for players, and seats an Agent in the last.
func (u *heavyUser) fillLobby(ctx context.Context) (err error) {
	for range u.scaled(100) {
		u.waiting, err = u.createRoom(ctx, map[string]any{"visibility": "listed", "house": sixCallers[:3], "min_players": 6})
		if err != nil {
			return err
		}
	}
	return u.Do(ctx, http.MethodPost, u.waiting+"/seats", map[string]any{"agent": heavyAgents[0]}, nil)
}

func (u *heavyUser) endSession(ctx context.Context) error {
	var session struct{ ID string }
	if err := u.Do(ctx, http.MethodPost, "/v1/sessions", map[string]any{"agent": heavyAgents[0], "game": "blackjack"}, &session); err != nil {
		return err
	}
	u.session = "/v1/sessions/" + session.ID
	return u.Do(ctx, http.MethodDelete, u.session, nil, nil)
}
