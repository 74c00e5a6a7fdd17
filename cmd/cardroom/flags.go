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

// defaultEmptyFlags makes an empty value mean an optional flag's default, as in --seed "$SEED" with SEED unset.
func defaultEmptyFlags(parser *kong.Kong) error {
	return kong.Visit(parser.Model, func(node kong.Visitable, next kong.Next) error {
		if flag, ok := node.(*kong.Flag); ok && !flag.Required && !flag.IsBool() && !flag.IsCumulative() {
			flag.Mapper = emptyAsDefault(flag.Mapper)
		}
		return next(nil)
	})
}

func emptyAsDefault(mapper kong.Mapper) kong.MapperFunc {
	return func(c *kong.DecodeContext, target reflect.Value) error {
		if c.Scan.Peek().Value != "" {
			return mapper.Decode(c, target)
		}
		c.Scan.Pop()
		if c.Value.Default == "" {
			target.SetZero()
			return nil
		}
		c.Scan.PushTyped(c.Value.Default, kong.FlagValueToken)
		return mapper.Decode(c, target)
	}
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
