package api

import (
	"context"
	"net"
	"net/http"
	"sync"

	"cardroom/internal/base/share"
)

type connectionKey struct{}

// WithConnection is for [http.Server.ConnContext]. It lets a call break its own connection.
func WithConnection(ctx context.Context, conn net.Conn) context.Context {
	return context.WithValue(ctx, connectionKey{}, conn)
}

// replyWriter is a call's ResponseWriter. It lets the call be cut short from outside,
// and it keeps bulk work from holding a worker while the client is slow to read.
type replyWriter struct {
	http.ResponseWriter
	client context.Context // ends when the client goes away
	work   context.Context // that of the call's turn, if it has one
	cancel context.CancelCauseFunc

	mu    sync.Mutex
	begun bool
	ended bool
}

func (w *replyWriter) Write(p []byte) (int, error) {
	w.mu.Lock()
	w.begun = true
	w.mu.Unlock()
	share.PauseToReply(w.work)
	return w.ResponseWriter.Write(p)
}

func (w *replyWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *replyWriter) hasBegun() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.begun
}

// cut ends the call's context, so that its handler answers with why. If the reply has
// begun it is too late for that, and the connection is reset instead.
func (w *replyWriter) cut(why error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.cancel(why)
	if conn := w.connection(); conn != nil && w.begun && !w.ended {
		_ = conn.SetLinger(0)
		_ = conn.Close()
	}
}

// end says that the call is over, and that its connection may now be another call's.
func (w *replyWriter) end() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.ended = true
	w.cancel(nil)
}

// resetOnClose chooses whether closing the connection resets it, or ends it in good order.
func (w *replyWriter) resetOnClose(reset bool) {
	conn := w.connection()
	switch {
	case conn == nil:
	case reset:
		_ = conn.SetLinger(0)
	default:
		_ = conn.SetLinger(-1)
	}
}

// connection is nil under a server that does not use [WithConnection].
func (w *replyWriter) connection() *net.TCPConn {
	conn, _ := w.client.Value(connectionKey{}).(*net.TCPConn)
	return conn
}
