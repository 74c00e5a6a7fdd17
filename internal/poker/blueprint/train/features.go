package train

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"cardroom/internal/poker/blueprint"
	"cardroom/room/cards"
)

// features describe a holding by what it will be worth on the river, on average over the cards to come.
// Higher powers of its equity tell a draw, which will be very strong or nothing, from a middling made hand.
type features [6]float32

func riverFeatures(all, strong outcomes) features {
	equity := all.equity()
	cubed := equity * equity * equity
	unbeaten := (all.beaten + all.tied) / all.total
	for range 4 {
		unbeaten *= unbeaten
	}
	return features{equity, cubed, cubed * cubed * cubed, unbeaten, strong.equity(), all.tied / all.total}
}

func (f *features) add(other *features, weight float32) {
	for i := range f {
		f[i] += weight * other[i]
	}
}

// classTable has, for every class of holding, its mean features and how often it is dealt.
type classTable struct {
	features []features
	weights  []float32
}

// describeClasses works back from the river, since each street's features are the mean of the next street's.
func describeClasses() *classTable {
	_, classes := blueprint.Classes(blueprint.River)
	t := &classTable{features: make([]features, classes), weights: make([]float32, classes)}
	for street := blueprint.River; street > blueprint.Preflop; street-- {
		for _, board := range distinctBoards(street + 2) {
			holdings := holdingsBeside(board.cards)
			if street == blueprint.River {
				describeOnRiver(holdings, board.cards)
			} else {
				t.describeByNextCard(holdings, board.cards)
			}
			t.add(board, holdings)
		}
	}
	return t
}

// add takes a board's holdings into the running means of their classes.
func (t *classTable) add(board weightedBoard, holdings []holding) {
	read := blueprint.ReadBoard(board.cards)
	for i := range holdings {
		class := read.Class(holdings[i].cards)
		t.weights[class] += board.weight
		share := board.weight / t.weights[class]
		var mean features
		mean.add(&t.features[class], 1-share)
		mean.add(&holdings[i].features, share)
		t.features[class] = mean
	}
}

func (t *classTable) describeByNextCard(holdings []holding, board []cards.Card) {
	share := 1 / float32(52-2-len(board))
	for next := range cards.Card(52) {
		if slices.Contains(board, next) {
			continue
		}
		read := blueprint.ReadBoard(append(slices.Clip(board), next))
		for i := range holdings {
			h := &holdings[i]
			if h.cards[0] != next && h.cards[1] != next {
				h.features.add(&t.features[read.Class(h.cards)], share)
			}
		}
	}
}

// weightedBoard stands for all the boards that differ from it only in suits that make no difference.
type weightedBoard struct {
	cards  []cards.Card
	weight float32
}

func distinctBoards(size int) []weightedBoard {
	type likeness struct {
		ranks int       // in base 13, from the lowest
		suits [4]uint16 // the ranks of each suit that can still make a flush
	}
	var boards []weightedBoard
	seen := map[likeness]int{}
	numbers := make([]int, size)
	for all := combin.NewCombinationGenerator(52, size); all.Next(); {
		var key likeness
		var counts [4]int
		run := make([]cards.Card, size)
		for i, number := range all.Combination(numbers) {
			run[i] = cards.Card(number)
			key.ranks = 13*key.ranks + run[i].Rank()
			key.suits[run[i].Suit()] |= 1 << run[i].Rank()
			counts[run[i].Suit()]++
		}
		for suit, count := range counts {
			if count < size-2 {
				key.suits[suit] = 0
			}
		}
		slices.Sort(key.suits[:])
		if _, ok := seen[key]; !ok {
			seen[key] = len(boards)
			boards = append(boards, weightedBoard{cards: run})
		}
		boards[seen[key]].weight++
	}
	return boards
}

type holding struct {
	cards    [2]cards.Card
	strength cards.Strength
	features features
}

func holdingsBeside(board []cards.Card) []holding {
	holdings := make([]holding, 0, 1326)
	out := cards.SetOf(board...)
	for high := range cards.Card(52) {
		for low := range high {
			if cards.SetOf(high, low)&out == 0 {
				holdings = append(holdings, holding{cards: [2]cards.Card{high, low}})
			}
		}
	}
	return holdings
}

// isStrongStart picks the quarter of starting hands that big pots are mostly played with: pairs, aces, and two cards from the ten up.
func (h *holding) isStrongStart() bool {
	const ten, ace = 8, 12
	high := h.cards[0].Rank()
	low := h.cards[1].Rank()
	return high == low || high == ace || low >= ten
}

// describeOnRiver sorts the holdings by strength, and counts the others that each one beats and ties with.
func describeOnRiver(holdings []holding, board []cards.Card) {
	shared := cards.SetOf(board...)
	var everybody, weaker rivals
	for i := range holdings {
		h := &holdings[i]
		h.strength = (shared | cards.SetOf(h.cards[:]...)).Strength()
		everybody.add(h)
	}
	slices.SortFunc(holdings, func(a, b holding) int { return cmp.Compare(a.strength, b.strength) })
	for len(holdings) > 0 {
		upToEqual := weaker
		equal := 0
		for equal < len(holdings) && holdings[equal].strength == holdings[0].strength {
			upToEqual.add(&holdings[equal])
			equal++
		}
		for i := range holdings[:equal] {
			h := &holdings[i]
			all := outcomesOf(h, true, &weaker.all, &upToEqual.all, &everybody.all)
			strong := outcomesOf(h, h.isStrongStart(), &weaker.strong, &upToEqual.strong, &everybody.strong)
			h.features = riverFeatures(all, strong)
		}
		weaker = upToEqual
		holdings = holdings[equal:]
	}
}

// rivals counts some holdings, and those of them that are strong starts.
type rivals struct{ all, strong count }

func (r *rivals) add(h *holding) {
	r.all.add(h)
	if h.isStrongStart() {
		r.strong.add(h)
	}
}

type count struct {
	total  float32
	byCard [52]float32
}

func (c *count) add(h *holding) {
	c.total++
	c.byCard[h.cards[0]]++
	c.byCard[h.cards[1]]++
}

// beside counts the holdings that share no card with h. If h is among them, it is one too few.
func (c *count) beside(h *holding) float32 {
	return c.total - c.byCard[h.cards[0]] - c.byCard[h.cards[1]]
}

// outcomes counts the opponents' holdings in a showdown.
type outcomes struct{ beaten, tied, total float32 }

func (o outcomes) equity() float32 { return (o.beaten + o.tied/2) / o.total }

func outcomesOf(h *holding, isCounted bool, weaker, upToEqual, everybody *count) outcomes {
	o := outcomes{beaten: weaker.beside(h), total: everybody.beside(h)}
	o.tied = upToEqual.beside(h) - o.beaten
	if isCounted {
		o.tied++
		o.total++
	}
	return o
}
