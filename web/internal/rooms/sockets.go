package rooms

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"cardroom/hub"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/text/prompt"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/web/internal/api"
	"cardroom/web/internal/socket"
)

const maxTabBytes = 64

// Snapshot opens a public stream that does not resume, or starts one again.
type Snapshot struct {
	Type  string           `json:"type" enum:"snapshot"`
	Seq   int64            `json:"seq" doc:"The events that follow start after this one."`
	Mark  string           `json:"mark" doc:"Send it back with after, to resume from here."`
	Reset bool             `json:"reset,omitempty" doc:"The server has lost events that you had. Forget them all, and start again from here."`
	Room  observation.Room `json:"room"`
}

var (
	updatesParam = api.Param{
		Name: "updates", Doc: "all: an Observation after every Transition. turns: only when the seat must act or a hand has ended.",
	}
	acksParam = api.Param{Name: "acks", Doc: "With none, accepted is sent only for a retry: the next Observation tells the same."}
)

func (r routes) mountSockets() {
	r.mountSharedSocket()

	r.handleInRoom(api.Route{
		Method: http.MethodGet, Path: "/play", Socket: true, Immediate: true, Summary: "Play a seat over a WebSocket",
		Description: "Sits the Agent down if it has no seat. A newer socket replaces an older one, and a dropped one keeps its seat.",
		Query: []api.Param{
			agentParam, textParam, updatesParam, acksParam,
			{Name: "seat", Integer: true, Doc: "The seat to take; the first that is free by default."},
			{Name: "sit", Doc: "With false, only go back to a seat that the Agent has."},
			{Name: "rejoin", Doc: "With true, as sit=false, but sit again if the Record does not show that the Agent ever sat here."},
			{Name: "accept_known_seed", Doc: "With true, sit in another Owner's seeded Room, whose creator can work out every card."},
			{Name: "tab", Doc: "A browser tab's name for itself. The socket then leaves the seat with any program or other tab that plays it."},
			{Name: "take_over", Doc: "With true, a tab takes the seat all the same."},
		},
	}, r.play)

	r.handleInRoom(api.Route{
		Method: http.MethodGet, Path: "/watch", Socket: true, Access: api.Public, Summary: "Watch a Room over a WebSocket",
		Query: []api.Param{
			{Name: "after", Integer: true, Doc: "Start at the event after this seq, with no snapshot. 0 is the beginning."},
			{Name: "mark", Doc: "The mark of the message that ended at that seq. If its events have been lost, a snapshot comes first."},
		},
	}, r.watch)
}

// deliveryOptions reads what an Agent wants to be sent, on either kind of socket.
func deliveryOptions(c *api.Call) (o hub.LinkOptions, text bool, err error) {
	updates, badUpdates := c.OneOf("updates", "all", "turns")
	acks, badAcks := c.OneOf("acks", "all", "none")
	text, badText := c.Bool("text", false)
	return hub.LinkOptions{TurnsOnly: updates == "turns", NoAcks: acks == "none"}, text, errors.Join(badUpdates, badAcks, badText)
}

func linkOptions(c *api.Call) (o hub.LinkOptions, text bool, err error) {
	o, text, err = deliveryOptions(c)
	seat, badSeat := c.Int("seat", -1, 0, room.MaxSeats-1)
	sit, badSit := c.Bool("sit", true)
	rejoin, badRejoin := c.Bool("rejoin", false)
	accept, badAccept := c.Bool("accept_known_seed", false)
	takeOver, badTakeOver := c.Bool("take_over", false)
	o.Resume = !sit
	o.Rejoin = rejoin
	o.AcceptKnownSeed = accept
	o.Tab = c.Query("tab")
	o.TakeOver = takeOver
	badTab := wire.CheckText("tab", o.Tab, maxTabBytes)
	if seat >= 0 {
		o.Seat = new(int(seat))
	}
	return o, text, errors.Join(err, badSeat, badSit, badRejoin, badAccept, badTab, badTakeOver)
}

func (r routes) play(c *api.Call, room *hub.Room) error {
	options, text, err := linkOptions(c)
	if err != nil {
		return err
	}
	conn, err := r.sockets.Admit(c)
	if err != nil {
		return err
	}
	seat, err := room.Attach(c.Context(), c.Caller, c.Query("agent"), options)
	if err != nil && options.Tab != "" {
		refuseOnSocket(c, conn, err)
		return nil
	}
	if err != nil {
		conn.Close(err)
		return err
	}
	if !conn.Upgrade(c) {
		seat.Close()
		return nil
	}
	if !text {
		seat.SetDirectWrite(conn.TryWrite)
	}
	go readSeats(conn, seat)
	go func() { conn.Close(writeSeats(seat, text, conn.Write)) }()
	return nil
}

// refuseOnSocket opens a socket only to say why it has no seat, because a browser cannot read a refused handshake.
func refuseOnSocket(c *api.Call, conn *socket.Conn, err error) {
	if !conn.Upgrade(c) {
		return
	}
	if errors.Is(err, wire.Replaced) {
		go conn.Close(wire.Replaced)
		return
	}
	refusal := c.Explain(err)
	if refusal.Code == problem.Unavailable || refusal.Code == problem.RateLimited {
		go conn.Close(wire.Trouble)
		return
	}
	// An error always encodes, and a client that misses it still gets the close code.
	message, _ := json.Marshal(attempt.Outcome{Err: refusal}.Message())
	_ = conn.Write(message)
	go conn.Close(attempt.Refused)
}

// seats is the hubs' end of a socket: a Room's own, or a shared one.
type seats interface {
	Send(frame []byte, binary bool)
	Receive() ([][]byte, error)
	Close()
}

// readSeats passes what the Agent sends to the hubs, until the socket ends.
func readSeats(conn *socket.Conn, s seats) {
	defer s.Close()
	for {
		frame, binary, err := conn.Read()
		if err != nil {
			return
		}
		s.Send(frame, binary)
	}
}

// writeSeats writes the messages that a hub did not write itself, and returns why the socket must end.
func writeSeats(s seats, text bool, write func(messages ...[]byte) error) error {
	for {
		messages, err := s.Receive()
		if err != nil {
			return err
		}
		if text {
			for i := range messages {
				messages[i] = prompt.WithText(messages[i])
			}
		}
		if err := write(messages...); err != nil {
			return err
		}
	}
}

func (r routes) watch(c *api.Call, room *hub.Room) error {
	after, err := c.Int("after", -1, 0, wire.MaxInteger)
	if err != nil {
		return err
	}
	conn, err := r.sockets.Admit(c)
	if err != nil {
		return err
	}
	spectator, err := room.Watch(c.Context(), after, c.Query("mark"))
	if err != nil {
		conn.Close(err)
		return err
	}
	if !conn.Upgrade(c) {
		spectator.Close()
		return nil
	}
	if err := sendSnapshot(conn, spectator); err != nil {
		spectator.Close()
		conn.Close(err)
		return nil
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		defer spectator.Close()
		defer cancel()
		conn.Ignore()
	}()
	stream := eventStream{conn: conn, spectator: spectator, work: r.Work, party: c.Party()}
	go func() { conn.Close(stream.run(ctx)) }()
	return nil
}

// sendSnapshot sends one if the Spectator has one. At the start it runs on the handler's
// goroutine, so that encoding does not grow the stacks of the socket's own two.
func sendSnapshot(conn *socket.Conn, s *hub.Spectator) error {
	if s.Snapshot == nil {
		return nil
	}
	snapshot := Snapshot{Type: "snapshot", Seq: s.Snapshot.Seq, Mark: string(s.AppendMark(nil)), Reset: s.Reset, Room: *s.Snapshot}
	message, err := json.Marshal(snapshot)
	s.Snapshot = nil // The Spectator may live for hours, and must not hold on to it.
	if err != nil {
		return err
	}
	return conn.Write(message)
}
