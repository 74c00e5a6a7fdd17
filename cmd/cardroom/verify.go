package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"strconv"
	"syscall"

	"github.com/alecthomas/kong"

	"cardroom/internal/poker/phh"
	"cardroom/session"
)

// What verify exits with. The highest that any file earns is the one.
const (
	verifyAgrees = iota
	verifyDisagrees
	verifyUnreadable
)

type verifyCommand struct {
	JSON  bool     `help:"Print one line of JSON for each hand or Session."`
	Files []string `arg:"" optional:"" name:"file" help:"A .phh or .phhs file, or a Session's evidence; - is standard input."`
	reconcile
}

func (c *verifyCommand) Run(ctx context.Context, line *kong.Context) error {
	if len(c.Files) == 0 {
		return c.run(ctx, c.JSON)
	}
	if c.askedFor(line) {
		note("name files to replay, or a database to reconcile, but not both")
		return exitCode(verifyUnreadable)
	}
	signal.Reset(os.Interrupt, syscall.SIGTERM) // there is nothing to clean up, so Ctrl-C ends it at once
	worst := verifyAgrees
	for _, name := range c.Files {
		status, err := c.verifyFile(name)
		if err != nil {
			if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Path == name {
				err = pathErr.Err
			}
			fmt.Fprintf(os.Stderr, "%s: cannot be read: %v\n", name, err)
			status = verifyUnreadable
		}
		worst = max(worst, status)
	}
	if worst != verifyAgrees {
		return exitCode(worst)
	}
	return nil
}

func (c *verifyCommand) verifyFile(name string) (status int, err error) {
	file := os.Stdin
	if name != "-" {
		if file, err = os.Open(name); err != nil {
			return 0, err
		}
		defer file.Close()
	}
	r := bufio.NewReader(file)
	head, err := r.Peek(r.Size())
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return 0, err
	case session.IsEvidence(head):
		return c.verifyEvidence(name, r)
	}
	return c.verifyHands(name, r)
}

func (c *verifyCommand) verifyEvidence(name string, r io.Reader) (status int, err error) {
	verdict, err := session.VerifyEvidence(r)
	if err != nil {
		return 0, err
	}
	if !verdict.OK {
		status = verifyDisagrees
	}
	if !c.JSON {
		fmt.Printf("%s: %s\n", name, verdict)
		return status, nil
	}
	return status, json.NewEncoder(os.Stdout).Encode(struct {
		File string `json:"file"`
		session.Verdict
	}{name, verdict})
}

func (c *verifyCommand) verifyHands(name string, r io.Reader) (status int, err error) {
	var counts [verifyUnreadable + 1]int
	for verdict, err := range phh.Verify(r) {
		if err != nil {
			return 0, err
		}
		earned := verifyAgrees
		if verdict.Unreadable {
			earned = verifyUnreadable
		} else if !verdict.OK {
			earned = verifyDisagrees
		}
		counts[earned]++
		status = max(status, earned)
		if err := c.printHand(name, verdict); err != nil {
			return 0, err
		}
	}
	if !c.JSON {
		fmt.Printf("%s: %d of %d hands agree", name, counts[verifyAgrees], counts[0]+counts[1]+counts[2])
		if n := counts[verifyUnreadable]; n > 0 {
			fmt.Printf("; %d could not be judged", n)
		}
		fmt.Println()
	}
	return status, nil
}

func (c *verifyCommand) printHand(name string, v phh.Verdict) error {
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(struct {
			File string `json:"file"`
			phh.Verdict
		}{name, v})
	}
	key := v.Hand
	if _, err := strconv.Atoi(key); err != nil {
		key = fmt.Sprintf("%.60q", key)
	}
	for _, note := range v.Notes {
		fmt.Printf("%s: hand %s: note: %s\n", name, key, note)
	}
	if !v.OK {
		fmt.Printf("%s: hand %s: %s\n", name, key, v.Error)
	}
	return nil
}
