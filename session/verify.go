package session

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// maxPartBytes is far above the largest item that a server writes.
	maxPartBytes = 8 << 20
	// maxEarlyBytes bounds the items held back in a file whose members were sorted.
	maxEarlyBytes = 512 << 20
)

// Verdict is what replaying an evidence file found.
type Verdict struct {
	Session string `json:"session"`
	Agent   string `json:"agent"`
	Game    string `json:"game"`
	OK      bool   `json:"ok"`
	// Where is the first part that is wrong, such as items[12].result.entries[0].amount.
	Where string `json:"where,omitempty"`
	Error string `json:"error,omitempty"`
	// What agreed with the replay.
	Attempts    int64 `json:"attempts"`
	Transitions int64 `json:"transitions"`
	Entries     int64 `json:"entries"`
	Rounds      int64 `json:"rounds"`
	Net         int64 `json:"net"`
	// Seal is the same in every copy of this evidence that the server gives the same viewer.
	Seal string `json:"seal,omitempty"`
	// Unproved lists what even a file that agrees does not show.
	Unproved []string `json:"unproved,omitempty"`
}

// String tells the Verdict to a person.
func (v Verdict) String() string {
	text := fmt.Sprintf("Session %+.40q (%+.40q playing %+.40q) ", v.Session, v.Agent, v.Game)
	if !v.OK {
		return text + fmt.Sprintf("does not agree with its replay at %s: %s", v.Where, v.Error)
	}
	text += fmt.Sprintf("agrees with its replay: %d Attempts, %d Transitions, %d entries, %d rounds, net %+d.\nSeal: %s\n",
		v.Attempts, v.Transitions, v.Entries, v.Rounds, v.Net, v.Seal)
	text += "Replay does not prove:"
	for _, limit := range v.Unproved {
		text += "\n  - " + limit
	}
	return text
}

// fault is a part of the evidence that is wrong, as opposed to unreadable.
type fault struct{ where, what string }

func (f fault) Error() string { return f.where + ": " + f.what }

// IsEvidence reports whether a file that begins with head is meant as evidence.
func IsEvidence(head []byte) bool {
	text, _ := io.ReadAll(asUTF8(bytes.NewReader(head)))
	return bytes.HasPrefix(bytes.TrimSpace(text), []byte("{"))
}

// asUTF8 drops a byte order mark, and undoes the UTF-16 that PowerShell saves.
func asUTF8(r io.Reader) io.Reader { return transform.NewReader(r, unicode.BOMOverride(transform.Nop)) }

// VerifyEvidence replays an ended Session from its seed and its accepted actions,
// and checks every Observation, event, entry and balance in the file. It needs no
// server. The error is for a file that cannot be read or cannot be replayed.
func VerifyEvidence(r io.Reader) (Verdict, error) {
	file := &evidenceReader{source: asUTF8(r), members: map[string]any{}}
	file.decoder = json.NewDecoder(file)
	err := file.readAll()
	verdict := file.replay.verdict(err == nil)
	if f, ok := errors.AsType[fault](err); ok {
		verdict.Where, verdict.Error, err = f.where, f.what, nil
	}
	return verdict, err
}

// evidenceReader hands a file's parts to a replay as they stream by.
type evidenceReader struct {
	source  io.Reader
	budget  int // bytes left for the value being read
	decoder *json.Decoder
	members map[string]any // all but items
	early   []json.RawMessage
	replay  replay
}

func (e *evidenceReader) Read(p []byte) (int, error) {
	if e.budget <= 0 {
		return 0, fmt.Errorf("one part of it is over %d bytes", maxPartBytes)
	}
	n, err := e.source.Read(p)
	e.budget -= n
	return n, err
}

func (e *evidenceReader) readAll() error {
	if err := e.expect('{'); err != nil {
		return err
	}
	for e.decoder.More() {
		if err := e.readMember(); err != nil {
			return err
		}
	}
	if err := e.expect('}'); err != nil {
		return err
	}
	if _, err := e.decoder.Token(); !errors.Is(err, io.EOF) {
		return e.unreadable(errors.New("more follows the end of the evidence"))
	}
	if !e.replay.begun {
		if err := e.replay.begin(e.members); err != nil {
			return err
		}
	}
	for _, item := range e.early {
		if err := e.replay.item(treeOf(item)); err != nil {
			return err
		}
	}
	return e.replay.finish(e.members)
}

func (e *evidenceReader) readMember() error {
	e.budget = maxPartBytes
	token, err := e.decoder.Token()
	if err != nil {
		return e.unreadable(err)
	}
	name, _ := token.(string)
	if _, again := e.members[name]; again {
		return e.unreadable(fmt.Errorf("it has two members named %.40q", name))
	}
	var value any
	switch name {
	case "items":
		e.members[name] = true
		return e.readItems()
	case "format", "projection", "session", "environment", "opening", "ending", "seal":
		err = e.decoder.Decode(&value)
		e.members[name] = value
	default:
		err = fmt.Errorf("it has a member named %.40q; get it from GET /v1/sessions/{id}/evidence", name)
	}
	return e.unreadable(err)
}

// readItems replays the items at once if the parts that they need came first, as
// they do unless some tool has reordered the file.
func (e *evidenceReader) readItems() error {
	if err := e.expect('['); err != nil {
		return err
	}
	if e.framed() {
		if err := e.replay.begin(e.members); err != nil {
			return err
		}
	}
	for held := 0; e.decoder.More(); {
		var item json.RawMessage
		e.budget = maxPartBytes
		if err := e.decoder.Decode(&item); err != nil {
			return e.unreadable(err)
		}
		if e.replay.begun {
			if err := e.replay.item(treeOf(item)); err != nil {
				return err
			}
			continue
		}
		const overhead = 32
		if e.early, held = append(e.early, item), held+len(item)+overhead; held > maxEarlyBytes {
			return e.unreadable(errors.New("in a file this large, items must come after the other members"))
		}
	}
	return e.expect(']')
}

// framed reports whether the members that a replay begins from have all been read.
func (e *evidenceReader) framed() bool {
	for _, name := range []string{"format", "projection", "session", "environment", "opening", "ending"} {
		if _, read := e.members[name]; !read {
			return false
		}
	}
	return true
}

func (e *evidenceReader) expect(delimiter json.Delim) error {
	e.budget = maxPartBytes
	token, err := e.decoder.Token()
	if err == nil && token != delimiter {
		err = fmt.Errorf("expected %q", string(delimiter))
	}
	return e.unreadable(err)
}

func (e *evidenceReader) unreadable(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the evidence stops short of its end; download it again")
	}
	return fmt.Errorf("this is not a Session's evidence (near byte %d): %w", e.decoder.InputOffset(), err)
}
