// Package relay is the benchmark's baseline: the least that any server must do
// to commit each action before it shows it. It has no poker in it, sends no
// acknowledgement, and must stay that bare.
package relay

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/jackc/pgx/v5"
)

// The sizes of a room and of its messages.
const (
	Seats       = 6
	ActionBytes = 100
	TurnBytes   = 600
	updateBytes = 150
)

var (
	turnMessage   = bytes.Repeat([]byte("t"), TurnBytes)
	updateMessage = bytes.Repeat([]byte("u"), updateBytes)
)

const schema = `
	CREATE SCHEMA relay;
	CREATE TABLE relay.rooms (room bigint PRIMARY KEY, epoch bigint NOT NULL);
	CREATE TABLE relay.actions (room bigint, seq bigint, body bytea NOT NULL, PRIMARY KEY (room, seq));
	INSERT INTO relay.rooms SELECT generate_series(1, 100000), 1;
	ANALYZE relay.rooms;
	SET plan_cache_mode = force_generic_plan`

const insert = `
	INSERT INTO relay.actions
	SELECT room, seq, body FROM unnest($1::bigint[], $2::bigint[], $3::bytea[]) AS t (room, seq, body)
	JOIN relay.rooms USING (room) WHERE epoch = 1 FOR SHARE OF rooms`

type room struct {
	id, seq   int64
	all       bool
	seats     []*websocket.Conn
	actions   chan []byte
	body      []byte
	committed chan struct{}
}

type relay struct {
	ctx     context.Context
	commits chan *room

	mu    sync.Mutex
	rooms map[int64]*room
}

// Serve relays on a listener until ctx ends. A client connects to
// /?room=N&updates=turns or all, and a room starts once it has six.
func Serve(ctx context.Context, listener net.Listener, databaseURL string) error {
	db, err := pgx.Connect(ctx, databaseURL)
	if err != nil {
		return err
	}
	defer db.Close(ctx)
	if _, err := db.Exec(ctx, schema); err != nil {
		return err
	}
	r := &relay{ctx: ctx, commits: make(chan *room, 1<<16), rooms: map[int64]*room{}}
	server := &http.Server{Handler: r, ReadHeaderTimeout: time.Minute}
	go server.Serve(listener) //nolint:errcheck // it ends only when it is closed
	return errors.Join(r.write(db), server.Close())
}

// write takes whatever is waiting, with no timer, and inserts it in one statement.
func (r *relay) write(db *pgx.Conn) error {
	var group []*room
	var ids, seqs []int64
	var bodies [][]byte
	for {
		select {
		case first := <-r.commits:
			group = append(group[:0], first)
		case <-r.ctx.Done():
			return nil
		}
		for range len(r.commits) {
			group = append(group, <-r.commits)
		}
		ids = ids[:0]
		seqs = seqs[:0]
		bodies = bodies[:0]
		for _, room := range group {
			ids = append(ids, room.id)
			seqs = append(seqs, room.seq)
			bodies = append(bodies, room.body)
		}
		tag, err := db.Exec(context.Background(), insert, ids, seqs, bodies)
		if err != nil || tag.RowsAffected() != int64(len(group)) {
			return errors.Join(err, fmt.Errorf("stored %d actions of %d", tag.RowsAffected(), len(group)))
		}
		for _, room := range group {
			room.committed <- struct{}{}
		}
	}
}

func (r *relay) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	id, _ := strconv.ParseInt(req.URL.Query().Get("room"), 10, 64)
	ws, err := websocket.Accept(w, req, nil)
	if err != nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	rm := r.rooms[id]
	if rm == nil {
		rm = &room{
			id:        id,
			all:       req.URL.Query().Get("updates") == "all",
			actions:   make(chan []byte, Seats),
			committed: make(chan struct{}, 1),
		}
		r.rooms[id] = rm
	}
	go rm.read(ws)
	rm.seats = append(rm.seats, ws)
	if len(rm.seats) == Seats {
		delete(r.rooms, id)
		go rm.run(r.commits)
	}
}

func (rm *room) read(ws *websocket.Conn) {
	defer ws.CloseNow()
	for {
		_, action, err := ws.Read(context.Background())
		rm.actions <- action // After an error it is empty, which ends the room.
		if err != nil {
			return
		}
	}
}

func (rm *room) run(commits chan<- *room) {
	for turn := 0; ; turn = (turn + 1) % Seats {
		_ = rm.seats[turn].Write(context.Background(), websocket.MessageText, turnMessage)
		for seat, ws := range rm.seats {
			if rm.all && seat != turn {
				_ = ws.Write(context.Background(), websocket.MessageText, updateMessage)
			}
		}
		rm.body = <-rm.actions
		if len(rm.body) == 0 {
			return
		}
		rm.seq++
		commits <- rm
		<-rm.committed
	}
}
