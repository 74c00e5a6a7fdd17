package phh_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"cardroom/internal/poker/phh"
)

func checkVerdict(t *testing.T, v phh.Verdict) (chips phh.Amount) {
	if v.OK != (v.Error == "") || v.OK && (v.Unreadable || len(v.FinishingStacks) < 2) {
		t.Fatalf("%+v contradicts itself", v)
	}
	for _, stack := range v.FinishingStacks {
		chips += stack
		if stack < 0 || chips >= 1<<53 && !math.IsInf(float64(chips), 1) {
			t.Fatalf("the stacks are %v", v.FinishingStacks)
		}
	}
	return chips
}

func FuzzFiles(f *testing.F) {
	f.Add(sample)
	f.Add("[1]\n" + edit("[5, 10, 0]", "[0, 0, 400]", "[0, 0, 0]", "[9, 0, 200]") + "[2]\n_a = '''\n[3]'''\n" + sample)
	f.Fuzz(func(t *testing.T, text string) {
		verdicts, err := verifyAll(strings.NewReader(text))
		if err == nil && len(verdicts) == 0 {
			t.Fatal("neither a verdict nor an error")
		}
		for _, v := range verdicts {
			checkVerdict(t, v)
		}
	})
}

func FuzzActions(f *testing.F) {
	f.Add(uint8(99), uint8(40), uint8(7), dealt+"p3 cc, p1 cbr 100, p2 cc, p1 sm -, p2 sm, d db Qc5d2s, d db 7c, d db Kd")
	f.Add(uint8(200), uint8(200), uint8(200), dealt+"p3 cc, p1 cc, p2 cc, d db 2c3c??, p1 cbr 10.0, p2 f # x, p3 f")
	f.Fuzz(func(t *testing.T, a, b, c uint8, actions string) {
		if strings.ContainsAny(actions, "'\r\n\x00") || len(actions) > 10_000 {
			return
		}
		stacks := [3]int64{int64(a) + 1, int64(b) + 1, int64(c) + 1}
		v := verifyOne(t, played(fmt.Sprintf("%d, %d, %d", stacks[0], stacks[1], stacks[2]), actions))
		finished := v.OK && !strings.Contains(fmt.Sprint(v.Notes), "before the hand is over")
		if chips := checkVerdict(t, v); finished && math.Abs(float64(chips)-float64(stacks[0]+stacks[1]+stacks[2])) > 1e-9 {
			t.Fatalf("%v became %v", stacks, v.FinishingStacks)
		}
	})
}
