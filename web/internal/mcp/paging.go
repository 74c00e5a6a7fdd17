package mcp

import (
	"cmp"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

// Paging holds the arguments of a list.
type Paging[Cursor any] struct {
	After Cursor `json:"after,omitempty" doc:"The next of the page before."`
	Limit int    `json:"limit,omitempty" default:"20" doc:"The most items to return."`
}

// defaultPageSize is small, since a page has to fit a model's context.
const defaultPageSize = 20

func (c call) pageSize(asked int) (int, error) {
	most := c.router.Limits.PageSize
	if asked < 0 || asked > most {
		return 0, problem.Invalid("limit is %d; it must be from 1 to %d", asked, most)
	}
	return cmp.Or(asked, min(defaultPageSize, most)), nil
}

// numberedPage checks the arguments of a list whose cursors are numbers.
func (c call) numberedPage(args Paging[int64]) (limit int, err error) {
	if args.After < 0 || args.After > wire.MaxInteger {
		return 0, problem.Invalid("after is %d; it must be the next of the page before", args.After)
	}
	return c.pageSize(args.Limit)
}
