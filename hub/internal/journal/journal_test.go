package journal

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
	"cardroom/room"
)

// cluster is a database, and the journals that have joined it. Their leases last until it says.
type cluster struct {
	t     testing.TB
	pool  *pgxpool.Pool
	owner int64
	game  []Entry
	made  int
}

func newCluster(t testing.TB) *cluster {
	c := &cluster{t: t, pool: pgtest.Pool(t), game: play(rand.New(rand.NewPCG(1, 0)), 200)}
	owners := owner.New(c.pool, owner.Limits{})
	defer owners.Close()
	local, err := owners.Local(t.Context())
	must(t, err)
	c.owner = local.Owner
	return c
}

func (c *cluster) exec(statement string, args ...any) {
	c.t.Helper()
	_, err := c.pool.Exec(c.t.Context(), statement, args...)
	must(c.t, err)
}

func (c *cluster) join(address string) *Journal {
	j, err := Open(c.t.Context(), c.pool, Options{
		Address: address, Lease: time.Hour, CommitTimeout: time.Minute, OnCommit: func(int, time.Duration) {},
	})
	must(c.t, err)
	c.t.Cleanup(func() { must(c.t, j.Close(context.Background())) })
	c.leaseEndsIn(j, time.Hour)
	return j
}

func (c *cluster) leaseEndsIn(j *Journal, d time.Duration) {
	c.exec(`UPDATE nodes SET expires_at = now() + $2 WHERE id = $1`, j.self.ID, d)
}

func (c *cluster) newRoom(j *Journal) Lease {
	c.made++
	h := Header{Code: fmt.Sprint(c.made), Owner: c.owner}
	must(c.t, j.Create(c.t.Context(), &h, observation.Environment{}, nil, false, All))
	return c.claim(j, h.ID)
}

func (c *cluster) claim(j *Journal, room int64) Lease {
	c.t.Helper()
	l, err := j.Claim(c.t.Context(), room)
	must(c.t, err)
	return l
}

// rows counts a Room's Transitions and Refusals.
func (c *cluster) rows(room int64) (n int) {
	must(c.t, c.pool.QueryRow(c.t.Context(),
		`SELECT (SELECT count(*) FROM transitions WHERE room_id = $1) + count(*) FROM refusals WHERE room_id = $1`, room).Scan(&n))
	return n
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var aRefusal = []Refusal{{Agent: "ada", Attempt: attempt.Record{ID: 1, Request: "\x00"}}}

func TestAHubThatHasLostItsRoomCannotWrite(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	old := c.join("a")
	successor := c.join("b")
	lost := c.newRoom(old)
	must(t, old.Commit(&Batch{Lease: lost, Entries: c.game[:3]}))
	if _, err := successor.Claim(t.Context(), lost.Room); err != (HeldError{old.self}) { //nolint:errorlint // its fields matter
		t.Fatalf("claiming a Room of a living node gave %v", err)
	}

	c.leaseEndsIn(old, -time.Second)
	heartbeat, err := successor.Beat(t.Context(), false)
	if err != nil || len(heartbeat.Peers) != 0 || !reflect.DeepEqual(heartbeat.Orphans, []string{"1"}) {
		t.Fatalf("the other node's heartbeat gave %+v, %v", heartbeat, err)
	}
	taken := c.claim(successor, lost.Room)
	for _, b := range []*Batch{{Lease: lost, After: c.game[2].Seq, Entries: c.game[3:5]}, {Lease: lost, Refusals: aRefusal}} {
		if err := old.Commit(b); !errors.Is(err, ErrFenced) || c.rows(lost.Room) != 3 {
			t.Fatalf("a commit under the old epoch gave %v, and left %d rows", err, c.rows(lost.Room))
		}
	}
	must(t, old.Release(t.Context(), lost))
	c.leaseEndsIn(successor, time.Hour)
	heartbeat, err = old.Beat(t.Context(), false)
	if err != nil || !heartbeat.Lapsed {
		t.Fatalf("the old node's heartbeat gave %+v, %v", heartbeat, err)
	}
	if _, err := old.Claim(t.Context(), lost.Room); !errors.As(err, new(HeldError)) {
		t.Fatalf("the old node let go of the Room for its successor: %v", err)
	}
	must(t, successor.Commit(&Batch{Lease: taken, After: c.game[2].Seq, Entries: c.game[3:5]}))
}

func TestACommitSeesATakeoverThatIsUnderWay(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	j := c.join("a")
	lease := c.newRoom(j)
	takeover, err := c.pool.Begin(t.Context())
	must(t, err)
	defer takeover.Rollback(t.Context())
	_, err = takeover.Exec(t.Context(), `SET LOCAL idle_in_transaction_session_timeout = 0; UPDATE leases SET epoch = epoch + 1`)
	must(t, err)

	done := make(chan error, 1)
	go func() { done <- j.Commit(&Batch{Lease: lease, Entries: c.game[:3]}) }()
	testenv.Eventually(t, "the commit to wait for the takeover", func() (waiting bool) {
		const query = `SELECT count(*) > 0 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`
		must(t, c.pool.QueryRow(t.Context(), query).Scan(&waiting))
		return waiting || len(done) > 0
	})
	must(t, takeover.Commit(t.Context()))
	if err := <-done; err == nil || c.rows(lease.Room) != 0 {
		t.Fatalf("the commit gave %v, and left %d rows", err, c.rows(lease.Room))
	}
}

func TestANodeAtTheSameAddressNeedNotWaitForTheLease(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	lease := c.newRoom(c.join("a"))
	if again := c.claim(c.join("a"), lease.Room); again.Epoch <= lease.Epoch {
		t.Fatalf("the epoch went from %d to %d", lease.Epoch, again.Epoch)
	}
}

func TestRoomsShareACommitButNotItsFaults(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	j := c.join("a")
	group := make([]*Batch, 9)
	for i := range group {
		group[i] = &Batch{Lease: c.newRoom(j), Entries: c.game[:5], Refusals: aRefusal}
	}
	const second, fenced, gap, refusalAfterGap, misseated = 2, 3, 4, 5, 7
	must(t, j.Commit(&Batch{Lease: group[second].Lease, Entries: c.game[:1]})) // its position is taken
	group[gap] = &Batch{Lease: group[gap].Lease, After: c.game[1].Seq, Entries: c.game[2:5]}
	group[refusalAfterGap] = &Batch{Lease: group[refusalAfterGap].Lease, After: c.game[1].Seq, Refusals: aRefusal}
	c.claim(j, group[fenced].Lease.Room)
	group[misseated].Seatings = []Seating{{Seq: 1, Agent: owner.Agent{ID: 404, Owner: c.owner}}}
	for _, b := range group {
		b.encode()
	}

	j.commit(group, new(columns))
	for i, b := range group {
		wantRows, faulty := map[int]int{second: 1, fenced: 0, gap: 0, refusalAfterGap: 0, misseated: 0}[i]
		if !faulty {
			wantRows = 6
		}
		err := <-b.done
		if rows := c.rows(b.Lease.Room); (err != nil) != faulty || errors.Is(err, ErrFenced) != (i == fenced) || rows != wantRows {
			t.Errorf("Room %d got %v, and has %d rows", i, err, rows)
		}
	}
}

func TestAnEpochIsNotUsedAgainAfterARestore(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	j := c.join("a")
	dumped := c.newRoom(j)
	lost := c.claim(j, dumped.Room)
	c.exec(`UPDATE leases SET epoch = $1`, dumped.Epoch)
	next := c.claim(j, dumped.Room)
	must(t, j.Commit(&Batch{Lease: next, Entries: c.game[:3]}))
	err := j.Commit(&Batch{Lease: lost, After: c.game[2].Seq, Entries: c.game[3:5]})
	if !errors.Is(err, ErrFenced) {
		t.Errorf("writing on top of another history gave %v", err)
	}
}

func TestMarks(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	j := c.join("a")
	lease := c.newRoom(j)
	must(t, j.Commit(&Batch{Lease: lease, Entries: c.game}))
	var deals []*Entry
	for i := range c.game {
		if c.game[i].Verb == room.Deal {
			deals = append(deals, &c.game[i])
		}
	}
	first := &c.game[0]
	third := deals[2]
	latest := deals[len(deals)-1]
	for mark, want := range map[Mark]*Entry{
		AtSeq(third.LastSeq()): third, AtSeq(All): &c.game[len(c.game)-1], AtSeq(0): first,
		DealBeforeSeq(deals[3].Seq - 1): third, DealBeforeSeq(1): first,
		DealOfHand(3): third, DealOfHand(All): latest,
		DealOfVersion(third.Version): third, DealOfVersion(third.Version - 1): deals[1],
		DealsAgo(0): latest, DealsAgo(latest.Hand - 3): third, DealsAgo(latest.Hand): first,
	} {
		got, err := j.Entries(t.Context(), lease.Room, mark, 1)
		if err != nil || len(got) != 1 || !reflect.DeepEqual(&got[0], want) {
			t.Errorf("%+v gave %+v, %v; want the Entry at seq %d", mark, got, err, want.Seq)
		}
	}
}
