//go:build !unix

package client

import "os"

// takeStdout returns the real stdout, and makes os.Stdout mean stderr.
func takeStdout() (*os.File, error) {
	actions := os.Stdout
	os.Stdout = os.Stderr
	return actions, nil
}
