package mcp

import (
	"strings"
	"testing"
)

//go:noinline
func breakHolding(cards uint64) (err error) {
	defer func() { err = panicked("act", recover()) }()
	if cards != 0 {
		panic("broken")
	}
	return nil
}

func TestAPanicIsLoggedWithItsPlaceAndWithoutArguments(t *testing.T) {
	logged := breakHolding(0xacedace).Error()
	if !strings.Contains(logged, "breakHolding") || strings.Contains(logged, "0x") {
		t.Errorf("the log would get:\n%s", logged)
	}
}
