package feed

import (
	"encoding/json"
	"slices"

	"cardroom/room"
)

// windowEvents is the size at which a window drops its older half.
const windowEvents = 8192

// window is a run of encoded events with no gap. It never changes once readers
// can see it. The next window appends to the same memory, past this one's end.
type window struct {
	after    Position      // just before its first event
	data     []byte        // each event's JSON, followed by a comma
	ends     []int         // where each event ends in data
	stamps   []int64       // each event's
	finished bool          // its last event is the Room's last
	outdated chan struct{} // closed when there is a newer window
}

// head is the seq of the last event.
func (w *window) head() int64 { return w.after.Seq + int64(len(w.ends)) }

// at returns the Position of a seq, from the one before the first event to the head.
func (w *window) at(seq int64) Position {
	if seq == w.after.Seq {
		return w.after
	}
	return Position{Seq: seq, Stamp: w.stamps[seq-w.after.Seq-1]}
}

// contradicts reports whether the window has another event at a Position's seq.
func (w *window) contradicts(p Position) bool {
	return p.Seq >= w.after.Seq && p.Seq <= w.head() && w.at(p.Seq) != p
}

// since returns up to limit events after seq, joined by commas, and their number.
func (w *window) since(seq int64, limit int) (events []byte, count int) {
	first := int(seq - w.after.Seq)
	last := min(first+limit, len(w.ends))
	start := 0
	if first > 0 {
		start = w.ends[first-1]
	}
	return w.data[start : w.ends[last-1]-1], last - first
}

// add appends the events that come next, and skips those that it has. It stops at a gap, and
// reports it. It fails with ErrInDoubt if the Run and the window are of different histories.
func (w *window) add(run Run) (gap bool, err error) {
	if w.contradicts(run.After) {
		return false, ErrInDoubt
	}
	for i := range run.Events {
		event := &run.Events[i]
		switch {
		case w.contradicts(Position{Seq: event.Seq, Stamp: run.Stamps[i]}):
			return false, ErrInDoubt
		case event.Seq <= w.head():
			continue
		case event.Seq > w.head()+1:
			return true, nil
		}
		encoded, _ := json.Marshal(event) // An Event holds nothing that can fail.
		w.data = append(w.data, encoded...)
		w.data = append(w.data, ',')
		w.ends = append(w.ends, len(w.data))
		w.stamps = append(w.stamps, run.Stamps[i])
		w.finished = event.Type == room.RoomFinished
	}
	return false, nil
}

// trim drops the older half of a full window. It copies the rest, which readers may still be using.
func (w *window) trim() {
	if len(w.ends) < windowEvents {
		return
	}
	dropped := len(w.ends) - windowEvents/2
	cut := w.ends[dropped-1]
	w.after = w.at(w.after.Seq + int64(dropped))
	w.stamps = slices.Clone(w.stamps[dropped:])
	w.data = slices.Clone(w.data[cut:])
	w.ends = slices.Clone(w.ends[dropped:])
	for i := range w.ends {
		w.ends[i] -= cut
	}
}
