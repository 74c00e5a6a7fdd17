package game

import (
	"math"

	"cardroom/internal/contract/problem"
	"cardroom/ledger/points"
)

// Effects collects the events and ledger entries of one Transition.
type Effects struct {
	Events  []any
	Entries []points.Entry // with Kind and Amount only
	// The Agent's other Sessions may change the balance before this Transition commits.
	// It is still valid for any opening balance from MinBalance to MaxBalance.
	MinBalance, MaxBalance int64

	shown   int64 // the balance in the Agent's Observation
	opening int64 // the real balance before the Transition
	sum     int64 // of Entries
}

// NewEffects starts from an account's balance. shown is the balance in the Agent's Observation.
func NewEffects(shown, balance int64) *Effects {
	return &Effects{shown: shown, opening: balance, MaxBalance: math.MaxInt64}
}

// AddEvent adds an event, which everybody may see.
func (e *Effects) AddEvent(event any) { e.Events = append(e.Events, event) }

// CheckWager refuses an action that would wager more than the account holds, or more
// than the Observation said that it did.
func (e *Effects) CheckWager(wager int64) error {
	balance := e.opening + e.sum
	switch {
	case wager <= min(balance, e.shown):
		return nil
	case e.opening != e.shown:
		return problem.New(problem.InsufficientPoints,
			"this wagers %d, and the balance has moved from %d to %d; read the Observation again, then choose from legal",
			wager, e.shown, balance)
	default:
		return problem.New(problem.InsufficientPoints, "this wagers %d, and the balance is %d; choose from legal", wager, balance)
	}
}

// Available returns wanted, or the whole balance if that is less. It narrows the
// valid opening balances to those that would give the same answer.
func (e *Effects) Available(wanted int64) int64 {
	if balance := e.opening + e.sum; balance < wanted {
		e.MinBalance = e.opening
		e.MaxBalance = e.opening
		return balance
	}
	e.MinBalance = max(e.MinBalance, wanted-e.sum)
	return wanted
}

// Wager takes points that [Effects.CheckWager] or [Effects.Available] has found to be there.
func (e *Effects) Wager(n int64) { e.addEntry(points.Wager, -n) }

// Refund gives back a wager that was neither won nor lost.
func (e *Effects) Refund(n int64) { e.addEntry(points.Refund, n) }

// Settle pays what a round returns, the wager included.
func (e *Effects) Settle(n int64) { e.addEntry(points.Settlement, n) }

// Sum is the sum of the entries.
func (e *Effects) Sum() int64 { return e.sum }

func (e *Effects) addEntry(kind points.Kind, amount int64) {
	if amount != 0 {
		e.Entries = append(e.Entries, points.Entry{Kind: kind, Amount: amount})
		e.sum += amount
		e.MinBalance = max(e.MinBalance, -e.sum)
	}
}
