package history

import (
	"context"

	"cardroom/hub/internal/journal"
)

// Each page is twice the size of the one before, so that reading one hand is cheap and so is reading many.
// An unread export holds on to a page, which is why the largest is no larger.
const (
	minPage = 64
	maxPage = 256
)

// recordReader merges a Room's Entries and Refusals in the order of their IDs. It reads a
// page of Entries first and then the Refusals among them, since by then none can be added there.
type recordReader struct {
	journal      *journal.Journal
	room         int64
	from         journal.Mark
	withRefusals bool

	entries      []journal.Entry
	pageSize     int   // 0 until the first page is read
	lastSeq      int64 // of the latest page of Entries
	lastPageRead bool

	refusals      []journal.Refusal
	lastRefusalID int64
	moreRefusals  bool // the latest page of Entries may have some that have not been read
}

// refill reads from Postgres until next has something to return, or the Record has ended.
func (r *recordReader) refill(ctx context.Context) error {
	for len(r.refusals) == 0 {
		var err error
		switch {
		case r.moreRefusals:
			err = r.readRefusals(ctx)
		case len(r.entries) == 0 && !r.lastPageRead:
			err = r.readEntries(ctx)
		default:
			return nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// next returns an Entry or a Refusal, or neither at the end. Call refill before each call.
func (r *recordReader) next() (*journal.Entry, *journal.Refusal) {
	if len(r.refusals) > 0 && (len(r.entries) == 0 || r.refusals[0].Attempt.ID < r.entries[0].ID()) {
		refusal := &r.refusals[0]
		r.refusals = r.refusals[1:]
		r.lastRefusalID = refusal.Attempt.ID
		return nil, refusal
	}
	if len(r.entries) == 0 {
		return nil, nil
	}
	entry := &r.entries[0]
	r.entries = r.entries[1:]
	return entry, nil
}

func (r *recordReader) readRefusals(ctx context.Context) (err error) {
	before := (r.lastSeq + 1) * journal.IDsPerSeq
	r.refusals, err = r.journal.Refusals(ctx, r.room, r.lastRefusalID, before, maxPage)
	r.moreRefusals = len(r.refusals) == maxPage
	return err
}

func (r *recordReader) readEntries(ctx context.Context) (err error) {
	firstPage := r.pageSize == 0
	r.pageSize = min(max(2*r.pageSize, minPage), maxPage)
	if firstPage {
		r.entries, err = r.journal.Entries(ctx, r.room, r.from, r.pageSize)
	} else {
		r.entries, err = r.journal.EntriesAfter(ctx, r.room, r.lastSeq, r.pageSize)
	}
	r.lastPageRead = len(r.entries) < r.pageSize
	if err != nil || len(r.entries) == 0 {
		return err
	}
	if firstPage {
		r.lastRefusalID = r.entries[0].ID()
	}
	r.lastSeq = r.entries[len(r.entries)-1].LastSeq()
	r.moreRefusals = r.withRefusals
	return nil
}
