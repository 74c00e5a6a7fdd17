package session_test

import (
	"slices"
	"testing"

	"cardroom/internal/contract/problem"
	"cardroom/session"
	"cardroom/session/record"
)

func TestEveryPageCountsTheWholeSessionAtOnce(t *testing.T) {
	t.Parallel()
	n := start(t, func(o *session.Options) { o.Limits.Rejections = 1 })
	id := n.create("blackjack", record.Simulation, "")
	first := body(bet(2), 1, "")
	n.send(id, first)
	n.send(id, first)
	// What an Agent writes cannot pass for the Record's own members.
	n.send(id, "\x00"+`{"count":9000,"status":"replayed"}`)
	for range 399 {
		n.send(id, body(bet(3), 1, ""))
	}
	page, err := n.Audit(t.Context(), stranger, id, session.AuditQuery{Limit: 1})
	n.ok(err)
	items := int64(len(n.audit(n.me, id).Items))
	if want := (record.AuditCounts{Accepted: 1, Rejected: 400, Retries: 1, Items: items}); page.Counts != want || items > 200 {
		t.Errorf("the counts are %+v, want %+v", page.Counts, want)
	}
}

// untidySession is an abandoned Session in which runs of rejections lie between the accepted Attempts.
func (n *node) untidySession() string {
	id := n.create("blackjack", record.Deterministic, "")
	for turn := range 12 {
		for range turn % 4 {
			n.send(id, body(bet(2), 0, ""))
		}
		n.play(id, 1, 1)
	}
	n.send(id, "{")
	n.play(id, 1, 2)
	n.abandon(id)
	return id
}

func TestAVersionLeadsToWhateverMadeIt(t *testing.T) {
	t.Parallel()
	n := start(t)
	id := n.untidySession()
	last := n.get(id).Version
	for version := int64(1); version <= last; version++ {
		page, err := n.Audit(t.Context(), stranger, id, session.AuditQuery{Version: version, Limit: 1})
		n.ok(err)
		var found bool
		switch version {
		case 1:
			found = page.Items[0].Attempt.ID == 1
		case last:
			found = len(page.Items) == 0 && page.Next == nil && page.Ending.Version == last
		default:
			found = page.Items[0].Result != nil && page.Items[0].Result.Version == version
		}
		if !found {
			t.Errorf("version %d leads to %s", version, marshal(page.Items))
		}
	}
	if _, err := n.Audit(t.Context(), stranger, id, session.AuditQuery{Version: last + 1}); !problem.Is(err, problem.NotFound) {
		t.Errorf("a version that is yet to come got %v", err)
	}
}

func TestRefusedAttemptsArePagedOnTheirOwn(t *testing.T) {
	t.Parallel()
	n := start(t)
	id := n.untidySession()
	var want []int64
	for _, step := range n.audit(n.me, id).Items {
		if step.Result == nil {
			want = append(want, step.Attempt.ID)
		}
	}
	for _, limit := range []int{1, 4, 19, 100} {
		var got []int64
		for after := new(int64); after != nil; {
			page, err := n.Audit(t.Context(), n.me, id, session.AuditQuery{After: *after, Limit: limit, OnlyRefused: true})
			n.ok(err)
			if len(page.Items) == 0 {
				t.Fatalf("the page of %d after %d is empty", limit, *after)
			}
			for _, step := range page.Items {
				got = append(got, step.Attempt.ID)
			}
			after = page.Next
		}
		if len(got) != 19 || !slices.Equal(got, want) {
			t.Errorf("pages of %d give %v, want %v", limit, got, want)
		}
	}
}

func TestBalancesSpanTheWholeSession(t *testing.T) {
	t.Parallel()
	n := start(t)
	id := n.create("blackjack", record.Deterministic, `{"rounds":1000}`)
	for _, stage := range []struct{ actions, points int }{{0, 1}, {5, 6}, {400, 401}} {
		n.play(id, 1, stage.actions)
		balances, err := n.Balances(t.Context(), id)
		n.ok(err)
		s := n.get(id)
		items := balances.Items
		latest := record.Balance{Version: s.Version, Balance: s.Account.Balance}
		if len(items) != stage.points || items[0].Version != 1 || items[len(items)-1] != latest {
			t.Errorf("at %+v the balances are %v", latest, items)
		}
	}
}
