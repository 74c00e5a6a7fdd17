package journal

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"cardroom/room"
)

// BenchmarkCommit stores groups with one action for each Room, which is when checking predecessors costs most.
func BenchmarkCommit(b *testing.B) {
	for _, rooms := range []int{1, 100} {
		b.Run(fmt.Sprint("rooms=", rooms), func(b *testing.B) {
			c := newCluster(b)
			j := c.join("a")
			action := c.game[slices.IndexFunc(c.game, func(e Entry) bool { return e.Verb == room.Act })]
			group := make([]*Batch, rooms)
			for i := range group {
				group[i] = &Batch{Lease: c.newRoom(j), Entries: []Entry{action}}
			}
			var rows columns
			var took []time.Duration
			for seq := int64(1); b.Loop(); seq++ {
				for _, batch := range group {
					batch.After = seq - 1
					batch.Entries[0].Seq = seq
					batch.encode()
				}
				began := time.Now()
				j.commit(group, &rows)
				took = append(took, time.Since(began))
				for _, batch := range group {
					must(b, <-batch.done)
				}
			}
			slices.Sort(took) // The quickest are the ones that nothing else on the machine held up.
			b.ReportMetric(float64(took[len(took)/10]), "p10-ns")
		})
	}
}
