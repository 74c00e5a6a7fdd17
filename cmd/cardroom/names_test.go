package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestAListOfNamesReadsTheSameHoweverItWasSaved(t *testing.T) {
	t.Parallel()
	const want = `["Lovelace, Ada" "Zoë Öz"]`
	for form, list := range map[string]string{
		"plain":               "\"Lovelace, Ada\"\nZoë Öz",
		"one column":          "Name\nLovelace, Ada\n\n  Zoë\u00a0 Öz \n",
		"another heading":     "Student Name:\n\"Lovelace, Ada\"\nZoë Öz\n",
		"Excel":               "\ufeffid,Name,e-mail,\r\n1,\"Lovelace, Ada\",a@example.com,\r\n,,,\r\n2,Zoë Öz,,\r\n",
		"semicolons":          "sep=;\nClass 4, spring;\n\nStudent;name\n7;Lovelace, Ada\n8;Zoe\u0308 Öz\n",
		"tabs, on an old Mac": "\tFull name\r\tLovelace, Ada\r\tZoë Öz\r",
		"empty columns":       ",\"Lovelace, Ada\",,\n,Zoë Öz,,\n,,,\n",
		"UTF-16":              "\xff\xfe" + strings.NewReplacer("ë", "\xeb", "Ö", "\xd6").Replace(widen("name\nLovelace, Ada\nZoë Öz")),
	} {
		if names, err := parseNames(strings.NewReader(list), ""); err != nil || fmt.Sprintf("%q", names) != want {
			t.Errorf("%s: got %q, %v", form, names, err)
		}
	}
	if names, err := parseNames(strings.NewReader("name,Team\nAda,Red\n"), " team"); err != nil || fmt.Sprint(names) != "[Red]" {
		t.Errorf("with a column: got %q, %v", names, err)
	}
}

// widen puts a NUL after each character.
func widen(text string) string { return strings.Join(strings.Split(text, ""), "\x00") + "\x00" }

func TestAListOfNamesThatCouldBeMisreadIsRefused(t *testing.T) {
	t.Parallel()
	for list, want := range map[string]string{
		"Ada\nBo,bo@example.com\n":          `line 2 has both "Bo" and`,
		"name,id\nLovelace, Ada,1\n":        "line 2 has more cells",
		"id,name\n1,Ada\n2,\n":              "line 3 has nothing",
		"Ada\nBo\n\nADA\n":                  "both line 1 and line 4",
		"Ada\n\"Bo\nCy\n":                   "line 2 goes on",
		"Ada\n\x1b[1mBo\n":                  "on line 2 has a control character",
		"Zo\xeb\n":                          "CSV UTF-8",
		"name\n\n":                          "no names",
		"":                                  "no names",
		strings.Repeat("a", maxListBytes+1): "1 MiB",
	} {
		if names, err := parseNames(strings.NewReader(list), ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %q, %v; want %q", list, names, err, want)
		}
	}
}
