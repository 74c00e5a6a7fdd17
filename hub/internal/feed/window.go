package feed

import (
	"encoding/json"
	"slices"

	"cardroom/observation"
	"cardroom/room"
)

// windowEvents is the size at which a window drops its older half.
const windowEvents = 8192

// window is a run of encoded events with no gap. It never changes once readers
// can see it. The next window appends to the same memory, past this one's end.
type window struct {
	after    int64         // the seq before its first event
	data     []byte        // each event's JSON, followed by a comma
	ends     []int         // where each event ends in data
	finished bool          // its last event is the Room's last
	outdated chan struct{} // closed when there is a newer window
}

// head is the seq of the last event.
func (w *window) head() int64 { return w.after + int64(len(w.ends)) }

// since returns up to limit events after seq, joined by commas, and their number.
func (w *window) since(seq int64, limit int) (events []byte, count int) {
	first := int(seq - w.after)
	last := min(first+limit, len(w.ends))
	start := 0
	if first > 0 {
		start = w.ends[first-1]
	}
	return w.data[start : w.ends[last-1]-1], last - first
}

// add appends the events that come next, and skips those that it has. It stops at a gap, and reports it.
func (w *window) add(events []observation.Event) (gap bool) {
	for i := range events {
		event := &events[i]
		if event.Seq <= w.head() {
			continue
		}
		if event.Seq > w.head()+1 {
			return true
		}
		encoded, _ := json.Marshal(event) // An Event holds nothing that can fail.
		w.data = append(w.data, encoded...)
		w.data = append(w.data, ',')
		w.ends = append(w.ends, len(w.data))
		w.finished = event.Type == room.RoomFinished
	}
	return false
}

// trim drops the older half of a full window. It copies the rest, which readers may still be using.
func (w *window) trim() {
	if len(w.ends) < windowEvents {
		return
	}
	dropped := len(w.ends) - windowEvents/2
	cut := w.ends[dropped-1]
	w.after += int64(dropped)
	w.data = slices.Clone(w.data[cut:])
	w.ends = slices.Clone(w.ends[dropped:])
	for i := range w.ends {
		w.ends[i] -= cut
	}
}
