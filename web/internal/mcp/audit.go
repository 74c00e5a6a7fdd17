package mcp

import (
	"encoding/json"

	"cardroom/observation"
	"cardroom/session"
	"cardroom/session/record"
)

// maxAuditBytes bounds the JSON of a page's items. A result holds them twice, as text and
// as structured content, and still stays near 10,000 tokens, where clients begin to cut results short.
const maxAuditBytes = 10_000

type auditArgs struct {
	Place
	Paging[int64]
}

func (c call) readAudit(args auditArgs) (any, error) {
	if err := args.check(); err != nil {
		return nil, err
	}
	limit, err := c.numberedPage(args.Paging)
	if err != nil {
		return nil, err
	}
	limit = min(limit, defaultPageSize) // No more could fit.
	if args.Session != "" {
		page, err := c.Sessions.Audit(c.Context(), c.Caller, args.Session, session.AuditQuery{After: args.After, Limit: limit})
		page.Items, page.Next = fit(page.Items, page.Next, func(s record.Step) int64 { return s.Attempt.ID })
		return page, err
	}
	room, err := c.find(args.Room)
	if err != nil {
		return nil, err
	}
	page, err := room.Audit(c.Context(), c.Caller, args.Agent, args.After, limit)
	page.Items, page.Next = fit(page.Items, page.Next, func(item observation.AuditItem) int64 { return item.Attempt.ID })
	return page, err
}

// fit cuts a page down to maxAuditBytes, or to its first item, and returns it with the cursor of the next.
func fit[Item any](items []Item, next *int64, id func(Item) int64) ([]Item, *int64) {
	size := 0
	for i, item := range items {
		encoded, _ := json.Marshal(item) // an audit's items always encode
		size += len(encoded)
		if i > 0 && size > maxAuditBytes {
			return items[:i], new(id(items[i-1]))
		}
	}
	return items, next
}
