package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"

	"cardroom/internal/text/events"
)

type watchCommand struct {
	connection
	Code  string `arg:"" help:"The Room's code, or the link to its page."`
	After *int64 `placeholder:"SEQ" help:"Start at the event after this one; 0 is the Room's beginning."`
	JSON  bool   `help:"Print each event as JSON, one a line."`
}

func (c *watchCommand) Run(ctx context.Context) error {
	code, err := c.idFromLink(c.Code)
	if err != nil {
		return err
	}
	spectator, err := c.connect()
	if err != nil {
		return err
	}
	stream := spectator.Watch(ctx, code)
	if c.After != nil {
		stream = spectator.WatchAfter(ctx, code, *c.After)
	}
	narrator := events.New(os.Stdout)
	lines := json.NewEncoder(os.Stdout)
	for update, err := range stream {
		if update.Reset {
			note(fmt.Sprintf("the server does not have the position being watched; starting again after event %d", update.Room.Seq))
			narrator = events.New(os.Stdout)
		}
		switch {
		case ctx.Err() != nil:
			return nil
		case err != nil:
			return err
		case !c.JSON:
			narrator.Tell(update.Room, update.Events)
			continue
		case update.Reset:
			if err := lines.Encode(map[string]any{"type": "snapshot", "reset": true, "seq": update.Room.Seq, "room": update.Room}); err != nil {
				return err
			}
		}
		for _, event := range update.Events {
			if err := lines.Encode(event); err != nil {
				return err
			}
		}
	}
	return nil
}
