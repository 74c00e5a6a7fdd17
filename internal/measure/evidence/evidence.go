// Package evidence owns the file that shows a match's results to be true: how it
// is written, and how it is checked with no server. It must not know where hands are stored.
package evidence

import (
	"encoding/json"
	"io"
	"slices"
	"time"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/matchapi"
	"cardroom/observation"
)

// format changes only if an earlier build could misread a file. Every later build must read this one.
const format = 1

// A file is one declaration line, a line for each hand that counts, and one results line.
const (
	declarationType = "match_declaration"
	handType        = "match_hand"
	resultsType     = "match_results"
)

type declarationLine struct {
	Type   string          `json:"type"`
	Format int             `json:"format"`
	Match  *matchapi.Match `json:"match"`
}

type handLine struct {
	Type      string              `json:"type"`
	Deal      int64               `json:"deal"`
	Rotation  int                 `json:"rotation"`
	Room      string              `json:"room"`
	Hand      int64               `json:"hand"`
	StartedAt time.Time           `json:"started_at"`
	Hole      []observation.Shown `json:"hole"`
	Events    []observation.Event `json:"events"`
	Rejected  []rejection         `json:"rejected,omitempty"`
}

// rejection is an Attempt that made no Transition.
type rejection struct {
	Agent   string         `json:"agent"`
	Seq     int64          `json:"seq"` // of the latest event at the time
	Attempt attempt.Record `json:"attempt"`
}

type resultsLine struct {
	Type    string            `json:"type"`
	Results *matchapi.Results `json:"results"`
}

// Writer writes the lines of a file, which must be given in the file's order.
type Writer struct {
	lines *json.Encoder
}

// NewWriter returns a Writer that has written nothing.
func NewWriter(w io.Writer) *Writer { return &Writer{lines: json.NewEncoder(w)} }

// Declaration begins the file. The match must have ended, so that it has its seed.
func (w *Writer) Declaration(m *matchapi.Match) error {
	return w.lines.Encode(declarationLine{Type: declarationType, Format: format, Match: m})
}

// Hand writes a hand that has every seat's cards. Hands go deal by deal, and within a deal by rotation.
func (w *Writer) Hand(r matchapi.Room, hand *observation.Hand) error {
	holes := slices.SortedFunc(slices.Values(hand.Hole), func(a, b observation.Shown) int { return a.Seat - b.Seat })
	line := handLine{
		Type: handType, Deal: r.FirstDeal + hand.Hand - 1, Rotation: r.Rotation, Room: r.Code,
		Hand: hand.Hand, StartedAt: hand.StartedAt.UTC(), Hole: holes, Events: hand.Events,
	}
	for i := range hand.Audit {
		item := &hand.Audit[i]
		if item.Attempt.Status == attempt.StatusRejected {
			line.Rejected = append(line.Rejected, rejection{Agent: item.Agent, Seq: item.Seq, Attempt: item.Attempt})
		}
	}
	return w.lines.Encode(line)
}

// Results ends the file. One without this line is known to have been cut short.
func (w *Writer) Results(results *matchapi.Results) error {
	return w.lines.Encode(resultsLine{Type: resultsType, Results: results})
}
