package bench

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"time"

	"cardroom/internal/contract/problem"
	"cardroom/internal/remote"
	"cardroom/observation"
)

const (
	heavyTurn = time.Second
	// thinkTime keeps the table from being a heavy use itself.
	thinkTime = 5 * time.Millisecond
)

// duel is a table of two Agents that check and call: one on a socket, and one by HTTP, whose token is checked on every call.
type duel struct {
	*node
	path   string
	socket *client

	lastSeq          int64 // of the Room, when play stopped
	bySocket, byHTTP []time.Duration
}

func (n *node) seatDuel(ctx context.Context) (*duel, error) {
	path, err := n.createRoom(ctx, map[string]any{"seats": 2, "turn_ms": heavyTurn.Milliseconds(), "sit_out_after": 0})
	if err != nil {
		return nil, err
	}
	d := &duel{node: n, path: path}
	d.socket, err = dial(ctx, n.url+path+"/play?updates=turns&agent="+agents[0], n.token)
	if err != nil {
		return nil, err
	}
	return d, n.Do(ctx, http.MethodPost, path+"/seats", map[string]any{"agent": agents[1]}, nil)
}

// play goes on until stop is closed, and then closes the Room.
func (d *duel) play(ctx context.Context, stop <-chan struct{}) error {
	players := newCrowd(ctx)
	players.readers.Go(func() { players.fail(d.playBySocket()) })
	players.readers.Go(func() { players.fail(d.playByHTTP(players)) })
	select {
	case <-stop:
	case <-players.Done():
	}
	// The Agents play on while the Room is read, so that no time-out before lastSeq is the benchmark's own doing.
	var room observation.Room
	err := d.Do(players, http.MethodGet, d.path, nil, &room)
	d.lastSeq = room.Seq
	players.fail(nil)
	_ = d.socket.CloseNow()
	players.close()
	if err != nil {
		return err
	}
	return d.Do(ctx, http.MethodDelete, d.path, nil, nil)
}

func (d *duel) playBySocket() error {
	var sentAt time.Time
	for {
		message, err := d.socket.next()
		if err != nil {
			return err
		}
		if bytes.HasPrefix(message, []byte(`{"type":"accepted"`)) {
			d.bySocket = append(d.bySocket, time.Since(sentAt))
			continue
		}
		version, _ := turnIn(message) // An action is rejected if its turn timed out, and the Record counts that.
		if version == 0 {
			continue
		}
		time.Sleep(thinkTime)
		sentAt = time.Now()
		if err := d.socket.send(appendAction(nil, checkOrCall(message), version)); err != nil {
			return err
		}
	}
}

func (d *duel) playByHTTP(ctx context.Context) error {
	for {
		var seen json.RawMessage
		if err := d.Do(ctx, http.MethodGet, d.path+"/observation?wait_ms=5000&agent="+agents[1], nil, &seen); err != nil {
			return err
		}
		version, _ := turnIn(seen)
		if version == 0 {
			continue
		}
		time.Sleep(thinkTime)
		action := json.RawMessage(appendAction(nil, checkOrCall(seen), version))
		sentAt := time.Now()
		err := d.Do(ctx, http.MethodPost, d.path+"/actions?agent="+agents[1], action, nil)
		if err != nil && !problem.Is(err, problem.VersionConflict) {
			return err
		}
		d.byHTTP = append(d.byHTTP, time.Since(sentAt))
	}
}

// timeOuts counts them in the Room's Record.
func (d *duel) timeOuts(ctx context.Context) (count int, err error) {
	for event, err := range remote.List[observation.Event](ctx, d.Server, d.path+"/events") {
		if err != nil {
			return 0, err
		}
		if event.Seq <= d.lastSeq && event.TimedOut != nil && *event.TimedOut {
			count++
		}
	}
	return count, nil
}
