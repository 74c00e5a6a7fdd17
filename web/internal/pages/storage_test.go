package pages_test

import (
	"net/http"
	"testing"
)

func TestDeleteAFinishedRoom(t *testing.T) {
	t.Parallel()
	node, b, token := visit(t)
	code := node.Room(token, object{"name": awkwardName})
	node.JSON(http.MethodDelete, "/v1/rooms/"+code, token, nil, nil)
	b.open(node.URL + "/me")
	b.see("#storage", "of your quota of 10")
	b.see("#storage", awkwardName)
	b.click("#storage .danger")
	b.see("#storage", "Its hands go for good.")
	b.click("#storage .danger")
	b.see("#storage-news", "Deleted: Room "+code)
	b.see("#rooms", "No Room yet")
	if status := node.Do(http.MethodGet, "/v1/rooms/"+code, "", nil).Status; status != http.StatusGone {
		t.Fatalf("the deleted Room answers %d", status)
	}
}
