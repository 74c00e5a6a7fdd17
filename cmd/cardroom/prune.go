package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"cardroom/hub"
	"cardroom/internal/server"
)

type pruneCommand struct {
	Days   uint16       `required:"" placeholder:"N" help:"Rooms that finished more than this many days ago."`
	Delete bool         `help:"Delete them. Without this they are only counted."`
	Store  server.Store `embed:""`
}

func (c *pruneCommand) Run(ctx context.Context) error {
	pool, release, err := c.Store.Borrow(ctx, os.Stderr)
	if err != nil {
		return err
	}
	n, err := hub.Prune(ctx, pool, time.Duration(c.Days)*24*time.Hour, !c.Delete)
	if c.Delete {
		fmt.Printf("Rooms deleted: %d\n", n)
	} else if err == nil {
		fmt.Printf("Rooms that --delete would delete: %d\n", n)
	}
	return errors.Join(err, release())
}
