package prompt_test

import (
	"encoding/json"
	"strings"
	"testing"

	"cardroom/internal/text/prompt"
)

const facingABet = `{"type":"observation","seat":4,"hole":["As","Kd"],"version":12,"status":"playing","hand":3,
	"street":"flop","button":0,"to_act":4,"small_blind":50,"big_blind":100,"ante":10,"board":["2c","7h","Td"],"pot":930,
	"seats":[{"seat":0,"agent":"ada","stack":9490,"bet":200,"status":"active"},
		{"seat":2,"agent":"house:solid","stack":9940,"bet":0,"status":"folded"},
		{"seat":4,"agent":"bo","stack":9690,"bet":0,"status":"active"}],
	"history":[{"street":"preflop","seat":0,"type":"raise","to":300},{"street":"preflop","seat":2,"type":"fold"},
		{"street":"preflop","seat":4,"type":"call","amount":200},{"street":"flop","seat":4,"type":"check","timed_out":true},
		{"street":"flop","seat":0,"type":"raise","to":200}],
	"legal":[{"type":"fold"},{"type":"call","amount":200},{"type":"raise","min":400,"max":9690}]}`

func TestText(t *testing.T) {
	for name, c := range map[string]struct{ observation, want string }{
		"a turn in a Room": {facingABet, `
No-limit Hold'em, blinds 50/100, ante 10. Hand 3, flop.
Your cards: As Kd. Board: 2c 7h Td. Pot: 930.
Seat 0 ada: stack 9490, bet 200, button
Seat 2 house:solid: stack 9940, folded
Seat 4 bo (you): stack 9690, to act
Action preflop: seat 0 raised to 300, seat 2 folded, you called 200.
Action flop: you checked (timed out), seat 0 raised to 200.
Your turn (version 12). Legal actions:
{"type":"fold"}
{"type":"call"} costs 200
{"type":"raise","to":N} with N from 400 to 9690 (all in), your total bet on this street`},

		"before the first hand": {`{"type":"observation","status":"waiting","small_blind":1,"big_blind":2,"to_act":null,
			"seats":[{"seat":0,"agent":"ada","stack":200,"status":"waiting"}]}`, `
No-limit Hold'em, blinds 1/2. No hand has been dealt yet.
Seat 0 ada (you): stack 200, waiting
Not your turn. No action is legal.`},

		"a showdown, with nets in the order of seats": {`{"type":"observation","status":"finished","seat":5,"hole":["As","Ad"],
			"hand":9,"street":"river","button":5,"small_blind":1,"big_blind":2,"board":["2c","7h","Td","Js","3d"],"pot":400,
			"seats":[{"seat":2,"agent":"ada","status":"all_in"},{"seat":5,"agent":"bo","stack":400,"status":"all_in"}],
			"result":{"net":[-200,200],"shown":[{"seat":2,"cards":["Ks","Kd"]},{"seat":5,"cards":["As","Ad"]}]}}`, `
No-limit Hold'em, blinds 1/2. Hand 9, river.
Your cards: As Ad. Board: 2c 7h Td Js 3d. Pot: 400.
Seat 2 ada: stack 0, all in
Seat 5 bo (you): stack 400, button, all in
Hand 9 is over: seat 2 -200, you +200. Shown on 2c 7h Td Js 3d: seat 2 Ks Kd, you As Ad.
Play is finished. No action is legal.`},

		"a Hold'em Session, where the only raise is all in": {`{"type":"observation","game":"holdem","status":"active",
			"version":4,"round":2,"rounds":5,"balance":900,"hand":2,"street":"preflop","hole":["9s","9d"],"to_act":0,
			"small_blind":1,"big_blind":2,"pot":3,"seats":[{"seat":0,"agent":"agent","stack":2,"bet":1,"status":"active"}],
			"previous":[{"hand":1,"seats":[{"seat":0},{"seat":1}],"result":{"net":[1,-1]}}],
			"legal":[{"type":"raise","min":3,"max":3}]}`, `
Session round 2 of 5. Balance: 900 points.
Hand 1 is over: you +1, seat 1 -1.
No-limit Hold'em, blinds 1/2. Hand 2, preflop.
Your cards: 9s 9d. Board: none. Pot: 3.
Seat 0 agent (you): stack 2, bet 1, button, to act
Your turn (version 4). Legal actions:
{"type":"raise","to":3} is all in`},

		"a blackjack bet": {`{"type":"observation","game":"blackjack","status":"active","version":2,"round":2,"rounds":5,
			"balance":1015,"phase":"bet","legal":[{"type":"bet","min":2,"max":1000}],
			"previous":[{"phase":"over","dealer":["9c","8d"],"dealer_total":17,
				"hands":[{"cards":["As","Kd"],"total":21,"soft":true,"bet":10,"outcome":"blackjack","paid":25}]}]}`, `
Session round 2 of 5. Balance: 1015 points.
Last round: dealer shows 9c 8d (17); your hand is As Kd (soft 21), bet 10, blackjack +15.
Blackjack. No cards are dealt before the bet.
Your turn (version 2). Legal actions:
{"type":"bet","amount":N} with N an even number from 2 to 1000`},

		"split blackjack hands": {`{"type":"observation","game":"blackjack","status":"active","version":7,"round":3,"rounds":5,
			"balance":980,"phase":"play","dealer":["6c"],"dealer_total":6,"active_hand":1,
			"hands":[{"cards":["8s","Kd"],"total":18,"bet":10},{"cards":["8d","3h"],"total":11,"bet":10}],
			"legal":[{"type":"hit"},{"type":"double","amount":10}]}`, `
Session round 3 of 5. Balance: 980 points.
Blackjack: dealer shows 6c (6); your hand 1 is 8s Kd (18), bet 10; your hand 2 is 8d 3h (11), bet 10, to play.
Your turn (version 7). Legal actions:
{"type":"hit"}
{"type":"double"} costs 10`},
	} {
		t.Run(name, func(t *testing.T) {
			if got := prompt.Text([]byte(c.observation)); got != c.want[1:] {
				t.Errorf("got\n%s\nwant%s", got, c.want)
			}
		})
	}
}

func TestNobodyTimesOutInASession(t *testing.T) {
	inSession := strings.Replace(facingABet, `"seat":4,`, `"game":"holdem","seat":4,`, 1)
	for _, mark := range []string{"passive", "timed_out"} {
		got := prompt.Text([]byte(strings.Replace(inSession, "timed_out", mark, 1)))
		if !strings.Contains(got, "you checked (played by the server, since the Session was abandoned),") {
			t.Errorf("an action marked %s reads:\n%s", mark, got)
		}
	}
}

func TestWithTextAddsOneMemberAndLeavesItsArgumentAlone(t *testing.T) {
	shared := append(make([]byte, 0, 4096), facingABet+"\n"...)
	got := prompt.WithText(shared)
	var read struct{ Text string }
	if err := json.Unmarshal(got, &read); err != nil || read.Text != prompt.Text(shared) || read.Text == "" {
		t.Errorf("the text of %s is %q (%v)", got, read.Text, err)
	}
	if !strings.HasPrefix(string(got), strings.TrimSuffix(facingABet, "}")) || string(shared) != facingABet+"\n" {
		t.Errorf("the other members changed: %s", got)
	}
}

func TestWithTextPassesOtherMessages(t *testing.T) {
	for _, message := range []string{"", "null", "{", `{"type":"accepted","version":3}`, `{"type":"observation","hole":["??"]}`} {
		if got := prompt.WithText([]byte(message)); string(got) != message {
			t.Errorf("%q became %q", message, got)
		}
	}
}
