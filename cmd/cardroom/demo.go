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
	if err == nil {
		err = errors.Join(c.play(ctx, s), s.Stop())
	}
	return err
}

func (c *demoCommand) start(ctx context.Context) (*server.Server, error) {
	config := server.DefaultConfig()
	config.Listen, config.Store, config.LogLevel, config.Stderr = cmp.Or(c.Listen, config.Listen), c.Store, "error", os.Stderr
	s, err := server.Start(ctx, config)
	if c.Listen == "" && errors.Is(err, syscall.EADDRINUSE) {
		note(config.Listen + " is busy, so the demo takes another port")
		config.Listen = "127.0.0.1:0"
		return server.Start(ctx, config)
	}
	return s, err
}

func (c *demoCommand) play(ctx context.Context, s *server.Server) (err error) {
	d := demo.Demo{URL: s.URL, Token: s.Token, Out: os.Stdout, Progress: os.Stderr, Program: invocation(), Data: c.Store.Data}
	if c.Hands > 0 {
		err = d.Race(ctx, c.Hands)
	} else if d.SignIn, err = s.SignInLink(ctx); err == nil {
		err = d.Show(ctx)
	}
	switch {
	case ctx.Err() == nil || err == nil:
		return err
	case c.Hands > 0:
		return errors.New("stopped before the last hand")
	}
	return nil
}

// invocation is how this program was typed. The go command runs it from a
// temporary folder or from its cache, whose path is no use to anybody.
func invocation() string {
	if regexp.MustCompile(`/go-build\d+/|/[0-9a-f]{64}-d/`).MatchString(os.Args[0]) {
		return "go run ./cmd/cardroom"
	}
	return os.Args[0]
}
