package hub

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"cardroom/hub/internal/journal"
)

func TestExpiredHeadersLeaveTheCache(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var n Node
		n.headers, _ = lru.New[string, cachedHeader](maxCachedHeaders)
		for _, code := range []string{"old", "recent", "new"} {
			n.cacheHeader(&journal.Header{Code: code})
			time.Sleep(headerTTL * 2 / 3)
		}
		if kept := n.headers.Keys(); !slices.Equal(kept, []string{"recent", "new"}) {
			t.Errorf("the cache holds %v", kept)
		}
	})
}
