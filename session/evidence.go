package session

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash"
	"io"

	"cardroom/internal/auth/owner"
)

// An evidence file is an audit with all of its items, in one JSON object. Each part
// carries a digest, which reveals a change that replay cannot detect, such as to a
// time. The seal at the end is a hash of all the digests in order.
const evidenceFormat = "cardroom-evidence/1"

// WriteEvidence writes a Session's whole audit as the caller may see it, in bounded
// memory. Nothing is written if the Session cannot be found.
func (s *Sessions) WriteEvidence(ctx context.Context, c owner.Caller, id string, w io.Writer) error {
	view, err := s.loadView(ctx, c, id)
	if err != nil {
		return err
	}
	return s.writeEvidence(ctx, &view, w)
}

func (s *Sessions) writeEvidence(ctx context.Context, view *sessionView, w io.Writer) error {
	audit, err := s.auditHeader(ctx, view)
	if err != nil {
		return err
	}
	audit.Session.Published = false // it can change after the end, and the seal must not
	out := evidenceWriter{Writer: bufio.NewWriterSize(w, 64<<10), seal: newSeal(audit.Projection)}
	fmt.Fprintf(out, `{"format":%q,"projection":%q`, evidenceFormat, audit.Projection)
	// A bufio.Writer remembers its first error, so Flush reports any that is ignored here.
	_ = out.part(",\n\"session\":", audit.Session)
	_ = out.part(",\n\"environment\":", audit.Environment)
	_ = out.part(",\n\"opening\":", audit.Opening)
	if audit.Ending != nil {
		_ = out.part(",\n\"ending\":", audit.Ending)
	} else {
		fmt.Fprint(out, ",\n\"ending\":null")
	}
	fmt.Fprint(out, ",\n\"items\":[")
	before := "\n"
	for step, err := range s.steps(ctx, view) {
		if err != nil {
			return err
		}
		if err := out.part(before, step); err != nil {
			return err
		}
		before = ",\n"
	}
	fmt.Fprintf(out, "\n],\n\"seal\":%q}\n", out.seal)
	return out.Flush()
}

type evidenceWriter struct {
	*bufio.Writer
	seal seal
}

// part writes before, and then value as a JSON object with its digest as the last member.
func (w evidenceWriter) part(before string, value any) error {
	object := encode(value)
	digest := digestOf(treeOf(object))
	w.seal.add(digest)
	_, err := fmt.Fprintf(w, `%s%s,"digest":%q}`, before, object[:len(object)-1], digest)
	return err
}

// treeOf decodes valid JSON into maps, slices and float64s, in which
// spacing, escapes and the order of members make no difference.
func treeOf(data json.RawMessage) (tree any) {
	_ = json.Unmarshal(data, &tree)
	return tree
}

func digestOf(tree any) string {
	sum := sha256.Sum256(encode(tree))
	return fmt.Sprintf("%x", sum[:16])
}

type seal struct{ sum hash.Hash }

func newSeal(projection string) seal {
	s := seal{sha256.New()}
	s.add(projection)
	return s
}

func (s seal) add(digest string) { fmt.Fprintln(s.sum, digest) }

func (s seal) String() string { return fmt.Sprintf("%x", s.sum.Sum(nil)) }
