package phh_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"cardroom/internal/poker/phh"
)

const sample = `variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [5, 10, 0]
min_bet = 10
starting_stacks = [400, 400, 100]
actions = ['d dh p1 9s9d', 'd dh p2 ????', 'd dh p3 AhQh', 'p3 cbr 100', 'p1 cc', 'p2 f',
  'p1 sm 9s9d', 'p3 sm AhQh', 'd db Qc5d2s', 'd db 7c', 'd db Kd']
finishing_stacks = [300, 390, 210]
players = ['Zoë', 'b', 'c']
`

func edit(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sample) }

func verifyAll(r io.Reader) (verdicts []phh.Verdict, err error) {
	for v, err := range phh.Verify(r) {
		if err != nil {
			return verdicts, err
		}
		verdicts = append(verdicts, v)
	}
	return verdicts, nil
}

func verifyOne(t testing.TB, text string) phh.Verdict {
	t.Helper()
	verdicts, err := verifyAll(iotest.OneByteReader(strings.NewReader(text)))
	if err != nil || len(verdicts) != 1 {
		t.Fatalf("got %+v, %v from\n%s", verdicts, err, text)
	}
	return verdicts[0]
}

// played is a hand with the sample's stakes and no recorded result. Commas separate its actions.
func played(stacks, actions string) string {
	head, _, _ := strings.Cut(sample, "starting_stacks")
	return fmt.Sprintf("%sstarting_stacks = [%s]\nactions = ['%s']\n", head, stacks, strings.ReplaceAll(actions, ", ", "', '"))
}

const dealt = "d dh p1 9s9d, d dh p2 8s8d, d dh p3 AhQh, "

func TestAVerdictAsJSON(t *testing.T) {
	got, _ := json.Marshal(verifyOne(t, sample))
	want := `{"hand":"1","ok":true,"finishing_stacks":[300,390,210],"decisions":[` +
		`{"player":3,"legal":[{"type":"fold"},{"type":"call","amount":10},{"type":"raise","min":20,"max":100}]},` +
		`{"player":1,"legal":[{"type":"fold"},{"type":"call","amount":95},{"type":"raise","min":190,"max":400}]},` +
		`{"player":2,"legal":[{"type":"fold"},{"type":"call","amount":90},{"type":"raise","min":190,"max":400}]}],` +
		`"checked":["finishing_stacks"]}`
	if string(got) != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func inUTF16(order binary.AppendByteOrder, text string) string {
	var b []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		b = order.AppendUint16(b, unit)
	}
	return string(b)
}

func TestSpellingsThatReadTheSame(t *testing.T) {
	want := verifyOne(t, sample)
	for name, text := range map[string]string{
		"byte-order mark":       "\ufeff" + sample,
		"CRLF":                  edit("\n", "\r\n"),
		"CR":                    edit("\n", "\r"),
		"no last newline":       strings.TrimSpace(sample),
		"UTF-16":                inUTF16(binary.LittleEndian, "\ufeff"+sample),
		"UTF-16, big-endian":    inUTF16(binary.BigEndian, "\ufeff"+sample),
		"Latin-1":               edit("ë", "\xeb"),
		"comments":              edit("\n", " # it's [not] \"TOML\n"),
		"double quotes":         edit("'", `"`),
		"floats":                edit("00", "00.0", "= 10", "= 1e1"),
		"commentary":            edit("'p1 cc'", "'', '# a long think', ' p1   cc # at last'"),
		"letter case":           edit("'NT'", "'nt'", "p3 cbr", "P3 CBR", "Qc5d2s", "qc 5D 2s"),
		"a dash for the cards":  edit("sm 9s9d", "sm -"),
		"cards shown reversed":  edit("sm 9s9d", "sm 9d9s"),
		"cards known only late": edit("dh p1 9s9d", "dh p1 ????", "dh p3 AhQh", "dh p3 ??Qh"),
		"a ten in digits":       edit("Kd", "10d"),
		"no cards shown":        edit("'p1 sm 9s9d', 'p3 sm AhQh', ", ""),
		"as a table":            "title = 'Friday'\n\n  [ '1' ] # first\n" + sample,
		"tables of notes":       "[1]\n" + sample + "[1._notes]\na = 1\n[_more]\nb = 2\n",
		"a header in a string":  "_a = \"\"\"\\\"\n[2]\n\"\"\"\"\n_b = '''\n[3]\n\\'''\n" + sample,
		"a header in an array":  "_a = [\n[2]\n]\n" + sample,
	} {
		if got := verifyOne(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestHandsThatAgree(t *testing.T) {
	const allIn, board = "p3 cbr 100, p1 cc, p2 f, ", "d db Qc5d2s, d db 7c, d db Kd"
	split := played("400, 400, 100", "d dh p1 9s9d, d dh p2 AsQs, d dh p3 AhQh, p3 cbr 100, p1 f, p2 cc, "+board)
	headsUp := strings.NewReplacer("[0, 0, 0]", "[0, 7]", "[5, 10, 0]", "[5, 10]").
		Replace(played("50, 50", "d dh p1 ????, d dh p2 ????, p2 f"))
	for name, c := range map[string]struct{ text, stacks, note string }{
		"heads-up arrays apply reversed": {headsUp, "[55 45]", ""},
		"the best hand mucks":            {played("400, 400, 100", dealt+allIn+board+", p1 sm 9s9d, p3 sm"), "[510 390 0]", ""},
		"the last hand cannot be mucked": {played("400, 400, 100", dealt+allIn+"p3 sm, p1 sm"), "[510 390 0]", ""},
		"a winner shows":                 {played("400, 400, 100", dealt+"p3 f, p1 f, p2 sm 8s8d"), "[395 405 100]", ""},
		"a check that nobody asked for":  {played("400, 400, 6", dealt+"p3 cc, p1 f, p2 cc, "+board), "[395 394 17]", ""},
		"half chips":                     {split + "finishing_stacks = [395, 402.5, 102.5]", "[395 403 102]", "half chips"},
		"cards that stay unknown":        {edit("9s9d", "????"), "[300 390 210]", "p1 reaches the showdown with unknown cards"},
		"a history cut in the betting":   {played("400, 400, 100", dealt+"p3 cc"), "[395 390 90]", "before the hand is over"},
		"a history cut in the board":     {played("400, 400, 100", dealt+allIn+"d db Qc5d2s"), "[300 390 0]", "before the hand is over"},
	} {
		v := verifyOne(t, c.text)
		if notes := strings.Join(v.Notes, ""); !v.OK || fmt.Sprint(v.FinishingStacks) != c.stacks ||
			!strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%s: got %+v, want %s and the note %q", name, v, c.stacks, c.note)
		}
	}
}

func TestTheLastActionBreaksARule(t *testing.T) {
	const flop = dealt + "p3 cc, p1 cc, p2 cc, "
	for actions, want := range map[string]string{
		dealt + "p3 cbr 15":                                           "the least raise is to 20",
		dealt + "p3 cbr 101":                                          "the most is to 100",
		dealt + "p3 cbr 90, p1 cbr 400, p2 cbr 400":                   "no chips beyond the bet",
		dealt + "p3 cbr 100, p1 f, p2 cbr 200":                        "no opponent could put in more",
		flop + "d db 2c3c4c, p1 cbr 80, p2 cc, p3 cbr 90, p1 cbr 200": "does not reopen",
		dealt + "p1 f":                                                "out of turn: p3",
		dealt + "p4 f":                                                "there is no p4",
		dealt + "p3 f, p3 cc":                                         "p3 has folded",
		dealt + "p3 f, p1 f, p2 cc":                                   "the betting is over",
		dealt + "p3 cbr 100, p1 f, p2 cc, p2 cc":                      "the betting is over",
		dealt + "p3 f, p1 f, d db 2c3c4c":                             "the hand is over",
		dealt + "p3 sm AhQh":                                          "only once the betting is over",
		dealt + "p3 f, p1 f, p2 sm 8s7d":                              "shows 7d, but was not dealt it",
		dealt + "p3 f, p1 f, p2 sm 8s8s":                              "shows 8s twice",
		dealt + "d dh p1 2c":                                          "more than two cards",
		dealt + "d db 2c3c4c":                                         "p3 is to act",
		flop + "p1 cc":                                                "should have 3 cards, not 0",
		flop + "d db 2c3c, p1 cc":                                     "should have 3 cards, not 2",
		flop + "d db 2c3c4c5c":                                        "three cards, then one",
		flop + "d db 2c3c4c, p1 cc, p2 cc, p3 cc, d db 5c, p1 cc, p2 cc, p3 cc, d db 6c, p1 cc, p2 cc, p3 cc, d db 7c": "has its five cards",
		flop + "d db 2c3c9d":               "duplicate card: 9d",
		"d dh p1 9s9d, d dh p2 8s8d, p3 f": "p3 has not been dealt",
		"d dh p1 9s9d, d dh p2 ????, d dh p3 ????, p3 f, p1 f, p2 sm 9s2c": "duplicate card: 9s",
	} {
		v := verifyOne(t, played("400, 400, 100", actions))
		last := strings.Count(actions, ",") + 1
		named := v.Action == last && strings.HasPrefix(v.Error, fmt.Sprint("action ", last))
		if v.OK || v.Unreadable || !named || !strings.Contains(v.Error, want) {
			t.Errorf("%s: got %+v, want %q", actions, v, want)
		}
	}
}

func TestWrongFinishingStacks(t *testing.T) {
	for recorded, want := range map[string]string{
		"[510, 390, 0]":       "is [510, 390, 0], but the rules give [300, 390, 210]",
		"[300, 390, 105]":     "short by 105 in all, which no rake explains",
		"[300.5, 390, 209.5]": "fractions of a chip",
		"[300, 390, nan]":     "NaN",
	} {
		v := verifyOne(t, edit("[300, 390, 210]", recorded))
		if v.OK || v.Unreadable || !strings.Contains(v.Error, want) || fmt.Sprint(v.FinishingStacks) != "[300 390 210]" {
			t.Errorf("%s: got %+v, want %q", recorded, v, want)
		}
	}
}

func TestHandsThatCannotBeJudgedSayWhy(t *testing.T) {
	for want, text := range map[string]string{
		"PO, pot-limit Omaha":             edit("'NT'", "'PO'"),
		`the variant is "XX"`:             edit("'NT'", "'XX'"),
		"min_bet is missing":              edit("min_bet", "_min_bet"),
		"must be spelled finishing":       edit("finishing_stacks", "Finishing-Stacks"),
		"at most 8 decimal places":        edit("[5, 10", "[2.123456789, 10"),
		`6789": an amount may have`:       edit("cbr 100", "cbr 99.123456789"),
		"short by 5 in all, which cannot": edit("210]", "205]"),
		"is not an amount":                edit("cbr 100", "cbr $100"),
		"unknown amount":                  edit("cbr 100", "cbr inf"),
		"from 1 to 1000000000000000":      edit("400, 400", "9223372036854775807, 400"),
		"has 0: an amount must be":        edit("400, 400", "0, 400"),
		"has -5: an amount must be":       edit("[0, 0, 0]", "[-5, 0, 0]"),
		"an amount must be from 0":        edit("cbr 100", "cbr 99999999999999999999"),
		"not a number":                    edit("= 10", "= '10'"),
		"antes has 2 items":               edit("[0, 0, 0]", "[0, 0]"),
		"has 10 players":                  edit("400, 400", "1, 1, 1, 1, 1, 1, 1, 1, 1"),
		"true or false":                   sample + "ante_trimming_status = 'yes'",
		"action 5 must be a string":       edit("'p1 cc'", "5"),
		"not a Hold'em action":            edit("p1 cc", "p1 sd"),
		`"1c" is not a card`:              edit("7c", "1c"),
		"showdown cannot be judged":       edit("db Kd", "db ??"),
		"line 4 is not TOML":              edit("= 10", "10"),
		"straight quotes":                 edit("'NT'", "‘NT’"),
		"Markdown fence":                  "```toml\n" + sample + "```\n",
		"each hand is a table: [1], [2]":  "[[hands]]\n" + sample,
	} {
		if v := verifyOne(t, text); v.OK || !v.Unreadable || !strings.Contains(v.Error, want) {
			t.Errorf("got %+v, want %q", v, want)
		}
	}
}

func TestOneBadHandLeavesTheOthersJudged(t *testing.T) {
	verdicts, err := verifyAll(strings.NewReader("[7]\n" + sample + "[10]\n" + edit("'NT'", "'NT") + "\ufeff[last]\n" + sample))
	var got []string
	for _, v := range verdicts {
		got = append(got, fmt.Sprintf("%s %v %.7s", v.Hand, v.OK, v.Error))
	}
	if want := "7 true ,10 false line 12,last true "; err != nil || strings.Join(got, ",") != want {
		t.Errorf("got %q, %v; want %s", got, err, want)
	}
}

// endless repeats a text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func TestFilesThatCannotBeReadAreRefusedWithoutReadingOn(t *testing.T) {
	for want, r := range map[string]io.Reader{
		"holds no hand":     strings.NewReader("# nothing\n"),
		"byte-order mark":   strings.NewReader(inUTF16(binary.LittleEndian, sample)),
		"longer than the":   &endless{text: strings.Repeat("x", 4096)},
		"passes 1 MiB":      &endless{text: "# a comment\n"},
		"2000 keys":         &endless{text: "a = 1\n"},
		"more than 32 deep": &endless{text: "a = [\n"},
		"unexpected EOF":    io.MultiReader(strings.NewReader(sample), iotest.ErrReader(io.ErrUnexpectedEOF)),
	} {
		if verdicts, err := verifyAll(r); len(verdicts) > 0 || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %+v, %v; want %q", verdicts, err, want)
		}
	}
}

func TestHandsAreJudgedAsTheyAreRead(t *testing.T) {
	n := 0
	for v, err := range phh.Verify(&endless{text: "[1]\n" + sample}) {
		if err != nil || !v.OK {
			t.Fatal(v, err)
		}
		n++
		if n == 4000 { // well past the limit of one hand
			return
		}
	}
	t.Errorf("it stopped after %d hands", n)
}
