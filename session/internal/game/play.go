package game

import (
	"encoding/json"
	"errors"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/ledger/points"
	"cardroom/room/cards"
	"cardroom/session/record"
)

// Setup is what never changes in a Session.
type Setup struct {
	Game  *Game
	Rules Rules
	Seed  string
	Blind bool
}

// Position is a Session between two Transitions.
type Position struct {
	Version int64
	Status  record.Status
	Reason  record.Reason
	Round   int64
	Played  int64           // rounds that have ended
	Net     int64           // over those rounds
	Staked  int64           // in the open round
	Saved   []byte          // the round
	State   json.RawMessage // the game's part of the Observation
}

// Move is a Transition that has yet to be committed.
type Move struct {
	Position // afterwards
	*Tab
	Settled []record.Settled

	banked int64 // how much of the Tab's sum is already counted in Net or Staked
}

// Open makes a Session's first Transition. A grant above 0 goes into the account first.
func (s *Setup) Open(balance, grant int64) (*Move, error) {
	m := newMove(Position{Status: record.Active}, balance, balance)
	m.enter(points.Grant, grant)
	m.banked = grant
	if least := s.Rules.Least(); m.UpTo(least) < least {
		return nil, problem.New(problem.InsufficientPoints,
			"a round with these settings needs %d points, and the balance is %d; lower the stakes, or ask for a top-up",
			least, balance+grant)
	}
	return s.proceed(m, s.begin(m)), nil
}

// Act plays the Agent's action. Shown is the balance that its Observation gave.
func (s *Setup) Act(p Position, a attempt.Action, shown, balance int64) (*Move, error) {
	round, err := s.resume(p)
	if err != nil {
		return nil, err
	}
	m := newMove(p, shown, balance)
	if err := round.Act(a, m.Tab); err != nil {
		return nil, err
	}
	return s.proceed(m, round), nil
}

// End ends a Session before its last round has: the open round is played out
// passively, and settled like any other.
func (s *Setup) End(p Position, why record.Reason, balance int64) (*Move, error) {
	round, err := s.resume(p)
	if err != nil {
		return nil, err
	}
	m := newMove(p, balance, balance)
	m.Status, m.Reason = record.Abandoned, why
	switch {
	case why == record.OutOfPoints && len(round.Legal(balance)) == 0:
		m.Status, m.Least, m.Most = record.Completed, balance, balance
	case why != record.ByOwner && why != record.Idle:
		return nil, errors.New("nothing ends a Session here for that reason")
	}
	round.Yield(m.Tab)
	return s.proceed(m, round), nil
}

// Observe returns the Observation of a position, and whether it offers any action.
func (s *Setup) Observe(p Position, balance int64) (_ json.RawMessage, playable bool, _ error) {
	o := record.SessionObservation{
		Type: "observation", Game: s.Game.Name, Version: p.Version, Status: p.Status,
		Round: p.Round, Rounds: s.Rules.Length(), Balance: balance,
	}
	if !s.Blind {
		o.Blind = new(false)
	}
	if p.Status == record.Active {
		round, err := s.resume(p)
		if err != nil {
			return nil, false, err
		}
		o.Legal = round.Legal(balance)
	}
	return join(encode(o), p.State), len(o.Legal) > 0, nil
}

// Transition returns the facts of a Move as the audit shows them, less the time,
// given the account as it stood just before.
func (m *Move) Transition(seq, balance int64) record.Transition {
	t := record.Transition{
		Version: m.Version, Status: m.Status, Round: m.Round, State: m.State, Settled: m.Settled,
		Events: make([]json.RawMessage, len(m.Events)), Entries: make([]points.Entry, len(m.Entries)),
	}
	for i, e := range m.Events {
		t.Events[i] = encode(e)
	}
	for i, e := range m.Entries {
		seq, balance = seq+1, balance+e.Amount
		e.Seq, e.Balance, e.Version = seq, balance, m.Version
		if e.Kind == points.Grant {
			e.Flow = "new_session"
		}
		t.Entries[i] = e
	}
	t.LedgerSeq, t.Balance = seq, balance
	return t
}

func newMove(p Position, shown, balance int64) *Move {
	p.Version++
	return &Move{Position: p, Tab: NewTab(shown, balance), Settled: []record.Settled{}}
}

func (s *Setup) deal(round int64) Deal { return Deal{Round: round, Seed: cards.Derive(s.Seed, round)} }

func (s *Setup) begin(m *Move) Round {
	m.Round++
	return s.Rules.Begin(s.deal(m.Round), m.Tab)
}

func (s *Setup) resume(p Position) (Round, error) {
	if p.Status != record.Active {
		return nil, problem.New(problem.Finished, "the Session is %s; start another to play on", p.Status)
	}
	return s.Rules.Resume(s.deal(p.Round), p.Saved)
}

// proceed settles each round that is over and opens the next, until the Agent
// must decide or the Session has ended.
func (s *Setup) proceed(m *Move, round Round) *Move {
	var previous []any
	for {
		m.Staked, m.banked = m.Staked-(m.moved-m.banked), m.moved
		if !round.Over() {
			break
		}
		m.Settled = append(m.Settled, record.Settled{Round: m.Round, Net: -m.Staked})
		m.Played, m.Net, m.Staked = m.Played+1, m.Net-m.Staked, 0
		if s.finish(m); m.Status != record.Active {
			break
		}
		previous = append(previous, round.Table())
		round = s.begin(m)
	}
	m.Saved, m.State = round.Save(), encode(round.Table())
	if previous != nil {
		m.State = join(m.State, encode(map[string]any{"previous": previous}))
	}
	return m
}

// finish completes an active Session that has no next round.
func (s *Setup) finish(m *Move) {
	switch least := s.Rules.Least(); {
	case m.Status != record.Active:
	case m.Round == s.Rules.Length():
		m.Status, m.Reason = record.Completed, record.RoundsPlayed
	case m.UpTo(least) < least:
		m.Status, m.Reason = record.Completed, record.OutOfPoints
	}
}
