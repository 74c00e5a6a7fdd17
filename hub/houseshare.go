package hub

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// While no Agent is acting, idleHouseSlots Rooms at once may each deal until they have idleEntries.
	// That keeps the one committing goroutine busy, and bounds what the first action waits behind.
	idleHouseSlots = 4
	idleEntries    = 256 // less than maxEntries, so that the last hand ends in the same commit
	// Otherwise one Room at a time deals until it has sharedEntries, and the slot then
	// rests for restFactor times as long as that took, up to maxRest.
	sharedEntries = 32
	restFactor    = 3
	maxRest       = time.Second
	// Agents count as acting for actingFor after an action.
	actingFor = time.Second
)

// houseShare limits the work of a node's Rooms in which no Agent is playing. Such a Room deals
// only while it holds a slot, and Owners get the slots in turn. It is safe for concurrent use.
type houseShare struct {
	lastAction      atomic.Int64 // on this node, in Unix nanoseconds
	actingElsewhere atomic.Bool  // on another node, as of the last heartbeat

	mu      sync.Mutex
	taken   int     // slots that are held, or resting
	owners  []int64 // those with Rooms waiting, in the order of their turns
	waiting map[int64][]*houseTicket
}

// houseTicket is one Room's request for a slot.
type houseTicket struct {
	owner   int64
	wakeUp  func()
	entries atomic.Int64 // how many the Room may deal up to; 0 until it has its slot
}

// noteAction is on the path of every action, so it seldom writes.
func (s *houseShare) noteAction(at time.Time) {
	if nanos := at.UnixNano(); nanos-s.lastAction.Load() > int64(actingFor/10) {
		s.lastAction.Store(nanos)
	}
}

// NoteAction makes house players alone give way to an Agent that has acted outside any Room.
func (n *Node) NoteAction(at time.Time) { n.house.noteAction(at) }

func (s *houseShare) agentsAreActing() bool {
	return s.actingElsewhere.Load() || s.agentsAreActingHere()
}

func (s *houseShare) agentsAreActingHere() bool {
	return time.Now().UnixNano()-s.lastAction.Load() < int64(actingFor)
}

// ask queues a Room for a slot. It calls wakeUp once the Room has one. The ticket must be given back.
func (s *houseShare) ask(owner int64, wakeUp func()) *houseTicket {
	ticket := &houseTicket{owner: owner, wakeUp: wakeUp}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.waiting == nil {
		s.waiting = map[int64][]*houseTicket{}
	}
	if len(s.waiting[owner]) == 0 {
		s.owners = append(s.owners, owner)
	}
	s.waiting[owner] = append(s.waiting[owner], ticket)
	s.grant()
	return ticket
}

// giveBack frees a ticket's slot, which was used for the given time, or takes the ticket out of the queue.
func (s *houseShare) giveBack(ticket *houseTicket, used time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case ticket.entries.Load() == 0:
		s.withdraw(ticket)
	case s.agentsAreActing():
		time.AfterFunc(min(restFactor*used, maxRest), s.endRest)
	default:
		s.taken--
		s.grant()
	}
}

func (s *houseShare) endRest() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.taken--
	s.grant()
}

func (s *houseShare) withdraw(ticket *houseTicket) {
	owner := ticket.owner
	s.waiting[owner] = slices.DeleteFunc(s.waiting[owner], func(t *houseTicket) bool { return t == ticket })
	if len(s.waiting[owner]) == 0 {
		delete(s.waiting, owner)
		s.owners = slices.DeleteFunc(s.owners, func(o int64) bool { return o == owner })
	}
}

// grant gives each free slot to the oldest ticket of the Owner whose turn it is.
func (s *houseShare) grant() {
	slots := idleHouseSlots
	entries := idleEntries
	if s.agentsAreActing() {
		slots = 1
		entries = sharedEntries
	}
	for s.taken < slots && len(s.owners) > 0 {
		owner := s.owners[0]
		s.owners = s.owners[1:]
		ticket := s.waiting[owner][0]
		s.waiting[owner] = s.waiting[owner][1:]
		if len(s.waiting[owner]) == 0 {
			delete(s.waiting, owner)
		} else {
			s.owners = append(s.owners, owner)
		}
		s.taken++
		ticket.entries.Store(int64(entries))
		ticket.wakeUp()
	}
}
