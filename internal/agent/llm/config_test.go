package llm

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPricesAndOptionsAsPeopleTypeThem(t *testing.T) {
	t.Parallel()
	for _, typed := range []string{"2.5,10", "$2.50, $10.00"} {
		if p, err := ParsePrice(typed); err != nil || *p != (Price{Input: 2.5, Output: 10}) {
			t.Errorf("%q gave %v, %v", typed, p, err)
		}
	}
	for _, typed := range []string{"2.5", "2,5,10", "2.5,", "-1,1", "nan,1", "inf,1"} {
		if _, err := ParsePrice(typed); err == nil {
			t.Errorf("the price %q was taken", typed)
		}
	}
	for _, typed := range []string{"temperature", "=1", "temperature=", "temperature=0,7", "stop=[END]", "think=False", "stream=true"} {
		if _, err := ParseOptions([]string{typed}); err == nil {
			t.Errorf("the option %q was taken", typed)
		}
	}
}

func TestInstructionsAsEditorsSaveThem(t *testing.T) {
	t.Parallel()
	for saved, want := range map[string]string{
		"a\né\n":                            "a\né",
		"\ufeffa\r\né\r\n":                  "a\né",
		"\xff\xfea\x00\r\x00\n\x00\xe9\x00": "a\né",
		"a\n\xe9":                           "not text in UTF-8",
		"\t\r\n":                            "is empty",
		strings.Repeat("a", 100_001):        "over the limit",
	} {
		path := filepath.Join(t.TempDir(), "prompt.txt")
		if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		got, err := ReadInstructions(path)
		if got != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%.20q gave %.20q, %v", saved, got, err)
		}
	}
}
