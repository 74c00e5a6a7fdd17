package server_test

import (
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"

	"cardroom/internal/contract/problem"
	"cardroom/internal/server/servertest"
)

func callTool(t *testing.T, n *node, token, tool, arguments string) net.Conn {
	body := fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, tool, arguments)
	return send(t, n, fmt.Sprintf("POST /mcp HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nAuthorization: Bearer %s\r\n"+
		"Content-Type: application/json\r\nAccept: application/json, text/event-stream\r\nContent-Length: %d\r\n\r\n%s", token, len(body), body))
}

func TestCallsUnderWayEndWithTheirToken(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t)
	tb := newTable(t, n, `{"seats":2,"turn_ms":600000}`).sit(n)
	var token struct {
		ID    int64
		Token string
	}
	n.JSON(http.MethodPost, "/v1/me/tokens", n.Token, `{"name":"short-lived"}`, &token)

	lockTable(t, n, "transitions")
	poll := send(t, n, request(tb.path+"/observation?agent=bo&wait_ms=60000", token.Token))
	report := send(t, n, request(tb.path+"/report", token.Token))
	tool := callTool(t, n, token.Token, "get_room", `{"room":"`+tb.code+`"}`)
	untilMetric(t, n, "cardroom_bulk_calls", 2)
	n.JSON(http.MethodDelete, fmt.Sprint("/v1/me/tokens/", token.ID), n.Token, nil, nil)

	wantRefusal(t, replyOn(t, poll), problem.Unauthenticated, "revoked")
	wantRefusal(t, replyOn(t, report), problem.Unauthenticated, "during the call")
	want(t, "the tool says why it ended", strings.Contains(untilClosed(t, tool), "during the call"), true)
}
