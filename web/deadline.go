package web

import (
	"net/http"
	"slices"
	"time"
)

// pieceBytes is how much a client must read within one time-out. A long reply can
// therefore take as long as it needs, provided that the client keeps reading.
const pieceBytes = 32 << 10

// timedWriter keeps a client that does not read from holding its connection, and
// the reply's memory. Unlike http.Server.WriteTimeout, it lets a reply be slow to begin.
type timedWriter struct {
	http.ResponseWriter
	timeout time.Duration
}

func (w timedWriter) Write(p []byte) (written int, err error) {
	for piece := range slices.Chunk(p, pieceBytes) {
		w.renew()
		n, err := w.ResponseWriter.Write(piece)
		written += n
		if err != nil {
			return written, err
		}
	}
	return written, nil
}

// renew starts the time-out afresh. net/http clears it when the request is over.
func (w timedWriter) renew() {
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(w.timeout))
}

func (w timedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
