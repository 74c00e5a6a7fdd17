package localpg

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/testkit/testenv"
)

// CreatedDataDir returns a data folder that already has a cluster, for tests that are not about creating one.
var CreatedDataDir func(testing.TB) string

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mustStart(t *testing.T, dir string) *Server {
	t.Helper()
	server, err := Start(t.Context(), dir, Options{})
	must(t, err)
	t.Cleanup(func() { must(t, server.Stop()) })
	return server
}

// ask runs one statement on a new connection, and gives its first value.
func ask(t *testing.T, url, statement string) (string, error) {
	conn, err := pgx.Connect(t.Context(), url)
	if err != nil {
		return "", err
	}
	defer conn.Close(t.Context())
	results, err := conn.PgConn().Exec(t.Context(), statement).ReadAll()
	if err != nil || len(results[0].Rows) == 0 {
		return "", err
	}
	return string(results[0].Rows[0][0]), nil
}

func expect(t *testing.T, url, statement, want string) {
	t.Helper()
	if got, err := ask(t, url, statement); err != nil || got != want {
		t.Fatalf("%s gave %q, %v; want %q", statement, got, err, want)
	}
}

func expectError(t *testing.T, err error, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("got %v, want an error with %q", err, want)
		}
	}
}

func mode(t *testing.T, path string) os.FileMode {
	t.Helper()
	info, err := os.Stat(path)
	must(t, err)
	return info.Mode().Perm()
}

const keep, kept = `CREATE TABLE kept AS SELECT 'yes'`, `TABLE kept`

func TestDurablePrivateAndAlone(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	must(t, os.Chmod(dir, 0o700))
	// What a first start leaves if it is killed.
	must(t, os.MkdirAll(filepath.Join(dir, "postgres.unfinished", "base"), 0o700))
	must(t, os.WriteFile(filepath.Join(dir, "postgres.unfinished", "PG_VERSION"), []byte("15\n"), 0o600))

	server := mustStart(t, dir)
	for setting, want := range map[string]string{"fsync": "on", "listen_addresses": "", "shared_buffers": "256MB"} {
		expect(t, server.URL, "SHOW "+setting, want)
	}
	for _, path := range []string{dir, server.sockets, filepath.Join(server.sockets, socketName)} {
		if got := mode(t, path); got != 0o700 {
			t.Errorf("%s has mode %o", path, got)
		}
	}

	_, err := ask(t, server.URL, `CREATE TABLE t (seed text CHECK (false)); INSERT INTO t VALUES ('hunter2')`)
	expectError(t, err, "check constraint")
	if log, _ := os.ReadFile(server.folder.log()); len(log) == 0 || strings.Contains(string(log), "hunter2") {
		t.Errorf("the log should hold the failure but not the row:\n%s", log)
	}

	if _, err := Start(t.Context(), dir, Options{}); !errors.Is(err, errInUse) {
		t.Errorf("a second server got %v", err)
	}
	// Even with the locks gone, two Postgreses must never share the data.
	must(t, os.RemoveAll(filepath.Join(dir, "run")))
	_, err = Start(t.Context(), dir, Options{})
	expectError(t, err, "postmaster.pid")
	expect(t, server.URL, "SELECT 1", "1")

	pid := server.PID()
	must(t, server.Stop())
	if syscall.Kill(pid, 0) == nil || server.PID() != 0 {
		t.Error("Postgres is still running after Stop")
	}
}

func TestBorrow(t *testing.T) {
	t.Parallel()
	dir := CreatedDataDir(t)
	alone, err := Borrow(t.Context(), dir, Options{})
	must(t, err)
	defer alone.Stop() //nolint:errcheck // checked below

	// A server that starts meanwhile waits for its turn.
	started := make(chan *Server)
	go func() {
		server, err := Start(t.Context(), dir, Options{})
		if err != nil {
			t.Error(err)
		}
		started <- server
	}()
	expect(t, alone.URL, keep, "")
	must(t, alone.Stop())
	server := <-started
	if server == nil {
		return
	}
	defer func() { must(t, server.Stop()) }()

	guest, err := Borrow(t.Context(), dir, Options{})
	must(t, err)
	expect(t, guest.URL, kept, "yes")
	must(t, guest.Stop())
	expect(t, server.URL, kept, "yes")
}

func TestAwkwardFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("PGDATA", "/nowhere")
	t.Setenv("PGPORT", "1")
	t.Setenv("PGSSLMODE", "require")

	previous := `it's "100%", $HOME`
	server := mustStart(t, previous)
	expect(t, server.URL, keep, "")
	must(t, server.Stop())

	for _, dir := range []string{"my data+é&?", strings.Repeat("long", 40), "-D"} {
		must(t, os.Rename(previous, dir))
		previous = dir
		server := mustStart(t, dir)
		guest, err := Borrow(t.Context(), "./"+dir+"/", Options{})
		must(t, err)
		expect(t, guest.URL, kept, "yes")
		must(t, server.Stop())
		if _, err := os.Stat(server.sockets); err == nil && server.sockets != server.folder.cluster() {
			t.Errorf("%s was left behind", server.sockets)
		}
	}

	// A plain copy has the copier's ownership, and may be open to all.
	must(t, exec.Command("cp", "-R", "./"+previous, "restored").Run())
	must(t, os.Chmod("restored/postgres", 0o755))
	expect(t, mustStart(t, "restored").URL, kept, "yes")
}

func TestPostgresThatDies(t *testing.T) {
	t.Parallel()
	dir := CreatedDataDir(t)
	server := mustStart(t, dir)
	expect(t, server.URL, keep, "")
	pid := server.PID()
	must(t, syscall.Kill(pid, syscall.SIGKILL))
	testenv.Eventually(t, "Postgres to be started again", func() bool {
		answer, _ := ask(t, server.URL, kept)
		return answer == "yes" && server.PID() != pid
	})

	// After a container restarts, the old process id often belongs to something else.
	pidFile := server.folder.path("postgres", "postmaster.pid")
	stale, err := os.ReadFile(pidFile)
	must(t, err)
	pid = server.PID()
	must(t, server.Stop())
	bystander := exec.CommandContext(t.Context(), "sleep", "600")
	bystander.SysProcAttr = &syscall.SysProcAttr{Credential: server.account.credential}
	must(t, bystander.Start())
	t.Cleanup(func() { _ = bystander.Wait() })
	reused := strings.Replace(string(stale), strconv.Itoa(pid), strconv.Itoa(bystander.Process.Pid), 1)
	must(t, os.WriteFile(pidFile, []byte(reused), 0o644))
	expect(t, mustStart(t, dir).URL, kept, "yes")
}

func TestDataThatCannotBeOpenedIsLeftAlone(t *testing.T) {
	t.Parallel()
	// Naming the programs makes the refusal the same whether they were installed or downloaded.
	opts := Options{Bin: mustStart(t, CreatedDataDir(t)).bin}
	for file, wants := range map[string][]string{
		"PG_VERSION": {"made by Postgres 9.6", "holds Postgres", "nothing was changed", "Install it with"},
		"notes.txt":  {"no Postgres database", "Nothing was changed"},
	} {
		cluster := filepath.Join(t.TempDir(), "postgres")
		must(t, os.Mkdir(cluster, 0o750))
		before := mode(t, cluster)
		must(t, os.WriteFile(filepath.Join(cluster, file), []byte("9.6\n"), 0o600))
		for range 2 { // the first refusal must let go of the folder
			_, err := Start(t.Context(), filepath.Dir(cluster), opts)
			expectError(t, err, wants...)
		}
		entries, _ := os.ReadDir(cluster)
		if uid, _ := ownerOf(cluster); len(entries) != 1 || mode(t, cluster) != before || int(uid) != os.Geteuid() {
			t.Errorf("a folder with %s was touched", file)
		}
	}
}

func TestBadSettingsNameTheirCause(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o600))
	_, err := Start(t.Context(), file, Options{})
	expectError(t, err, "cannot use "+file, "not a directory")

	empty := t.TempDir()
	_, err = Start(t.Context(), t.TempDir(), Options{Bin: empty})
	expectError(t, err, empty+" does not hold initdb")
}
