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

// testimony is what the clients of one Room, or of one Agent's Sessions, were told.
type testimony struct {
	answers   []answer
	sights    []sight
	streams   [spectators]stream
	surprises []string // what the contract does not allow
}

// answer is what became of an action.
type answer struct {
	by, key string // by is an Agent's name in a Room, and otherwise a Session's id
	version int64  // 0 if it was rejected
	at      time.Time
}

// sight is an Observation or a snapshot.
type sight struct {
	seat          int // -1 for a spectator
	version, hand int64
	table         uint64 // the digest of what is public
	hole, cards   cardSet
}

// stream is the events that a spectator got, in the order that it got them.
type stream struct {
	after   int64
	seqs    []int64
	digests []uint64
}

// witness gathers testimony while its clients play.
type witness struct {
	mu sync.Mutex
	testimony
}

func (w *witness) note(add func(*testimony)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	add(&w.testimony)
}

// testify returns all that has been noted so far. Later notes only append, so it stays as it is.
func (w *witness) testify() (t testimony) {
	w.note(func(now *testimony) { t = *now })
	return t
}

func (w *witness) told(by, key string, version int64) {
	w.note(func(t *testimony) { t.answers = append(t.answers, answer{by, key, version, time.Now()}) })
}

func (w *witness) surprised(what string) {
	w.note(func(t *testimony) { t.surprises = append(t.surprises, what) })
}

func (w *witness) saw(seat int, o *observation.Observation, message []byte) {
	s := sight{seat: seat, version: o.Version, hand: o.Hand, table: tableDigest(o), hole: setOf(o.Hole), cards: cardsIn(message)}
	w.note(func(t *testimony) { t.sights = append(t.sights, s) })
}

func (w *witness) acceptedSince(since time.Time) (accepted []answer) {
	answers := w.testify().answers
	first, _ := slices.BinarySearchFunc(answers, since, func(a answer, t time.Time) int { return a.at.Compare(t) })
	return slices.DeleteFunc(slices.Clone(answers[first:]), func(a answer) bool { return a.version == 0 })
}

func (w *witness) playedSince(since time.Time) bool { return len(w.acceptedSince(since)) > len(agents) }

func (w *witness) longestPause(since time.Time) (longest time.Duration) {
	for _, a := range w.acceptedSince(since) {
		longest, since = max(longest, a.at.Sub(since)), a.at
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
		if rank, suit := strings.IndexByte("23456789TJQKA", word[0]), strings.IndexByte("cdhs", word[1]); rank >= 0 && suit >= 0 {
			set |= 1 << (4*rank + suit)
		}
	}
	return set
}
