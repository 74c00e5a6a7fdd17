package remote

import (
	"context"
	"errors"
	"fmt"
	"io"

	"cardroom/internal/contract/problem"
)

// download is the body of a GET. A server that fails half-way through one can only
// break the connection, so a download that breaks asks again to learn the reason.
type download struct {
	io.ReadCloser
	askAgain func() (io.ReadCloser, error)
}

func (s *Server) newDownload(ctx context.Context, r request, body io.ReadCloser) download {
	return download{ReadCloser: body, askAgain: func() (io.ReadCloser, error) { return s.send(ctx, r) }}
}

func (d download) Read(p []byte) (int, error) {
	n, err := d.ReadCloser.Read(p)
	if err == nil || errors.Is(err, io.EOF) {
		return n, err
	}
	body, againErr := d.askAgain()
	if againErr == nil {
		_ = body.Close()
	}
	if refusal, ok := errors.AsType[*problem.Error](againErr); ok {
		err = refusal
	}
	return n, fmt.Errorf("the download was cut short: %w", err)
}
