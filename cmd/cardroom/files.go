package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/google/renameio/v2"

	"cardroom/internal/measure/report"
	"cardroom/internal/measure/report/render"
)

// downloadTries lets a download outlast a restart of the server.
const downloadTries = 3

// checkOutputFiles makes sure that each named file can be written, before the work that fills it. It changes none of them.
func checkOutputFiles(paths ...string) error {
	for i, path := range paths {
		if path == "" {
			continue
		}
		if slices.Contains(paths[:i], path) {
			return fmt.Errorf("%s is named for two outputs", path)
		}
		if isStream(path) {
			continue
		}
		pending, err := beginFile(path)
		if err != nil {
			return err
		}
		if err := pending.Cleanup(); err != nil {
			return err
		}
	}
	return nil
}

// isStream reports whether a path is stdout, a device or a pipe, which cannot be replaced as a file can.
func isStream(path string) bool {
	if path == "-" || path == "/dev/stdout" || path == "/dev/stderr" || strings.HasPrefix(path, "/dev/fd/") {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// beginFile makes a temporary file that can later take the place of the one at path, or of the one that it links to.
func beginFile(path string) (*renameio.PendingFile, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		// A rename would also replace a file that is read-only.
		existing, err := os.OpenFile(target, os.O_WRONLY, 0)
		if err != nil {
			return nil, err
		}
		_ = existing.Close()
		path = target
	}
	pending, err := renameio.NewPendingFile(path,
		renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot write %s: %w", path, failed.Err)
	}
	return pending, err
}

// writeFile gives a user's file what write produces. Unless write succeeds, the file stays as it was.
func writeFile(path string, write func(io.Writer) error) error {
	if path == "-" {
		return write(os.Stdout)
	}
	if isStream(path) {
		stream, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return err
		}
		return errors.Join(write(stream), stream.Close())
	}
	pending, err := beginFile(path)
	if err != nil {
		return err
	}
	if err := write(pending); err != nil {
		return errors.Join(fmt.Errorf("%s was left as it was: %w", path, err), pending.Cleanup())
	}
	return errors.Join(pending.CloseAtomicallyReplace(), pending.Cleanup())
}

// download saves a route's answer in a file. It starts again if the answer is cut off, unless a stream has had part of it.
func download(ctx context.Context, server api, route, path string) error {
	for try := 1; ; try++ {
		err := writeFile(path, func(file io.Writer) error {
			body, err := server.remote.Open(ctx, route)
			if err != nil {
				return err
			}
			defer body.Close()
			_, err = io.Copy(file, body)
			return err
		})
		cutOff := errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, syscall.ECONNRESET)
		if !cutOff || try == downloadTries || isStream(path) {
			return err
		}
	}
}

// reportFormat returns the named format. With no name, it goes by the file's extension, or else is text.
func reportFormat(name, file string) (render.Format, error) {
	if byFile, ok := render.Find(filepath.Ext(file)); ok && name == "" {
		return byFile, nil
	}
	format, ok := render.Find(cmp.Or(name, "text"))
	if !ok {
		return format, fmt.Errorf("--format is %.40q; it must be one of %s", name, strings.Join(render.Names(), ", "))
	}
	return format, nil
}

// writeReport fetches a report and writes it to a file, or to stdout if that is "" or "-".
// The report is rendered here, so that a server cannot send escape codes to the terminal.
func writeReport(ctx context.Context, server api, route string, format render.Format, file string) error {
	var fetched report.Report
	if err := server.remote.Do(ctx, http.MethodGet, route, nil, &fetched); err != nil {
		return err
	}
	fetched.Site = server.site()
	return writeFile(cmp.Or(file, "-"), func(out io.Writer) error { return format.Write(out, &fetched) })
}
