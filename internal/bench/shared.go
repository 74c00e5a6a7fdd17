package bench

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"

	"cardroom/internal/contract/wire"
)

// roomsPerFrame keeps a frame with a message for each of so many Rooms under the server's limit.
const roomsPerFrame = 1000

// cardroomShared is the server when each Agent has one socket for all its Rooms.
func (b *benchmark) cardroomShared(n *node, acks string) target {
	seat := func(c *crowd, t *table) error {
		room, err := n.createCallersRoom(c, len(agents))
		t.code = path.Base(room)
		return err
	}
	connect := func(c *crowd, tables []table) error {
		byCode := map[string]*table{}
		for i := range tables {
			byCode[tables[i].code] = &tables[i]
		}
		for _, agent := range agents {
			url := n.url + "/v1/play?seats=asked&agent=" + agent + "&updates=" + b.Updates + "&acks=" + acks
			if err := joinShared(c, url, n.token, byCode); err != nil {
				return err
			}
		}
		return nil
	}
	return target{pid: n.pid, seat: seat, connect: connect}
}

// sharedPlayer checks and calls for one Agent in every Room.
type sharedPlayer struct {
	*client
	tables    map[string]*table // by code
	unopened  int
	allOpened chan struct{}
	reply     []byte
}

// joinShared adds a client with a seat at every table, and returns once they are all open.
func joinShared(c *crowd, url, token string, tables map[string]*table) error {
	member, err := dial(c, url, token)
	if err != nil {
		return err
	}
	member.SetReadLimit(1 << 20)
	p := &sharedPlayer{client: member, tables: tables, unopened: len(tables), allOpened: make(chan struct{})}
	// The seats leave, so that their Rooms go to sleep and cost a later run nothing.
	c.keepReading(member, p.answer, func() { _ = p.sendToAll("leave") })
	if err := p.sendToAll("sit"); err != nil {
		return err
	}
	select {
	case <-p.allOpened:
		return nil
	case <-c.Done():
		return context.Cause(c)
	}
}

func (p *sharedPlayer) sendToAll(kind string) error {
	for codes := range slices.Chunk(slices.Collect(maps.Keys(p.tables)), roomsPerFrame) {
		var items []byte
		for _, code := range codes {
			items = fmt.Appendf(items, `,{"type":%q,"room":%q}`, kind, code)
		}
		if err := p.sendItems(items); err != nil {
			return err
		}
	}
	return nil
}

// sendItems takes messages that each have a comma before them.
func (p *sharedPlayer) sendItems(items []byte) error {
	items[0] = '['
	return p.send(append(items, ']'))
}

// answer acts on all the turns in a frame. It relies on the server's giving each message a line, with room first.
func (p *sharedPlayer) answer(_ *client, frame []byte) error {
	const codeStart = len(`{"room":"`)
	const codeEnd = codeStart + wire.RoomCodeLength
	p.reply = p.reply[:0]
	for line := range bytes.Lines(frame[1 : len(frame)-1]) {
		code := line[codeStart:codeEnd]
		message := line[codeEnd+1:]
		message[0] = '{' // This makes it the message that a Room's own socket would get.
		if err := p.noteSeat(message); err != nil {
			return err
		}
		version, err := turnIn(message)
		if err != nil {
			return err
		}
		if version == 0 {
			continue
		}
		p.tables[string(code)].turn()
		p.reply = appendAction(append(p.reply, ','), checkOrCall(message), version)
		p.reply = append(p.reply[:len(p.reply)-1], `,"room":"`...)
		p.reply = append(append(p.reply, code...), `"}`...)
	}
	if len(p.reply) == 0 {
		return nil
	}
	return p.sendItems(p.reply)
}

func (p *sharedPlayer) noteSeat(message []byte) error {
	if bytes.HasPrefix(message, []byte(`{"type":"seat_ended"`)) {
		return fmt.Errorf("a seat ended: %s", message)
	}
	if bytes.HasPrefix(message, []byte(`{"type":"seat_opened"`)) {
		p.unopened--
		if p.unopened == 0 {
			close(p.allOpened)
		}
	}
	return nil
}
