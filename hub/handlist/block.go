package handlist

import (
	"encoding/binary"
	"iter"
	"slices"

	"cardroom/room"
	"cardroom/room/cards"
)

// span is a run of hands, by their numbers.
type span struct{ first, last int64 }

// bounds are the most that any hand of a block has. They let a search skip the block unread, and depend on no card.
type bounds struct{ pot, won, lost int64 }

// block is the index of a span of hands.
type block struct {
	span
	most  bounds
	names []string
	// body has for each hand its pot, its number of board cards, whether it was shown down, and its
	// number of seats. Then each seat has its player's place in names, its net and its two cards.
	body []byte
}

// indexedHand is one hand of a block.
type indexedHand struct {
	number   int64
	pot      int64
	board    int
	showdown bool
	seats    []indexedSeat
}

type indexedSeat struct {
	name int // its place in the block's names
	net  int64
	hole [2]cards.Card
}

func newBlock(s span, hands []Summary) *block {
	b := &block{span: s}
	for i := range hands {
		hand := &hands[i]
		var showdown byte
		if hand.Showdown {
			showdown = 1
		}
		b.most.pot = max(b.most.pot, hand.Pot)
		b.body = binary.AppendVarint(b.body, hand.Pot)
		b.body = append(b.body, byte(len(hand.Board)), showdown, byte(len(hand.Seats)))
		for _, seat := range hand.Seats {
			b.appendSeat(seat, hand.Cards.Hole(seat.Seat))
		}
	}
	return b
}

func (b *block) appendSeat(seat Seat, hole [2]cards.Card) {
	if !slices.Contains(b.names, seat.Agent) {
		b.names = append(b.names, seat.Agent)
	}
	b.most.won = max(b.most.won, seat.Net)
	b.most.lost = max(b.most.lost, -seat.Net)
	b.body = binary.AppendVarint(b.body, int64(slices.Index(b.names, seat.Agent)))
	b.body = binary.AppendVarint(b.body, seat.Net)
	b.body = append(b.body, byte(hole[0]), byte(hole[1]))
}

// hands unpacks the block. Each hand is valid until the next.
func (b *block) hands() iter.Seq[*indexedHand] {
	return func(yield func(*indexedHand) bool) {
		rest := unread(b.body)
		var hand indexedHand
		var seats [room.MaxSeats]indexedSeat
		for hand.number = b.first; hand.number <= b.last; hand.number++ {
			hand.pot = rest.varint()
			hand.board = int(rest.byte())
			hand.showdown = rest.byte() == 1
			hand.seats = seats[:rest.byte()]
			for i := range hand.seats {
				seat := &hand.seats[i]
				seat.name = int(rest.varint())
				seat.net = rest.varint()
				seat.hole = [2]cards.Card{cards.Card(rest.byte()), cards.Card(rest.byte())}
			}
			if !yield(&hand) {
				return
			}
		}
	}
}

// unread is what is left of a block's body.
type unread []byte

func (u *unread) varint() int64 {
	value, size := binary.Varint(*u)
	*u = (*u)[size:]
	return value
}

func (u *unread) byte() byte {
	value := (*u)[0]
	*u = (*u)[1:]
	return value
}
