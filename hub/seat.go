package hub

import "sync"

// maxBacklog is how many of a seat's messages may wait on a shared socket.
const maxBacklog = 64

// backlog runs steps that may have to wait, one at a time and in order. It has a goroutine only while it has steps.
type backlog struct {
	mu    sync.Mutex
	steps []func() // the first is running
}

// add adds a step however many are waiting.
func (b *backlog) add(step func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.steps = append(b.steps, step)
	if len(b.steps) == 1 {
		go b.run(step)
	}
}

func (b *backlog) length() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.steps)
}

func (b *backlog) run(step func()) {
	for step != nil {
		step()
		step = b.next()
	}
}

func (b *backlog) next() func() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.steps[0] = nil
	b.steps = b.steps[1:]
	if len(b.steps) == 0 {
		return nil
	}
	return b.steps[0]
}

// seat is a socket's end of one seat. What cannot reach the hub at once waits in
// the seat's backlog, so that the socket's other seats do not wait with it.
type seat struct {
	backlog
	code, agent string
	arrivals    *arrivals

	// Only the running step touches these, or else whoever holds the lock of the empty backlog.
	link link
	// unlinked takes a message whose attach has failed.
	unlinked func(seatMessage)
}

// tryPost passes a message on, unless it would have to wait.
func (s *seat) tryPost(m seatMessage) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.steps) == 0 && s.link != nil && s.link.tryPost(m)
}

// waitingPost returns the step that passes a message on. Until it has run, the seat's turn cannot time out.
func (s *seat) waitingPost(m seatMessage) func() {
	held := s.arrivals.add(s.code, s.agent)
	return func() {
		defer held.finish()
		if s.link != nil {
			s.link.post(m)
		} else if s.unlinked != nil {
			s.unlinked(m)
		}
	}
}

// send passes a message on without blocking. It reports false if too many are waiting already.
func (s *seat) send(m seatMessage) bool {
	if s.tryPost(m) {
		return true
	}
	if s.length() >= maxBacklog {
		return false
	}
	s.add(s.waitingPost(m))
	return true
}

// unlink is the step that lets go of the seat's link.
func (s *seat) unlink() {
	if s.link != nil {
		s.link.close()
		s.link = nil
	}
}
