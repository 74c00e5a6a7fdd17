package session

import (
	"context"
	"time"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/session/internal/game"
)

// Grammar returns the actions of a Session's game, to read a Submission by.
func (s *Sessions) Grammar(ctx context.Context, id string) (attempt.Grammar, error) {
	h, err := s.find(ctx, id)
	if err != nil {
		return nil, err
	}
	return h.Game.Grammar, nil
}

// Act judges an Attempt and keeps it. By the time that it returns, an accepted
// action is on disk with its events and entries.
func (s *Sessions) Act(ctx context.Context, c owner.Caller, id string, sub attempt.Submission) attempt.Outcome {
	t := trial{sessions: s, caller: c, sub: sub}
	return t.hear(ctx, id)
}

// trial is one Attempt on its way through.
type trial struct {
	sessions *Sessions
	caller   owner.Caller
	sub      attempt.Submission
	onLine   bool // it came by a socket, which is sent the next Observation

	held    *held
	arrived time.Time
	prior   *attempt.Prior
	move    *game.Move
	outcome attempt.Outcome
	next    Sight // on a Line, if play moved

	reviewed, countOnly bool
	limited             *problem.Error
}

func (t *trial) judge() attempt.Outcome {
	st := t.held.state
	if outcome, decided := attempt.Judge(t.sub, t.prior, st.Version); decided {
		return outcome
	}
	var err error
	t.move, err = t.held.Act(st.Position, t.sub.Action, st.shown.balance, st.account.balance)
	if err == nil {
		return t.sub.Accepted(st.Version + 1)
	}
	if problem.Is(err, problem.Unavailable) {
		panic(err) // the saved round is unreadable, which is no verdict on the Attempt
	}
	return t.sub.Rejected(err)
}

func (t *trial) hear(ctx context.Context, id string) attempt.Outcome {
	s := t.sessions
	t.arrived = now()
	// A client that hangs up must not cut a commit short, or lose an Attempt from the Record.
	ctx = context.WithoutCancel(ctx)
	var err error
	if t.held, err = s.find(ctx, id); err == nil {
		switch why := t.held.authorize(t.caller); {
		case why == nil:
			err = t.held.with(ctx, t.run)
		case t.caller.Owner == 0:
			s.opts.Strays.CountAnonymous()
			err = why
		default:
			return s.opts.Strays.Refuse(ctx, t.caller.Owner, "Session "+t.held.code, t.sub, why)
		}
	}
	if err != nil {
		s.note(ctx, "act", id, err)
		return attempt.Outcome{Key: t.sub.Key, Err: problem.From(err)}
	}
	return t.outcome
}

// run judges first by the state held, which is all that an accepted action
// needs, since its commit checks the rest. Anything else is judged again on a
// fresh read, until one write goes through.
func (t *trial) run(ctx context.Context) (err error) {
	s, h := t.sessions, t.held
	for fresh, done := h.state == nil, false; !done && err == nil; fresh = true {
		if fresh {
			if t.prior, err = s.load(ctx, h, t.sub.Key); err != nil {
				return err
			}
		}
		t.outcome = t.judge()
		if !t.outcome.Moved() && (fresh || t.hopeless()) {
			t.review()
		}
		switch {
		case t.countOnly:
			done = true
		case !t.outcome.Moved() && !fresh:
		case h.flooded():
			err = s.keepFlood(ctx, h)
		default:
			done, err = t.write(ctx)
		}
	}
	return err
}

// hopeless reports whether a refused Attempt would make no Transition on a fresh
// read either. That lets a flood be turned away without troubling Postgres.
func (t *trial) hopeless() bool {
	return t.sub.Malformed != nil || t.sub.ExpectedVersion <= t.held.state.Version && t.outcome.Err.Code != problem.InsufficientPoints
}

// review applies the rate limit, and charges it once however often the Attempt is judged.
func (t *trial) review() {
	if !t.reviewed {
		o, keep := t.held.throttle.Review(time.Now(), t.outcome)
		if t.reviewed, t.countOnly = true, !keep; o.Err != t.outcome.Err {
			t.limited = o.Err
		}
	}
	if t.limited != nil {
		t.outcome = attempt.Outcome{Key: t.sub.Key, Err: t.limited}
	}
}

func (t *trial) write(ctx context.Context) (done bool, err error) {
	s, h, st := t.sessions, t.held, t.held.state
	r := attempt.NewRecord(t.sub, t.outcome, t.arrived, st.delivered, max(0, t.arrived.Sub(st.movedAt)))
	var usedKey string
	if t.outcome.UsesKey() {
		usedKey = t.sub.Key
	}
	if !t.outcome.Moved() {
		return s.keep(ctx, h, r, usedKey)
	}
	r.ID = st.attempts + 1
	seen, _, err := h.sight()
	if err != nil {
		return false, err
	}
	c := commit{move: t.move, at: now(), delivers: t.onLine, key: usedKey, observation: seen.JSON, record: encode(r)}
	if done, err = s.commit(ctx, h, t.caller.Owner, c); done && t.onLine {
		t.next, _, err = h.sight()
	}
	return done, err
}

// flooded reports whether rate-limited Attempts have been counted and not yet stored.
func (h *held) flooded() bool {
	if h.flood == nil {
		if r, ok := h.throttle.Flood(now()); ok {
			h.flood = &r
		}
	}
	return h.flood != nil
}

func (s *Sessions) keepFlood(ctx context.Context, h *held) error {
	done, err := s.keep(ctx, h, *h.flood, "")
	if done {
		h.flood = nil
	}
	return err
}
