package handlist

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"cardroom/internal/contract/problem"
)

// maxLoadedHands bounds the blocks that a search reads with one query.
const maxLoadedHands = 32_000

// rank is a hand's place in an order: the highest key comes first, and then the lowest number.
type rank struct{ key, number int64 }

func (r rank) compare(other rank) int {
	if r.key != other.key {
		return cmp.Compare(other.key, r.key)
	}
	return cmp.Compare(r.number, other.number)
}

func (r rank) before(other rank) bool { return r.compare(other) < 0 }

// candidate is a block that a search may have to read.
type candidate struct {
	span
	best rank // none of its hands comes before this
}

// search finds the numbers of a page's hands, and of one more if there is one.
type search struct {
	Query
	index   *Index
	source  Source
	players []string

	found []rank // the best so far, in order
	// Only a hand that ranks between these two can be on the page.
	cursor, cutoff rank
	stored         int64 // how many hands the stored blocks have
}

func newSearch(index *Index, source Source, q Query, players []string) *search {
	q.From = max(q.From, 1)
	q.To = min(cmp.Or(q.To, source.Hands), source.Hands)
	switch {
	case q.Sort == Oldest:
		q.From = max(q.From, q.After+1)
	case q.Sort == Latest && q.After > 0:
		q.To = min(q.To, q.After-1)
	}
	return &search{
		Query: q, index: index, source: source, players: players,
		cursor: rank{key: math.MaxInt64}, cutoff: rank{key: math.MinInt64},
	}
}

func (s *search) run(ctx context.Context) ([]int64, error) {
	if s.Sort.isByNumber() && !s.filters() {
		return s.consecutive(), nil
	}
	candidates, err := s.candidates(ctx)
	if err != nil {
		return nil, err
	}
	if !s.Sort.isByNumber() && s.After > 0 {
		if err := s.placeCursor(ctx); err != nil {
			return nil, err
		}
	}
	// Each query reads twice as many blocks as the one before, so that reading a few is cheap and so is reading all.
	most := max(int(maxLoadedHands/s.source.BlockHands), 1)
	for size := 1; ; size = min(2*size, most) {
		var spans []span
		for len(candidates) > 0 && len(spans) < size && candidates[0].best.before(s.cutoff) {
			spans = append(spans, candidates[0].span)
			candidates = candidates[1:]
		}
		if len(spans) == 0 {
			break
		}
		if err := s.read(ctx, spans, s.collect); err != nil {
			return nil, err
		}
	}
	numbers := make([]int64, len(s.found))
	for i, r := range s.found {
		numbers[i] = r.number
	}
	return numbers, nil
}

// consecutive answers a query that needs no index.
func (s *search) consecutive() []int64 {
	var numbers []int64
	for i := range min(s.To-s.From+1, int64(s.Limit)+1) {
		if s.Sort == Latest {
			numbers = append(numbers, s.To-i)
		} else {
			numbers = append(numbers, s.From+i)
		}
	}
	return numbers
}

// candidates lists the blocks that may have a hand of the query's, the most promising first.
func (s *search) candidates(ctx context.Context) ([]candidate, error) {
	stored, err := s.index.storedBounds(ctx, &s.source)
	if err != nil {
		return nil, err
	}
	for block := range stored {
		s.stored += block.last - block.first + 1
	}
	var candidates []candidate
	for hand := s.From; hand <= s.To; {
		block := s.source.spanOf(hand)
		most, known := stored[block]
		if !known {
			most = bounds{pot: math.MaxInt64, won: math.MaxInt64, lost: math.MaxInt64}
		}
		if most.pot >= s.MinPot {
			candidates = append(candidates, candidate{span: block, best: rank{key: s.key(block.last, most), number: block.first}})
		}
		hand = block.last + 1
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return a.best.compare(b.best) })
	return candidates, nil
}

// placeCursor finds the rank of the hand that the page comes after.
func (s *search) placeCursor(ctx context.Context) error {
	badCursor := problem.Invalid("after is %d; it must be the next of an earlier page with the same sort and filters", s.After)
	if s.After < s.From || s.After > s.To {
		return badCursor
	}
	placed := false
	err := s.read(ctx, []span{s.source.spanOf(s.After)}, func(r rank) {
		if r.number == s.After {
			s.cursor = r
			placed = true
		}
	})
	if err == nil && !placed {
		return badCursor
	}
	return err
}

// read passes visit the rank of each hand in the blocks that meets the query.
func (s *search) read(ctx context.Context, spans []span, visit func(rank)) error {
	blocks, err := s.index.load(ctx, &s.source, spans)
	if err != nil {
		return err
	}
	for _, span := range spans {
		b := blocks[span]
		if b == nil {
			b, err = s.build(ctx, span)
			if err != nil {
				return err
			}
		}
		isPlayer := make([]bool, len(b.names))
		for i, name := range b.names {
			isPlayer[i] = includes(s.players, name)
		}
		for hand := range b.hands() {
			key, meets := s.judge(hand, isPlayer)
			if meets {
				visit(rank{key: key, number: hand.number})
			}
		}
	}
	return nil
}

// build gives up only just after it has stored a block, so that asking again always gets further.
func (s *search) build(ctx context.Context, span span) (*block, error) {
	b, stored, err := s.index.build(ctx, &s.source, span)
	if err != nil || !stored {
		return b, err
	}
	s.stored += span.last - span.first + 1
	if s.stored < s.source.Hands && !s.GiveUpAt.IsZero() && time.Now().After(s.GiveUpAt) {
		unfinished := problem.New(problem.Unavailable, "the hands are being indexed, and %d%% are done", 100*s.stored/s.source.Hands)
		unfinished.RetryAfterMS = 1 // The work goes on only while somebody asks.
		return nil, unfinished
	}
	return b, nil
}

// judge reports whether a hand meets the query, and gives its key if it does.
func (s *search) judge(hand *indexedHand, isPlayer []bool) (key int64, meets bool) {
	inRange := hand.number >= s.From && hand.number <= s.To
	if !inRange || hand.pot < s.MinPot || hand.board < s.MinBoard || s.Showdown != nil && *s.Showdown != hand.showdown {
		return 0, false
	}
	most := bounds{pot: hand.pot, won: math.MinInt64, lost: math.MinInt64}
	meets = s.players == nil
	for _, seat := range hand.seats {
		if !isPlayer[seat.name] || s.Won && seat.net <= 0 || s.Lost && seat.net >= 0 {
			continue
		}
		if s.Holdings == nil || s.Holdings[seat.hole[0]][seat.hole[1]] {
			most.won = max(most.won, seat.net)
			most.lost = max(most.lost, -seat.net)
			meets = true
		}
	}
	return s.key(hand.number, most), meets
}

// key is what a hand is sorted by. Given a block's last number and its bounds, it is the highest key in the block.
func (s *search) key(number int64, most bounds) int64 {
	switch s.Sort {
	case Latest:
		return number
	case ByPot:
		return most.pot
	case MostWon:
		return most.won
	case MostLost:
		return most.lost
	}
	return 0
}

// collect keeps a hand if it is among the best so far.
func (s *search) collect(r rank) {
	if !s.cursor.before(r) || !r.before(s.cutoff) {
		return
	}
	place, _ := slices.BinarySearchFunc(s.found, r, rank.compare)
	s.found = slices.Insert(s.found, place, r)
	if len(s.found) > s.Limit {
		s.found = s.found[:s.Limit+1]
		s.cutoff = s.found[s.Limit]
	}
}
