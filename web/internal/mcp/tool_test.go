package mcp

import (
	"encoding/json"
	"strings"
	"testing"
)

//go:noinline
func breakHolding(cards uint64) {
	if cards != 0 {
		panic("broken")
	}
}

func TestAPanicIsLoggedWithItsPlaceAndWithoutArguments(t *testing.T) {
	_, err := call{}.runTool(tool{immediate: true}, func(call, json.RawMessage) (any, error) {
		breakHolding(0xacedace)
		return "not reached", nil
	}, nil)
	if err == nil || !strings.Contains(err.Error(), "breakHolding") || strings.Contains(err.Error(), "0x") {
		t.Errorf("the log would get:\n%v", err)
	}
}
