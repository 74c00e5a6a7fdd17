package quota

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"
)

// status is what a round has learned. It is never changed once it is published.
type status struct {
	over        map[int64]int64 // the use of each Owner who has filled the quota
	shared      map[int64]int64 // the size of the Rooms with guests, for each Owner where that is half the quota
	sharedRooms map[int64]bool  // those Owners' unfinished Rooms with guests
	lastOver    map[int64]time.Time
}

// limited is true of a row of storage_use unless it is the local Owner's and $2 exempts them.
const limited = `NOT ($2 AND owner_id IN (SELECT id FROM owners WHERE issuer = 'local'))`

func (m *Meter) refresh(ctx context.Context) error {
	m.refreshing.Lock()
	defer m.refreshing.Unlock()
	s := &status{lastOver: map[int64]time.Time{}}
	err := m.opts.Pool.QueryRow(ctx, `
		SELECT (SELECT json_object_agg(owner_id, used) FROM (
				SELECT owner_id, sum(bytes) AS used FROM storage_use WHERE `+limited+`
				GROUP BY owner_id HAVING sum(bytes) >= $1::bigint) AS owners),
			(SELECT json_object_agg(owner_id, bytes) FROM storage_use WHERE kind = 'shared_rooms' AND bytes >= $1 / 2 AND `+limited+`)`,
		m.opts.Bytes, m.private()).Scan(&s.over, &s.shared)
	if err == nil && len(s.shared) > 0 {
		err = m.opts.Pool.QueryRow(ctx, `
			SELECT json_object_agg(room_id, true) FROM room_sizes WHERE NOT settled AND kind = 'shared_rooms' AND owner_id = ANY ($1)`,
			slices.Collect(maps.Keys(s.shared))).Scan(&s.sharedRooms)
	}
	if err != nil {
		return fmt.Errorf("read the use of storage: %w", err)
	}
	maps.Copy(s.lastOver, m.status.Load().lastOver)
	for id := range s.over {
		s.lastOver[id] = time.Now()
	}
	m.status.Store(s)
	return nil
}

func (m *Meter) private() bool { return m.opts.FreeDisk != nil }
