package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"syscall"

	"cardroom/internal/agent/demo"
	"cardroom/internal/remote"
	"cardroom/internal/server"
)

type demoCommand struct {
	Listen string       `placeholder:"ADDR" help:"Where to listen. By default 127.0.0.1:8080, or a free port if that is busy."`
	Store  server.Store `embed:""`
	Hands  int64        `placeholder:"N" help:"Play this many hands at full speed, print the result and exit."`
}

func (c *demoCommand) Run(ctx context.Context) error {
	if c.Hands < 0 {
		return fmt.Errorf("--hands is %d; it must be above 0", c.Hands)
	}
	s, err := c.start(ctx)
	if err != nil {
		return err
	}
	err = c.play(ctx, s)
	return errors.Join(err, s.Stop())
}

func (c *demoCommand) start(ctx context.Context) (*server.Server, error) {
	config := server.DefaultConfig()
	config.Listen = cmp.Or(c.Listen, config.Listen)
	config.Store = c.Store
	config.LogLevel = "error"
	config.Stderr = os.Stderr
	s, err := server.Start(ctx, config)
	if c.Listen == "" && errors.Is(err, syscall.EADDRINUSE) {
		note(config.Listen + " is busy, so the demo takes another port")
		config.Listen = "127.0.0.1:0"
		return server.Start(ctx, config)
	}
	return s, err
}

func (c *demoCommand) play(ctx context.Context, s *server.Server) error {
	d := demo.Demo{Server: remote.New(s.URL, s.Token), Out: os.Stdout, Progress: os.Stderr, Program: invocation(), Data: c.Store.Dir()}
	if c.Hands > 0 {
		err := d.PlayFast(ctx, c.Hands)
		if err != nil && ctx.Err() != nil {
			return errors.New("stopped before the last hand")
		}
		return err
	}
	link, err := s.SignInLink(ctx)
	if err != nil {
		return unlessInterrupted(ctx, err)
	}
	d.SignIn = link
	return unlessInterrupted(ctx, d.Show(ctx))
}

// invocation is how this program was typed. The go command runs it from a
// temporary folder or from its cache, whose path is no use to anybody.
func invocation() string {
	if regexp.MustCompile(`/go-build\d+/|/[0-9a-f]{64}-d/`).MatchString(os.Args[0]) {
		return "go run ./cmd/cardroom"
	}
	return os.Args[0]
}
