package main

import (
	"cmp"
	"context"
	"os"
	"time"

	"cardroom/internal/agent/program"
	"cardroom/internal/agent/sessionbot"
	"cardroom/internal/remote"
	"cardroom/session/record"
)

// start runs a user's program for play or session run. It waits until the program has
// loaded, so that one with a syntax error takes no seat and opens no Session. The caller must call stop.
func (f *programFlags) start(
	ctx context.Context, agent string, command []string, answerTimeout time.Duration,
) (_ *program.Supervisor, stop func(), _ error) {
	budget, err := f.budget()
	if err != nil {
		return nil, nil, err
	}
	transcript, closeTranscript, err := f.openTranscript()
	if err != nil {
		return nil, nil, err
	}
	supervisor := &program.Supervisor{
		Agent:     program.Agent{Name: cmp.Or(agent, "the program"), Budget: budget, Transcript: transcript, Warn: note},
		Command:   command,
		Options:   program.Options{Stderr: os.Stderr, Warn: note, AnswerTimeout: answerTimeout},
		Text:      f.Text,
		Anonymous: f.Anonymous,
	}
	if err := supervisor.Start(ctx); err != nil {
		closeTranscript()
		return nil, nil, err
	}
	return supervisor, func() {
		supervisor.Stop()
		closeTranscript()
	}, nil
}

// sessionPlayer plays one Session, for play and for session run alike.
type sessionPlayer struct {
	id      string                // of the Session; if it is empty, run starts one and sets it
	request record.SessionRequest // for a new Session

	program       []string // if it is empty, the built-in player plays
	style         string   // of the built-in player
	answerTimeout time.Duration
	flags         *programFlags
}

// run plays the Session to its end, and returns it as it ended.
func (p *sessionPlayer) run(ctx context.Context, server api) (record.Session, error) {
	play := func(path string) error { return server.remote.Play(ctx, path, sessionbot.Player{Style: p.style}) }
	// The program starts first, so that a mistyped command leaves no Session open.
	if len(p.program) > 0 {
		running, stop, err := p.flags.start(ctx, p.request.Agent, p.program, p.answerTimeout)
		if err != nil {
			return record.Session{}, err
		}
		defer stop()
		play = func(path string) error { return running.Play(ctx, server.remote, p.id, path) }
	}
	if p.id == "" {
		created, err := server.CreateSession(ctx, p.request)
		if err != nil {
			return record.Session{}, err
		}
		p.id = created.ID
		note("playing Session " + p.id)
	}
	if err := play(remote.SessionPath(p.id)); err != nil {
		return record.Session{}, err
	}
	return server.Session(ctx, p.id)
}
