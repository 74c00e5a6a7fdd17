package demo

import (
	_ "embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"cardroom/internal/base/datadir"
	"cardroom/observation"
)

// starter is a program for the visitor to seat, who may have nothing but the binary.
//
//go:embed starter.py
var starter []byte

// openTable deals as soon as one Agent sits down, and has room for two more.
func openTable() observation.Config {
	c := observation.DefaultConfig()
	c.Name = openName
	c.House = []string{"solid", "aggressor", "caller"}
	c.PaceMS = paceMS / 3
	c.MinPlayers = len(c.House) + 1
	return c
}

func (d Demo) starterPath() string { return filepath.Join(d.Data, "my-agent.py") }

// writeStarter leaves an existing file alone, since the visitor may have worked on it.
func (d Demo) writeStarter() error {
	if _, err := os.Lstat(d.starterPath()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.WriteFile(d.starterPath(), starter, 0o600)
}

// playCommand seats the starter in a Room, from any folder.
func (d Demo) playCommand(code string) string {
	command := d.Program + " play " + code + " --agent my-agent"
	if d.Data != datadir.Default() {
		command += " --data " + shellWord(d.Data)
	}
	return command + " -- python3 " + shellWord(d.starterPath())
}

func shellWord(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }
