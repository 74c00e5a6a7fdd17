package program

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// maxLineBytes leaves room for a note that holds a model's prompt and reasoning. The rest of a longer line is dropped.
	maxLineBytes = 4 << 20
	// pipeBytes is what a pipe holds, so one read of this size empties it.
	pipeBytes = 64 << 10
)

// errTimeUp says that a program printed no line in the time given.
var errTimeUp = errors.New("no line came in time")

// input is a program's stdin. The child's end stays open here too, which shows
// whether the program has read what it was given.
type input struct {
	ours, child *os.File
	raw         syscall.RawConn // of ours
}

func newInput() (*input, error) {
	child, ours, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	raw, _ := ours.SyscallConn() // only a nil file has none
	return &input{ours: ours, child: child, raw: raw}, nil
}

// write gives up when ctx ends or the pipe has stayed full for the given time.
func (in *input) write(ctx context.Context, data []byte, limit time.Duration) error {
	// The pipe nearly always has room, and then no timer is needed.
	_ = in.raw.Control(func(fd uintptr) {
		written, _ := unix.Write(int(fd), data)
		data = data[max(0, written):]
	})
	if len(data) == 0 {
		return nil
	}
	stop := context.AfterFunc(ctx, func() { _ = in.ours.SetWriteDeadline(time.Now()) })
	defer stop()
	for {
		_ = in.ours.SetWriteDeadline(time.Now().Add(limit))
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		written, err := in.ours.Write(data)
		if err == nil || written == 0 {
			return err
		}
		data = data[written:]
	}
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

// output is a program's stdout, as lines that are neither blank nor a hello. Nothing reads
// ahead in the background, so whoever holds it can know that no line is on its way.
type output struct {
	file   *os.File
	raw    syscall.RawConn
	buffer []byte

	unfinished []byte   // the start of the next line
	lines      [][]byte // read, and not yet taken
	ended      bool
	onHello    func(line []byte)
}

func newOutput(file *os.File, onHello func(line []byte)) *output {
	raw, _ := file.SyscallConn() // only a nil file has none
	return &output{file: file, raw: raw, buffer: make([]byte, pipeBytes), onHello: onHello}
}

// next returns the next line. Its error is io.EOF, errTimeUp or the cause of ctx.
func (out *output) next(ctx context.Context, until time.Time) ([]byte, error) {
	if len(out.lines) == 0 {
		out.await(ctx, until)
	}
	switch {
	case len(out.lines) > 0:
		line := out.lines[0]
		out.lines = out.lines[1:]
		return line, nil
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case out.ended:
		return nil, io.EOF
	}
	return nil, errTimeUp
}

// await returns once there is a line, the output or ctx has ended, or the time has come.
func (out *output) await(ctx context.Context, until time.Time) {
	stop := context.AfterFunc(ctx, func() { _ = out.file.SetReadDeadline(time.Now()) })
	defer stop()
	for len(out.lines) == 0 && !out.ended {
		_ = out.file.SetReadDeadline(until)
		if ctx.Err() != nil {
			return
		}
		count, err := out.file.Read(out.buffer)
		out.split(out.buffer[:count])
		if err != nil && !errors.Is(err, os.ErrDeadlineExceeded) {
			out.end()
		}
		if err != nil && !time.Now().Before(until) {
			// If this process was suspended, as by Ctrl-Z, a line may have come in time and be waiting.
			out.waiting()
			return
		}
	}
}

// waiting reports whether the program has printed a line that has not been taken. It never blocks.
func (out *output) waiting() bool {
	return len(out.lines) > 0 || out.count() > 0
}

// count returns how many lines the program has printed that have not been taken. It never blocks.
func (out *output) count() int {
	count := -1
	_ = out.raw.Control(func(fd uintptr) { count, _ = unix.Read(int(fd), out.buffer) })
	if count == 0 {
		out.end()
	}
	out.split(out.buffer[:max(0, count)])
	return len(out.lines)
}

// takeAll returns every line that the program has printed so far.
func (out *output) takeAll() [][]byte {
	out.count()
	all := out.lines
	out.lines = nil
	return all
}

func (out *output) split(data []byte) {
	for len(data) > 0 {
		part, rest, finished := bytes.Cut(data, []byte("\n"))
		room := maxLineBytes - len(out.unfinished)
		out.unfinished = append(out.unfinished, part[:min(len(part), room)]...)
		if finished {
			out.finishLine()
		}
		data = rest
	}
}

func (out *output) finishLine() {
	line := bytes.TrimSpace(bytes.TrimPrefix(out.unfinished, []byte("\ufeff")))
	out.unfinished = nil
	switch {
	case len(line) == 0:
	case isHello(line):
		out.onHello(line)
	default:
		out.lines = append(out.lines, line)
	}
}

func (out *output) end() {
	out.ended = true
	out.finishLine()
}

// growingPause spaces out the looks at something that sends no signal, such as a pipe that is being emptied.
type growingPause struct{ length time.Duration }

// end returns when the next look is due.
func (p *growingPause) end() time.Time {
	const (
		shortest = 100 * time.Microsecond
		longest  = 10 * time.Millisecond
	)
	p.length = min(max(shortest, 2*p.length), longest)
	return time.Now().Add(p.length)
}
