package main

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"
)

// unsetEmptyVariables lets a flag keep its default when its variable is set to
// nothing, as a compose file or a CI job does for one that was left out.
func unsetEmptyVariables() {
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); value == "" && strings.HasPrefix(name, "CARDROOM_") {
			_ = os.Unsetenv(name)
		}
	}
}

// readPath expands ~ as a shell does, and leaves an empty path empty, where kong would make it the working folder.
func readPath(c *kong.DecodeContext, target reflect.Value) error {
	var path string
	err := c.Scan.PopValueInto("path", &path)
	if rest, inHome := strings.CutPrefix(path, "~/"); inHome && os.Getenv("HOME") != "" {
		path = filepath.Join(os.Getenv("HOME"), rest)
	}
	if path != "" && path != "-" {
		path = kong.ExpandPath(path)
	}
	target.SetString(path)
	return err
}
