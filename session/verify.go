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
	// maxBufferedBytes bounds the items kept in memory when a file lists them before its other members.
	maxBufferedBytes = 512 << 20
)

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
func VerifyEvidence(r io.Reader) (Verdict, error) { return verify(asUTF8(r), replay{}) }

func verify(r io.Reader, start replay) (Verdict, error) {
	file := &evidenceReader{source: r, members: map[string]any{}, replay: start}
	file.decoder = json.NewDecoder(file)
	err := file.readAll()
	verdict := file.replay.verdict(err == nil)
	if f, ok := errors.AsType[mismatch](err); ok {
		verdict.Where = f.where
		verdict.Error = f.what
		err = nil
	}
	return verdict, err
}

// evidenceReader hands a file's parts to a replay as they stream by.
type evidenceReader struct {
	source   io.Reader
	budget   int // bytes left for the value being read
	decoder  *json.Decoder
	members  map[string]any // all but items
	buffered []json.RawMessage
	replay   replay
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
	for _, item := range e.buffered {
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
	if _, ok := e.members[name]; ok {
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
	if e.hasHeader() {
		if err := e.replay.begin(e.members); err != nil {
			return err
		}
	}
	bufferedBytes := 0
	for e.decoder.More() {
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
		const overhead = 32 // roughly what an item costs in memory besides its text
		e.buffered = append(e.buffered, item)
		bufferedBytes += len(item) + overhead
		if bufferedBytes > maxBufferedBytes {
			return e.unreadable(errors.New("in a file this large, items must come after the other members"))
		}
	}
	return e.expect(']')
}

// hasHeader reports whether the members that a replay begins from have all been read.
func (e *evidenceReader) hasHeader() bool {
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
