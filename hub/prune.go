package hub

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/hub/internal/journal"
	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
)

// Prune deletes the Rooms that finished longer ago than age, and counts them.
// With dryRun it only counts.
func Prune(ctx context.Context, pool *pgxpool.Pool, age time.Duration, dryRun bool) (int64, error) {
	if dryRun {
		return journal.CountPrunable(ctx, pool, age)
	}
	return journal.Prune(ctx, pool, age)
}

// Delete removes a finished Room for good. Only its creator may, and only if no other Owner has sat in it.
func (r *Room) Delete(ctx context.Context, caller owner.Caller) error {
	if caller.Owner != r.header.Owner {
		return problem.New(problem.Forbidden, "only the Room's creator may delete it")
	}
	if err := mayManage(caller); err != nil {
		return err
	}
	if r.header.League() != "" {
		return problem.New(problem.Forbidden, "this Room is a league's table, and goes only with its league, or when the operator prunes")
	}
	if r.header.Match != nil {
		return problem.New(problem.Forbidden, "this Room is part of a match, which needs all its Rooms; delete the match instead")
	}
	return r.node.deleteRooms(ctx, caller, []string{r.header.Code})
}

// DeleteForMatch removes the Rooms of a match or a league of the caller's. It removes none unless it may remove all.
func (n *Node) DeleteForMatch(ctx context.Context, caller owner.Caller, codes []string) error {
	return n.deleteRooms(ctx, caller, codes)
}

func (n *Node) deleteRooms(ctx context.Context, caller owner.Caller, codes []string) error {
	rooms, err := n.journal.Owned(ctx, caller.Owner, codes)
	if err != nil {
		return err
	}
	for _, r := range rooms {
		if r.HadGuests {
			return problem.New(problem.Forbidden,
				"another Owner has sat in Room %s, so its Record is theirs too; only the operator can prune it", r.Code)
		}
		if !r.Finished {
			return problem.Invalid("Room %s has not finished; close it, and let its hand end", r.Code)
		}
	}
	for _, r := range rooms {
		// A caller who hangs up must not leave rows that only the next prune would find.
		err := n.journal.Delete(context.WithoutCancel(ctx), r.ID)
		n.headers.Remove(r.Code)
		if err != nil {
			return err
		}
	}
	return nil
}
