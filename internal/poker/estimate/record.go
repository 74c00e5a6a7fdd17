package estimate

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"

	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// handRecord is a finished hand, read from its events.
type handRecord struct {
	hand      *observation.Hand
	dealtIn   seats
	names     [room.MaxSeats]string
	holes     [room.MaxSeats][]cards.Card // nil where unknown
	board     []cards.Card
	boardSeen int // how many cards of the board were face up when the betting ended
	end       stakes
	net       [room.MaxSeats]int64
	timedOut  seats
	wagered   int64  // the most that a seat bet or won, even if the bet was not called
	actions   uint32 // a checksum of them
}

func readHand(hand *observation.Hand) (*handRecord, error) {
	events := hand.Events
	if len(events) < 2 || events[0].Type != room.HandStarted || events[len(events)-1].Type != room.HandEnded {
		return nil, fmt.Errorf("hand %d does not run from hand_started to hand_ended", hand.Hand)
	}
	h := &handRecord{hand: hand}
	for _, own := range hand.Hole {
		h.holes[own.Seat] = own.Cards
	}
	for _, standing := range events[0].Seats {
		h.names[standing.Seat] = standing.Agent
	}
	for _, r := range events[len(events)-1].Results {
		h.dealtIn = h.dealtIn.with(r.Seat)
		h.net[r.Seat] = r.Net
		h.wagered = max(h.wagered, r.Net, -r.Net)
	}
	h.end.live = h.dealtIn
	for i := range events {
		e := &events[i]
		h.end.follow(e)
		switch e.Type {
		case holdem.Acted:
			h.boardSeen = len(h.board)
			h.wagered = max(h.wagered, h.end.put[*e.Seat])
			action := binary.AppendVarint([]byte(e.Action.Type), e.Action.To)
			h.actions = crc32.Update(h.actions, crc32.IEEETable, action)
			if *e.TimedOut {
				h.timedOut = h.timedOut.with(*e.Seat)
			}
		case holdem.BoardDealt:
			h.board = append(h.board, e.Cards...)
		case holdem.CardsShown:
			h.holes[*e.Seat] = e.Cards
		}
	}
	return h, nil
}

// actualCards is the cards that were really dealt, as far as they are known.
func (h *handRecord) actualCards() (sample cardSample) {
	for seat, hole := range h.holes {
		sample.holes[seat] = cards.SetOf(hole...)
	}
	for street := flop; street <= river; street++ {
		sample.board[street] = cards.SetOf(h.board[:min(street+2, len(h.board))]...)
	}
	return sample
}

// knownCards is every known hole card, and the first n cards of the board.
func (h *handRecord) knownCards(n int) knownCards {
	k := knownCards{shown: n, out: cards.SetOf(h.board[:n]...)}
	for _, hole := range h.holes {
		k.out |= cards.SetOf(hole...)
	}
	return k
}
