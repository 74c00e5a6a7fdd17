package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"cardroom/internal/base/datadir"
	"cardroom/internal/server"
)

// hostCheckInterval is how often a command that uses another command's server looks whether that one has gone.
const hostCheckInterval = 100 * time.Millisecond

const anyPort = "127.0.0.1:0"

// connectOrStart is connectAsOwner for a command that needs no running server. If none is named, and `serve`
// is not running on the data folder, the commands that use the folder take turns to run one. The caller must call stop.
func (c *connection) connectOrStart(ctx context.Context) (_ api, stop func() error, _ error) {
	return c.connectOrStartAt(ctx, anyPort)
}

// connectOrStartAt is connectOrStart with the address on which to listen, if that is free.
func (c *connection) connectOrStartAt(ctx context.Context, listen string) (_ api, stop func() error, _ error) {
	if c.Server != "" {
		running, err := c.connectAsOwner()
		return running, func() error { return nil }, err
	}
	local := &localServer{data: c.dataFolder(), listen: listen}
	if err := datadir.Create(local.data); err != nil {
		return api{}, nil, fmt.Errorf("cannot use %s as the data folder: %w", local.data, err)
	}
	if err := local.await(ctx); err != nil {
		return api{}, nil, err
	}
	running := newAPI(local.url, cmp.Or(c.givenToken(), local.token))
	running.remote.FoundOn(local.data)
	running.temporary = local.borrowed || local.node != nil

	following, stopFollowing := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		local.follow(following)
	}()
	return running, func() error {
		stopFollowing()
		<-done
		return local.stop()
	}, nil
}

// localServer is a data folder's server, as one command sees it. A command that runs the server holds a lock,
// which comes free however that command ends. Another then starts a server, and the rest move to it.
type localServer struct {
	data   string
	listen string // where to start a server: at the address of the one before, so that a page which is open goes on working

	url      string // empty while no server answers
	token    string
	borrowed bool           // whether another command runs it, which may end at any time
	node     *server.Server // if this command runs it
	lock     *flock.Flock   // held while node runs
}

// await returns once a server is running on the folder.
func (l *localServer) await(ctx context.Context) error {
	for {
		if err := l.findOrStart(ctx); err != nil || l.url != "" {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(hostCheckInterval):
		}
	}
}

// follow starts a server if the command that runs it ends, and no other is quicker.
func (l *localServer) follow(ctx context.Context) {
	for l.borrowed {
		select {
		case <-ctx.Done():
			return
		case <-time.After(hostCheckInterval):
		}
		if err := l.await(ctx); err != nil {
			if ctx.Err() == nil {
				note("the server has gone, and another could not be started: " + err.Error())
			}
			return
		}
	}
}

// findOrStart leaves url empty if another command is just starting or stopping the server.
func (l *localServer) findOrStart(ctx context.Context) error {
	lock := flock.New(filepath.Join(l.data, "command.lock"))
	free, err := lock.TryLock()
	if err != nil {
		return fmt.Errorf("cannot use %s as the data folder: %w", l.data, err)
	}
	l.borrowed = !free
	l.url, l.token, err = datadir.FindServer(l.data)
	if err != nil && l.borrowed {
		return nil //nolint:nilerr // the caller looks again
	}
	if err == nil {
		l.listen = strings.TrimPrefix(l.url, "http://")
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return errors.Join(err, lock.Unlock())
	}

	config := server.DefaultConfig()
	config.Listen = l.listen
	config.Store.Data = l.data
	config.Stderr = os.Stderr
	config.LogLevel = "error"
	l.node, err = server.Start(ctx, config)
	if errors.Is(err, syscall.EADDRINUSE) {
		config.Listen = anyPort
		l.node, err = server.Start(ctx, config)
	}
	if err != nil {
		return errors.Join(err, lock.Unlock())
	}
	l.lock = lock
	l.url = l.node.URL
	l.token = l.node.Token
	return nil
}

// stop ends the server, if this command runs it.
func (l *localServer) stop() error {
	if l.node == nil {
		return nil
	}
	return errors.Join(l.node.Stop(), l.lock.Unlock())
}
