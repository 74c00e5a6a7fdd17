package session_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"go.uber.org/zap"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/postgres"
	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/testkit/testenv"
	"cardroom/ledger"
	"cardroom/session"
	"cardroom/session/record"
)

func TestWalkingAwayFromALosingHandStillCounts(t *testing.T) {
	t.Parallel()
	n := start(t)
	id := n.onTheButton("") // the Agent has posted the small blind, and owes the rest
	if _, err := n.Abandon(t.Context(), n.owner("another"), id); !problem.Is(err, problem.Forbidden) {
		t.Fatalf("another Owner got %v", err)
	}
	s := n.abandon(id)
	standings, err := n.Standings(t.Context(), "holdem", 0, 10)
	n.ok(err)
	if r := standings.Items[0]; s.Status != record.Abandoned || s.Reason != record.ByOwner || s.Net != -50 || r.Net != -50 || r.Rounds != 1 {
		t.Errorf("the Session is %+v, and the standings say %+v", s, r)
	}
	audit := n.audit(n.me, id)
	ending := string(marshal(audit.Ending))
	// The fold is both an event and an item of the history.
	if audit.Counts != (record.AuditCounts{}) || strings.Count(ending, `"passive":true`) != 2 || strings.Contains(ending, `"timed_out":true`) {
		t.Errorf("the server's fold must pass neither for the Agent's Attempt nor for a time-out: %s", marshal(audit))
	}
	if again := n.abandon(id); again.Version != s.Version {
		t.Errorf("abandoning twice gave %+v", again)
	}
	n.verify(id)
}

func TestAnOpenRoundDoesNotCountInTheStandings(t *testing.T) {
	t.Parallel()
	n := start(t)
	want := func(game, ranks string) {
		t.Helper()
		standings, err := n.Standings(t.Context(), game, 0, 10)
		n.ok(err)
		if got := fmt.Sprint(standings.Items); got != ranks {
			t.Errorf("the standings of %q are %s, want %s", game, got, ranks)
		}
	}
	first := n.onTheButton(`{"house":["caller"]}`)
	want("", "[]")
	n.act(first, attempt.Action{Type: "fold"}) // The next hand takes a big blind at once.
	want("", "[{1 ada -50 1}]")
	n.act(first, attempt.Action{Type: "raise", To: 5000})
	n.create("holdem", record.Deterministic, `{"house":["caller"]}`)
	n.create("blackjack", record.Simulation, "")
	want("holdem", "[{1 ada -50 1}]")
	want("blackjack", "[]")
	want("", fmt.Sprintf("[{1 ada %d 2}]", n.abandon(first).Net))
	n.reconcile()
}

func TestAbandoningSettlesTheOpenRoundWhereverItStands(t *testing.T) {
	t.Parallel()
	n := start(t)
	var net int64
	for _, game := range bothGames {
		for actions := range 8 {
			id := n.create(game, record.Simulation, "")
			n.play(id, uint64(actions), actions)
			net += n.abandon(id).Net
			for _, e := range n.audit(n.me, id).Ending.Entries {
				if e.Amount < 0 {
					t.Errorf("passive play wagered: %+v", e)
				}
			}
			n.verify(id)
		}
	}
	if n.balance() != ledger.OpeningGrant+net {
		t.Errorf("the Sessions net %d, but the balance is %d", net, n.balance())
	}
}

func TestIdleSessionsAreAbandonedOnceByManyNodes(t *testing.T) {
	t.Parallel()
	n := start(t)
	var ids []string
	for range 10 {
		ids = append(ids, n.onTheButton(""))
	}
	for range 3 {
		startOn(t, n.options.Pool, idleAfter(100*time.Millisecond))
	}
	for _, id := range ids {
		testenv.Eventually(t, "the sweep", func() bool { return n.observe(id).Status == record.Abandoned }) // reading is no action
		if s := n.get(id); s.Reason != record.Idle || s.Version != 2 || s.Net != -50 {
			t.Errorf("an idle Session ended as %+v", s)
		}
		n.verify(id)
	}
	n.reconcile()
}

func TestAnOutageAbandonsNobody(t *testing.T) {
	t.Parallel()
	const idle = time.Second
	db := pgtest.Own(t)
	pool, err := postgres.Open(t.Context(), db.URL)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	quiet := func(o *session.Options) { o.Log = zap.NewNop() }
	n := startOn(t, pool, quiet)
	id := n.create("blackjack", record.Simulation, "")
	action := body(bet(2), 1, "")
	db.Crash()
	sweeper := n.options
	sweeper.Idle = idle
	t.Cleanup(session.Start(sweeper).Close)
	for began := time.Now(); time.Since(began) < idle; time.Sleep(idle / 10) {
		refused(t, n.send(id, action), problem.Unavailable)
	}
	back := time.Now()
	db.Start()
	var s record.Session
	testenv.Eventually(t, "the sweep", func() bool {
		s, err = n.Get(t.Context(), n.me, id)
		return err == nil && s.Status == record.Abandoned
	})
	if s.EndedAt.Sub(back) < idle {
		t.Errorf("the Agent had only %v after the outage", s.EndedAt.Sub(back))
	}
}

func TestSessionsThatShareAnAccountNeverOverdrawIt(t *testing.T) {
	t.Parallel()
	n := start(t)
	n.drain(400)
	table := n.create("blackjack", record.Simulation, "")
	poker := n.onTheButton(`{"house":["caller"]}`)
	var o record.HoldemObservation
	data, err := n.Observe(t.Context(), n.me, poker)
	n.ok(err)
	n.ok(json.Unmarshal(data, &o))
	if raise, _ := o.Offer("raise"); o.Balance != 350 || o.Seats[0].Stack != 350 || raise.Max != 400 {
		t.Fatalf("with 400 points the Agent sits down to %s", data)
	}

	// Both Sessions now offer more than is left.
	n.drain(0)
	refused(t, n.send(poker, body(attempt.Action{Type: "call"}, 1, "")), problem.InsufficientPoints)
	refused(t, n.send(table, body(bet(2), 1, "")), problem.InsufficientPoints)
	if seen := n.audit(n.me, poker).Items[0].Observation; !bytes.Equal(seen, data) {
		t.Errorf("the Agent saw %s, but the audit says %s", data, seen)
	}
	if o := n.observe(poker); len(o.Legal) != 1 || o.Legal[0].Type != "fold" || o.Balance != 0 {
		t.Errorf("with no points Hold'em offers %+v", o)
	}
	n.act(poker, attempt.Action{Type: "fold"})
	for _, id := range []string{poker, table} {
		o := n.observe(id) // this is what ends a Session that offers no action
		s := n.get(id)
		if o.Status != record.Completed || s.Reason != record.OutOfPoints {
			t.Errorf("with no points a Session is %+v", s)
		}
		if v := n.verify(id); !strings.Contains(v.String(), "other Sessions") {
			t.Errorf("the verdict does not say what it took as given: %s", v)
		}
	}
	if _, err := n.Create(t.Context(), n.me, request("blackjack", record.Simulation, ""), ""); !problem.Is(err, problem.InsufficientPoints) {
		t.Errorf("a new Session got %v", err)
	}
	n.reconcile()
}

func TestATopUpIsForTheNearlyOutAndBuysNoRank(t *testing.T) {
	t.Parallel()
	n := start(t)
	n.drain(10_000)
	id := n.onTheButton("") // 50 of the 10,000 are now staked
	if _, err := n.TopUp(t.Context(), n.me, "ada"); !problem.Is(err, problem.LimitReached) {
		t.Fatalf("with 10,000 points: %v", err)
	}
	n.abandon(id)
	if _, err := n.TopUp(t.Context(), n.owner("another"), "ada"); !problem.Is(err, problem.Forbidden) {
		t.Fatalf("another Owner got %v", err)
	}
	granted := make(chan int64)
	for range 8 {
		go func() {
			e, _ := n.TopUp(t.Context(), n.me, "ada")
			granted <- e.Amount
		}()
	}
	var sum int64
	for range 8 {
		sum += <-granted
	}
	standings, err := n.Standings(t.Context(), "", 0, 10)
	n.ok(err)
	if sum != ledger.OpeningGrant-9950 || n.balance() != ledger.OpeningGrant || standings.Items[0].Net != -sum {
		t.Errorf("racing top-ups granted %d, and the standings say %+v", sum, standings)
	}
	n.reconcile()
}
