package panics

import (
	"errors"
	"io"
	"strings"
	"testing"
)

//go:noinline
func failUnlessZero(secret uint64) (err error) {
	defer Recover(&err)
	if secret != 0 {
		panic("broken")
	}
	return io.EOF
}

func TestAPanicBecomesAnErrorWithItsPlaceAndNoArguments(t *testing.T) {
	err := failUnlessZero(0xacedace)
	if !errors.Is(err, ErrPanicked) {
		t.Fatalf("got %v", err)
	}
	text := err.Error()
	if !strings.Contains(text, "broken") || !strings.Contains(text, "failUnlessZero") || strings.Contains(text, "acedace") {
		t.Errorf("got %s", text)
	}
}

func TestAnOrdinaryErrorIsKept(t *testing.T) {
	if err := failUnlessZero(0); !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
}
