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

// frameWriter is the connection under a socket. It frames messages itself, because
// the system call for a write is the most costly part of an action. This way several
// messages share one call, and a hub can make that call with no risk of blocking.
// The WebSocket library still does the reading, the pings and the closing.
type frameWriter struct {
	net.Conn
	raw     syscall.RawConn // nil if the connection is not the kernel's own
	timeout time.Duration

	mu       sync.Mutex
	unsent   []byte                // what the kernel has not taken yet
	closing  bool                  // no message may follow a close frame
	writeNow func(fd uintptr) bool // one write that does not block; made once, to save an allocation on each use
}

func newFrameWriter(conn net.Conn, timeout time.Duration) *frameWriter {
	fw := &frameWriter{Conn: conn, timeout: timeout}
	if kernel, ok := conn.(syscall.Conn); ok {
		fw.raw, _ = kernel.SyscallConn()
	}
	fw.writeNow = func(fd uintptr) bool {
		n, _ := syscall.Write(int(fd), fw.unsent) // finish will get any error again, and report it.
		fw.unsent = fw.unsent[max(n, 0):]
		return true
	}
	return fw
}

// maxWait is how long a write may block. It is longer than the time-out, so that a
// slow client which starts to read again can still be told why it is being closed.
func (fw *frameWriter) maxWait() time.Duration { return 3 * fw.timeout }

// begin frames the messages, and gives the kernel as much as it takes at once.
func (fw *frameWriter) begin(messages [][]byte) {
	buffer := frameBuffers.Get().(*[]byte)
	*buffer = append((*buffer)[:0], fw.unsent...)
	for _, m := range messages {
		*buffer = appendFrame(*buffer, m)
	}
	fw.unsent = *buffer
	if fw.raw != nil && len(fw.unsent) > 0 {
		_ = fw.raw.Write(fw.writeNow)
	}
	fw.unsent = slices.Concat(fw.unsent) // Copy what is left, since the buffer goes back to the pool.
	frameBuffers.Put(buffer)
}

// finish waits for the kernel to take the rest.
func (fw *frameWriter) finish() (waited time.Duration, err error) {
	if len(fw.unsent) == 0 {
		return 0, nil
	}
	began := time.Now()
	_ = fw.SetWriteDeadline(began.Add(fw.maxWait()))
	_, err = fw.Conn.Write(fw.unsent)
	if err != nil {
		_ = fw.Close() // Half a frame may have been sent, so nothing more can follow.
	}
	_ = fw.SetWriteDeadline(time.Time{})
	fw.unsent = nil
	return time.Since(began), err
}

func (fw *frameWriter) send(messages [][]byte) error {
	fw.mu.Lock()
	defer fw.mu.Unlock()
	if fw.closing {
		return net.ErrClosed
	}
	fw.begin(messages)
	waited, err := fw.finish()
	if err == nil && waited > fw.timeout {
		return wire.TooSlow
	}
	return err
}

func (fw *frameWriter) trySend(messages [][]byte) (taken, sent bool) {
	if !fw.mu.TryLock() {
		return false, false
	}
	defer fw.mu.Unlock()
	if fw.closing {
		return false, false
	}
	fw.begin(messages)
	return true, len(fw.unsent) == 0
}

// Write takes the library's control frames. It relies on getting one whole frame in each call.
func (fw *frameWriter) Write(frame []byte) (int, error) {
	fw.mu.Lock()
	defer fw.mu.Unlock()
	fw.unsent = append(fw.unsent, frame...)
	fw.closing = fw.closing || frame[0] == closeFrame
	if _, err := fw.finish(); err != nil {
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

// hijacker puts a frameWriter under the socket that the library accepts.
type hijacker struct {
	http.ResponseWriter
	timeout time.Duration
	frames  *frameWriter
	reader  *bufio.Reader // nil if the client sent more before it was answered
}

func (h *hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.frames = newFrameWriter(conn, h.timeout)
	reader := buffers.Reader
	if reader.Buffered() == 0 {
		reader = bufio.NewReaderSize(conn, readBufferBytes)
		h.reader = reader
	}
	return h.frames, bufio.NewReadWriter(reader, bufio.NewWriterSize(h.frames, writeBufferBytes)), nil
}
