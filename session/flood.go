package session

import (
	"context"

	"cardroom/internal/base/share"
)

// hasFloodCount reports whether some rate-limited Attempts have been counted and
// not yet stored. It takes the count from the throttle and holds it until it is stored.
func (cs *cachedSession) hasFloodCount() bool {
	if cs.flood != nil {
		return true
	}
	count, ok := cs.throttle.Flood(now())
	if ok {
		cs.flood = &count
	}
	return ok
}

// storeFloodCount tries once to store the count. If the cached state was stale,
// the count is held for the next try.
func (s *Sessions) storeFloodCount(ctx context.Context, cs *cachedSession) error {
	stored, err := s.storeAttempt(ctx, cs, *cs.flood, "")
	if stored {
		cs.flood = nil
	}
	return err
}

// flushFloodCount stores the count, if there is one, without waiting for another Attempt.
func (s *Sessions) flushFloodCount(ctx context.Context, cs *cachedSession) error {
	return cs.withLock(ctx, func(ctx context.Context) error {
		for cs.hasFloodCount() {
			if _, err := s.load(ctx, cs, ""); err != nil {
				return err
			}
			if err := s.storeFloodCount(ctx, cs); err != nil {
				return err
			}
		}
		return nil
	})
}

// flushForReader stores a Session's count before its audit is read, so that the reader learns of every Attempt
// that this node has answered. It does so at most once a second, or reading would let a flood add rows without limit.
func (s *Sessions) flushForReader(ctx context.Context, id string) {
	code, _ := parseID(id) // An id that is not valid is in no cache.
	cs := s.cached(code)
	if cs == nil {
		return
	}
	cs.readerFlushes.Do(func() {
		// A reader who hangs up must not interrupt the write, and play must not wait for the reader's turn.
		if err := s.flushFloodCount(share.Detach(ctx), cs); err != nil {
			s.logFailure(ctx, "store a count of Attempts", code, err)
		}
	})
}
