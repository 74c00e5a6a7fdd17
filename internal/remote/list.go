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
	joint := "?"
	if strings.Contains(path, "?") {
		joint = "&"
	}
	return func(yield func(Item, error) bool) {
		for next := path; ; {
			var page wire.Page[Item, json.RawMessage]
			if err := s.Do(ctx, http.MethodGet, next, nil, &page); err != nil {
				yield(*new(Item), err)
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
			cursor := string(*page.Next) // a number, unless it reads as a string
			_ = json.Unmarshal(*page.Next, &cursor)
			next = path + joint + "after=" + url.QueryEscape(cursor)
		}
	}
}
