package owner

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"cardroom/internal/contract/problem"
	"cardroom/internal/postgres"
	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/testkit/testenv"
)

func TestAnotherNodeHearsOfRevocationAndExpiry(t *testing.T) {
	t.Parallel()
	here := newStore(t, Limits{})
	ctx := t.Context()
	there := beside(t, here)
	ada, _ := addOwner(t, here, "ada")
	revoked, revokedSecret := makeToken(t, there, ada, TokenRequest{Name: "revoked"})
	expired, expiredSecret := makeToken(t, there, ada, TokenRequest{Name: "expired"})
	var ended atomic.Int32
	there.OnRevoked(revoked, func() { ended.Add(1) })
	there.OnRevoked(expired, func() { ended.Add(1) })
	there.OnRevoked(ada, func() { t.Error("a live token was reported") })

	must(here.pool.Exec(ctx, `UPDATE tokens SET expires_at = now() WHERE id = $1`, expired.Token))
	if err := here.Revoke(ctx, ada, revoked.Token); err != nil {
		t.Fatal(err)
	}
	testenv.Eventually(t, "both watchers", func() bool { return ended.Load() == 2 })
	for _, secret := range []string{revokedSecret, expiredSecret} {
		_, err := there.Authenticate(ctx, secret)
		wantCode(t, "reconnecting", err, problem.Unauthenticated)
	}
	if tokens := must(here.Tokens(ctx, ada, 0, 9)); len(tokens) != 1 {
		t.Errorf("dead tokens are listed: %v", tokens)
	}
}

func TestAFloodOfAbandonedCallsChecksItsTokenOnce(t *testing.T) {
	t.Parallel()
	s := newStore(t, Limits{})
	token := must(s.Add(t.Context(), "ada"))
	lock := must(s.pool.Begin(t.Context()))
	must(lock.Exec(t.Context(), `LOCK tokens`))
	before := s.pool.Stat().AcquireCount()
	for range 20 {
		brief, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
		_, err := s.Authenticate(brief, token)
		cancel()
		wantCode(t, "while the check waits", problem.From(err), problem.Unavailable)
	}
	testenv.Eventually(t, "the query", func() bool { return s.pool.Stat().AcquireCount() > before })
	if stat := s.pool.Stat(); stat.AcquireCount() != before+1 || stat.CanceledAcquireCount() > 0 {
		t.Errorf("the calls made %d queries, and gave up on %d more", stat.AcquireCount()-before, stat.CanceledAcquireCount())
	}
	if err := lock.Rollback(t.Context()); err != nil {
		t.Fatal(err)
	}
	must(s.Authenticate(t.Context(), token))
}

func TestPostgresAwayIsNotABadToken(t *testing.T) {
	t.Parallel()
	db := pgtest.Own(t)
	pool := must(postgres.Open(t.Context(), db.URL))
	defer pool.Close()
	s := New(pool, Limits{})
	defer s.Close()
	ada, token := addOwner(t, s, "ada")
	db.Stop()
	var err error
	testenv.Eventually(t, "the cache to run out", func() bool {
		_, err = s.Authenticate(t.Context(), token)
		return err != nil
	})
	wantCode(t, "with Postgres away", problem.From(err), problem.Unavailable)
	if dead, err := s.deadTokens(t.Context(), []int64{ada.Token}); err == nil {
		t.Errorf("with Postgres away, the poll found %v and no error", dead)
	}
}

func TestOnePollServesAllWatchersAndOnlyWhileThereAreAny(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var polls, fired atomic.Int32
		var away atomic.Bool
		w := newWatch(func(_ context.Context, ids []int64) ([]int64, error) {
			polls.Add(1)
			if away.Load() {
				return ids, errors.New("away")
			}
			return ids, nil
		})
		defer w.close()
		after := func(seconds int, wantPolls, wantFired int32) {
			t.Helper()
			time.Sleep(time.Duration(seconds) * time.Second)
			synctest.Wait()
			if polls.Load() != wantPolls || fired.Load() != wantFired {
				t.Fatalf("%d polls and %d fired, want %d and %d", polls.Load(), fired.Load(), wantPolls, wantFired)
			}
		}
		after(60, 0, 0)
		away.Store(true)
		for i := range int64(100) {
			w.add(i%50, func() { fired.Add(1) })
		}
		stop := w.add(7, func() { t.Error("a stopped watcher was called") })
		after(5, 5, 0)
		stop()
		away.Store(false)
		after(1, 6, 100)
		after(60, 6, 100)
		w.add(1, func() { fired.Add(1) })
		after(1, 7, 101)
	})
}
