package session

import (
	"context"
	"time"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/session/internal/game"
)

// Grammar returns the actions of a Session's game, which are needed to parse a Submission.
func (s *Sessions) Grammar(ctx context.Context, id string) (attempt.Grammar, error) {
	cs, err := s.find(ctx, id)
	if err != nil {
		return nil, err
	}
	return cs.Game.Grammar, nil
}

// Act judges an Attempt and stores it. By the time that it returns, an accepted
// action is on disk with its events and entries.
func (s *Sessions) Act(ctx context.Context, c owner.Caller, id string, sub attempt.Submission) attempt.Outcome {
	call := actCall{sessions: s, caller: c, sub: sub}
	return call.run(ctx, id)
}

// actCall is one Attempt, from its arrival until it is stored.
type actCall struct {
	sessions   *Sessions
	caller     owner.Caller
	sub        attempt.Submission
	fromSocket bool

	session *cachedSession
	arrived time.Time
	// outOfStorage is set if no action can be accepted. Rejections and retries are still answered as ever.
	outOfStorage *problem.Error

	// The result of the latest judging.
	outcome attempt.Outcome
	move    *game.Move // set if the action was accepted
	next    Snapshot   // set if it came from a socket and was committed

	// The rate limit's decision, which is made at most once.
	charged   bool
	limitErr  *problem.Error // set if the Attempt is over the limit
	countOnly bool           // the Attempt is counted, and gets no row of its own
}

// run finds the Session, checks that the caller may play it, and then judges and
// stores the Attempt.
func (a *actCall) run(ctx context.Context, id string) attempt.Outcome {
	a.arrived = now()
	// A client that hangs up must not interrupt a commit, or keep its Attempt out of the Record.
	ctx = context.WithoutCancel(ctx)

	cs, err := a.sessions.find(ctx, id)
	if err != nil {
		return a.fail(ctx, id, err)
	}
	a.session = cs
	if refusal := cs.authorize(a.caller); refusal != nil {
		return a.refuseStray(ctx, refusal)
	}
	meter := a.sessions.opts.Quota
	a.outOfStorage = meter.Check(a.caller.Owner)
	if a.outOfStorage != nil && !meter.KeepsRefusals(a.caller.Owner) {
		return a.sub.Rejected(a.outOfStorage)
	}
	defer meter.SessionGrew(cs.id, bytesPerAction)
	if err := cs.withLock(ctx, a.judgeAndStore); err != nil {
		return a.fail(ctx, id, err)
	}
	if onAction := a.sessions.opts.OnAction; onAction != nil && a.outcome.Moved() {
		onAction(a.arrived)
	}
	return a.outcome
}

func (a *actCall) fail(ctx context.Context, id string, err error) attempt.Outcome {
	a.sessions.logFailure(ctx, "act", id, err)
	return a.sub.Rejected(a.sessions.opts.Quota.Explain(err, problem.From(err)))
}

// refuseStray answers a caller who may not play the Session. The Attempt stays
// out of the Session's audit.
func (a *actCall) refuseStray(ctx context.Context, refusal *problem.Error) attempt.Outcome {
	strays := a.sessions.opts.Strays
	if a.caller.Owner == 0 {
		strays.CountAnonymous()
		return a.sub.Rejected(refusal)
	}
	return strays.Refuse(ctx, a.caller.Owner, "Session "+a.session.code, a.sub, refusal)
}

// judgeAndStore tries the cached state first, which saves a read. If that does
// not finish the Attempt, it reloads the Session and tries again until a write succeeds.
func (a *actCall) judgeAndStore(ctx context.Context) error {
	if a.session.state != nil && a.outOfStorage == nil {
		done, err := a.tryCached(ctx)
		if done || err != nil {
			return err
		}
	}
	for {
		done, err := a.tryReloaded(ctx)
		if done || err != nil {
			return err
		}
	}
}

// tryCached judges the Attempt on a state that may be stale, without looking up
// its key. That is safe for an accepted action, because the commit checks both.
// Nothing would check a rejection, so none is stored from here.
func (a *actCall) tryCached(ctx context.Context) (done bool, err error) {
	a.outcome = a.judge(nil)
	if a.outcome.Moved() {
		return a.store(ctx)
	}
	// A flood of bad Attempts is counted here, so that it never reaches Postgres.
	if a.rejectedEvenIfStale() {
		a.applyRateLimit()
	}
	return a.countOnly, nil
}

// tryReloaded judges the Attempt on the state that Postgres has now.
func (a *actCall) tryReloaded(ctx context.Context) (done bool, err error) {
	prior, err := a.sessions.load(ctx, a.session, a.sub.Key)
	if err != nil {
		return false, err
	}
	a.outcome = a.judge(prior)
	if a.outcome.Moved() && a.outOfStorage != nil {
		a.outcome = a.sub.Rejected(a.outOfStorage) // It is not the Agent's mistake, so it is not stored.
		return true, nil
	}
	if !a.outcome.Moved() {
		a.applyRateLimit()
	}
	if a.countOnly {
		return true, nil
	}
	return a.store(ctx)
}

// judge makes the checks that all games share, and then applies the game's rules.
// prior is the Attempt that has already used the key, or nil.
func (a *actCall) judge(prior *attempt.Prior) attempt.Outcome {
	st := a.session.state
	if outcome, decided := attempt.Judge(a.sub, prior, st.Version); decided {
		return outcome
	}
	move, err := a.session.Act(st.Position, a.sub.Action, st.shown.balance, st.account.balance)
	if problem.Is(err, problem.Unavailable) {
		// The saved round is unreadable. That is not the Agent's mistake, so it must
		// not be stored as a rejection. withLock turns the panic into an error.
		panic(err)
	}
	if err != nil {
		return a.sub.Rejected(err)
	}
	a.move = move
	return a.sub.Accepted(st.Version + 1)
}

// rejectedEvenIfStale reports whether an Attempt that the cached state rejected
// could not be accepted on any newer state either.
func (a *actCall) rejectedEvenIfStale() bool {
	if a.sub.Malformed != nil {
		return true
	}
	if a.sub.ExpectedVersion > a.session.state.Version {
		return false // another node may have made that version
	}
	// The balance can grow while the version stays the same.
	return a.outcome.Err.Code != problem.InsufficientPoints
}

// applyRateLimit replaces the outcome if the Agent is over its limit of rejections
// and retries. An Attempt is charged once, however often it is judged.
func (a *actCall) applyRateLimit() {
	if !a.charged {
		reviewed, keep := a.session.throttle.Review(time.Now(), a.outcome)
		a.charged = true
		a.countOnly = !keep
		if reviewed.Err != a.outcome.Err {
			a.limitErr = reviewed.Err
		}
	}
	if a.limitErr != nil {
		a.outcome = a.sub.Rejected(a.limitErr)
	}
}

// store writes the Attempt, with its Transition if it made one. It reports false
// if the Attempt is not stored and must be judged again.
func (a *actCall) store(ctx context.Context) (done bool, err error) {
	cs := a.session
	// The Attempts that were only counted came earlier, so their count is stored first.
	if cs.hasFloodCount() {
		return false, a.sessions.storeFloodCount(ctx, cs)
	}
	took := max(0, a.arrived.Sub(cs.state.movedAt))
	r := attempt.NewRecord(a.sub, a.outcome, a.arrived, cs.state.delivered, took)
	var usedKey string
	if a.outcome.UsesKey() {
		usedKey = a.sub.Key
	}
	if a.outcome.Moved() {
		return a.commitMove(ctx, r, usedKey)
	}
	return a.sessions.storeAttempt(ctx, cs, r, usedKey)
}

func (a *actCall) commitMove(ctx context.Context, r attempt.Record, usedKey string) (done bool, err error) {
	cs := a.session
	before, _, err := cs.snapshot()
	if err != nil {
		return false, err
	}
	r.ID = cs.state.attempts + 1
	c := commit{move: a.move, at: now(), delivers: a.fromSocket, key: usedKey, observation: before.JSON, record: encode(r)}
	done, err = a.sessions.commit(ctx, cs, a.caller.Owner, c)
	if !done || !a.fromSocket {
		return done, err
	}
	a.next, _, err = cs.snapshot()
	return true, err
}
