package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"cardroom/internal/testkit/testenv"
)

var updateReference = flag.Bool("update-reference", false, "write docs/reference/cli.md instead of checking it")

const (
	referencePath    = "docs/reference/cli.md"
	referenceCommand = "go test ./cmd/cardroom -run TestFlagReference -update-reference"
	referenceOpening = "# Commands and flags\n\n" +
		"<!-- Made from the code, so do not edit it. To make it again, run: " + referenceCommand + " -->\n\n" +
		"This page lists every command of `cardroom`. `cardroom COMMAND --help` prints the same for one command, and\n" +
		"`cardroom --version` prints the build.\n\n" +
		"A flag that has a variable can also be set through the environment. The flag wins over the variable, and a\n" +
		"variable that is set to nothing counts as not set. A command line that cannot be understood exits with status 2.\n\n"
)

func TestFlagReferenceIsCurrent(t *testing.T) {
	t.Parallel()
	want := reference(newParser(t.Context(), "").Model)
	path := filepath.Join(testenv.Root(t), referencePath)
	if *updateReference {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if string(got) != want {
		t.Errorf("%s is stale; run: %s", referencePath, referenceCommand)
	}
}

// reference returns the page that describes every command that is not hidden.
func reference(app *kong.Application) string {
	var page strings.Builder
	page.WriteString(referenceOpening)
	commands := app.Leaves(true)
	page.WriteString("| Command | What it does |\n|---|---|\n")
	for _, command := range commands {
		name := commandName(command)
		fmt.Fprintf(&page, "| [`%s`](#%s) | %s |\n", name, strings.ReplaceAll(name, " ", "-"), tableCell(command.Help))
	}
	for _, command := range commands {
		describeCommand(&page, command)
	}
	return page.String()
}

// commandName returns the words that run a command, without the aliases that kong's own path includes.
func commandName(command *kong.Node) string {
	if command.Parent == nil {
		return command.Name
	}
	return commandName(command.Parent) + " " + command.Name
}

func describeCommand(page *strings.Builder, command *kong.Node) {
	fmt.Fprintf(page, "\n## %s\n\n%s\n\n", commandName(command), command.Help)
	fmt.Fprintf(page, "```text\ncardroom %s\n```\n", command.Summary())
	if command.Detail != "" {
		fmt.Fprintf(page, "\n```text\n%s\n```\n", strings.TrimSpace(command.Detail))
	}
	if len(command.Positional) > 0 {
		page.WriteString("\n| Argument | Meaning |\n|---|---|\n")
	}
	for _, argument := range command.Positional {
		fmt.Fprintf(page, "| `%s` | %s |\n", argument.Name, tableCell(argument.Help))
	}
	flags := visibleFlags(command)
	if len(flags) > 0 {
		page.WriteString("\n| Flag | Default | Variable | Meaning |\n|---|---|---|---|\n")
	}
	for _, f := range flags {
		variables := strings.Join(f.Envs, ", ")
		fmt.Fprintf(page, "| %s | %s | %s | %s |\n", codeCell(flagUsage(f)), codeCell(f.Default), codeCell(variables), tableCell(f.Help))
	}
}

// visibleFlags returns a command's own flags and those that it inherits, except --help and --version.
func visibleFlags(command *kong.Node) []*kong.Flag {
	if command.Parent == nil {
		return nil
	}
	flags := visibleFlags(command.Parent)
	for _, f := range command.Flags {
		if !f.Hidden {
			flags = append(flags, f)
		}
	}
	return flags
}

func flagUsage(f *kong.Flag) string {
	usage := "--" + f.Name
	if f.Short != 0 {
		usage = fmt.Sprintf("-%c, %s", f.Short, usage)
	}
	switch {
	case f.Tag.Negatable != "":
		return usage + ", --no-" + f.Name
	case f.IsBool():
		return usage
	case f.Enum != "":
		return usage + " " + strings.Trim(strings.Join(f.EnumSlice(), "|"), "|")
	case f.PlaceHolder != "":
		return usage + " " + f.PlaceHolder
	}
	return usage + " VALUE"
}

func tableCell(text string) string {
	return strings.NewReplacer("|", `\|`, "<", "&lt;", "\n", " ").Replace(text)
}

func codeCell(text string) string {
	if text == "" || text == "-" {
		return ""
	}
	return "`" + strings.ReplaceAll(text, "|", `\|`) + "`"
}
