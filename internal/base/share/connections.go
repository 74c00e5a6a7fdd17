package share

import "context"

// Connections divides a pool of database connections. Bulk work may hold at most half of
// them, which leaves the rest to play. Callers together leave an eighth to the node's own
// work, such as waking a Room. Parties that have to wait are served in rotation.
type Connections struct {
	callers *line
	bulk    *line
}

// NewConnections divides a pool of the given size.
func NewConnections(size int) *Connections {
	return &Connections{callers: newLine(size - size/8), bulk: newLine(max(size/2, 1))}
}

// Take waits until a context's work may take a connection. It returns the function to
// call once the connection is back in its pool, or nil if the work is the node's own.
func (c *Connections) Take(ctx context.Context) (release func(), err error) {
	party, forCaller := ctx.Value(partyKey{}).(Party)
	if !forCaller {
		return nil, nil
	}
	turn := turnOf(ctx)
	if turn == nil {
		place, err := c.callers.take(ctx, party)
		if err != nil {
			return nil, err
		}
		return place.leave, nil
	}

	if err := turn.yield(ctx); err != nil {
		return nil, err
	}
	bulkPlace, err := c.bulk.take(ctx, party)
	if err != nil {
		return nil, err
	}
	place, err := c.callers.take(ctx, party)
	if err != nil {
		bulkPlace.leave()
		return nil, err
	}
	turn.connections.Add(1)
	return func() {
		turn.connections.Add(-1)
		place.leave()
		bulkPlace.leave()
	}, nil
}
