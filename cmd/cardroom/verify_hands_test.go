package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"cardroom/internal/testkit/testenv"
)

func TestVerifyHands(t *testing.T) {
	t.Parallel()
	const good = `variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [80, 80]
actions = ['d dh p1 ????', 'd dh p2 ????', 'p2 f']
finishing_stacks = [81, 79]
`
	dir := t.TempDir()
	for name, text := range map[string]string{
		"good.phh":  good,
		"two.phhs":  "[1]\n" + good + "[2]\n" + strings.Replace(good, "p2 f", "p2 cbr 3", 1),
		"omaha.phh": strings.Replace(good, "NT", "PO", 1),
		"cut.json":  `{"items": [`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		args   string
		status int
		want   string
	}{
		{"good.phh", 0, "good.phh: 1 of 1 hands agree\n"},
		{"--json -", 0, `{"file":"-","hand":"1","ok":true,"finishing_stacks":[81,79],"decisions":[{"player":2,"legal":[{"type":"fold"},`},
		{"two.phhs good.phh", 1, `two.phhs: hand 2: action 3, "p2 cbr 3": cannot raise to 3: the least raise is to 4`},
		{"omaha.phh", 2, "pot-limit Omaha"},
		{"absent.phh two.phhs", 2, "absent.phh: cannot be read: no such file or directory\ntwo.phhs: hand 2"},
		{".", 2, "is a directory"},
		{"cut.json", 2, "cut.json: cannot be read"},
	} {
		cmd := exec.Command(testenv.Binary(t), append([]string{"verify"}, strings.Fields(c.args)...)...)
		cmd.Dir = dir
		cmd.Stdin = strings.NewReader(good)
		output, err := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != c.status || !strings.Contains(string(output), c.want) {
			t.Errorf("verify %s: %v\n%s\nwant status %d and %s", c.args, err, output, c.status, c.want)
		}
	}
}
