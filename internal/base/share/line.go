package share

import (
	"container/list"
	"context"
	"sync"
	"time"
)

// line hands out a fixed number of places. Parties that wait are served in
// rotation, and each Party's own tickets in the order that they came.
type line struct {
	places int
	// mayTake can hold a Party back although a place is free. If nil, it never does.
	mayTake func(takenInAll, takenByParty int) bool

	mu       sync.Mutex
	taken    int
	waiting  int
	members  map[Party]*member
	rotation list.List // of the members that have tickets waiting
}

// member is a Party that has a place, or waits for one.
type member struct {
	party      Party
	taken      int
	tickets    list.List // that are waiting
	inRotation *list.Element
	lastServed time.Time
}

// ticket is one request for a place.
type ticket struct {
	line   *line
	member *member
	served chan struct{}
	queued *list.Element // nil once it has been served
	left   bool
}

// standing is how a line stands for one Party.
type standing struct {
	taken, waiting               int
	takenByParty, waitingByParty int
	lastServed                   time.Time
}

func newLine(places int) *line { return &line{places: places, members: map[Party]*member{}} }

// take waits for a place, which the caller must leave.
func (l *line) take(ctx context.Context, p Party) (*ticket, error) {
	t := l.join(p)
	select {
	case <-t.served:
		return t, nil
	case <-ctx.Done():
		t.leave()
		return nil, context.Cause(ctx)
	}
}

func (l *line) join(p Party) *ticket {
	l.mu.Lock()
	defer l.mu.Unlock()
	m := l.members[p]
	if m == nil {
		m = &member{party: p}
		l.members[p] = m
	}
	t := &ticket{line: l, member: m, served: make(chan struct{})}
	t.queued = m.tickets.PushBack(t)
	l.waiting++
	if m.inRotation == nil {
		m.inRotation = l.rotation.PushBack(m)
	}
	l.serve()
	return t
}

// leave gives up the ticket's place, or its wait for one. Only the first call counts.
func (t *ticket) leave() {
	l := t.line
	l.mu.Lock()
	defer l.mu.Unlock()
	if t.left {
		return
	}
	t.left = true
	m := t.member
	if t.queued != nil {
		l.dequeue(t)
	} else {
		l.taken--
		m.taken--
	}
	if m.taken == 0 && m.tickets.Len() == 0 {
		delete(l.members, m.party)
	}
	l.serve()
}

// serve hands out the free places.
func (l *line) serve() {
	for l.taken < l.places {
		m := l.next()
		if m == nil {
			return
		}
		l.rotation.MoveToBack(m.inRotation)
		t := m.tickets.Front().Value.(*ticket)
		l.dequeue(t)
		l.taken++
		m.taken++
		m.lastServed = time.Now()
		close(t.served)
	}
}

// next returns the first member of the rotation that may take a place, or nil.
func (l *line) next() *member {
	for e := l.rotation.Front(); e != nil; e = e.Next() {
		m := e.Value.(*member)
		if l.mayTake == nil || l.mayTake(l.taken, m.taken) {
			return m
		}
	}
	return nil
}

func (l *line) dequeue(t *ticket) {
	m := t.member
	m.tickets.Remove(t.queued)
	t.queued = nil
	l.waiting--
	if m.tickets.Len() == 0 {
		l.rotation.Remove(m.inRotation)
		m.inRotation = nil
	}
}

func (l *line) standing(p Party) standing {
	l.mu.Lock()
	defer l.mu.Unlock()
	s := standing{taken: l.taken, waiting: l.waiting}
	if m := l.members[p]; m != nil {
		s.takenByParty = m.taken
		s.waitingByParty = m.tickets.Len()
		s.lastServed = m.lastServed
	}
	return s
}
