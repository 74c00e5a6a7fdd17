package evidence

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"cardroom/internal/contract/wire"
	"cardroom/internal/matchapi"
	"cardroom/internal/measure/tally"
	"cardroom/internal/poker/house"
)

// maxLineBytes is far more than the longest hand with all the rejections that a server keeps of it.
const maxLineBytes = 256 << 20

// Verdict is what checking a file found.
type Verdict struct {
	Match string `json:"match"`
	OK    bool   `json:"ok"`
	// The first line that is wrong, and why.
	Line  int64  `json:"line,omitempty"`
	Error string `json:"error,omitempty"`
	// What agreed.
	Status string `json:"status,omitempty"`
	Deals  int64  `json:"deals"`
	Hands  int64  `json:"hands"`
	// Unproved lists what even a file that agrees does not show.
	Unproved []string `json:"unproved,omitempty"`
}

// String describes the Verdict in words.
func (v Verdict) String() string {
	if !v.OK {
		return fmt.Sprintf("match %+.40q does not agree at line %d: %s", v.Match, v.Line, v.Error)
	}
	text := fmt.Sprintf("match %+.40q (%s) agrees: %d hands in %d deals follow from the seed and replay, and the figures follow from them.\n",
		v.Match, v.Status, v.Hands, v.Deals)
	text += "This does not prove:"
	for _, limit := range v.Unproved {
		text += "\n  - " + limit
	}
	return text
}

// A disagreement is a line that can be read, and is wrong.
type disagreement struct{ error }

func disagree(format string, args ...any) error {
	return disagreement{error: fmt.Errorf(format, args...)}
}

// signature finds the type of any line, or the declaration's entrants in case its type comes after them.
var signature = regexp.MustCompile(`"type"\s*:\s*"match_|"entrants"\s*:`)

// Recognize reports whether a file that begins with head is meant as a match's evidence.
func Recognize(head []byte) bool {
	text, _ := io.ReadAll(asUTF8(bytes.NewReader(head))) // a head that ends inside a character is still worth a look
	return signature.Match(text)
}

// asUTF8 drops a byte order mark, and undoes the UTF-16 that PowerShell saves.
func asUTF8(r io.Reader) io.Reader { return transform.NewReader(r, unicode.BOMOverride(transform.Nop)) }

// Verify checks that a file's cards follow from its seed, that each hand replays, that no
// deal is missing, and that the results follow from the hands. It holds one line at a time.
// The error is for a file that cannot be read or judged, and names the line.
func Verify(r io.Reader) (Verdict, error) {
	var c checker
	err := c.readAll(r)
	v := Verdict{Hands: c.hands}
	if c.sum != nil {
		v.Match = c.match.ID
		v.Deals = c.sum.Deals()
	}
	if wrong, ok := errors.AsType[disagreement](err); ok {
		v.Line = c.line
		v.Error = wrong.Error()
		return v, nil
	}
	if err != nil {
		return v, fmt.Errorf("line %d: %w", c.line, err)
	}
	v.OK = true
	v.Status = c.status
	v.Unproved = []string{
		"which program chose the actions, or that it kept nothing from one rotation to the next: a fingerprint is its runner's claim",
		"that a server wrote this file, or its times and rejected Attempts",
		"that this is the only match that its Owner played, or that nobody knew the seed",
	}
	if !tally.KnowsHouse(c.match) {
		v.Unproved = append(v.Unproved, "that the house played as it must: this build has another version of it")
	}
	return v, nil
}

// checker follows a file line by line.
type checker struct {
	line     int64
	match    *matchapi.Match
	schedule matchapi.Schedule
	sum      *tally.Tally // nil until the declaration has been read

	hands   int64
	rooms   []matchapi.Room // of the current round
	deal    []tally.Hand    // the rotations of the current deal that have been read
	stopsAt int64           // the first deal after which no other counts, or 0
	status  string          // set by the results line
}

// anyLine has the members of every type of line.
type anyLine struct {
	handLine
	Format  int               `json:"format"`
	Match   *matchapi.Match   `json:"match"`
	Results *matchapi.Results `json:"results"`
}

func (c *checker) readAll(r io.Reader) error {
	lines := bufio.NewScanner(asUTF8(r))
	lines.Buffer(nil, maxLineBytes)
	for lines.Scan() {
		c.line++
		text := bytes.TrimSpace(lines.Bytes())
		if len(text) == 0 {
			continue
		}
		var line anyLine
		if err := json.Unmarshal(text, &line); err != nil {
			return whyUnreadable(text)
		}
		if err := c.check(&line); err != nil {
			return err
		}
	}
	if err := lines.Err(); err != nil {
		c.line++
		return err
	}
	if c.status == "" {
		return errors.New("the file ends here with no results, so it was cut short; export it again")
	}
	return nil
}

func whyUnreadable(line []byte) error {
	if err := json.Unmarshal(line, new(json.RawMessage)); err != nil {
		return fmt.Errorf("%w; each line of a match's evidence is one whole JSON object", err)
	}
	var tree any
	// Numbers are kept as they were written, since 1.0 is refused where 1 is not.
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.UseNumber()
	if err := decoder.Decode(&tree); err != nil {
		return err
	}
	return wire.Misfit[anyLine]("", tree)
}

func (c *checker) check(line *anyLine) error {
	switch {
	case c.status != "":
		return errors.New("more follows the results; a file holds one match")
	case c.sum == nil:
		return c.checkDeclaration(line)
	case line.Type == handType:
		return c.checkHand(&line.handLine)
	case line.Type == resultsType && line.Results != nil:
		return c.checkResults(line.Results)
	}
	return fmt.Errorf("this is a line of type %+.40q, where a %s or the %s must come", line.Type, handType, resultsType)
}

func (c *checker) checkDeclaration(line *anyLine) error {
	m := line.Match
	switch {
	case line.Type != declarationType || m == nil:
		return fmt.Errorf("a match's evidence begins with a line of type %s; --evidence FILE writes one", declarationType)
	case line.Format != format:
		return fmt.Errorf("the format is %d, and this build reads %d", line.Format, format)
	case m.Seed == nil || !m.Ended():
		return errors.New("the declaration lacks its seed or its ended_at")
	}
	if err := m.Validate(); err != nil {
		return fmt.Errorf("the declaration cannot be played: %w", err)
	}
	if _, err := house.Names(m.HouseStyles()); err != nil {
		return err
	}
	c.match = m
	c.schedule = matchapi.Schedule{Declaration: m.Declaration, Seed: *m.Seed}
	c.sum = tally.New(m, *m.Seed)
	return nil
}

func (c *checker) checkHand(line *handLine) error {
	deal := c.sum.Deals() + 1
	rotation := len(c.deal)
	if line.Deal != deal || line.Rotation != rotation {
		return disagree("this is deal %d in rotation %d, where deal %d in rotation %d must come: a hand is missing, repeated or out of order",
			line.Deal, line.Rotation, deal, rotation)
	}
	if last := tally.LastDeal(c.match); deal > last {
		return disagree("this is deal %d, and the match's last is %d", deal, last)
	}
	if rotation == 0 && (deal-1)%c.match.RoomHands == 0 {
		c.rooms = c.schedule.Round((deal - 1) / c.match.RoomHands)
	}
	r := c.rooms[rotation]
	hand, err := c.replay(r, line)
	if err != nil {
		return disagree("deal %d, rotation %d: %w", deal, rotation, err)
	}
	scored, err := c.sum.Score(r, hand)
	if err != nil {
		return disagree("deal %d, rotation %d: %w", deal, rotation, err)
	}
	c.hands++
	c.deal = append(c.deal, scored)
	if len(c.deal) < len(c.rooms) {
		return nil
	}
	c.sum.Add(c.deal)
	c.deal = nil
	if c.stopsAt == 0 && c.sum.Done() {
		c.stopsAt = deal
	}
	return nil
}

func (c *checker) checkResults(published *matchapi.Results) error {
	derived := c.sum.Results()
	switch {
	case len(c.deal) > 0:
		return disagree("deal %d has only %d of its %d rotations", derived.Deals+1, len(c.deal), len(c.rooms))
	case published.Deals != derived.Deals:
		return disagree("the results count %d deals, and the file has %d", published.Deals, derived.Deals)
	}
	if err := sameJSON("results.match", published.Match, derived.Match); err != nil {
		return disagree("the results are of another declaration than the first line's: %w", err)
	}
	err := sameJSON("results", figuresOf(*published), figuresOf(derived))
	if c.stopsAt != 0 && c.stopsAt < derived.Deals {
		err = fmt.Errorf("the match's rule stops it at deal %d, and the file goes on to deal %d", c.stopsAt, derived.Deals)
	}
	if err != nil && published.ScoredWith != derived.ScoredWith {
		return fmt.Errorf("all %d hands follow from the seed and replay, but the figures cannot be judged: "+
			"they were scored with version %+.40q, and this build has %q", c.hands, published.ScoredWith, derived.ScoredWith)
	}
	if err != nil {
		return disagreement{error: err}
	}
	c.status = derived.Status
	return nil
}

// figuresOf leaves out of results what does not follow from the hands, and the words, which another build may choose otherwise.
func figuresOf(results matchapi.Results) matchapi.Results {
	results.ScoredWith = ""
	results.Stopped = ""
	results.Environment = nil
	results.Notes = nil
	if results.Withheld != "" {
		results.Withheld = "given"
	}
	return results
}
