package main

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"cardroom/internal/poker/house"
)

// unsetEmptyVariables lets a flag keep its default when its variable is set to
// nothing, as a compose file or a CI job does for one that was left out.
func unsetEmptyVariables() {
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		if value == "" && strings.HasPrefix(name, "CARDROOM_") {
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

// readOptional reads a flag that may be left out. An empty value means that it was.
func readOptional(c *kong.DecodeContext, target reflect.Value) error {
	var value string
	if err := c.Scan.PopValueInto("text", &value); err != nil {
		return err
	}
	target.SetZero()
	if value != "" {
		target.Set(reflect.ValueOf(&value))
	}
	return nil
}

// splitList splits a list as people type one, with commas or spaces or both.
func splitList(list ...string) []string {
	return slices.Collect(strings.FieldsSeq(strings.ReplaceAll(strings.Join(list, " "), ",", " ")))
}

// parseStyles reads a list of house players, in any letter case.
func parseStyles(list []string) []string { return splitList(strings.ToLower(strings.Join(list, " "))) }

// houseStyles lists the house's styles for help texts, as in "a, b or c".
func houseStyles() string {
	all := house.Styles()
	last := len(all) - 1
	return strings.Join(all[:last], ", ") + " or " + all[last]
}
