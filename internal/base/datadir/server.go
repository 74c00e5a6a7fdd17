package datadir

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const (
	// socketName is the Unix socket on which a running server answers with its URL.
	// The Python and JavaScript clients look for it too.
	socketName = "server.sock"

	// maxSocketPath is the longest path to a Unix socket that both Linux and macOS accept.
	maxSocketPath = 103

	answerTimeout    = 5 * time.Second
	acceptRetryDelay = 50 * time.Millisecond
)

// FindServer returns the URL of the server that is running on a data folder, and
// its local Owner's token. An empty dataDir means the default folder. If no server
// is running there, the error is fs.ErrNotExist.
//
// The socket of a killed server refuses connections, so the token never goes to
// another program that has taken the server's port since.
func FindServer(dataDir string) (url, token string, err error) {
	dataDir = cmp.Or(dataDir, Default())
	var answer []byte
	err = withShortPath(dataDir, socketName, func(path string) (err error) {
		answer, err = readSocket(path)
		return err
	})
	stopped := errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, syscall.ECONNRESET)
	if err != nil && !stopped {
		return "", "", fmt.Errorf("ask the local server for its address: %w", err)
	}
	url, complete := strings.CutSuffix(string(answer), "\n")
	if !complete {
		return "", "", fmt.Errorf("no server is running on %s: %w", dataDir, fs.ErrNotExist)
	}
	token, err = ReadLocalToken(dataDir)
	return url, token, err
}

func readSocket(path string) ([]byte, error) {
	conn, err := net.DialTimeout("unix", path, answerTimeout)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	if err := conn.SetReadDeadline(time.Now().Add(answerTimeout)); err != nil {
		return nil, err
	}
	return io.ReadAll(conn)
}

// Announce makes [FindServer] return url, until stop is called or the process ends.
// When several nodes share a data folder, the one that started last is found.
//
// A client reads the token once it has its answer, so beforeAnswer can put a working one in place.
func Announce(dataDir, url string, beforeAnswer func()) (stop func() error, err error) {
	// The socket is made under another name and then renamed, which replaces an older one in a single step.
	temporaryName := ".sock-" + rand.Text()[:8]
	var listener *net.UnixListener
	err = withShortPath(dataDir, temporaryName, func(path string) (err error) {
		listener, err = net.ListenUnix("unix", &net.UnixAddr{Net: "unix", Name: path})
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("make a socket in the data folder %s: %w", dataDir, err)
	}
	listener.SetUnlinkOnClose(false)

	temporary := filepath.Join(dataDir, temporaryName)
	path := filepath.Join(dataDir, socketName)
	ours, err := moveSocket(temporary, path)
	if err != nil {
		return nil, errors.Join(err, listener.Close(), os.Remove(temporary))
	}

	done := make(chan struct{})
	go func() {
		defer close(done)
		answerWith(listener, url, beforeAnswer)
	}()
	return func() error {
		err := errors.Join(removeIfSame(path, ours), listener.Close())
		<-done
		return err
	}, nil
}

// moveSocket closes a socket to other users, renames it, and returns its identity.
func moveSocket(from, to string) (fs.FileInfo, error) {
	if err := os.Chmod(from, 0o600); err != nil {
		return nil, err
	}
	info, err := os.Stat(from)
	if err != nil {
		return nil, err
	}
	return info, os.Rename(from, to)
}

// removeIfSame leaves the socket alone if another node has replaced it.
func removeIfSame(path string, ours fs.FileInfo) error {
	current, err := os.Stat(path)
	if err == nil && os.SameFile(current, ours) {
		return os.Remove(path)
	}
	return nil
}

// answerWith sends url to each connection, until the listener is closed.
func answerWith(listener net.Listener, url string, beforeAnswer func()) {
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			time.Sleep(acceptRetryDelay) // the process may be out of file descriptors for a moment
			continue
		}
		beforeAnswer()
		_, _ = io.WriteString(conn, url+"\n") // a caller that has hung up needs no answer
		_ = conn.Close()
	}
}

// withShortPath calls use with a path to a socket in dir that the system accepts.
// If the real path is too long, it goes through a temporary symbolic link to dir.
func withShortPath(dir, name string, use func(path string) error) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if path := filepath.Join(dir, name); len(path) <= maxSocketPath {
		return use(path)
	}
	short, err := os.MkdirTemp("/tmp", "cardroom-") // TMPDIR may be too long as well
	if err != nil {
		return err
	}
	defer os.RemoveAll(short)
	link := filepath.Join(short, "data")
	if err := os.Symlink(dir, link); err != nil {
		return err
	}
	return use(filepath.Join(link, name))
}
