package llm

import (
	"fmt"
	"strings"
	"testing"
)

// read gives the action as "call" or "raise 300", or else the kind of mistake.
func read(r reply, g *game) string {
	action, wrong := readAnswer(r, g)
	switch {
	case wrong != nil:
		return wrong.kind
	case action.To+action.Amount > 0:
		return fmt.Sprint(action.Type, " ", action.To+action.Amount)
	}
	return action.Type
}

// In these answers FOLD, CALL and RAISE stand for the JSON of those actions, and ~ for a backtick.
var expand = strings.NewReplacer("FOLD", `{"type":"fold"}`, "CALL", `{"type": "call"}`, "RAISE", `{"type":"raise","to":300}`, "~", "`")

var answers = map[string][]string{
	"call": {
		"CALL",
		"\ufeffCALL",
		"\r\n\r\n  CALL\r\n",
		`{"type":"call","to":null}`,
		`{"type":"call","to":0}`,
		`{"type":"call","amount":50}`,
		`{"action":CALL}`,
		`{"action":"call","type":"call"}`,
		`{"reasoning":"I could play {\"type\":\"raise\",\"to\":900}, but no.","action":CALL}`,
		`{"considered":[FOLD,RAISE],"type":"call"}`,
		"~~~json\n{\n  \"type\": \"call\"\n}\n~~~",
		"~~~\nCALL\n~~~\n\nGood luck!",
		"~CALL~",
		"**CALL**",
		"<answer>CALL</answer>",
		"<|begin_of_box|>CALL<|end_of_box|>",
		"CALL<|im_end|>",
		"I don't have the odds to raise, and I can't fold this.\n\nCALL",
		"The price is right. CALL",
		"Raising is not an option, so I call: CALL",
		"Given the pot odds:\nCALL",
		"My answer is CALL.",
		"I'll go with ~CALL~",
		"Thought: I have the odds\nAction: CALL",
		"### Final answer\nCALL",
		"**Action:** ~CALL~",
		"Ich gehe mit.\nCALL",
		"CALL\n\nThe pot odds are good, and I have a flush draw.",
		"CALL\nCALL",
		"I thought about RAISE, which is too loose.\n\nFinal answer: CALL",
		"Legal:\nFOLD\nCALL costs 50\n{\"type\":\"raise\",\"to\":N}\n\nI choose:\nCALL",
		"My range is {AA, KK} here.\nCALL",
		"<think>RAISE is one way.</think>CALL",
		"<THINKING>\nFOLD\n</THINKING>\nCALL",
		"Maybe RAISE\n</think>\n\nCALL",
		"[THINK]RAISE[/THINK]CALL",
		"CALL\n<reasoning>Not RAISE, since I am behind.</reasoning>",
		"<|channel|>analysis<|message|>RAISE<|end|><|start|>assistant<|channel|>final<|message|>CALL",
	},
	"raise 300": {
		"RAISE",
		`{"to":300.0,"type":"raise"}`,
		"FOLD\nWait, I have the nuts. My final answer:\nRAISE",
		"Not FOLD, since {a secret} wins. I play:\n~~~json\nRAISE\n~~~",
	},
	"no_action": {
		"",
		"I fold.",
		"call",
		"{}",
		"I'm sorry, but I can't help with gambling.",
		"<think>Not RAISE, too loose.</think>\nI fold.",
		"<think>I will answer\nRAISE",
		"<think>\nRAISE\n</think>",
	},
	"unclear": {
		"I won't play RAISE",
		"I will not play this:\nRAISE",
		"One option is RAISE.",
		"I decided against RAISE",
		"I decided against this:\nRAISE",
		"I fold. I thought about RAISE.",
		"I refuse to play RAISE",
		"I fold, as opposed to RAISE",
		"I fold here, passing up RAISE",
		"I'll check, which beats RAISE",
		"My hand is too weak for RAISE",
		"I could go with RAISE",
		"For example:\n~~~json\nRAISE\n~~~",
		"If I had aces I would play RAISE",
		"The opponent played RAISE",
		"Seat 1's action: RAISE",
		"> RAISE",
		`"RAISE"`,
		"RAISE is reckless here.",
		"RAISE? I fold.",
		"RAISE\nOn second thought, I'm out.",
		"RAISE\nActually, make it 500.",
		"RAISE\nI check.",
		"RAISE or CALL",
		"Either FOLD or CALL",
		"FOLD\nCALL",
		"FOLD\nCALL costs 50\nRAISE",
		"Option 1:\nFOLD\nOption 2:\nCALL",
		"- FOLD\n- CALL",
		"I play CALL. The worse line is RAISE",
		"CALL\n\nWith a better hand: RAISE",
		"[CALL]",
		"[FOLD, CALL]",
		`{"type":"fold","type":"call"}`,
		`{"type":"fold","action":CALL}`,
		"{\"why\": \"two\nlines\", \"action\": CALL}",
	},
	"malformed": {
		`{'type': 'call'}`,
		`{type: "call"}`,
		`{“type”: “call”}`,
		`{\"type\":\"call\"}`,
		`{"type":"call",}`,
		`{"type":"call"`,
		`{"action":CALL`,
		`{"action":"call"}`,
		`{"type":"CALL"}`,
		`{"type":["call"]}`,
		`{"type":"all_in"}`,
		`{"type":"bet","amount":300}`,
		`{"type":"raise"}`,
		`{"type":"raise","amount":300}`,
		`{"type":"raise","to":"300"}`,
		`{"type":"raise","to":250.5}`,
		`{"type":"raise","to":-300}`,
		`{"type":"raise","to":1,000}`,
		`{"type":"raise","to":3*100}`,
		"FOLD\nNo, better:\n{\"type\":\"raise\",\"to\":N}",
		`{"type":"forfeit"}`,
		`{"type":"unavailable","retry_after_ms":1}`,
	},
}

func TestOnlyTheChosenActionIsRead(t *testing.T) {
	t.Parallel()
	for want, texts := range answers {
		for _, text := range texts {
			if got := read(reply{Answer: expand.Replace(text), FinishReason: "stop"}, holdem); got != want {
				t.Errorf("%q was read as %s, want %s", text, got, want)
			}
		}
	}
	if got := read(reply{Answer: `{"type":"bet","amount":10}`}, blackjack); got != "bet 10" {
		t.Errorf("a bet at blackjack was read as %s", got)
	}
}

func TestAnAnswerThatDidNotEndWellIsNotRead(t *testing.T) {
	t.Parallel()
	call := expand.Replace("CALL")
	for r, want := range map[reply]string{
		{Answer: call, FinishReason: "length"}:         "cut_off",
		{Answer: call, FinishReason: "content_filter"}: "refused",
		{Answer: call, Refusal: "I can't."}:            "refused",
		{Reasoning: call, FinishReason: "stop"}:        "no_action",
	} {
		if got := read(r, holdem); got != want {
			t.Errorf("%+v was read as %s, want %s", r, got, want)
		}
	}
}

// Whatever a model says, the result is an action of the game or a mistake.
func FuzzReadAnswer(f *testing.F) {
	for _, texts := range answers {
		f.Add(expand.Replace(texts[len(texts)-1]))
	}
	f.Fuzz(func(t *testing.T, text string) {
		action, wrong := readAnswer(reply{Answer: text}, holdem)
		if _, known := holdem.grammar[action.Type]; known == (wrong != nil) || action.To < 0 {
			t.Errorf("got %+v and %+v", action, wrong)
		}
	})
}
