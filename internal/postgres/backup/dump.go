package backup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"strconv"
)

// versionRow matches a row of the version table, as pg_restore prints it, other than goose's first.
var versionRow = regexp.MustCompile(`(?m)^\d+\t([1-9]\d*)\tt\t`)

// IsDump reports whether a file was written by pg_dump --format=custom.
func IsDump(file io.ReaderAt) bool { return startsWith(file, "PGDMP") }

// RestoreDump fills an empty database from a file of pg_dump's, in one transaction. The URL must
// hold no password, because it goes on the command line of pgRestore, which is that program's path.
func RestoreDump(ctx context.Context, pgRestore, path, url string) error {
	conn, err := connect(ctx, url)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	if err := checkEmpty(ctx, conn); err != nil {
		return err
	}
	run := func(args ...string) ([]byte, error) {
		output, err := exec.CommandContext(ctx, pgRestore, append(args, "--", path)...).Output()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			return nil, fmt.Errorf("%s is damaged, or comes from a newer Postgres than this one: %s", path, bytes.TrimSpace(exit.Stderr))
		}
		return output, err
	}

	listing, err := run("--data-only", "--schema=public", "--table="+versionTable, "--file=-")
	if err != nil {
		return err
	}
	var versions []int64
	for _, row := range versionRow.FindAllSubmatch(listing, -1) {
		version, _ := strconv.ParseInt(string(row[1]), 10, 64)
		versions = append(versions, version)
	}
	if len(versions) == 0 {
		return fmt.Errorf("%s is not a dump of a database that has cardroom's tables in its schema public", path)
	}
	if err := checkKnown(versions); err != nil {
		return fmt.Errorf("%s %w", path, err)
	}
	_, err = run("--single-transaction", "--no-owner", "--no-privileges", "--dbname", url)
	return err
}
