package main

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"cardroom/internal/remote"
	"cardroom/internal/server"
)

// remoteOrOwn is owner for a command that needs no running server: if none is
// named, and none serves the data folder, it starts one until stop is called.
func (c *connection) remoteOrOwn(ctx context.Context) (s *remote.Server, stop func() error, err error) {
	if !c.serverless() {
		s, err = c.owner()
		return s, func() error { return nil }, err
	}
	config := server.DefaultConfig()
	config.Listen, config.Store.Data, config.Stderr, config.LogLevel = "127.0.0.1:0", c.Data, os.Stderr, "error"
	node, err := server.Start(ctx, config)
	if err != nil {
		return nil, nil, err
	}
	return remote.New(node.URL, node.Token), node.Stop, nil
}

// serverless reports whether no server is named, and none is running on the data folder.
func (c *connection) serverless() bool {
	_, _, err := server.Local(c.Data)
	return c.Server == "" && errors.Is(err, fs.ErrNotExist)
}
