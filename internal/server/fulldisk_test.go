//go:build faults && linux

package server_test

import (
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/contract/problem"
	"cardroom/internal/postgres/localpg"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
)

// smallDisk is a node with a private Postgres, on a file system of its own.
type smallDisk struct {
	t *testing.T
	*servertest.Process
}

func startOnSmallDisk(t *testing.T) smallDisk {
	dir := t.TempDir()
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=320m"); err != nil {
		t.Skipf("mounting a small file system takes root: %v", err)
	}
	t.Cleanup(func() { _ = syscall.Unmount(dir, syscall.MNT_DETACH) })
	d := smallDisk{t: t, Process: servertest.StartProcessIn(t, dir, "--max-storage=1")}
	testenv.Eventually(t, "the reserve", func() bool {
		info, err := os.Stat(filepath.Join(dir, "reserve"))
		return err == nil && info.Size() == 96<<20
	})
	return d
}

func (d smallDisk) run(args ...string) string {
	d.t.Helper()
	output, err := exec.CommandContext(d.t.Context(), testenv.Binary(d.t), append(args, "--data", d.Data)...).CombinedOutput()
	if err != nil {
		d.t.Fatalf("cardroom %v: %v\n%s", args, err, output)
	}
	return string(output)
}

func (d smallDisk) free() int64 {
	free, err := localpg.FreeDisk(d.Data)
	must(d.t, err)
	return free
}

// fill takes all but some bytes of the disk, as another program might.
func (d smallDisk) fill(leave int64) {
	file, err := os.CreateTemp(d.Data, "filler")
	must(d.t, err)
	defer file.Close()
	for d.free() > leave && err == nil {
		_, err = file.Write(make([]byte, 1<<20))
	}
	if !errors.Is(err, syscall.ENOSPC) {
		must(d.t, err)
	}
}

func (d smallDisk) view(code string) (room observation.Room) {
	_ = json.Unmarshal(d.Do(http.MethodGet, "/v1/rooms/"+code, "", nil).Body, &room) // It stays empty while Postgres is away.
	return room
}

func (d smallDisk) until(what string, done func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.t.Fatalf("gave up waiting for %s, with %d bytes free", what, d.free())
		}
	}
}

func (d smallDisk) ready() bool {
	return d.Do(http.MethodGet, "/readyz", "", nil).Status == http.StatusOK
}

func (d smallDisk) play(hands string) string {
	code := d.Room(d.Token, `{"seats":2,"house":["caller","caller"],"hands":`+hands+`}`)
	d.until("the Room to finish", func() bool { return d.view(code).Status == observation.Finished })
	return code
}

func TestRoomsThatFillTheDiskPauseAndGoOnAfterPrune(t *testing.T) {
	d := startOnSmallDisk(t)
	old := d.play("30000")
	endless := d.Room(d.Token, `{"seats":2,"house":["caller","caller"],"hands":10000000}`)
	d.until("rows behind the old Room's", func() bool { return d.view(endless).Hand > 2000 })
	d.fill(52 << 20)
	d.until("/readyz to fail", func() bool { return !d.ready() })
	wantRefusal(t, d.Do(http.MethodGet, "/readyz", "", nil), problem.Unavailable, "disk is full")
	wantRefusal(t, d.Do(http.MethodPost, "/v1/rooms", d.Token, `{}`), problem.Unavailable, "cardroom prune")
	paused := d.view(endless).Hand
	before := d.tableBytes()

	want(t, "prune deleted the old Room", strings.Contains(d.run("prune", "--days", "0", "--delete"), "Rooms deleted: 1"), true)
	d.until("play to go on", func() bool { return d.ready() && d.view(endless).Hand > paused })
	d.JSON(http.MethodDelete, "/v1/rooms/"+endless, d.Token, nil, nil)
	t.Logf("the Rooms' table went from %d to %d bytes", before, d.tableBytes())
	wantRefusal(t, d.Do(http.MethodGet, "/v1/rooms/"+old, "", nil), problem.Pruned, "pruned")
	d.run("verify", "--database-url", d.databaseURL())
}

func (d smallDisk) databaseURL() string {
	url, err := os.ReadFile(filepath.Join(d.Data, "run", "url"))
	must(d.t, err)
	return string(url)
}

func (d smallDisk) database() *node {
	n := new(node)
	n.Config.Store.DatabaseURL = d.databaseURL()
	return n
}

func (d smallDisk) tableBytes() (bytes int64) {
	sql(d.t, d.database(), `SELECT pg_relation_size('transitions')`, &bytes)
	return bytes
}

func TestPruneStartsAPostgresThatHadNoRoomForItsLog(t *testing.T) {
	for name, killNode := range map[string]bool{"beside the node": false, "with the node stopped": true} {
		t.Run(name, func(t *testing.T) {
			d := startOnSmallDisk(t)
			d.play("6000")
			kept := d.Room(d.Token, `{"seats":2,"house":["caller","caller"],"hands":10000000,"pace_ms":1}`)
			d.until("some hands", func() bool { return d.view(kept).Hand > 3 })
			hands := d.view(kept).Hand
			before := d.tableBytes()
			d.crashForWantOfLog()
			d.until("/readyz to fail", func() bool { return !d.ready() })
			wantRefusal(t, d.Do(http.MethodGet, "/readyz", "", nil), problem.Unavailable, "disk is full")
			if killNode {
				d.Kill()
			}

			want(t, "prune deleted a Room", strings.Contains(d.run("prune", "--days", "0", "--delete"), "Rooms deleted: 1"), true)
			if killNode {
				d.Start()
			}
			d.until("play to go on", func() bool { return d.ready() && d.view(kept).Hand > hands+10 })
			want(t, "the table has shrunk by half, though its last rows stayed", d.tableBytes() < before/2, true)
		})
	}
}

// crashForWantOfLog fills the disk, and moves the write-ahead log on until it needs a file that there is no room for.
func (d smallDisk) crashForWantOfLog() {
	conn, err := pgx.Connect(d.t.Context(), d.databaseURL())
	must(d.t, err)
	defer conn.Close(d.t.Context())
	d.fill(0)
	_, err = conn.Exec(d.t.Context(), `SELECT pg_logical_emit_message(true, 'filler', repeat('x', 100000000))`)
	want(d.t, "Postgres crashed", err != nil && conn.IsClosed(), true)
	// Postgres first tries to recover by itself, and removes this file when it gives up.
	d.until("Postgres to stop", func() bool {
		pid, _ := os.ReadFile(filepath.Join(d.Data, "postgres", "postmaster.pid"))
		return len(pid) == 0
	})
}
