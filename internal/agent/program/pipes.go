package program

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"os"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// input is a program's stdin. The child's end stays open here too, which shows
// whether the program has read what it was given.
type input struct {
	ours, child *os.File
}

func newInput() (*input, error) {
	child, ours, err := os.Pipe()
	return &input{ours: ours, child: child}, err
}

// writeLine gives up when ctx ends or the pipe has stayed full for the given time.
func (in *input) writeLine(ctx context.Context, line []byte, limit time.Duration) error {
	_ = in.ours.SetWriteDeadline(time.Now().Add(limit))
	stop := context.AfterFunc(ctx, func() { _ = in.ours.SetWriteDeadline(time.Now()) })
	defer stop()
	_, err := in.ours.Write(append(bytes.TrimSpace(bytes.Clone(line)), '\n'))
	return err
}

// unread reports whether the pipe holds anything that the program has not read.
func (in *input) unread() bool {
	raw, err := in.child.SyscallConn()
	if err != nil {
		return false
	}
	waiting := false
	_ = raw.Control(func(fd uintptr) {
		fds := []unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}
		_, err := unix.Poll(fds, 0)
		waiting = err != nil || fds[0].Revents&unix.POLLIN != 0
	})
	return waiting
}

func (in *input) close() {
	_ = in.ours.Close()
	_ = in.child.Close()
}

// maxLineBytes keeps a line, however it is escaped, near the server's limit on a message.
const maxLineBytes = 12 << 10

// output is a program's stdout, as lines that are not blank.
type output struct {
	file   *os.File
	lines  chan []byte // closed at the end of the output
	closed chan struct{}
	once   sync.Once
}

func readOutput(file *os.File) *output {
	out := &output{file: file, lines: make(chan []byte, 256), closed: make(chan struct{})}
	go out.read()
	return out
}

func (out *output) read() {
	defer close(out.lines)
	r := bufio.NewReaderSize(out.file, maxLineBytes)
	for {
		line, err := r.ReadSlice('\n')
		line = bytes.Clone(bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))))
		if len(line) > 0 {
			select {
			case out.lines <- line:
			case <-out.closed:
				return
			}
		}
		for errors.Is(err, bufio.ErrBufferFull) { // drop the rest of a line that is too long
			_, err = r.ReadSlice('\n')
		}
		if err != nil {
			return
		}
	}
}

func (out *output) close() {
	out.once.Do(func() { close(out.closed) })
	_ = out.file.Close()
}
