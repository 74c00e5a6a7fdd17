package main

import (
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"cardroom/internal/testkit/testenv"
)

func TestEmptyValuesMeanTheDefault(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	usual := filepath.Join(home, ".local", "share", "cardroom")
	for _, c := range []struct{ variable, args, says string }{
		{"CARDROOM_DATA=", "room list", "no server is running on " + usual},
		{"CARDROOM_JSON=", "room list", "no server is running on " + usual},
		{"CARDROOM_SEATS=", "room create", "no server is running on " + usual},
		{"CARDROOM_DATA=/elsewhere", "room list --data=", "no server is running on " + usual},
		{"CARDROOM_DATA=~/tables", "room list", "no server is running on " + filepath.Join(home, "tables")},
	} {
		cmd := exec.CommandContext(t.Context(), testenv.Binary(t), strings.Fields(c.args)...)
		cmd.Env = []string{"HOME=" + home, c.variable}
		if output, _ := cmd.CombinedOutput(); !strings.Contains(string(output), c.says) {
			t.Errorf("%s cardroom %s: got %q, want %q", c.variable, c.args, output, c.says)
		}
	}
}

func TestAnEmptyFlagIsOneThatWasNotGiven(t *testing.T) {
	t.Parallel()
	parse := func(args ...string) any {
		parsed, err := newParser(t.Context(), "").Parse(args)
		if err != nil {
			t.Fatalf("%q: %v", args, err)
		}
		return parsed.Selected().Target.Interface()
	}
	for command, flags := range map[string][]string{
		"room create":             {"--seed", "", "--hands=", "--visibility", "", "--turn-ms", "", "--name="},
		"play ABCD2345 --agent a": {"--seat", "", "--seed="},
		"watch ABCD2345":          {"--after", ""},
	} {
		words := strings.Fields(command)
		if got, want := parse(append(words, flags...)...), parse(words...); !reflect.DeepEqual(got, want) {
			t.Errorf("%s %q: got %+v, want %+v", command, flags, got, want)
		}
	}
}
