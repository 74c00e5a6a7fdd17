package socket

import (
	"bufio"
	"encoding/binary"
	"net"
	"net/http"
	"slices"
	"sync"
	"syscall"
	"time"

	"cardroom/internal/contract/wire"
)

// The library's own buffers can be small: it reads short messages, and writes only control frames.
const (
	readBufferBytes  = 512
	writeBufferBytes = 128
)

// The first byte of a whole frame (RFC 6455, 5.2).
const (
	textFrame  = 0x81
	closeFrame = 0x88
)

var frameBuffers = sync.Pool{New: func() any { return new([]byte) }}

// line is the connection under a socket. It frames messages itself, because a
// write costs more than all else that an action takes: several messages can then
// share one, and a hub can make it without the risk of waiting.
type line struct {
	net.Conn
	raw     syscall.RawConn // nil if the connection is not the kernel's own
	timeout time.Duration

	mu      sync.Mutex
	unsent  []byte // what the kernel has not taken yet
	closing bool   // no message may follow a close frame
	offer   func(fd uintptr) bool
}

func newLine(conn net.Conn, timeout time.Duration) *line {
	l := &line{Conn: conn, timeout: timeout}
	if kernel, ok := conn.(syscall.Conn); ok {
		l.raw, _ = kernel.SyscallConn()
	}
	l.offer = func(fd uintptr) bool {
		n, _ := syscall.Write(int(fd), l.unsent) // after an error, finish meets it again and reports it
		l.unsent = l.unsent[max(n, 0):]
		return true
	}
	return l
}

// patience is how long a write may wait. It is longer than the time-out, so
// that a client which reads again in between hears why it is being closed.
func (l *line) patience() time.Duration { return 3 * l.timeout }

// begin frames the messages, and gives the kernel as much as it takes at once.
func (l *line) begin(messages [][]byte) {
	buffer := frameBuffers.Get().(*[]byte)
	*buffer = append((*buffer)[:0], l.unsent...)
	for _, m := range messages {
		*buffer = appendFrame(*buffer, m)
	}
	l.unsent = *buffer
	if l.raw != nil && len(l.unsent) > 0 {
		_ = l.raw.Write(l.offer)
	}
	l.unsent = slices.Concat(l.unsent) // a copy, or nil
	frameBuffers.Put(buffer)
}

// finish waits for the kernel to take the rest.
func (l *line) finish() (waited time.Duration, err error) {
	if len(l.unsent) == 0 {
		return 0, nil
	}
	began := time.Now()
	_ = l.SetWriteDeadline(began.Add(l.patience()))
	_, err = l.Conn.Write(l.unsent)
	if err != nil {
		_ = l.Close() // half a frame may be out, so nothing more can follow
	}
	_ = l.SetWriteDeadline(time.Time{})
	l.unsent = nil
	return time.Since(began), err
}

func (l *line) send(messages [][]byte) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closing {
		return net.ErrClosed
	}
	l.begin(messages)
	waited, err := l.finish()
	if err == nil && waited > l.timeout {
		return wire.TooSlow
	}
	return err
}

func (l *line) trySend(messages [][]byte) (taken, sent bool) {
	if !l.mu.TryLock() {
		return false, false
	}
	defer l.mu.Unlock()
	if l.closing {
		return false, false
	}
	l.begin(messages)
	return true, len(l.unsent) == 0
}

// Write takes the library's control frames, each whole.
func (l *line) Write(frame []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.unsent = append(l.unsent, frame...)
	l.closing = l.closing || frame[0] == closeFrame
	if _, err := l.finish(); err != nil {
		return 0, err
	}
	return len(frame), nil
}

func appendFrame(b, message []byte) []byte {
	n := len(message)
	switch {
	case n < 126:
		b = append(b, textFrame, byte(n))
	case n < 1<<16:
		b = binary.BigEndian.AppendUint16(append(b, textFrame, 126), uint16(n))
	default:
		b = binary.BigEndian.AppendUint64(append(b, textFrame, 127), uint64(n))
	}
	return append(b, message...)
}

// hijacker puts a line under the socket that the library accepts.
type hijacker struct {
	http.ResponseWriter
	timeout time.Duration
	line    *line
	reader  *bufio.Reader // unless the client sent more before it was answered
}

func (h *hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.line = newLine(conn, h.timeout)
	reader := buffers.Reader
	if reader.Buffered() == 0 {
		reader = bufio.NewReaderSize(conn, readBufferBytes)
		h.reader = reader
	}
	return h.line, bufio.NewReadWriter(reader, bufio.NewWriterSize(h.line, writeBufferBytes)), nil
}
