package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"cardroom/internal/server"
)

type serveCommand struct {
	Config server.Config `embed:""`
}

func (c *serveCommand) Run(ctx context.Context) error {
	c.Config.Stderr = os.Stderr
	s, err := server.Start(ctx, c.Config)
	if err != nil {
		return err
	}
	fmt.Println("cardroom is serving at", s.URL)
	link, err := s.SignInLink(ctx)
	if err != nil {
		return errors.Join(err, s.Stop())
	}
	if link != "" {
		fmt.Println("Sign in as the local Owner, once, at", link)
	}
	<-ctx.Done()
	return s.Stop()
}
