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

// An evidence file is an audit with all of its items, in one JSON object. Each
// part carries a digest, which locates a change to facts that replay cannot work
// out, such as a time. The seal at the end covers the digests and their order.
const evidenceFormat = "cardroom-evidence/1"

// WriteEvidence writes a Session's whole audit as the caller may see it, in flat
// memory. Nothing is written if the Session cannot be found.
func (s *Sessions) WriteEvidence(ctx context.Context, c owner.Caller, id string, w io.Writer) error {
	who, err := s.identify(ctx, c, id)
	if err != nil {
		return err
	}
	audit, err := s.frame(ctx, &who)
	if err != nil {
		return err
	}
	out := evidenceWriter{bufio.NewWriterSize(w, 64<<10), newSeal(audit.Projection)}
	fmt.Fprintf(out, `{"format":%q,"projection":%q`, evidenceFormat, audit.Projection)
	_ = out.part(",\n\"session\":", audit.Session) // a failed write fails all that follow
	_ = out.part(",\n\"environment\":", audit.Environment)
	_ = out.part(",\n\"opening\":", audit.Opening)
	if audit.Ending != nil {
		_ = out.part(",\n\"ending\":", audit.Ending)
	} else {
		fmt.Fprint(out, ",\n\"ending\":null")
	}
	fmt.Fprint(out, ",\n\"items\":[")
	before := "\n"
	for step, err := range s.steps(ctx, &who) {
		if err == nil {
			err = out.part(before, step)
		}
		if err != nil {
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

func (w evidenceWriter) part(before string, value any) error {
	object := encode(value)
	digest := digestOf(treeOf(object))
	w.seal.add(digest)
	_, err := fmt.Fprintf(w, `%s%s,"digest":%q}`, before, object[:len(object)-1], digest)
	return err
}

// treeOf decodes JSON of our own making into maps, slices and float64s, in which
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
