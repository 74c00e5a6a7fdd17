package hub

import (
	"maps"
	"time"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/wire"
	"cardroom/internal/poker/house"
	"cardroom/room"
)

const maxVisitors = 64

// visitor is what a hub knows of a player that the Record does not.
type visitor struct {
	name         string
	style        string // if it is a house player
	seated       bool
	link         *localLink
	presentUntil time.Time // a call counts as a connection for one turn's time
	delivered    int64     // the newest version that it was given, or -1
	throttle     *attempt.Throttle
}

func (v *visitor) present(now time.Time) bool { return v.link != nil || now.Before(v.presentUntil) }

type visitors struct {
	perSecond int
	door      *attempt.Throttle // bounds sitting down
	byName    map[string]*visitor
	bySeat    [room.MaxSeats]*visitor
	announced uint16
}

func newVisitors(perSecond int) visitors {
	return visitors{perSecond: perSecond, door: attempt.NewThrottle(max(perSecond, room.MaxSeats)), byName: map[string]*visitor{}}
}

func (vs *visitors) of(name string) *visitor {
	v := vs.byName[name]
	if v == nil {
		if len(vs.byName) >= maxVisitors {
			maps.DeleteFunc(vs.byName, func(_ string, v *visitor) bool { return !v.seated && v.link == nil })
		}
		v = &visitor{name: name, delivered: -1, throttle: attempt.NewThrottle(vs.perSecond)}
		v.style, _ = house.StyleOf(name)
		vs.byName[name] = v
	}
	return v
}

// seat matches the visitors to the table's seats.
func (vs *visitors) seat(t *room.Table) {
	for _, v := range vs.byName {
		v.seated = t.SeatOf(v.name) >= 0
	}
	for i := range vs.bySeat {
		if vs.bySeat[i] = nil; t.Seat(i).Name != "" {
			vs.bySeat[i] = vs.of(t.Seat(i).Name)
			vs.bySeat[i].seated = true
		}
	}
}

func (vs *visitors) linked() bool {
	for _, v := range vs.bySeat {
		if v != nil && v.link != nil {
			return true
		}
	}
	return false
}

func (vs *visitors) hangUpAll(out *outbox, why wire.Closure) {
	for _, v := range vs.byName {
		if v.presentUntil = (time.Time{}); v.link != nil {
			out.hangUp(v, why)
		}
	}
}

// presence returns a bit for each seat whose Agent is there, and whether that is news.
func (vs *visitors) presence(now time.Time) (seats uint16, changed bool) {
	for i, v := range vs.bySeat {
		if v != nil && v.present(now) {
			seats |= 1 << i
		}
	}
	changed, vs.announced = seats != vs.announced, seats
	return seats, changed
}
