package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"cardroom/internal/server"
)

type pruneCommand struct {
	Days   uint16       `required:"" placeholder:"N" help:"Rooms and Sessions that ended more than this many days ago."`
	Delete bool         `help:"Delete the Rooms, and the Sessions' audits. Without this they are only counted."`
	Store  server.Store `embed:""`
}

func (c *pruneCommand) Run(ctx context.Context) error {
	pruned, err := c.Store.Prune(ctx, os.Stderr, time.Duration(c.Days)*24*time.Hour, !c.Delete)
	if c.Delete && (err == nil || pruned != server.Pruned{}) {
		fmt.Printf("Rooms deleted: %d\nSessions' audits deleted: %d\n", pruned.Rooms, pruned.Sessions)
	} else if err == nil {
		fmt.Printf("Rooms that --delete would delete: %d\nSessions' audits that --delete would delete: %d\n", pruned.Rooms, pruned.Sessions)
	}
	return err
}
