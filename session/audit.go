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

// Audit returns a Session's facts, with up to limit of the Attempts after a given
// id. Its Owner gets them whole, and anybody else the safe projection.
func (s *Sessions) Audit(ctx context.Context, c owner.Caller, id string, after int64, limit int) (record.Audit, error) {
	view, err := s.loadView(ctx, c, id)
	if err != nil {
		return record.Audit{}, err
	}
	audit, err := s.auditHeader(ctx, &view)
	if err != nil {
		return record.Audit{}, err
	}
	audit.Items = []record.Step{}
	last := min(after+int64(limit), view.attempts)
	for size := 0; after < last && size < maxPageBytes; after += stepsPerQuery {
		steps, err := s.stepsAfter(ctx, &view, after, int(min(last-after, stepsPerQuery)))
		if err != nil {
			return record.Audit{}, err
		}
		audit.Items = append(audit.Items, steps...)
		for i := range steps {
			size += len(steps[i].Observation) + len(steps[i].Attempt.Request) + len(steps[i].Attempt.RequestBase64)
		}
	}
	if next := min(after, last); next < view.attempts {
		audit.Next = &next
	}
	return audit, nil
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
			page, err := s.stepsAfter(ctx, view, after, stepsPerQuery)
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
	if view.Version > 1 {
		audit.Ending = ends[view.Version]
	}
	return audit, nil
}

// stepsAfter returns a page of Steps. It leaves out Attempts made after the view
// was loaded, so that all pages agree with the view while play goes on.
func (s *Sessions) stepsAfter(ctx context.Context, view *sessionView, after int64, limit int) ([]record.Step, error) {
	ctx, cancel := context.WithTimeout(ctx, postgresTimeout)
	defer cancel()
	var made []int64 // for each Step, the version that it made, or 0
	rows, _ := s.opts.Pool.Query(ctx, `
		SELECT observation, ledger_seq, record, coalesce(version, 0) FROM session_attempts
		WHERE session_id = $1 AND id > $2 AND id <= $3 ORDER BY id`, view.id, after, min(after+int64(limit), view.attempts))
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
