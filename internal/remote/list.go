package remote

import (
	"context"
	"encoding/json"
	"iter"
	"net/http"
	"net/url"
	"strings"

	"cardroom/internal/contract/wire"
)

// List yields the items of a paged route, whose path may have a query. An error comes last.
func List[Item any](ctx context.Context, s *Server, path string) iter.Seq2[Item, error] {
	separator := "?"
	if strings.Contains(path, "?") {
		separator = "&"
	}
	return func(yield func(Item, error) bool) {
		next := path
		for {
			var page wire.Page[Item, json.RawMessage]
			if err := s.Do(ctx, http.MethodGet, next, nil, &page); err != nil {
				var none Item
				yield(none, err)
				return
			}
			for _, item := range page.Items {
				if !yield(item, nil) {
					return
				}
			}
			if page.Next == nil {
				return
			}
			// The cursor is a number or a string, and only a string needs decoding.
			cursor := string(*page.Next)
			_ = json.Unmarshal(*page.Next, &cursor)
			next = path + separator + "after=" + url.QueryEscape(cursor)
		}
	}
}
