package main

import (
	"context"
	"net/http"
	"os"
	"time"

	"cardroom/internal/remote"
	"cardroom/internal/server"
)

// remoteOrOwn is owner for a command that needs no running server: if none is
// named, and none serves the data folder, it starts one until stop is called.
func (c *connection) remoteOrOwn(ctx context.Context) (s *remote.Server, stop func() error, err error) {
	if c.Server != "" || isServing(ctx, c.Data) {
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

// isServing asks, because a server that was killed leaves its address behind.
func isServing(ctx context.Context, data string) bool {
	address, _, err := server.Local(data)
	if err != nil {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address+"/healthz", nil)
	if err != nil {
		return false
	}
	response, err := http.DefaultClient.Do(request)
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}
