package session

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
)

// CountStored counts the Sessions that [VerifyStored] would check now.
func CountStored(ctx context.Context, pool *pgxpool.Pool) (count int64, err error) {
	err = pool.QueryRow(ctx, `SELECT count(*) FROM session_positions WHERE NOT pruned`).Scan(&count)
	return count, err
}

// VerifyStored replays every Session in a database that still has its audit, the
// active ones as far as they have gone. It writes nothing, so it is safe while play
// goes on. A Record that is wrong is a Verdict. An error is the database's, and comes last.
func VerifyStored(ctx context.Context, pool *pgxpool.Pool) iter.Seq2[Verdict, error] {
	s := &Sessions{opts: Options{Pool: pool}}
	return func(yield func(Verdict, error) bool) {
		for after := int64(0); ; {
			var code string
			var itsOwner owner.Caller
			err := pool.QueryRow(ctx, `SELECT id, code, owner_id FROM sessions WHERE id > $1 ORDER BY id LIMIT 1`, after).
				Scan(&after, &code, &itsOwner.Owner)
			if errors.Is(err, pgx.ErrNoRows) {
				return
			}
			if err != nil {
				yield(Verdict{}, fmt.Errorf("list sessions: %w", err))
				return
			}
			verdict, err := s.verifyStored(ctx, itsOwner, code)
			if problem.Is(err, problem.Pruned) {
				continue
			}
			if err != nil {
				verdict = Verdict{Session: code, Where: "its Record", Error: err.Error()}
				err = pool.Ping(ctx) // if Postgres still answers, the fault is the Record's
			}
			if !yield(verdict, err) || err != nil {
				return
			}
		}
	}
}

// verifyStored replays a Session's evidence as it is written, so that a database
// and a file are held to the same checks.
func (s *Sessions) verifyStored(ctx context.Context, itsOwner owner.Caller, code string) (Verdict, error) {
	view, err := s.loadView(ctx, itsOwner, code)
	if err != nil {
		return Verdict{}, err
	}
	view.showSeed()
	reader, writer := io.Pipe()
	defer reader.Close()
	go func() { writer.CloseWithError(s.writeEvidence(ctx, &view, writer)) }()
	return verify(reader, replay{mayBeActive: true})
}
