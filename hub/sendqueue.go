package hub

import (
	"runtime"
	"sync"

	"cardroom/internal/contract/wire"
)

// maxQueuedBytes is how far a socket may fall behind before it is closed. The Agent keeps its seats.
const maxQueuedBytes = 1 << 20

// TryWrite writes messages to a socket without blocking. It reports whether it
// took them and, if so, whether it sent them all or had to buffer some.
type TryWrite func(messages [][]byte) (taken, sent bool)

// sendQueue holds a socket's messages between the hubs, which never wait, and the goroutine that writes them.
type sendQueue struct {
	changed chan struct{} // wakes Receive

	// Only Receive touches these, which are what it last returned.
	received *messageList
	messages [][]byte

	mu           sync.Mutex
	queued       *messageList // nil if there is none
	extraBytes   int          // allowed beyond maxQueuedBytes
	ended        error
	tryWrite     TryWrite
	receiverIdle bool // Receive is waiting, so everything that it returned has been written
	needsWrite   bool // Receive must return even with no message
}

// messageList has messages end to end.
type messageList struct {
	bytes []byte
	ends  []int
}

var messageLists = sync.Pool{New: func() any { return new(messageList) }}

func newSendQueue() *sendQueue { return &sendQueue{changed: make(chan struct{}, 1)} }

// Receive waits for the next messages to the Agent, which are valid until the next Receive. After the
// last message it returns why the socket must end. If it returns no message, its caller must still write.
func (q *sendQueue) Receive() ([][]byte, error) {
	q.releaseReceived()
	for {
		q.mu.Lock()
		q.received = q.queued
		q.queued = nil
		hasWork := q.received != nil || q.needsWrite
		q.needsWrite = false
		q.receiverIdle = !hasWork
		ended := q.ended
		q.mu.Unlock()

		if hasWork {
			return q.splitReceived(), nil
		}
		if ended != nil {
			return nil, ended
		}
		<-q.changed
		runtime.Gosched() // The other hubs of the same commit are about to send too, and can share the write.
	}
}

func (q *sendQueue) splitReceived() [][]byte {
	if q.received == nil {
		return nil
	}
	start := 0
	for _, end := range q.received.ends {
		q.messages = append(q.messages, q.received.bytes[start:end])
		start = end
	}
	return q.messages
}

func (q *sendQueue) releaseReceived() {
	clear(q.messages)
	q.messages = q.messages[:0]
	if list := q.received; list != nil {
		list.bytes = list.bytes[:0]
		list.ends = list.ends[:0]
		messageLists.Put(list)
		q.received = nil
	}
}

// push adds messages, which are JSON objects. Unless opening is empty, it takes the place of each one's first brace.
func (q *sendQueue) push(opening string, messages ...[]byte) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.ended == nil && q.queued != nil && len(q.queued.bytes) > maxQueuedBytes+q.extraBytes {
		q.ended = wire.TooSlow
	}
	if q.ended != nil || len(messages) == 0 || q.writeDirectly(messages) {
		return
	}
	if q.queued == nil {
		q.queued = messageLists.Get().(*messageList)
		q.wakeReceiver()
	}
	list := q.queued
	for _, message := range messages {
		if opening != "" {
			list.bytes = append(list.bytes, opening...)
			message = message[1:]
		}
		list.bytes = append(list.bytes, message...)
		list.ends = append(list.ends, len(list.bytes))
	}
}

// writeDirectly reports whether the socket took the messages. It tries only while Receive is idle, which keeps them in order.
func (q *sendQueue) writeDirectly(messages [][]byte) bool {
	if !q.receiverIdle || q.tryWrite == nil {
		return false
	}
	taken, sent := q.tryWrite(messages)
	if taken && !sent {
		q.needsWrite = true
		q.wakeReceiver()
	}
	return taken
}

// askForWrite makes Receive return, with or without messages.
func (q *sendQueue) askForWrite() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.needsWrite = true
	q.wakeReceiver()
}

// allowExtra raises the bound on the queue to the given bytes past maxQueuedBytes. It never lowers it.
func (q *sendQueue) allowExtra(bytes int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.extraBytes = max(q.extraBytes, bytes)
}

// end makes Receive return why, after the messages that are queued. Only the first reason counts.
func (q *sendQueue) end(why wire.Closure) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.ended == nil {
		q.ended = why
	}
	q.wakeReceiver()
}

func (q *sendQueue) wakeReceiver() {
	q.receiverIdle = false
	select {
	case q.changed <- struct{}{}:
	default:
	}
}
