//go:build faults

package faults

import (
	"bytes"
	"encoding/json"
	"hash/maphash"
	"slices"
	"strings"
	"sync"
	"time"

	"cardroom/observation"
	"cardroom/room/cards"
)

// notes holds what the clients of one Room, or of one Agent's Sessions, were told.
type notes struct {
	answers   []answer
	views     []seenView
	streams   [spectators][]stream // each spectator's, with one more for each time that it started again
	surprises []surprising
	openings  int // of a seat on the shared socket
}

// surprising is what the contract does not allow, unless the version that it concerns was lost.
type surprising struct {
	what, by string
	version  int64     // 0 if no loss could explain it
	seenAt   time.Time // when the client was shown that version
}

// answer is what became of an action.
type answer struct {
	by, key string // by is an Agent's name in a Room, and otherwise a Session's id
	version int64  // 0 if it was rejected
	at      time.Time
}

// seenView is an Observation or a snapshot that a client received.
type seenView struct {
	seat          int // -1 for a spectator
	version, hand int64
	table         uint64 // the digest of what is public
	hole, cards   cardSet
	at            time.Time
}

// stream is the events that a spectator got, in the order that it got them.
type stream struct {
	after   int64
	seqs    []int64
	digests []uint64
	times   []time.Time
	began   time.Time
}

// recorder gathers notes while its clients play.
type recorder struct {
	mu sync.Mutex
	notes
}

func (w *recorder) note(add func(*notes)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	add(&w.notes)
}

// snapshot returns all that has been noted so far. Later notes only append, so it stays as it is.
func (w *recorder) snapshot() (t notes) {
	w.note(func(now *notes) {
		t = *now
		for i := range t.streams {
			t.streams[i] = slices.Clone(t.streams[i])
		}
	})
	return t
}

func (w *recorder) told(by, key string, version int64) {
	w.note(func(t *notes) {
		t.answers = append(t.answers, answer{by: by, key: key, version: version, at: time.Now()})
	})
}

func (w *recorder) surprised(what string) {
	w.refused(surprising{what: what})
}

func (w *recorder) refused(s surprising) {
	w.note(func(t *notes) { t.surprises = append(t.surprises, s) })
}

func (w *recorder) saw(seat int, o *observation.Observation, message []byte) {
	s := seenView{seat: seat, version: o.Version, hand: o.Hand, table: tableDigest(o), hole: setOf(o.Hole), cards: cardsIn(message)}
	s.at = time.Now()
	w.note(func(t *notes) { t.views = append(t.views, s) })
}

func (w *recorder) acceptedSince(since time.Time) (accepted []answer) {
	answers := w.snapshot().answers
	first, _ := slices.BinarySearchFunc(answers, since, func(a answer, t time.Time) int { return a.at.Compare(t) })
	return slices.DeleteFunc(slices.Clone(answers[first:]), func(a answer) bool { return a.version == 0 })
}

func (w *recorder) playedSince(since time.Time) bool {
	return len(w.acceptedSince(since)) > len(agents)
}

func (w *recorder) longestPause(since time.Time) (longest time.Duration) {
	for _, a := range w.acceptedSince(since) {
		longest = max(longest, a.at.Sub(since))
		since = a.at
	}
	return longest
}

var hashSeed = maphash.MakeSeed()

func digest(b []byte) uint64 { return maphash.Bytes(hashSeed, b) }

func tableDigest(o *observation.Observation) uint64 {
	text, _ := json.Marshal([]any{o.Hand, o.Pot, o.ToAct, setOf(o.Board), append([]observation.HistoryItem{}, o.History...)})
	return digest(text)
}

// cardSet has a bit for each card.
type cardSet uint64

func setOf(some []cards.Card) cardSet {
	text, _ := json.Marshal(some)
	return cardsIn(text)
}

// cardsIn finds every card in a message, whatever member holds it.
func cardsIn(message []byte) (set cardSet) {
	for word := range bytes.SplitSeq(message, []byte(`"`)) {
		if len(word) != 2 {
			continue
		}
		rank := strings.IndexByte("23456789TJQKA", word[0])
		suit := strings.IndexByte("cdhs", word[1])
		if rank >= 0 && suit >= 0 {
			set |= 1 << (4*rank + suit)
		}
	}
	return set
}
