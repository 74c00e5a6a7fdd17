// Package verify owns checking a file offline, whether it holds PHH hands or the
// evidence of a Session or a match, or a whole database, and printing what it found. It needs no server.
package verify

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"

	"cardroom/internal/measure/evidence"
	"cardroom/internal/poker/phh"
	"cardroom/session"
)

// Status is how a check came out. A higher one is worse, and its number is the exit status of `cardroom verify`.
type Status int

// Every Status.
const (
	Agrees Status = iota
	Disagrees
	Unreadable
)

// Checker replays files and databases.
type Checker struct {
	Out    io.Writer
	Errors io.Writer // for a file that cannot be read, and for progress
	JSON   bool      // whether to print a line of JSON for each hand, Session or match, instead of text
}

// Files checks each named file, where "-" is standard input, and returns the worst Status.
func (c Checker) Files(names []string) Status {
	worst := Agrees
	for _, name := range names {
		status, err := c.verifyFile(name)
		if err != nil {
			if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Path == name {
				err = pathErr.Err // The message names the file already.
			}
			fmt.Fprintf(c.Errors, "%s: cannot be read: %v\n", name, err)
			status = Unreadable
		}
		worst = max(worst, status)
	}
	return worst
}

func (c Checker) verifyFile(name string) (status Status, err error) {
	file := os.Stdin
	if name != "-" {
		file, err = os.Open(name)
		if err != nil {
			return Unreadable, err
		}
		defer file.Close()
	}
	r := bufio.NewReader(file)
	head, err := r.Peek(r.Size())
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return Unreadable, err
	case evidence.Recognize(head):
		return c.verifyMatch(name, r)
	case session.IsEvidence(head):
		return c.verifySession(name, r)
	}
	return c.verifyHands(name, r)
}

func (c Checker) verifyMatch(name string, r io.Reader) (status Status, err error) {
	verdict, err := evidence.Verify(r)
	if err != nil {
		return Unreadable, err
	}
	if !verdict.OK {
		status = Disagrees
	}
	if !c.JSON {
		fmt.Fprintf(c.Out, "%s: %s\n", name, verdict)
		return status, nil
	}
	return status, json.NewEncoder(c.Out).Encode(struct {
		File string `json:"file"`
		evidence.Verdict
	}{File: name, Verdict: verdict})
}

func (c Checker) verifySession(name string, r io.Reader) (status Status, err error) {
	verdict, err := session.VerifyEvidence(r)
	if err != nil {
		return Unreadable, err
	}
	if !verdict.OK {
		status = Disagrees
	}
	if !c.JSON {
		fmt.Fprintf(c.Out, "%s: %s\n", name, verdict)
		return status, nil
	}
	return status, json.NewEncoder(c.Out).Encode(struct {
		File string `json:"file"`
		session.Verdict
	}{File: name, Verdict: verdict})
}

func (c Checker) verifyHands(name string, r io.Reader) (status Status, err error) {
	var counts [Unreadable + 1]int
	withoutResult := 0
	for verdict, err := range phh.Verify(r) {
		if err != nil {
			return Unreadable, err
		}
		handStatus := Agrees
		if verdict.Unreadable {
			handStatus = Unreadable
		} else if !verdict.OK {
			handStatus = Disagrees
		}
		counts[handStatus]++
		if verdict.OK && len(verdict.Checked) == 0 {
			withoutResult++
		}
		status = max(status, handStatus)
		if err := c.printHand(name, verdict); err != nil {
			return Unreadable, err
		}
	}
	if !c.JSON {
		fmt.Fprintf(c.Out, "%s: %d of %d hands agree", name, counts[Agrees], counts[Agrees]+counts[Disagrees]+counts[Unreadable])
		if n := counts[Unreadable]; n > 0 {
			fmt.Fprintf(c.Out, "; %d could not be judged", n)
		}
		fmt.Fprintln(c.Out)
		if withoutResult > 0 {
			fmt.Fprintf(c.Out, "%s: in %d of them only the actions were checked, since no result is recorded\n", name, withoutResult)
		}
	}
	return status, nil
}

func (c Checker) printHand(name string, v phh.Verdict) error {
	if c.JSON {
		return json.NewEncoder(c.Out).Encode(struct {
			File string `json:"file"`
			phh.Verdict
		}{File: name, Verdict: v})
	}
	key := v.Hand
	if _, err := strconv.Atoi(key); err != nil {
		key = fmt.Sprintf("%.60q", key)
	}
	for _, note := range v.Notes {
		fmt.Fprintf(c.Out, "%s: hand %s: note: %s\n", name, key, note)
	}
	if !v.OK {
		fmt.Fprintf(c.Out, "%s: hand %s: %s\n", name, key, v.Error)
	}
	return nil
}
