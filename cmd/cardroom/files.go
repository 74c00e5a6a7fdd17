package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cardroom/internal/measure/report"
	"cardroom/internal/measure/report/render"
)

// checkOutputFiles makes sure that each named file can be written, before the work that fills it.
func checkOutputFiles(paths ...string) error {
	for i, path := range paths {
		if path == "" {
			continue
		}
		if slices.Contains(paths[:i], path) {
			return fmt.Errorf("%s is named for two outputs", path)
		}
		if err := checkWritable(path); err != nil {
			return err
		}
	}
	return nil
}

// checkWritable leaves the file as it found it.
func checkWritable(path string) error {
	_, statErr := os.Lstat(path)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	if statErr != nil {
		defer os.Remove(path)
	}
	return file.Close()
}

func download(ctx context.Context, server api, route, path string) error {
	body, err := server.remote.Open(ctx, route)
	if err != nil {
		return err
	}
	defer body.Close()
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, body)
	if err != nil {
		err = fmt.Errorf("%s is not whole; write it again with --show: %w", path, err)
	}
	return errors.Join(err, file.Close())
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
	if file == "" || file == "-" {
		return format.Write(os.Stdout, &fetched)
	}
	var rendered bytes.Buffer
	if err := format.Write(&rendered, &fetched); err != nil {
		return err
	}
	return os.WriteFile(file, rendered.Bytes(), 0o666)
}
