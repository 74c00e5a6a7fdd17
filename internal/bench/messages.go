package bench

import (
	"bytes"
	"fmt"
	"strconv"
)

// turnIn returns the version of an Observation that asks for an action, or 0.
// It relies on legal and version coming early in the message.
func turnIn(message []byte) (version int64, err error) {
	head := message[:min(len(message), 256)]
	if bytes.HasPrefix(head, []byte(`{"type":"rejected"`)) {
		return 0, fmt.Errorf("an action was rejected: %s", message)
	}
	if !bytes.Contains(head[:min(len(head), 80)], []byte(`"legal"`)) {
		return 0, nil
	}
	return numberAfter(head, `"version":`), nil
}

// numberAfter reads the digits that follow the first key in the message.
func numberAfter(message []byte, key string) (n int64) {
	_, rest, _ := bytes.Cut(message, []byte(key))
	for _, c := range rest {
		if c < '0' || c > '9' {
			break
		}
		n = n*10 + int64(c-'0')
	}
	return n
}

// appendAction writes an act of about the relay's 100 bytes.
func appendAction(b []byte, move string, version int64) []byte {
	b = append(b, `{"type":"act","action":{"type":"`...)
	b = append(b, move...)
	b = append(b, `"},"expected_version":`...)
	b = strconv.AppendInt(b, version, 10)
	b = append(b, `,"idempotency_key":"benchmark-key-`...)
	b = strconv.AppendInt(b, version, 10)
	return append(b, `"}`...)
}

func checkOrCall(message []byte) string {
	if bytes.Contains(message[:128], []byte(`"call"`)) {
		return "call"
	}
	return "check"
}
