package evidence_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"cardroom/internal/matchapi"
	"cardroom/internal/measure/evidence"
	"cardroom/internal/server/servertest"
	"cardroom/observation"
)

// The sample has a line for its declaration, for each hand of 32 deals in two rotations, and for its results.
const sampleLines = 66

// sample plays an Agent that checks or calls, after one illegal raise in each Room, and returns the lines of the evidence.
func sample(t *testing.T) []string {
	node := servertest.Start(t)
	token := node.Owner("ada")
	var m matchapi.Match
	node.JSON(http.MethodPost, "/v1/matches", token,
		`{"entrants": [{"name": "a", "fingerprint": "f"}, {"house": "solid"}], "hands": 64, "room_hands": 21, "seed": "s"}`, &m)
	path := "/v1/matches/" + m.ID
	for number := range m.Rooms {
		var r matchapi.Room
		node.JSON(http.MethodPut, fmt.Sprint(path, "/rooms/", number), token, nil, &r)
		seat := node.Dial(fmt.Sprintf("/v1/rooms/%s/play?agent=a&seat=%d", r.Code, r.Seats[0]), token)
		var answered int64
		for message := seat.Next(); message.Status != observation.Finished; message = seat.Next() {
			if len(message.Legal) == 0 || message.Version == answered {
				continue
			}
			if answered == 0 {
				seat.Send(servertest.Act(`{"type": "raise", "to": 1}`, message.Version, "wrong"))
			}
			action := `{"type": "call"}`
			if _, free := message.Choice("check"); free {
				action = `{"type": "check"}`
			}
			seat.Send(servertest.Act(action, message.Version, fmt.Sprint(message.Version)))
			answered = message.Version
		}
	}
	node.JSON(http.MethodDelete, path, token, nil, nil)
	file := node.Do(http.MethodGet, path+"/evidence.jsonl", token, nil).Body
	lines := slices.Collect(strings.Lines(string(file)))
	if len(lines) != sampleLines || bytes.Count(file, []byte("amount_out_of_range")) != 4 {
		t.Fatalf("the evidence has %d lines, or lacks its four rejected Attempts: %.3000s", len(lines), file)
	}
	return lines
}

type tampering func(lines []string) []string

// set gives a member of one line, named as in "events.0.button", a value written in JSON. Lines count from 1.
func set(line int, path, value string) tampering {
	var replace func(in any, names []string) any
	replace = func(in any, names []string) any {
		if len(names) == 0 {
			return json.RawMessage(value)
		}
		if members, ok := in.(map[string]any); ok {
			members[names[0]] = replace(members[names[0]], names[1:])
			return members
		}
		items, _ := in.([]any)
		i, _ := strconv.Atoi(names[0])
		i = (i + len(items)) % len(items) // -1 is the last
		items[i] = replace(items[i], names[1:])
		return items
	}
	return func(lines []string) []string {
		var whole any
		_ = json.Unmarshal([]byte(lines[line-1]), &whole) // a failure here or below spoils the line, which fails the test
		changed, _ := json.Marshal(replace(whole, strings.Split(path, ".")))
		lines[line-1] = string(changed) + "\n"
		return lines
	}
}

func without(first, last int) tampering {
	return func(lines []string) []string { return slices.Delete(lines, first-1, last) }
}

func both(a, b tampering) tampering { return func(lines []string) []string { return b(a(lines)) } }

func declared(path, value string) tampering {
	return both(set(1, "match."+path, value), set(sampleLines, "results.match."+path, value))
}

func check(lines []string, tamper tampering) (evidence.Verdict, error) {
	return evidence.Verify(strings.NewReader(strings.Join(tamper(slices.Clone(lines)), "")))
}

func TestVerify(t *testing.T) {
	lines := sample(t)
	t.Run("agrees however it was saved", func(t *testing.T) { agreesHoweverSaved(t, lines) })
	t.Run("finds tampering", func(t *testing.T) { findsTampering(t, lines) })
	t.Run("names what it cannot read", func(t *testing.T) { namesWhatItCannotRead(t, lines) })
}

func agreesHoweverSaved(t *testing.T, lines []string) {
	file := strings.Join(lines, "")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(file)
	if err != nil {
		t.Fatal(err)
	}
	sorted := strings.Join(set(1, "format", "1")(slices.Clone(lines)), "")
	for _, saved := range []string{file, utf16, sorted, "\ufeff" + strings.ReplaceAll(file, "\n", "\r\n\r\n")} {
		verdict, err := evidence.Verify(strings.NewReader(saved))
		if err != nil || !verdict.OK || verdict.Hands != 64 || !evidence.Recognize([]byte(saved[:1000])) {
			t.Errorf("%.60q gives %v, %v", saved, verdict, err)
		}
	}
}

func findsTampering(t *testing.T, lines []string) {
	repeat := func(lines []string) []string { return slices.Insert(lines, 5, lines[4]) }
	for name, c := range map[string]struct {
		tamper tampering
		line   int64
		says   string
	}{
		"the seed":         {tamper: declared("seed", `"t"`), line: 2, says: "do not follow from the seed"},
		"a hole card":      {tamper: set(50, "hole.0.cards", `["As", "As"]`), line: 50, says: "do not follow from the seed: hole[0].cards"},
		"the button":       {tamper: set(2, "events.0.button", "1"), line: 2, says: "events[0].button is 1, and should be 0"},
		"who sat":          {tamper: set(2, "events.0.seats.0.agent", `"b"`), line: 2, says: "events[0].seats[0].agent"},
		"a hand's result":  {tamper: set(9, "events.-1.results.0.net", "7"), line: 9, says: "results[0].net is 7"},
		"an illegal raise": {tamper: set(2, "events.3.action", `{"type": "raise", "to": 1}`), line: 2, says: "cannot raise to 1"},
		"a house action":   {tamper: set(3, "events.3.action", `{"type": "raise", "to": 777}`), line: 3, says: "house:solid chooses"},
		"a turn":           {tamper: set(2, "events.3.seat", "-5"), line: 2, says: "out of turn"},
		"a bare action":    {tamper: set(2, "events.3", `{"type": "acted"}`), line: 2, says: "lacks its seat"},
		"no events":        {tamper: set(2, "events", "[]"), line: 2, says: "hand_started"},
		"the blinds":       {tamper: declared("small_blind", "25"), line: 2, says: "does not replay"},
		"a lost hand":      {tamper: without(11, 11), line: 11, says: "deal 5 in rotation 1 must come"},
		"a lost deal":      {tamper: without(10, 11), line: 10, says: "deal 5 in rotation 0 must come"},
		"the last hand":    {tamper: without(65, 65), line: 65, says: "only 1 of its 2 rotations"},
		"the last deal":    {tamper: without(64, 65), line: 64, says: "count 32 deals, and the file has 31"},
		"a repeated hand":  {tamper: repeat, line: 6, says: "repeated"},
		"the length":       {tamper: declared("hands", "60"), line: 62, says: "the match's last is 30"},
		"the stop":         {tamper: declared("hands", "100"), line: 66, says: "results."},
		"a figure":         {tamper: set(66, "results.entrants.0.bb_per_100", "12.5"), line: 66, says: "entrants[0].bb_per_100 is 12.5"},
		"an interval":      {tamper: set(66, "results.pairs.0.low", "0.5"), line: 66, says: "pairs[0].low is 0.5"},
		"a verdict":        {tamper: set(66, "results.entrants.0.verdict", `"ahead"`), line: 66, says: "entrants[0].verdict"},
		"the forfeits":     {tamper: set(66, "results.entrants.1.forfeits", "1"), line: 66, says: "forfeits is 1"},
		"a fingerprint":    {tamper: set(1, "match.entrants.0.fingerprint", `"g"`), line: 66, says: "another declaration"},
	} {
		verdict, err := check(lines, c.tamper)
		if err != nil || verdict.OK || verdict.Line != c.line || !strings.Contains(verdict.Error, c.says) {
			t.Errorf("%s: want line %d and %q, got %v, %v", name, c.line, c.says, verdict, err)
		}
	}
}

func namesWhatItCannotRead(t *testing.T, lines []string) {
	cut := func(lines []string) []string { return append(lines[:30], lines[30][:100]) }
	twice := func(lines []string) []string { return append(lines, lines...) }
	fenced := func(lines []string) []string { return append([]string{"```json\n"}, lines...) }
	if !evidence.Recognize([]byte(fenced(lines)[0] + lines[0])) {
		t.Error("evidence that was pasted into Markdown is taken for another kind of file")
	}
	otherEstimators := both(set(66, "results.scored_with", `"0"`), set(66, "results.entrants.0.low", "1.5"))
	for says, tamper := range map[string]tampering{
		"line 65: the file ends here":                without(66, 66),
		"line 1: invalid character":                  fenced,
		"line 31: unexpected end":                    cut,
		"line 1: a match's evidence begins":          without(1, 1),
		"line 67: more follows":                      twice,
		"line 1: match.ended_at must be a time":      set(1, "match.ended_at", `"yesterday"`),
		"line 7: deal must be a whole number, not a": set(7, "deal", `"3"`),
		"line 1: the format is 2":                    set(1, "format", "2"),
		"line 1: the declaration lacks its seed":     set(1, "match.seed", "null"),
		"line 1: the declaration cannot be played":   set(1, "match.room_hands", "0"),
		"line 1: the house has no style":             set(1, "match.entrants.1.house", `"shark"`),
		`line 7: this is a line of type "note"`:      set(7, "type", `"note"`),
		"line 66: all 64 hands follow from the seed": otherEstimators,
	} {
		if verdict, err := check(lines, tamper); err == nil || verdict.OK || !strings.HasPrefix(err.Error(), says) {
			t.Errorf("want %q, got %v, %v", says, verdict, err)
		}
	}
}
