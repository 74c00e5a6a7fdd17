package main

import (
	"fmt"
	"math"
	"os"

	"cardroom/internal/agent/program"
	"cardroom/internal/contract/wire"
)

// exitPaused is the exit status of play that the same command goes on with.
const exitPaused exitCode = 5

// programFlags are for every command that runs a user's program.
type programFlags struct {
	Text       *bool    `group:"Language models" negatable:"" help:"Add to each Observation the same in words. By default, if the program asks."`
	Anonymous  bool     `group:"Language models" help:"Hide the names of a program's opponents."`
	Transcript string   `group:"Language models" type:"path" placeholder:"FILE" help:"Add every turn, answer and note to this file, as lines of JSON."`
	MaxTokens  *int64   `group:"Language models" placeholder:"N" help:"Pause, with exit status 5, once the programs have used this many tokens."`
	MaxCost    *float64 `group:"Language models" placeholder:"N" help:"Pause, with exit status 5, once the programs have cost this much."`
}

func (f *programFlags) budget() (*program.Budget, error) {
	budget := &program.Budget{}
	if f.MaxTokens != nil {
		budget.Limit.Tokens = *f.MaxTokens
		if budget.Limit.Tokens <= 0 {
			return nil, fmt.Errorf("--max-tokens is %d; it must be above 0", *f.MaxTokens)
		}
	}
	if f.MaxCost != nil {
		budget.Limit.Cost = *f.MaxCost
		if budget.Limit.Cost <= 0 || math.IsNaN(budget.Limit.Cost) {
			return nil, fmt.Errorf("--max-cost is %v; it must be above 0", *f.MaxCost)
		}
	}
	return budget, nil
}

// flagForJSONLines names a flag that was given and that means nothing in the ACPC protocol, or returns "".
// That protocol has no names, so it needs nothing for --anonymous.
func (f *programFlags) flagForJSONLines() string {
	switch {
	case f.Text != nil && *f.Text:
		return "--text"
	case f.Transcript != "":
		return "--transcript"
	case f.MaxTokens != nil:
		return "--max-tokens"
	case f.MaxCost != nil:
		return "--max-cost"
	}
	return ""
}

// openTranscript returns nil if none was asked for. It adds to the file, so that a match which is resumed has it whole.
func (f *programFlags) openTranscript() (_ *program.Transcript, closeFile func(), _ error) {
	switch f.Transcript {
	case "":
		return nil, func() {}, nil
	case "-":
		return program.NewTranscript(os.Stdout), func() {}, nil
	}
	file, err := os.OpenFile(f.Transcript, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot write the transcript: %w", err)
	}
	return program.NewTranscript(file), func() { _ = file.Close() }, nil
}

// countFlag returns the value of a flag that counts something, or 0 if it was not given.
func countFlag(name string, value *int, most int) (int, error) {
	if value == nil {
		return 0, nil
	}
	return *value, wire.CheckRange(name, int64(*value), 1, int64(most))
}
