package session

import (
	"cmp"
	"errors"
	"fmt"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/ledger"
	"cardroom/ledger/points"
	"cardroom/room/cards"
	"cardroom/session/internal/game"
	"cardroom/session/record"
)

// replay plays a Session again beside its evidence, and stops at the first difference.
type replay struct {
	begun   bool
	session record.Session
	setup   game.Setup
	ending  *part[record.Transition]
	seal    seal

	position          game.Position
	account           mark
	shared            bool // the Agent's other Sessions moved the account meanwhile
	attempts, entries int64
}

func (r *replay) begin(members map[string]any) error {
	if format, _ := members["format"].(string); format != evidenceFormat {
		return fmt.Errorf("this is not a Session's evidence: its format is %.40q, and this build reads %q", format, evidenceFormat)
	}
	projection, _ := members["projection"].(string)
	r.begun, r.seal = true, newSeal(projection)
	session, err1 := readPart[record.Session]("session", members["session"], r.seal)
	env, err2 := readPart[record.SessionEnvironment]("environment", members["environment"], r.seal)
	opening, err3 := readPart[record.Transition]("opening", members["opening"], r.seal)
	r.session = session.value
	if err := cmp.Or(err1, err2, err3, session.intact(), env.intact()); err != nil {
		return err
	}
	if members["ending"] != nil {
		ending, err := readPart[record.Transition]("ending", members["ending"], r.seal)
		if err != nil {
			return err
		}
		r.ending = &ending
	}
	if err := cmp.Or(differ("environment", env.tree, session.tree["environment"]), r.configure(env.value)); err != nil {
		return err
	}
	var grant int64
	if !r.setup.Blind {
		grant = ledger.OpeningGrant
	}
	err := r.follow("opening", opening.tree, &opening.value, func(balance int64) (*game.Move, error) { return r.setup.Open(balance, grant) })
	r.shared = false // what the account held beforehand is no movement
	return cmp.Or(err, opening.intact())
}

func (r *replay) configure(env record.SessionEnvironment) (err error) {
	s := &r.session
	switch {
	case s.Status == record.Active:
		return errors.New("the Session had not ended when this was saved; download its evidence again once it has")
	case env.Seed == nil:
		return errors.New("this copy has no seed to replay from; a deterministic Session's is only in its Owner's copy")
	}
	if r.setup, err = setupOf(env.Game, env.Config, *env.Seed, s.Mode); err != nil {
		return fmt.Errorf("this build cannot replay the Session: %w", err)
	}
	if g := r.setup.Game; env.GameVersion != g.Version || env.RNGVersion != cards.ShuffleVersion {
		return fmt.Errorf("the Session was played by version %.40q of %s with the shuffle %.40q, and this build has %q and %q; use build %.80q",
			env.GameVersion, g.Name, env.RNGVersion, g.Version, cards.ShuffleVersion, env.EngineBuild)
	}
	want := env
	want.RulesHash, want.Blind, want.SeedDisclosure, want.SeedHash = r.setup.Game.Hash(r.setup.Rules), false, "caller_known", ""
	if r.setup.Blind {
		want.Blind, want.SeedDisclosure, want.SeedHash = true, "disclosed", seedHash(*env.Seed)
	}
	return differ("environment", treeOf(encode(env)), treeOf(encode(want)))
}

// note takes the evidence's word for the account only where other Sessions may
// have moved it: a persistent account, at a later entry than any seen so far.
func (r *replay) note(m mark) {
	open := r.position.Version == 0 || r.position.Status == record.Active
	if r.setup.Blind && open && m.seq > r.account.seq && m.balance >= 0 && m.balance <= wire.MaxInteger {
		r.account, r.shared = m, true
	}
}

// follow makes a Transition again, and compares it with the one in the evidence.
func (r *replay) follow(where string, tree any, told *record.Transition, play func(balance int64) (*game.Move, error)) error {
	if len(told.Entries) == 0 {
		r.note(mark{told.LedgerSeq, told.Balance})
	} else {
		first := told.Entries[0]
		r.note(mark{first.Seq - 1, first.Balance - first.Amount})
	}
	move, err := play(r.account.balance)
	if err != nil {
		return fault{where, "the rules do not allow this Transition: " + err.Error()}
	}
	want := move.Transition(r.account.seq, r.account.balance)
	want.At = told.At
	if err := differ(where, tree, treeOf(encode(want))); err != nil {
		return err
	}
	r.position, r.account, r.entries = move.Position, mark{want.LedgerSeq, want.Balance}, r.entries+int64(len(want.Entries))
	return nil
}

func (r *replay) item(tree any) error {
	p, err := readPart[record.Step](fmt.Sprintf("items[%d]", r.attempts), tree, r.seal)
	if err != nil {
		return err
	}
	step := &p.value
	if due := r.attempts + 1; step.Attempt.ID != due {
		return fault{p.where + ".attempt.id", fmt.Sprintf("it is %d where %d is due, so an item is missing or moved", step.Attempt.ID, due)}
	}
	seen, _ := p.tree["observation"].(map[string]any)
	if last := r.session.Version; r.ending != nil && r.position.Version == last-1 && seen["version"] == float64(last) {
		if err := r.end(); err != nil {
			return err
		}
	}
	balance, _ := seen["balance"].(float64)
	r.note(mark{step.LedgerSeq, int64(balance)})
	observation, _, err := r.setup.Observe(r.position, r.account.balance)
	if err != nil {
		return err
	}
	err = cmp.Or(
		differ(p.where+".ledger_seq", p.tree["ledger_seq"], float64(r.account.seq)),
		differ(p.where+".observation", p.tree["observation"], treeOf(observation)),
	)
	if err == nil {
		err = cmp.Or(r.judge(&p), p.intact())
	}
	if err == nil {
		r.attempts++
	}
	return err
}

// judge holds an Attempt's outcome to the rules, as far as they decide it.
func (r *replay) judge(p *part[record.Step]) error {
	a, result, shown := &p.value.Attempt, p.value.Result, r.account.balance
	wrong := func(what string) error { return fault{p.where + ".attempt", what} }
	current := a.Action != nil && a.ExpectedVersion != nil && *a.ExpectedVersion == r.position.Version
	act := func(balance int64) (*game.Move, error) { return r.setup.Act(r.position, *a.Action, shown, balance) }
	switch accepted := a.Status == attempt.StatusAccepted; {
	case accepted != (result != nil):
		return wrong("an accepted Attempt has a result, and no other does")
	case accepted && (!current || a.Error != nil):
		return wrong("an accepted Attempt has an action, the current version and no error")
	case accepted:
		return r.follow(p.where+".result", p.tree["result"], result, act)
	case a.Status == attempt.StatusReplayed && 0 < a.Repeats && a.Repeats < a.ID:
	case a.Status != attempt.StatusRejected || a.Error == nil:
		return wrong("it is not accepted, not rejected with an error, and not a retry of an earlier one")
	case a.Error.Class == problem.ClassConflict && current, a.Error.Class == problem.ClassIllegal && !current:
		return wrong("its error does not fit its expected version")
	case a.Error.Code == problem.InsufficientPoints && r.setup.Blind: // other Sessions may have taken the points
	case a.Error.Class == problem.ClassIllegal:
		if _, err := act(shown); !problem.Is(err, a.Error.Code) {
			return wrong(fmt.Sprintf("the rules do not reject it as %.40q", a.Error.Code))
		}
	}
	return nil
}

func (r *replay) end() error {
	ending := r.ending
	r.ending = nil
	end := func(balance int64) (*game.Move, error) { return r.setup.End(r.position, r.session.Reason, balance) }
	return cmp.Or(r.follow("ending", ending.tree, &ending.value, end), ending.intact())
}

func (r *replay) finish(members map[string]any) error {
	if r.ending != nil {
		if err := r.end(); err != nil {
			return err
		}
	}
	want, p := r.session, r.position
	want.Game, want.GameVersion, want.Blind, want.Rounds = r.setup.Game.Name, r.setup.Game.Version, r.setup.Blind, r.setup.Rules.Length()
	want.Version, want.Status, want.Reason, want.RoundsPlayed, want.Net = p.Version, p.Status, p.Reason, p.Played, p.Net
	want.Mode, want.Account = record.Deterministic, points.Account{Kind: points.Deterministic, Balance: r.account.balance}
	if r.setup.Blind {
		want.Mode, want.Account.Kind = record.Simulation, points.Persistent
	}
	if err := differ("session", treeOf(encode(r.session)), treeOf(encode(want))); err != nil {
		return err
	}
	if members["seal"] != r.seal.String() {
		return fault{"seal", "it does not match the parts, so one was added, removed or replaced"}
	}
	return nil
}

func (r *replay) verdict(ok bool) Verdict {
	v := Verdict{
		Session: r.session.ID, Agent: r.session.Agent, Game: r.session.Game, OK: ok,
		Attempts: r.attempts, Transitions: r.position.Version, Entries: r.entries, Rounds: r.position.Played, Net: r.position.Net,
	}
	if !ok {
		return v
	}
	v.Seal, v.Unproved = r.seal.String(), []string{
		"who or what chose the actions, or why: it rebuilds the engine's Transitions, not the Agent's choices",
		"that a server wrote this file, or its times and usage: anybody can compute digests, so compare the seal with a fresh download's",
	}
	if r.setup.Blind {
		v.Unproved = append(v.Unproved,
			"that the seed was random and kept secret: it only matches seed_hash, which you can compare with the one published at the start",
			"what the account held before the Session")
	} else {
		v.Unproved = append(v.Unproved, "that the Agent played blind: its Owner chose the seed, and so could know every card")
	}
	if r.shared {
		v.Unproved = append(v.Unproved, "the entries that other Sessions or a top-up added to the account meanwhile, whose sum is taken as given")
	}
	return v
}
