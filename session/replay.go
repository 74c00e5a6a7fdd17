package session

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/ledger"
	"cardroom/ledger/points"
	"cardroom/observation"
	"cardroom/room/cards"
	"cardroom/session/internal/game"
	"cardroom/session/record"
)

// replay plays a Session again beside its evidence, and stops at the first difference.
type replay struct {
	mayBeActive bool // it reads a database, where the seed of an active Session is at hand

	begun   bool
	session record.Session
	setup   game.Setup
	ending  *part[record.Transition]
	seal    seal

	position       game.Position
	account        ledgerPosition
	shared         bool // the Agent's other Sessions moved the account meanwhile
	items, entries int64
	attempts       int64 // more than items if one of those stands for a flood
}

// begin checks the parts that precede the items, and replays the opening Transition.
func (r *replay) begin(members map[string]any) error {
	if format, _ := members["format"].(string); format != evidenceFormat {
		return fmt.Errorf("this is not a Session's evidence: its format is %.40q, and this build reads %q", format, evidenceFormat)
	}
	projection, _ := members["projection"].(string)
	r.begun = true
	r.seal = newSeal(projection)
	session, sessionErr := readPart[record.Session]("session", members["session"], r.seal)
	env, envErr := readPart[record.SessionEnvironment]("environment", members["environment"], r.seal)
	opening, openingErr := readPart[record.Transition]("opening", members["opening"], r.seal)
	r.session = session.value
	if err := cmp.Or(sessionErr, envErr, openingErr, session.checkDigest(), env.checkDigest()); err != nil {
		return err
	}
	if members["ending"] != nil {
		ending, err := readPart[record.Transition]("ending", members["ending"], r.seal)
		if err != nil {
			return err
		}
		r.ending = &ending
	}
	if err := firstDifference("environment", env.tree, session.tree["environment"]); err != nil {
		return err
	}
	if err := r.configure(env.value); err != nil {
		return err
	}
	var grant int64
	if !r.setup.Blind {
		grant = ledger.OpeningGrant
	}
	open := func(balance int64) (*game.Move, error) { return r.setup.Open(balance, grant) }
	err := r.follow("opening", opening.tree, &opening.value, open)
	r.shared = false // the starting balance is not a change made during the Session
	return cmp.Or(err, opening.checkDigest())
}

// configure sets up the game from the file's environment, and checks that this build plays it the same way.
func (r *replay) configure(env record.SessionEnvironment) (err error) {
	s := &r.session
	switch {
	case s.Status == record.Active && !r.mayBeActive:
		return errors.New("the Session had not ended when this was saved; download its evidence again once it has")
	case env.Seed == nil && s.Mode == record.Deterministic:
		return errors.New("this copy has no seed to replay from; its Owner chose the seed, so only their copy verifies: ask them for it")
	case env.Seed == nil:
		return errors.New("this copy has no seed to replay from; ask the Session's Owner for their copy, or to publish the Session")
	}
	r.setup, err = setupOf(env.Game, env.Config, *env.Seed, s.Mode)
	if err != nil {
		return fmt.Errorf("this build cannot replay the Session: %w", err)
	}
	r.setup.Rules.UseVersion(env.GameVersion)
	version := r.setup.Rules.Version()
	if env.GameVersion != version || env.RNGVersion != cards.ShuffleVersion {
		return fmt.Errorf("the Session was played by version %.40q of %s with the shuffle %.40q, and this build has %q and %q; use build %.80q",
			env.GameVersion, r.setup.Game.Name, env.RNGVersion, version, cards.ShuffleVersion, env.EngineBuild)
	}
	want := env
	want.RulesHash = r.setup.Game.Hash(r.setup.Rules)
	want.Blind = false
	want.SeedDisclosure = "caller_known"
	want.SeedHash = ""
	if r.setup.Blind {
		want.Blind = true
		want.SeedDisclosure = "disclosed"
		want.SeedHash = seedHash(*env.Seed)
	}
	return firstDifference("environment", treeOf(encode(env)), treeOf(encode(want)))
}

// trustAccount accepts the file's balance where replay cannot compute it, because
// other Sessions may have changed the account. That is possible only for a
// persistent account, at a later entry than any seen so far.
func (r *replay) trustAccount(claimed ledgerPosition) {
	inPlay := r.position.Version == 0 || r.position.Status == record.Active
	plausible := claimed.seq > r.account.seq && claimed.balance >= 0 && claimed.balance <= wire.MaxInteger
	if r.setup.Blind && inPlay && plausible {
		r.account = claimed
		r.shared = true
	}
}

// follow replays one Transition, and compares it with the one in the evidence.
func (r *replay) follow(where string, tree any, recorded *record.Transition, play func(balance int64) (*game.Move, error)) error {
	if len(recorded.Entries) == 0 {
		r.trustAccount(ledgerPosition{recorded.LedgerSeq, recorded.Balance})
	} else {
		first := recorded.Entries[0]
		r.trustAccount(ledgerPosition{first.Seq - 1, first.Balance - first.Amount})
	}
	move, err := play(r.account.balance)
	if err != nil {
		return mismatch{where, "the rules do not allow this Transition: " + err.Error()}
	}
	want := move.Transition(r.account.seq, r.account.balance)
	want.At = recorded.At
	if err := firstDifference(where, tree, treeOf(encode(want))); err != nil {
		return err
	}
	r.position = move.Position
	r.account = ledgerPosition{want.LedgerSeq, want.Balance}
	r.entries += int64(len(want.Entries))
	return nil
}

// item checks one Attempt: the Observation before it, its outcome, and its digest.
func (r *replay) item(tree any) error {
	p, err := readPart[record.Step](fmt.Sprintf("items[%d]", r.items), tree, r.seal)
	if err != nil {
		return err
	}
	step := &p.value
	if due := r.items + 1; step.Attempt.ID != due {
		return mismatch{p.where + ".attempt.id", fmt.Sprintf("it is %d where %d is due, so an item is missing or moved", step.Attempt.ID, due)}
	}
	seen, _ := p.tree["observation"].(map[string]any)
	// An Attempt that saw the final version arrived after the ending, so that is replayed first.
	last := r.session.Version
	if r.ending != nil && r.position.Version == last-1 && seen["version"] == float64(last) {
		if err := r.end(); err != nil {
			return err
		}
	}
	balance, _ := seen["balance"].(float64)
	r.trustAccount(ledgerPosition{step.LedgerSeq, int64(balance)})
	observation, _, err := r.setup.Observe(r.position, r.account.balance)
	if err != nil {
		return err
	}
	err = cmp.Or(
		firstDifference(p.where+".ledger_seq", p.tree["ledger_seq"], float64(r.account.seq)),
		firstDifference(p.where+".observation", p.tree["observation"], treeOf(observation)),
	)
	if err != nil {
		return err
	}
	if err := cmp.Or(r.checkOutcome(&p), p.checkDigest()); err != nil {
		return err
	}
	r.items++
	r.attempts += max(step.Attempt.Count, 1)
	return nil
}

// checkOutcome checks that the rules give an Attempt the outcome that the file records.
func (r *replay) checkOutcome(p *part[record.Step]) error {
	a := &p.value.Attempt
	result := p.value.Result
	shown := r.account.balance
	wrong := func(what string) error { return mismatch{p.where + ".attempt", what} }
	act := func(balance int64) (*game.Move, error) { return r.setup.Act(r.position, *a.Action, shown, balance) }
	current := a.Action != nil && a.ExpectedVersion != nil && *a.ExpectedVersion == r.position.Version

	accepted := a.Status == attempt.StatusAccepted
	if accepted != (result != nil) {
		return wrong("an accepted Attempt has a result, and no other does")
	}
	if accepted {
		if !current || a.Error != nil {
			return wrong("an accepted Attempt has an action, the current version and no error")
		}
		return r.follow(p.where+".result", p.tree["result"], result, act)
	}
	if a.Status == attempt.StatusReplayed && 0 < a.Repeats && a.Repeats < a.ID {
		return nil
	}
	if a.Status != attempt.StatusRejected || a.Error == nil {
		return wrong("it is not accepted, not rejected with an error, and not a retry of an earlier one")
	}

	illegal := a.Error.Class == problem.ClassIllegal
	conflict := a.Error.Class == problem.ClassConflict
	if (conflict && current) || (illegal && !current) {
		return wrong("its error does not fit its expected version")
	}
	if !illegal {
		return nil
	}
	if a.Error.Code == problem.InsufficientPoints && r.setup.Blind {
		return nil // other Sessions may have taken the points
	}
	if _, err := act(shown); !problem.Is(err, a.Error.Code) {
		return wrong(fmt.Sprintf("the rules do not reject it as %.40q", a.Error.Code))
	}
	return nil
}

func (r *replay) end() error {
	ending := r.ending
	r.ending = nil
	r.setup.PassiveIsTimedOut = slices.ContainsFunc(ending.value.Events, isTimedOut)
	end := func(balance int64) (*game.Move, error) { return r.setup.End(r.position, r.session.Reason, balance) }
	return cmp.Or(r.follow("ending", ending.tree, &ending.value, end), ending.checkDigest())
}

func isTimedOut(event json.RawMessage) bool {
	var e observation.Event
	return json.Unmarshal(event, &e) == nil && e.TimedOut != nil && *e.TimedOut
}

// finish compares the Session's summary with where the replay ended, and checks the seal.
func (r *replay) finish(members map[string]any) error {
	if r.ending != nil {
		if err := r.end(); err != nil {
			return err
		}
	}
	want := r.session
	p := r.position
	want.Game = r.setup.Game.Name
	want.GameVersion = r.setup.Rules.Version()
	want.Blind = r.setup.Blind
	want.Rounds = r.setup.Rules.RoundCount()
	want.Version = p.Version
	want.Status = p.Status
	want.Reason = p.Reason
	want.RoundsPlayed = p.Played
	want.Net = p.Net
	want.Mode = record.Deterministic
	want.Account = points.Account{Kind: points.Deterministic, Balance: r.account.balance}
	if r.setup.Blind {
		want.Mode = record.Simulation
		want.Account.Kind = points.Persistent
	}
	if r.setup.Blind && p.Status == record.Active {
		want.Account.Balance = r.session.Account.Balance // the Agent's other Sessions still move it
	}
	if err := firstDifference("session", treeOf(encode(r.session)), treeOf(encode(want))); err != nil {
		return err
	}
	if members["seal"] != r.seal.String() {
		return mismatch{"seal", "it does not match the parts, so one was added, removed or replaced"}
	}
	return nil
}
