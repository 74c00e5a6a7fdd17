package wire

import (
	"encoding/json"
	"net/netip"
	"testing"
	"time"
)

func TestAMisfitIsNamed(t *testing.T) {
	type document struct {
		Items []struct {
			At     time.Time
			Amount int64
			Peer   netip.Addr
		}
	}
	for text, want := range map[string]string{
		`{"items":[{},{"amount":"5"}]}`:        "items[1].amount must be a whole number, not a string",
		`{"items":[{"amount":1.5}]}`:           "items[0].amount must be a whole number in range, not 1.5",
		`{"items":[{"amount":1,"at":"noon"}]}`: `items[0].at must be a time such as 2027-01-01T00:00:30Z, not "noon"`,
		`{"items":[{"at":5}]}`:                 "items[0].at must be a time such as 2027-01-01T00:00:30Z, not 5",
		`{"items":[{"peer":"\u001b"}]}`:        `items[0].peer cannot be "\u001b"`,
		`{"items":{"a":1}}`:                    "items must be a list, not an object",
		`[1]`:                                  "it must be an object, not a list",
	} {
		var tree any
		if err := json.Unmarshal([]byte(text), &tree); err != nil {
			t.Fatal(err)
		}
		if got := Misfit[document]("", tree).Error(); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
