package game

import (
	"math"

	"cardroom/internal/contract/problem"
	"cardroom/ledger/points"
)

// Tab gathers the events and entries of one Transition. It also notes for which
// balances the Transition would come out the same, because the Agent's other
// Sessions may move the account before this one commits.
type Tab struct {
	Events  []any
	Entries []points.Entry // with Kind and Amount only
	// The Transition holds for any opening balance from Least to Most.
	Least, Most int64

	shown, opening, moved int64
}

// NewTab opens a tab on a balance, which the Agent's Observation gave as shown.
func NewTab(shown, balance int64) *Tab {
	return &Tab{shown: shown, opening: balance, Most: math.MaxInt64}
}

// Tell adds an event, which everybody may see.
func (t *Tab) Tell(event any) { t.Events = append(t.Events, event) }

// Afford refuses an action that would wager more than the account holds, or more
// than the Observation said that it did.
func (t *Tab) Afford(wager int64) error {
	switch balance := t.opening + t.moved; {
	case wager <= min(balance, t.shown):
		return nil
	case t.opening != t.shown:
		return problem.New(problem.InsufficientPoints,
			"this wagers %d, and the balance has moved from %d to %d; read the Observation again, then choose from legal",
			wager, t.shown, balance)
	default:
		return problem.New(problem.InsufficientPoints, "this wagers %d, and the balance is %d; choose from legal", wager, balance)
	}
}

// UpTo returns wanted, or the whole balance if that is less.
func (t *Tab) UpTo(wanted int64) int64 {
	if balance := t.opening + t.moved; balance < wanted {
		t.Least, t.Most = t.opening, t.opening
		return balance
	}
	t.Least = max(t.Least, wanted-t.moved)
	return wanted
}

// Wager takes points that [Tab.Afford] or [Tab.UpTo] has found to be there.
func (t *Tab) Wager(n int64) { t.enter(points.Wager, -n) }

// Refund gives back a wager that was neither won nor lost.
func (t *Tab) Refund(n int64) { t.enter(points.Refund, n) }

// Settle pays what a round returns, the wager included.
func (t *Tab) Settle(n int64) { t.enter(points.Settlement, n) }

// Moved is the sum of the entries.
func (t *Tab) Moved() int64 { return t.moved }

func (t *Tab) enter(kind points.Kind, amount int64) {
	if amount != 0 {
		t.Entries = append(t.Entries, points.Entry{Kind: kind, Amount: amount})
		t.moved += amount
		t.Least = max(t.Least, -t.moved)
	}
}
