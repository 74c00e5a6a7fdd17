package session

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/owner"
	"cardroom/session/record"
)

// stepsAtOnce is how many Steps a reading of a whole audit holds in memory.
const stepsAtOnce = 200

// Audit returns a Session's facts, with up to limit of the Attempts after a given
// id. Its Owner gets them whole, and anybody else the safe projection.
func (s *Sessions) Audit(ctx context.Context, c owner.Caller, id string, after int64, limit int) (record.Audit, error) {
	who, err := s.identify(ctx, c, id)
	if err != nil {
		return record.Audit{}, err
	}
	audit, err := s.frame(ctx, &who)
	if err != nil {
		return record.Audit{}, err
	}
	if last := after + int64(limit); last < who.attempts {
		audit.Next = &last
	}
	audit.Items, err = s.stepsAfter(ctx, &who, after, limit)
	return audit, err
}

// Steps yields every item of a Session's audit, in flat memory.
func (s *Sessions) Steps(ctx context.Context, c owner.Caller, id string) iter.Seq2[record.Step, error] {
	return func(yield func(record.Step, error) bool) {
		if who, err := s.identify(ctx, c, id); err != nil {
			yield(record.Step{}, err)
		} else {
			s.steps(ctx, &who)(yield)
		}
	}
}

func (s *Sessions) steps(ctx context.Context, who *identity) iter.Seq2[record.Step, error] {
	return func(yield func(record.Step, error) bool) {
		for after := int64(0); after < who.attempts; after += stepsAtOnce {
			page, err := s.stepsAfter(ctx, who, after, stepsAtOnce)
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

// frame is an audit without its items.
func (s *Sessions) frame(ctx context.Context, who *identity) (record.Audit, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	audit := record.Audit{Session: who.Session, Environment: who.Environment, Projection: "safe"}
	if who.whole {
		audit.Projection = "whole"
	}
	ends, err := s.transitions(ctx, who, []int64{1, who.Version}, false)
	if err != nil {
		return record.Audit{}, err
	}
	if audit.Opening = *ends[1]; who.Version > 1 {
		audit.Ending = ends[who.Version]
	}
	return audit, nil
}

// stepsAfter stops at the Attempts that the identity counted, so that one reading
// tells one story while play goes on.
func (s *Sessions) stepsAfter(ctx context.Context, who *identity, after int64, limit int) ([]record.Step, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var made []int64 // for each Step, the version that it made, or 0
	rows, _ := s.opts.Pool.Query(ctx, `
		SELECT observation, ledger_seq, record, coalesce(version, 0) FROM session_attempts
		WHERE session_id = $1 AND id > $2 AND id <= $3 ORDER BY id`, who.id, after, min(after+int64(limit), who.attempts))
	steps, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (step record.Step, _ error) {
		var kept []byte
		var version int64
		if err := row.Scan((*[]byte)(&step.Observation), &step.LedgerSeq, &kept, &version); err != nil {
			return step, err
		}
		made = append(made, version)
		if err := json.Unmarshal(kept, &step.Attempt); err != nil {
			return step, err
		}
		return who.projectStep(step)
	})
	if err != nil {
		return nil, fmt.Errorf("read attempts: %w", err)
	}
	results, err := s.transitions(ctx, who, made, true)
	for i := range steps {
		steps[i].Result = results[made[i]]
	}
	return steps, err
}

// transitions looks up those of the given versions that an Attempt made, or those that none did.
func (s *Sessions) transitions(ctx context.Context, who *identity, versions []int64, byAttempt bool) (map[int64]*record.Transition, error) {
	rows, _ := s.opts.Pool.Query(ctx, `
		SELECT version, at, status, round, state, events, settled,
			(SELECT coalesce(json_agg(e ORDER BY seq), '[]') FROM (
				SELECT seq, kind, amount, balance, flow, version FROM entries
				WHERE account_id = $2 AND seq > t.ledger_from AND seq <= t.ledger_seq) e),
			balance, ledger_seq
		FROM unnest($3::bigint[]) wanted,
			LATERAL (SELECT * FROM session_transitions WHERE session_id = $1 AND version = wanted LIMIT 1) t
		WHERE by_attempt = $4`, who.id, who.account, versions, byAttempt)
	found, err := pgx.CollectRows(rows, pgx.RowToAddrOfStructByPos[record.Transition])
	if err != nil {
		return nil, fmt.Errorf("read transitions: %w", err)
	}
	byVersion := make(map[int64]*record.Transition, len(found))
	for _, t := range found {
		t.At, byVersion[t.Version] = t.At.UTC(), t
		if t.State, err = who.projectState(t.State); err != nil {
			return nil, err
		}
	}
	return byVersion, nil
}
