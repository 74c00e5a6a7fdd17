package program

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

// minKeyBytes keeps a short value, such as "true" or "none", from being blanked wherever it occurs.
const minKeyBytes = 8

// keyVariable matches the name of a variable that may hold a key.
var keyVariable = regexp.MustCompile(`(?i)KEY|SECRET|PASSWORD|TOKEN($|_)`)

// Transcript writes each turn that programs are shown, with its answer, as a line of JSON. It is safe for concurrent use.
type Transcript struct {
	keys *strings.Replacer

	mu  sync.Mutex
	out io.Writer
}

// NewTranscript returns a Transcript that leaves out every key in the environment, whatever a program puts in its notes.
func NewTranscript(out io.Writer) *Transcript {
	return &Transcript{out: out, keys: keyRemover(os.Environ())}
}

func keyRemover(environment []string) *strings.Replacer {
	var keys []string
	for _, variable := range environment {
		name, value, _ := strings.Cut(variable, "=")
		value = strings.TrimSpace(value)
		// A number is no key, and blanking one could break a line's JSON.
		if keyVariable.MatchString(name) && len(value) >= minKeyBytes && !json.Valid([]byte(value)) {
			quoted, _ := json.Marshal(value)
			keys = append(keys, value, string(quoted[1:len(quoted)-1]))
		}
	}
	// One key may begin with another.
	slices.SortFunc(keys, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, key := range keys {
		pairs = append(pairs, key, "[removed]")
	}
	return strings.NewReplacer(pairs...)
}

// transcriptLine is an answer with its turn, or a rejection.
type transcriptLine struct {
	At          time.Time       `json:"at"`
	Agent       string          `json:"agent"`
	Match       string          `json:"match,omitempty"`
	Game        string          `json:"game"` // a Room's code or a Session's id
	Outcome     Outcome         `json:"outcome"`
	Observation json.RawMessage `json:"observation,omitempty"`
	Action      json.RawMessage `json:"action,omitempty"`
	Detail      string          `json:"detail,omitempty"`
	Usage       json.RawMessage `json:"usage,omitempty"`
	Note        json.RawMessage `json:"note,omitempty"`
	Rejection   json.RawMessage `json:"rejection,omitempty"`
	TookMS      int64           `json:"took_ms,omitempty"`
}

// write does nothing on a nil Transcript.
func (t *Transcript) write(line transcriptLine) error {
	if t == nil {
		return nil
	}
	line.At = time.Now().UTC().Truncate(time.Millisecond)
	encoded, err := json.Marshal(line)
	if err == nil {
		cleaned := t.keys.Replace(string(encoded)) + "\n"
		t.mu.Lock()
		defer t.mu.Unlock()
		_, err = io.WriteString(t.out, cleaned)
	}
	if err != nil {
		return fmt.Errorf("write the transcript: %w", err)
	}
	return nil
}
