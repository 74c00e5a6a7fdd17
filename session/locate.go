package session

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/contract/problem"
	"cardroom/session/record"
)

// cursorOfVersion returns the cursor of the page that begins with whatever made a version.
//
// Attempts have no index by version, which would slow every action. But the version that they
// saw never falls, so a binary search finds the last one that saw an older version than this.
func (s *Sessions) cursorOfVersion(ctx context.Context, view *sessionView, header *record.Audit, version int64) (int64, error) {
	switch {
	case version > view.Version:
		return 0, problem.New(problem.NotFound, "Session %s has no version %d; its latest is %d", view.ID, version, view.Version)
	case version == 1:
		return 0, nil
	case header.Ending != nil && version == header.Ending.Version:
		return view.attempts, nil
	}
	ctx, cancel := context.WithTimeout(ctx, postgresTimeout)
	defer cancel()
	// The Attempt follows all the earlier accepted ones, and at most all the refused ones.
	low := version - 1
	high := low + header.Counts.Items - header.Counts.Accepted
	for low < high {
		middle := (low + high + 1) / 2
		var seen int64
		err := s.opts.Pool.QueryRow(ctx, `
			SELECT (observation->>'version')::bigint FROM session_attempts WHERE session_id = $1 AND id = $2`, view.id, middle).Scan(&seen)
		if errors.Is(err, pgx.ErrNoRows) {
			err = errors.Join(s.checkNotPruned(ctx, view), err)
		}
		if err != nil {
			return 0, fmt.Errorf("find a version: %w", err)
		}
		if seen < version {
			low = middle
		} else {
			high = middle - 1
		}
	}
	return low - 1, nil
}
