package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAnOwnerFreesStorage(t *testing.T) {
	term := newTerminal(t)
	term.wantPrinted(`^You have no finished room that you may delete`, "delete", "room", "--all")
	first := term.Room(term.Token, `{"name":"First"}`)
	second := term.Room(term.Token, `{"name":"Second"}`)
	term.run("room", "close", first)
	term.wantPrinted(`(?s)^You store .*\nroom +`+first+` .* First$`, "storage")
	term.wantPrinted(`Stray Attempts +0 B$`, "storage", "--largest", "0")

	term.fails("has not finished", "delete", "room", second)
	term.wantPrinted(`^Deleted Room `+first+`\.$`, "delete", "room", "--all")
	term.fails("pruned", "delete", "room", first)
	term.run("room", "close", second)
	term.wantPrinted(`^Deleted Room `+second+`\.$`, "delete", "room", term.URL+"/rooms/"+second)
}

func TestAMistypedDataFolderIsNotTakenForAnEmptyOne(t *testing.T) {
	term := newTerminal(t)
	mistyped := filepath.Join(t.TempDir(), "mistyped")
	for _, args := range [][]string{
		{"prune", "--days", "1", "--delete"},
		{"owner", "list"},
		{"owner", "of", "ada"},
		{"owner", "token", "ada"},
		{"owner", "revoke", "ada"},
	} {
		term.fails("holds no database", append(args, "--data", mistyped)...)
	}
	if _, err := os.Stat(mistyped); err == nil {
		t.Error("the folder was made")
	}
}
