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
	// PassiveIsTimedOut replays an ending as earlier builds stored it. In Hold'em they marked
	// the server's checks and folds as timed_out, and not as passive.
	PassiveIsTimedOut bool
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
	*Effects
	Settled []record.Settled

	counted int64 // how much of the entries' sum is already counted in Net or Staked
}

// Open makes a Session's first Transition. A grant above 0 goes into the account first.
func (s *Setup) Open(balance, grant int64) (*Move, error) {
	m := newMove(Position{Status: record.Active}, balance, balance)
	m.addEntry(points.Grant, grant)
	m.counted = grant
	least := s.Rules.MinBalance()
	if m.Available(least) < least {
		return nil, problem.New(problem.InsufficientPoints,
			"a round with these settings needs %d points, and the balance is %d; lower the stakes, or ask for a top-up",
			least, balance+grant)
	}
	return s.advance(m, s.begin(m)), nil
}

// Act plays the Agent's action. Shown is the balance that its Observation gave.
func (s *Setup) Act(p Position, a attempt.Action, shown, balance int64) (*Move, error) {
	round, err := s.resume(p)
	if err != nil {
		return nil, err
	}
	m := newMove(p, shown, balance)
	if err := round.Act(a, m.Effects); err != nil {
		return nil, err
	}
	return s.advance(m, round), nil
}

// End ends a Session before its last round has: the open round is played out
// passively, and settled like any other.
func (s *Setup) End(p Position, why record.Reason, balance int64) (*Move, error) {
	round, err := s.resume(p)
	if err != nil {
		return nil, err
	}
	m := newMove(p, balance, balance)
	m.Status = record.Abandoned
	m.Reason = why
	switch {
	case why == record.OutOfPoints && len(round.Legal(balance)) == 0:
		m.Status = record.Completed
		m.MinBalance = balance
		m.MaxBalance = balance
	case why != record.ByOwner && why != record.Idle:
		return nil, errors.New("nothing ends a Session here for that reason")
	}
	round.PlayPassively(m.Effects)
	return s.advance(m, round), nil
}

// Observe returns the Observation of a position, and whether it offers any action.
func (s *Setup) Observe(p Position, balance int64) (_ json.RawMessage, playable bool, _ error) {
	o := record.SessionObservation{
		Type: "observation", Game: s.Game.Name, Version: p.Version, Status: p.Status,
		Round: p.Round, Rounds: s.Rules.RoundCount(), Balance: balance,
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

// Transition returns a Move as the audit shows it, except for the time. seq and
// balance describe the account just before the Move.
func (m *Move) Transition(seq, balance int64) record.Transition {
	t := record.Transition{
		Version: m.Version, Status: m.Status, Round: m.Round, State: m.State, Settled: m.Settled,
		Events: make([]json.RawMessage, len(m.Events)), Entries: make([]points.Entry, len(m.Entries)),
	}
	for i, e := range m.Events {
		t.Events[i] = encode(e)
	}
	for i, e := range m.Entries {
		seq++
		balance += e.Amount
		e.Seq = seq
		e.Balance = balance
		e.Version = m.Version
		if e.Kind == points.Grant {
			e.Flow = "new_session"
		}
		t.Entries[i] = e
	}
	t.LedgerSeq = seq
	t.Balance = balance
	return t
}

func newMove(p Position, shown, balance int64) *Move {
	p.Version++
	return &Move{Position: p, Effects: NewEffects(shown, balance), Settled: []record.Settled{}}
}

func (s *Setup) deal(round int64) Deal {
	return Deal{Round: round, Seed: cards.Derive(s.Seed, round), Start: cards.Derive(s.Seed, 0), PassiveIsTimedOut: s.PassiveIsTimedOut}
}

func (s *Setup) begin(m *Move) Round {
	m.Round++
	return s.Rules.Begin(s.deal(m.Round), m.Effects)
}

func (s *Setup) resume(p Position) (Round, error) {
	if p.Status != record.Active {
		return nil, problem.New(problem.Finished, "the Session is %s; start another to play on", p.Status)
	}
	return s.Rules.Resume(s.deal(p.Round), p.Saved)
}

// advance settles each round that is over and opens the next, until the Agent
// must decide or the Session has ended.
func (s *Setup) advance(m *Move, round Round) *Move {
	var previous []any
	for {
		// Wagers are negative entries, so they add to the stake.
		m.Staked -= m.sum - m.counted
		m.counted = m.sum
		if !round.Over() {
			break
		}
		m.Settled = append(m.Settled, record.Settled{Round: m.Round, Net: -m.Staked})
		m.Played++
		m.Net -= m.Staked
		m.Staked = 0
		s.completeIfDone(m)
		if m.Status != record.Active {
			break
		}
		previous = append(previous, round.Table())
		round = s.begin(m)
	}
	m.Saved = round.Save()
	m.State = encode(round.Table())
	if previous != nil {
		m.State = join(m.State, encode(map[string]any{"previous": previous}))
	}
	return m
}

// completeIfDone completes an active Session that has played all its rounds, or cannot afford another.
func (s *Setup) completeIfDone(m *Move) {
	if m.Status != record.Active {
		return
	}
	least := s.Rules.MinBalance()
	switch {
	case m.Round == s.Rules.RoundCount():
		m.Status = record.Completed
		m.Reason = record.RoundsPlayed
	case m.Available(least) < least:
		m.Status = record.Completed
		m.Reason = record.OutOfPoints
	}
}
