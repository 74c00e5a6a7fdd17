package session

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
	"cardroom/session/record"
)

// stepsPerQuery is how many Steps a reading of a whole audit holds in memory.
const stepsPerQuery = 100

// maxPageBytes ends a page of an audit early, once its Observations and requests come to this much.
const maxPageBytes = 2 << 20

// AuditQuery chooses a page of an audit.
type AuditQuery struct {
	After int64 // the id of the Attempt that the page follows
	Limit int
	// Version, if it is set, takes the place of After. The page then begins with the Attempt that made
	// that version. It begins at the start for the opening, and has no items for an ending by the server.
	Version int64
	// OnlyRefused leaves out the Attempts that made a Transition.
	OnlyRefused bool
}

// Audit returns a Session's facts, with a page of its Attempts. Its Owner gets them
// whole, and anybody else the safe projection.
func (s *Sessions) Audit(ctx context.Context, c owner.Caller, id string, q AuditQuery) (record.Audit, error) {
	s.flushForReader(ctx, id)
	view, err := s.loadView(ctx, c, id)
	if err != nil {
		return record.Audit{}, err
	}
	audit, err := s.auditHeader(ctx, &view)
	if err != nil {
		return record.Audit{}, err
	}
	if q.Version > 0 {
		q.After, err = s.cursorOfVersion(ctx, &view, &audit, q.Version)
		if err != nil {
			return record.Audit{}, err
		}
	}
	audit.Items, audit.Next, err = s.page(ctx, &view, q)
	return audit, err
}

// page returns the items that a query asks for, and the cursor of the next page if there is one.
func (s *Sessions) page(ctx context.Context, view *sessionView, q AuditQuery) (items []record.Step, next *int64, _ error) {
	items = []record.Step{}
	after := q.After
	for size := 0; len(items) < q.Limit && size < maxPageBytes; {
		wanted := min(q.Limit-len(items), stepsPerQuery)
		steps, err := s.stepsAfter(ctx, view, after, wanted, q.OnlyRefused)
		if err != nil {
			return nil, nil, err
		}
		items = append(items, steps...)
		if len(steps) < wanted {
			return items, nil, nil
		}
		after = steps[wanted-1].Attempt.ID
		for i := range steps {
			size += len(steps[i].Observation) + len(steps[i].Attempt.Request) + len(steps[i].Attempt.RequestBase64)
		}
	}
	more := after < view.attempts
	if more && q.OnlyRefused {
		following, err := s.stepsAfter(ctx, view, after, 1, true)
		if err != nil {
			return nil, nil, err
		}
		more = len(following) > 0
	}
	if more {
		next = &after
	}
	return items, next, nil
}

// Steps yields every item of a Session's audit. It reads a page at a time, so its memory is bounded.
func (s *Sessions) Steps(ctx context.Context, c owner.Caller, id string) iter.Seq2[record.Step, error] {
	return func(yield func(record.Step, error) bool) {
		view, err := s.loadView(ctx, c, id)
		if err != nil {
			yield(record.Step{}, err)
			return
		}
		s.steps(ctx, &view)(yield)
	}
}

func (s *Sessions) steps(ctx context.Context, view *sessionView) iter.Seq2[record.Step, error] {
	return func(yield func(record.Step, error) bool) {
		for after := int64(0); after < view.attempts; after += stepsPerQuery {
			page, err := s.stepsAfter(ctx, view, after, stepsPerQuery, false)
			if err != nil {
				yield(record.Step{}, err)
				return
			}
			for _, step := range page {
				if !yield(step, nil) {
					return
				}
			}
		}
	}
}

// auditHeader returns an audit without its items.
func (s *Sessions) auditHeader(ctx context.Context, view *sessionView) (record.Audit, error) {
	ctx, cancel := context.WithTimeout(ctx, postgresTimeout)
	defer cancel()
	audit := record.Audit{Session: view.Session, Environment: view.Environment, Projection: "safe"}
	if view.isOwner {
		audit.Projection = "whole"
	}
	ends, err := s.transitions(ctx, view, []int64{1, view.Version}, false)
	if err != nil {
		return record.Audit{}, err
	}
	if ends[1] == nil {
		return record.Audit{}, errors.New("the Session's first Transition is missing")
	}
	audit.Opening = *ends[1]
	audit.Counts = record.AuditCounts{Accepted: view.Version - 1, Rejected: view.rejected, Retries: view.retries, Items: view.attempts}
	if view.Version > 1 && ends[view.Version] != nil {
		audit.Ending = ends[view.Version]
		audit.Counts.Accepted--
	}
	return audit, nil
}

// stepsAfter returns a page of Steps. It leaves out Attempts made after the view
// was loaded, so that all pages agree with the view while play goes on.
func (s *Sessions) stepsAfter(ctx context.Context, view *sessionView, after int64, limit int, onlyRefused bool) ([]record.Step, error) {
	ctx, cancel := context.WithTimeout(ctx, postgresTimeout)
	defer cancel()
	var made []int64 // for each Step, the version that it made, or 0
	// Ids have no gaps, so a page of all Attempts is a range of them, which no plan can make slow.
	last := min(after+int64(limit), view.attempts)
	var filter string
	if onlyRefused {
		last = view.attempts
		filter = "AND version IS NULL"
	}
	rows, _ := s.opts.Pool.Query(ctx, `
		SELECT observation, ledger_seq, record, coalesce(version, 0) FROM session_attempts
		WHERE session_id = $1 AND id > $2 AND id <= $3 `+filter+` ORDER BY id LIMIT $4`, view.id, after, last, limit)
	steps, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (step record.Step, _ error) {
		var stored []byte
		var version int64
		if err := row.Scan((*[]byte)(&step.Observation), &step.LedgerSeq, &stored, &version); err != nil {
			return step, err
		}
		made = append(made, version)
		if err := json.Unmarshal(stored, &step.Attempt); err != nil {
			return step, err
		}
		return view.projectStep(step)
	})
	if err != nil {
		return nil, fmt.Errorf("read attempts: %w", err)
	}
	results, err := s.transitions(ctx, view, made, true)
	for i := range steps {
		steps[i].Result = results[made[i]]
	}
	return steps, err
}

// transitions looks up Transitions by version. It returns only those that an Attempt
// made if byAttempt is true, and only the others if it is false.
func (s *Sessions) transitions(
	ctx context.Context, view *sessionView, versions []int64, byAttempt bool,
) (map[int64]*record.Transition, error) {
	rows, _ := s.opts.Pool.Query(ctx, `
		SELECT version, at, status, round, state, events, settled,
			(SELECT coalesce(json_agg(e ORDER BY seq), '[]') FROM (
				SELECT seq, kind, amount, balance, flow, version FROM entries
				WHERE account_id = $2 AND seq > t.ledger_from AND seq <= t.ledger_seq) e),
			balance, ledger_seq
		FROM unnest($3::bigint[]) wanted,
			LATERAL (SELECT * FROM session_transitions WHERE session_id = $1 AND version = wanted LIMIT 1) t
		WHERE by_attempt = $4`, view.id, view.account, versions, byAttempt)
	found, err := pgx.CollectRows(rows, pgx.RowToAddrOfStructByPos[record.Transition])
	if err != nil {
		return nil, fmt.Errorf("read transitions: %w", err)
	}
	// Every reading of an audit ends with this query, so the check covers its Attempts too.
	if err := s.checkNotPruned(ctx, view); err != nil {
		return nil, err
	}
	byVersion := make(map[int64]*record.Transition, len(found))
	for _, t := range found {
		t.At = t.At.UTC()
		byVersion[t.Version] = t
		t.State, err = view.projectState(t.State)
		if err != nil {
			return nil, err
		}
	}
	return byVersion, nil
}
