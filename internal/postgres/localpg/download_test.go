package localpg

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// withoutPostgres hides this machine's programs, and serves downloads from handler.
func withoutPostgres(t *testing.T, handler http.HandlerFunc) {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	cache := t.TempDir()
	for _, name := range []string{"PATH", "HOME", "XDG_CACHE_HOME"} {
		t.Setenv(name, cache)
	}
	override(t, &usualPlaces, nil)
	override(t, &mirror, server.URL)
	override(t, &rootCache, cache)
}

// override changes a variable until the test ends.
func override[T any](t *testing.T, variable *T, value T) {
	original := *variable
	*variable = value
	t.Cleanup(func() { *variable = original })
}

func TestFailedDownloadSaysWhatToInstall(t *testing.T) {
	withoutPostgres(t, http.NotFound)
	_, err := Start(t.Context(), t.TempDir(), Options{})
	expectError(t, err, "needs Postgres", "404", "Install it with", "--database-url")
}

// The stand-in cannot serve a build with the pinned checksum, so reaching that check is as far as this can go.
func TestPostgresForTestsIsDownloadedToo(t *testing.T) {
	withoutPostgres(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("not Postgres")) })
	_, err := Fingerprint(t.Context(), Options{Disposable: true})
	expectError(t, err, "downloading Postgres", "SHA-256 mismatch")
	_, err = Start(t.Context(), t.TempDir(), Options{Disposable: true})
	expectError(t, err, "downloading Postgres", "SHA-256 mismatch")
}

func TestDownloadWithTheWrongChecksumIsRefused(t *testing.T) {
	withoutPostgres(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("not Postgres")) })
	var progress strings.Builder
	_, err := Start(t.Context(), t.TempDir(), Options{Progress: &progress})
	expectError(t, err, "SHA-256 mismatch")
	if got := progress.String(); !strings.Contains(got, "Downloading Postgres") || !strings.Contains(got, "100%") {
		t.Errorf("progress was %q", got)
	}
}

func TestDownloadMatchesTheData(t *testing.T) {
	withoutPostgres(t, http.NotFound)
	dir := t.TempDir()
	must(t, os.Mkdir(filepath.Join(dir, "postgres"), 0o700))
	must(t, os.WriteFile(filepath.Join(dir, "postgres", "PG_VERSION"), []byte("16\n"), 0o600))
	_, err := Start(t.Context(), dir, Options{})
	expectError(t, err, "made by Postgres 16", "/postgresql-16.")
}

func TestRootSharesItsDownload(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "build")
	must(t, os.MkdirAll(filepath.Join(dir, "bin"), 0o700))
	must(t, os.WriteFile(filepath.Join(dir, "bin", "postgres"), nil, 0o700))
	must(t, os.WriteFile(filepath.Join(dir, "README"), nil, 0o600))
	must(t, share(dir))
	for name, want := range map[string]os.FileMode{".": 0o755, "bin": 0o755, "bin/postgres": 0o755, "README": 0o644} {
		if got := mode(t, filepath.Join(dir, name)); got != want {
			t.Errorf("%s has mode %o, want %o", name, got, want)
		}
	}
}

// On RHEL 9 the default package is too old, and so is the glibc that a download would run on.
func TestUnfitProgramsAreNamedWithAWayOut(t *testing.T) {
	for script, cause := range map[string]string{
		`echo "postgres (PostgreSQL) 13.22"`:                            "holds Postgres 13, older than 14",
		`echo "/lib64/libc.so.6: version GLIBC_2.36 not found"; exit 1`: "needs a newer glibc",
	} {
		bin := t.TempDir()
		if err := share(filepath.Dir(bin)); err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{"postgres", "initdb"} {
			if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+script), 0o755); err != nil {
				t.Fatal(err)
			}
		}
		_, err := Start(t.Context(), t.TempDir(), Options{Bin: bin})
		expectError(t, err, "needs Postgres 14 or newer", cause, "dnf module install postgresql:16")
	}
}
