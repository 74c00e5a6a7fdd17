// Package datadir owns what a server and the command line share on disk: where the
// data folder is, the tokens kept in files, and the socket by which the local server
// is found. It knows no database.
package datadir

import (
	"os"
	"path/filepath"
	"runtime"
)

// Default is the data folder to use when none is named.
func Default() string {
	if base := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(base) {
		return filepath.Join(base, "cardroom")
	}
	home, err := os.UserHomeDir()
	switch {
	// Root runs Postgres as another user, who can be let into root's home only on Linux.
	case os.Geteuid() == 0 && (err != nil || runtime.GOOS != "linux"):
		return "/var/lib/cardroom"
	case err != nil:
		return ".cardroom"
	}
	return filepath.Join(home, ".local", "share", "cardroom")
}

// Create makes a data folder that other users cannot read, unless it exists.
func Create(dataDir string) error {
	mode := os.FileMode(0o700)
	if os.Geteuid() == 0 && runtime.GOOS != "linux" {
		mode = 0o711 // the user that Postgres runs as has to walk through
	}
	return os.MkdirAll(dataDir, mode)
}
