package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"golang.org/x/time/rate"

	"cardroom/internal/agent/program"
	"cardroom/internal/text"
)

// note tells the user something on stderr, which leaves stdout for a command's result.
func note(message string) { fmt.Fprintln(os.Stderr, "cardroom:", text.Sanitize(message)) }

// noteLines is note for a message of several lines, such as one that ends with a program's stderr.
func noteLines(message string) {
	lines := strings.Split(message, "\n")
	for i := range lines {
		lines[i] = text.Sanitize(lines[i])
	}
	fmt.Fprintln(os.Stderr, "cardroom:", strings.Join(lines, "\n    "))
}

// noteOutages returns a function that tells of a retry, at most once in ten seconds.
func noteOutages() func(error) {
	sometimes := rate.Sometimes{Interval: 10 * time.Second}
	return func(err error) {
		sometimes.Do(func() { note("trying again: " + err.Error()) })
	}
}

// printResult prints a command's one line of output, unless the command failed.
func printResult(line string, err error) error {
	if err != nil {
		return err
	}
	fmt.Println(line)
	return nil
}

// explainProgram turns a pause into its exit status, and drops a program's stderr from its fault, where the user has seen it already.
func explainProgram(err error) error {
	if paused, ok := errors.AsType[*program.Paused](err); ok {
		note("paused: " + paused.Reason)
		return exitPaused
	}
	if fault, ok := errors.AsType[*program.Fault](err); ok {
		return errors.New(fault.Detail)
	}
	return err
}

// unlessInterrupted drops the error of a command for which Ctrl-C is an ordinary way to stop.
func unlessInterrupted(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// printList prints each item as a line of JSON, or else as a row of a table. Tabs part the cells of the heading and the rows.
func printList[T any](items iter.Seq2[T, error], asJSON bool, heading string, row func(T) string) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	if !asJSON {
		fmt.Fprintln(table, heading)
	}
	for item, err := range items {
		if err != nil {
			return err
		}
		if !asJSON {
			fmt.Fprintln(table, row(item))
			continue
		}
		if err := json.NewEncoder(os.Stdout).Encode(item); err != nil {
			return err
		}
	}
	return table.Flush()
}
