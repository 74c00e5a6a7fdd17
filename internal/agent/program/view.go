package program

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"time"

	"cardroom/internal/remote"
	"cardroom/internal/text/prompt"
)

// The functions here edit the server's compact JSON as bytes, since they run for every action. No pattern
// of theirs can match inside a JSON string, where a quotation mark has a backslash before it.

// View says how one seat's messages are shown to a program.
type View struct {
	Table     string // added to each message, unless it is empty
	Text      bool   // each Observation is given in words too
	Anonymous bool   // the other players are named after their seats
	// MoreToPlay hides that the Room has finished, since a program may exit when it is told so.
	MoreToPlay bool
}

// TableName names a process's tables, which are counted from 0.
func TableName(number int) string { return "t" + strconv.Itoa(number+1) }

// show returns the line that the program reads for a message. It never has the Room's code.
func (v View) show(m *remote.Message) []byte {
	line := bytes.TrimSpace(m.JSON)
	if m.Room != "" {
		line = withoutMember(line, `"room":"`, '"')
	}
	if v.MoreToPlay && m.Over() {
		line = withValue(line, `"status":`, []byte(`"playing"`))
	}
	if v.Anonymous {
		line = withoutNames(line)
	}
	if v.Table != "" {
		line = slices.Concat(line[:len(line)-1], []byte(`,"table":"`+v.Table+`"}`))
	}
	if v.Text {
		line = prompt.WithText(line)
	}
	return line
}

// withTimeLeft returns a turn whose time runs from now, on the clock of the machine that the program runs on.
func withTimeLeft(m *remote.Message, left time.Duration) *remote.Message {
	timed := *m
	timed.Deadline = time.Now().Add(left)
	deadline, _ := timed.Deadline.Truncate(time.Millisecond).UTC().MarshalJSON() // it fails only past the year 9999
	timed.JSON = withValue(timed.JSON, `"deadline":`, deadline)
	timed.JSON = withValue(timed.JSON, `"remaining_ms":`, strconv.AppendInt(nil, max(1, left.Milliseconds()), 10))
	return &timed
}

// withoutTurn returns a turn's line as an Observation that needs no answer.
func withoutTurn(line []byte) []byte {
	if rest, _, hasText := bytes.Cut(line, []byte(`,"text":`)); hasText {
		return prompt.WithText(withoutTurn(slices.Concat(rest, []byte("}"))))
	}
	line = withoutMember(line, `"legal":[`, ']')
	line = withoutMember(line, `"deadline":"`, '"')
	return withoutMember(line, `"remaining_ms":`, ',')
}

var namedSeat = regexp.MustCompile(`"seat":(\d+),"agent":"[^"]*"`)

func withoutNames(line []byte) []byte {
	var own struct{ Seat json.Number }
	_ = json.Unmarshal(line, &own) // With no seat of its own, every name is hidden.
	return namedSeat.ReplaceAllFunc(line, func(named []byte) []byte {
		seat := string(namedSeat.FindSubmatch(named)[1])
		if seat == own.Seat.String() {
			return named
		}
		return fmt.Appendf(nil, `"seat":%s,"agent":"player-%[1]s"`, seat)
	})
}

// withValue replaces the value after the first such key. The old value must hold no comma or brace.
func withValue(line []byte, key string, value []byte) []byte {
	before, after, found := bytes.Cut(line, []byte(key))
	if !found {
		return line
	}
	return slices.Concat(before, []byte(key), value, after[bytes.IndexAny(after, ",}"):])
}

// withoutMember removes the first member that begins with start, up to and including the byte last.
func withoutMember(line []byte, start string, last byte) []byte {
	before, after, found := bytes.Cut(line, []byte(start))
	end := bytes.IndexByte(after, last)
	if !found || end < 0 {
		return line
	}
	after = bytes.TrimPrefix(after[end+1:], []byte(","))
	if after[0] == '}' {
		before = bytes.TrimSuffix(before, []byte(","))
	}
	return slices.Concat(before, after)
}
