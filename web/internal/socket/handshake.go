package socket

import (
	"encoding/base64"
	"net/http"
	"strings"

	"cardroom/internal/contract/problem"
	"cardroom/web/internal/api"
)

const (
	protocolVersion = "13"
	keyBytes        = 16
)

// checkHandshake refuses every request that the upgrade itself would (RFC 6455, 4.2.1).
// By then it would be too late, since a seat is taken before its socket opens.
func checkHandshake(call *api.Call) error {
	r := call.R
	switch {
	case !hasToken(r.Header, "Upgrade", "websocket"):
		return problem.Invalid("this route is a WebSocket; connect to it with a WebSocket client")
	case r.Method != http.MethodGet || !r.ProtoAtLeast(1, 1):
		return problem.Invalid("a WebSocket's handshake must be a GET in HTTP/1.1; check any proxy on the way")
	case !hasToken(r.Header, "Connection", "upgrade"):
		return problem.Invalid("a WebSocket's handshake must have Connection: Upgrade; check that any proxy on the way passes it on")
	case r.Header.Get("Sec-WebSocket-Version") != protocolVersion:
		call.W.Header().Set("Sec-WebSocket-Version", protocolVersion)
		return problem.Invalid("a WebSocket's handshake must have Sec-WebSocket-Version: %s", protocolVersion)
	case !isKey(r.Header.Values("Sec-WebSocket-Key")):
		return problem.Invalid("a WebSocket's handshake must have one Sec-WebSocket-Key, of %d bytes in base64", keyBytes)
	}
	return nil
}

func hasToken(h http.Header, name, token string) bool {
	for listed := range strings.SplitSeq(strings.Join(h.Values(name), ","), ",") {
		if strings.EqualFold(strings.TrimSpace(listed), token) {
			return true
		}
	}
	return false
}

func isKey(values []string) bool {
	if len(values) != 1 {
		return false
	}
	key, err := base64.StdEncoding.DecodeString(strings.TrimSpace(values[0]))
	return err == nil && len(key) == keyBytes
}
