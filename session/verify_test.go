package session_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"cardroom/session"
	"cardroom/session/record"
)

// sample is the evidence of a short Session with a little of everything in it.
func (n *node) sample(game string, mode record.Mode) []byte {
	id := n.create(game, mode, "")
	n.send(id, "not JSON <é>")
	n.play(id, 2, 2)
	n.send(id, "not JSON either")
	n.abandon(id)
	return n.evidence(n.me, id)
}

func parse(evidence []byte) (file map[string]any) {
	_ = json.Unmarshal(evidence, &file)
	return file
}

// eachEdit changes every value in a tree in turn, and puts it back afterwards.
func eachEdit(path string, value any, set func(any), edited func(path string)) {
	var changed any
	switch v := value.(type) {
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(v)) {
			eachEdit(strings.TrimPrefix(path+"."+name, "."), v[name], func(to any) { v[name] = to }, edited)
		}
		return
	case []any:
		for i := range v {
			eachEdit(fmt.Sprintf("%s[%d]", path, i), v[i], func(to any) { v[i] = to }, edited)
		}
		changed = []any{map[string]any{}}
		if len(v) > 0 {
			changed = v[:len(v)-1]
		}
	case string:
		changed = v + "x"
	case float64:
		changed = v + 2
	case bool:
		changed = !v
	case nil:
		changed = 1
	}
	set(changed)
	edited(path)
	set(value)
}

// cloneParts copies a file just deeply enough that resealing the copy leaves the original alone.
func cloneParts(file map[string]any) map[string]any {
	clonePart := func(value any) any {
		if part, ok := value.(map[string]any); ok {
			return maps.Clone(part)
		}
		return value
	}
	clone := map[string]any{}
	for name, value := range file {
		clone[name] = clonePart(value)
	}
	var items []any
	for _, item := range file["items"].([]any) {
		items = append(items, clonePart(item))
	}
	clone["items"] = items
	return clone
}

func TestEveryEditIsCaughtAndLocated(t *testing.T) {
	t.Parallel()
	n := start(t)
	part := regexp.MustCompile(`^[a-z]+(\[\d+\])?`)
	replayed := regexp.MustCompile(`observation|\.(state|events|entries|settled|balance)`)
	for i, game := range bothGames {
		file := parse(n.sample(game, bothModes[i]))
		edits := 0
		eachEdit("", file, nil, func(path string) {
			edits++
			v, err := session.VerifyEvidence(bytes.NewReader(marshal(file)))
			if path == "format" && err != nil || !v.OK && v.Where == "seal" && !strings.Contains(path, ".") {
				return
			}
			// An edit that spoils a value's form, as that of a time, makes the file unreadable.
			if err != nil && !v.OK && strings.HasPrefix(err.Error(), path) {
				return
			}
			if err != nil || v.OK || part.FindString(v.Where) != part.FindString(path) {
				t.Fatalf("an edit to %s of %s gave %v, %v", path, game, v, err)
			}
			if !replayed.MatchString(path) {
				return
			}
			forged := cloneParts(file)
			session.Reseal(forged)
			if v, err := session.VerifyEvidence(bytes.NewReader(marshal(forged))); err != nil || v.OK || v.Where == "seal" {
				t.Fatalf("with fresh digests, an edit to %s of %s gave %v, %v", path, game, v, err)
			}
		})
		session.Reseal(file)
		if v, err := session.VerifyEvidence(bytes.NewReader(marshal(file))); !v.OK || edits < 150 {
			t.Errorf("after %d edits were undone: %v, %v", edits, v, err)
		}
	}
}

func TestAnotherSeedDoesNotKeepThePromise(t *testing.T) {
	t.Parallel()
	file := parse(start(t).sample("holdem", record.Simulation))
	file["environment"].(map[string]any)["seed"] = "another"
	file["session"].(map[string]any)["environment"].(map[string]any)["seed"] = "another"
	session.Reseal(file)
	if v, err := session.VerifyEvidence(bytes.NewReader(marshal(file))); v.Where != "environment.seed_hash" {
		t.Errorf("got %v, %v", v, err)
	}
}

func TestEvidenceVerifiesHoweverItWasSaved(t *testing.T) {
	t.Parallel()
	evidence := start(t).sample("blackjack", record.Deterministic)
	original, _ := session.VerifyEvidence(bytes.NewReader(evidence))
	var indented bytes.Buffer
	_ = json.Indent(&indented, evidence, "", "\t")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(evidence)
	for name, saved := range map[string][]byte{
		"indented, with CRLF": bytes.ReplaceAll(indented.Bytes(), []byte("\n"), []byte("\r\n")),
		"with a BOM":          append([]byte("\ufeff \n"), evidence...),
		"as UTF-16":           utf16,
		"sorted":              marshal(parse(evidence)),
		"with other escapes":  bytes.ReplaceAll(bytes.ReplaceAll(evidence, []byte("é"), []byte(`\u00e9`)), []byte(`\u003c`), []byte("<")),
		"with floats":         bytes.ReplaceAll(evidence, []byte(`"version":1,`), []byte(`"version":1.0,`)),
	} {
		if v, err := session.VerifyEvidence(bytes.NewReader(saved)); !v.OK || v.Seal != original.Seal || !session.IsEvidence(saved[:63]) {
			t.Errorf("%s: %v, %v", name, v, err)
		}
	}
}

func quoteInFirstItem(evidence []byte, member string) string {
	file := parse(evidence)
	seen := file["items"].([]any)[0].(map[string]any)["observation"].(map[string]any)
	seen[member] = fmt.Sprint(seen[member])
	return string(marshal(file))
}

func TestWhatCannotBeReplayedSaysWhy(t *testing.T) {
	t.Parallel()
	n := start(t)
	evidence := n.sample("holdem", record.Simulation)
	for says, file := range map[string]string{
		"session.created_at must be a time":          strings.Replace(string(evidence), `"created_at":"`, `"created_at":"at `, 1),
		"items[0].attempt.id must be a whole number": strings.Replace(string(evidence), `{"id":1,`, `{"id":"1",`, 1),
		"small_blind must be a number, not a string": quoteInFirstItem(evidence, "small_blind"),
		"stops short":     string(evidence[:len(evidence)/2]),
		"more follows":    string(evidence) + string(evidence),
		"had not ended":   string(n.evidence(n.me, n.create("holdem", record.Deterministic, ""))),
		"its format is":   `{}`,
		"a member named":  `{"title":"Not Found"}`,
		"two members":     `{"seal":1,"seal":2}`,
		"is over":         `{"session":"` + strings.Repeat("a", 20<<20),
		"not a Session's": `{"session":` + strings.Repeat("[", 1<<20),
	} {
		if v, err := session.VerifyEvidence(strings.NewReader(file)); v.OK || err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}
