package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cardroom/internal/poker/blueprint"
	"cardroom/internal/poker/solver"
	"cardroom/internal/testkit/testenv"
)

func TestATrainedStrategyEntersAMatchAndADamagedFileIsLeftAlone(t *testing.T) {
	term := newTerminal(t)
	file := filepath.Join(t.TempDir(), "file")
	_, classes := blueprint.Classes(blueprint.River)
	// The first action is a fold or, where that would be free, a check.
	passive := blueprint.Encode(blueprint.Buckets(make([]byte, classes)), func(int32, uint8) solver.Mix { return solver.Mix{1} })
	for path, content := range map[string]string{file: passive, file + ".checkpoint": "notes"} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}

	term.fails("left as it is: it is damaged", "train", file)
	if kept, _ := os.ReadFile(file + ".checkpoint"); string(kept) != "notes" {
		t.Errorf("the checkpoint now has %d bytes", len(kept))
	}
	term.fails("not from this build's cardroom train", "trained", file+".checkpoint")
	said, _ := term.run("match", "--hands", "20", "a="+testenv.Binary(t)+" trained "+file, "house:aggressor")
	if !strings.Contains(said, "-75.0") {
		t.Errorf("a player that always folds should lose 75 bb/100:\n%s", said)
	}
}
