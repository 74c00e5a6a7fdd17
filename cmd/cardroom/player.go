package main

import (
	"context"
	"os"
	"strconv"
	"time"

	"cardroom/internal/agent/program"
	"cardroom/internal/agent/sessionbot"
	"cardroom/internal/remote"
	"cardroom/session/record"
)

// startProgram runs a user's program for play or session run. It waits a moment,
// so that a program with a syntax error takes no seat and opens no Session.
func startProgram(command []string, answerTimeout time.Duration) (*program.Supervisor, error) {
	supervisor := &program.Supervisor{
		Command: command,
		Options: program.Options{Stderr: os.Stderr, Warn: note, AnswerTimeout: answerTimeout, StartupWait: 200 * time.Millisecond},
	}
	if err := supervisor.Start(); err != nil {
		return nil, err
	}
	return supervisor, nil
}

// sessionPlayer plays one Session, for play and for session run alike.
type sessionPlayer struct {
	id      string                // of the Session; if it is empty, run starts one and sets it
	request record.SessionRequest // for a new Session

	program       []string // if it is empty, the built-in player plays
	style         string   // of the built-in player
	answerTimeout time.Duration
	text          bool
}

// run plays the Session to its end, and returns it as it ended.
func (p *sessionPlayer) run(ctx context.Context, server api) (record.Session, error) {
	play := func(path string) error { return server.remote.Play(ctx, path, sessionbot.Player{Style: p.style}) }
	// The program starts first, so that a mistyped command leaves no Session open.
	if len(p.program) > 0 {
		running, err := startProgram(p.program, p.answerTimeout)
		if err != nil {
			return record.Session{}, err
		}
		defer running.Stop()
		play = func(path string) error { return running.Play(ctx, server.remote, path) }
	}
	if p.id == "" {
		created, err := server.CreateSession(ctx, p.request)
		if err != nil {
			return record.Session{}, err
		}
		p.id = created.ID
		note("playing Session " + p.id)
	}
	if err := play(remote.SessionPath(p.id) + "?text=" + strconv.FormatBool(p.text)); err != nil {
		return record.Session{}, err
	}
	return server.Session(ctx, p.id)
}
