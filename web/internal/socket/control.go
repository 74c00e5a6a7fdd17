package socket

import (
	"errors"
	"io"
	"slices"
	"sync"
	"time"

	"cardroom/internal/contract/wire"
)

const (
	// lingerTimeouts is how many write time-outs a closed socket waits for its client to read why it was closed.
	lingerTimeouts = 12
	// maxLingerBytes is how much a client may still send meanwhile.
	maxLingerBytes = 1 << 20
)

// controlQueue holds the control frames that wait behind a message. It keeps only the latest
// of each kind, which RFC 6455 allows, so a client that pings and never reads cannot fill it.
type controlQueue struct {
	mu       sync.Mutex
	frames   [][]byte
	flushing bool // A goroutine will send them.
}

// add reports whether the caller must start the goroutine.
func (q *controlQueue) add(frame []byte) (first bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.frames = slices.DeleteFunc(q.frames, func(older []byte) bool { return older[0] == frame[0] })
	q.frames = append(q.frames, slices.Clone(frame))
	first = !q.flushing
	q.flushing = true
	return first
}

func (q *controlQueue) take() []byte {
	q.mu.Lock()
	defer q.mu.Unlock()
	frames := slices.Concat(q.frames...)
	q.frames = nil
	return frames
}

// stopIfEmpty reports whether the goroutine should end.
func (q *controlQueue) stopIfEmpty() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.flushing = len(q.frames) > 0
	return !q.flushing
}

// Write takes the library's control frames, and relies on getting one whole frame in each call. It never
// waits, because the library breaks the connection if a ping, a pong or a close frame takes 5 seconds.
func (fw *frameWriter) Write(frame []byte) (int, error) {
	if frame[0] == closeFrame {
		fw.closing.Store(true)
	}
	if fw.control.add(frame) {
		go fw.flushControl()
	}
	return len(frame), nil
}

// flushControl sends control frames until there are none, or the connection has ended.
func (fw *frameWriter) flushControl() {
	for {
		err := fw.sendControl(time.Now().Add(fw.timeout))
		if errors.Is(err, wire.TooSlow) {
			continue
		}
		if err != nil || fw.control.stopIfEmpty() {
			return
		}
	}
}

func (fw *frameWriter) sendControl(deadline time.Time) error {
	fw.mu.Lock()
	defer fw.mu.Unlock()
	fw.unsent = append(fw.unsent, fw.control.take()...)
	return fw.finish(deadline)
}

// Close is the library's. It only stops the library's reading, and leaves the rest to linger.
func (fw *frameWriter) Close() error {
	fw.closing.Store(true)
	return fw.SetReadDeadline(time.Now())
}

// linger ends the connection once the client has read all that it was sent and has hung up. If the connection
// were closed before that, the client's next pong would make the kernel reset it, and lose the close frame.
func (fw *frameWriter) linger() {
	defer fw.cutOff()
	deadline := time.Now().Add(lingerTimeouts * fw.timeout)
	if fw.sendControl(deadline) != nil {
		return
	}
	if tcp, ok := fw.Conn.(interface{ CloseWrite() error }); ok && tcp.CloseWrite() == nil {
		_ = fw.SetReadDeadline(deadline)
		_, _ = io.CopyN(io.Discard, fw.Conn, maxLingerBytes) // However this ends, the wait is over.
	}
}

func (fw *frameWriter) cutOff() { _ = fw.Conn.Close() }
