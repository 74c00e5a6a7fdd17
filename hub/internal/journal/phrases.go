package journal

import "bytes"

// An accepted request is kept exactly as it was sent, and most of it is the same
// phrases every time. Each is stored as one byte that JSON never holds bare: its
// place in this list, from firstPhrase. Stored Records depend on the order.
var phrases = [...]string{
	`{"type":"act","action":{"type":"`, `{"action":{"type":"`, `"expected_version":`, `"idempotency_key":`,
	`{"type": "act", "action": {"type": "`, `{"action": {"type": "`, `"type":"act"`, `"action":`,
	`"usage":`, `"model":`, `"input_tokens":`, `"output_tokens":`,
}

const (
	escape      = 0x00 // the next byte stands for itself
	keyPhrase   = 0x01 // the Attempt's key and its opening quote; the key is stored beside the request
	firstPhrase = 0x10
)

func appendPacked(b, raw []byte, key string) []byte {
	for len(raw) > 0 {
		c := raw[0]
		size := 1
		switch {
		case c == '"' && key != "" && startsWith(raw[1:], key):
			c = keyPhrase
			size = 1 + len(key)
		case c == '"' || c == '{':
			for i, phrase := range phrases {
				if startsWith(raw, phrase) {
					c = firstPhrase + byte(i)
					size = len(phrase)
					break
				}
			}
		case c < ' ':
			b = append(b, escape)
		}
		b = append(b, c)
		raw = raw[size:]
	}
	return b
}

func startsWith(b []byte, prefix string) bool {
	return len(b) >= len(prefix) && string(b[:len(prefix)]) == prefix
}

func unpack(packed []byte, key string) (raw []byte, ok bool) {
	var out bytes.Buffer
	for i := 0; i < len(packed); i++ {
		c := packed[i]
		switch {
		case c >= ' ':
			out.WriteByte(c)
		case c == escape && i+1 < len(packed):
			i++
			out.WriteByte(packed[i])
		case c == keyPhrase:
			out.WriteString(`"` + key)
		case c >= firstPhrase && int(c-firstPhrase) < len(phrases):
			out.WriteString(phrases[c-firstPhrase])
		default:
			return nil, false
		}
	}
	return out.Bytes(), true
}
