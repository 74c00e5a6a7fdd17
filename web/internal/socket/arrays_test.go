package socket

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func TestArraysKeepToTheirLimitAndLoseNoItem(t *testing.T) {
	t.Parallel()
	var want, got []string
	var items [][]byte
	for _, size := range []int{1, maxArrayBytes - 12, 1, 0, 2 * maxArrayBytes, maxArrayBytes / 2, maxArrayBytes / 2, 7} {
		want = append(want, strings.Repeat("x", size))
		items = append(items, []byte(`"`+want[len(want)-1]+`"`))
	}
	for len(items) > 0 {
		var array []byte
		array, items = appendArray(nil, items)
		var read []string
		if err := json.Unmarshal(array, &read); err != nil || len(read) == 0 || len(read) > 1 && len(array) > maxArrayBytes {
			t.Fatalf("an array has %d items in %d bytes: %v", len(read), len(array), err)
		}
		got = append(got, read...)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %d items, want %d", len(got), len(want))
	}
}
