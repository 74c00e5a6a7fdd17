package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"

	"cardroom/internal/bench"
	"cardroom/internal/bench/relay"
)

type benchCommand struct {
	Options bench.Options `embed:""`
	JSON    bool          `help:"Print JSON."`
}

func (c *benchCommand) Run(ctx context.Context) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	result, err := bench.Run(ctx, c.Options, self, os.Stderr)
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(result)
	}
	result.Print(os.Stdout)
	return nil
}

// benchRelayCommand is how bench runs its baseline in a separate process.
type benchRelayCommand struct {
	DatabaseURL string `required:""`
}

func (c *benchRelayCommand) Run(ctx context.Context) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Println(listener.Addr())
	return relay.Serve(ctx, listener, c.DatabaseURL)
}
