package socket

import (
	"bufio"
	"encoding/binary"
	"errors"
	"net"
	"net/http"
	"os"
	"slices"
	"sync"
	"sync/atomic"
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
	closing atomic.Bool // no message may follow a close frame
	control controlQueue

	mu       sync.Mutex
	unsent   []byte                // what the kernel has not taken yet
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

// finish waits for the kernel to take the rest. At the deadline it gives wire.TooSlow, and keeps what is left.
func (fw *frameWriter) finish(deadline time.Time) error {
	if len(fw.unsent) == 0 {
		return nil
	}
	_ = fw.SetWriteDeadline(deadline)
	n, err := fw.Conn.Write(fw.unsent)
	_ = fw.SetWriteDeadline(time.Time{})
	if errors.Is(err, os.ErrDeadlineExceeded) {
		fw.unsent = fw.unsent[n:]
		return wire.TooSlow
	}
	fw.unsent = nil
	if err != nil {
		fw.cutOff() // Half a frame may have been sent, so nothing more can follow.
	}
	return err
}

func (fw *frameWriter) send(messages [][]byte) error {
	fw.mu.Lock()
	defer fw.mu.Unlock()
	if fw.closing.Load() {
		return net.ErrClosed
	}
	fw.begin(messages)
	if len(fw.unsent) == 0 {
		return nil
	}
	return fw.finish(time.Now().Add(fw.timeout))
}

func (fw *frameWriter) trySend(messages [][]byte) (taken, sent bool) {
	if !fw.mu.TryLock() {
		return false, false
	}
	defer fw.mu.Unlock()
	if fw.closing.Load() {
		return false, false
	}
	fw.begin(messages)
	return true, len(fw.unsent) == 0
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
