package record

import (
	"cardroom/observation"
	"cardroom/room/cards"
)

// HoldemObservation is an Observation of the game holdem. Its JSON also reads
// as a Room's [observation.Observation], so one program can play both.
type HoldemObservation struct {
	SessionObservation
	HoldemTable
	Previous []HoldemTable `json:"previous,omitempty" doc:"How the hands that ended since the last decision finished."`
}

// HoldemTable is a hand as the Agent sees it. Its events are [observation.Event],
// whose seq starts afresh with each hand.
type HoldemTable struct {
	Seat       int                       `json:"seat" doc:"The Agent's, where it goes by the name agent."`
	Hole       []cards.Card              `json:"hole" doc:"Empty in a safe projection until the seed is disclosed."`
	Hand       int64                     `json:"hand" doc:"The number of its round."`
	Street     string                    `json:"street" enum:"preflop,flop,turn,river"`
	Button     int                       `json:"button"`
	ToAct      *int                      `json:"to_act" nullable:"true"`
	SmallBlind int64                     `json:"small_blind"`
	BigBlind   int64                     `json:"big_blind"`
	Board      []cards.Card              `json:"board"`
	Pot        int64                     `json:"pot"`
	Seats      []observation.Seat        `json:"seats"`
	History    []observation.HistoryItem `json:"history"`
	Result     *observation.Result       `json:"result,omitempty" doc:"Only once the hand is over."`
}

// BlackjackObservation is an Observation of the game blackjack.
type BlackjackObservation struct {
	SessionObservation
	BlackjackTable
	Previous []BlackjackTable `json:"previous,omitempty" doc:"How the round that ended with the last decision finished."`
}

// BlackjackTable is a round as the Agent sees it.
type BlackjackTable struct {
	Phase       string          `json:"phase" enum:"bet,play,over"`
	Dealer      []cards.Card    `json:"dealer" doc:"The dealer's cards that are face up."`
	DealerTotal int             `json:"dealer_total" doc:"Of those cards."`
	Hands       []BlackjackHand `json:"hands" doc:"The Agent's: one, or up to four after splits."`
	ActiveHand  *int            `json:"active_hand" nullable:"true" doc:"Which of hands must be played now."`
}

// BlackjackHand is one of the Agent's hands.
type BlackjackHand struct {
	Cards   []cards.Card `json:"cards"`
	Total   int          `json:"total"`
	Soft    bool         `json:"soft" doc:"An ace counts 11 in total."`
	Bet     int64        `json:"bet" doc:"With any double."`
	Outcome string       `json:"outcome,omitempty" enum:"blackjack,win,push,loss,bust,surrender" doc:"Once the round is over."`
	Paid    int64        `json:"paid,omitempty" doc:"What came back, the bet included."`
}

// BlackjackEvent is something that happened in a round. Its Type says which fields it has.
type BlackjackEvent struct {
	Type    string       `json:"type" enum:"acted,cards_dealt,dealer_showed,hand_settled"`
	Round   int64        `json:"round"`
	Hand    *int         `json:"hand,omitempty" doc:"Which of the Agent's hands, as they then lay."`
	Action  string       `json:"action,omitempty" doc:"On acted."`
	Passive bool         `json:"passive,omitempty" doc:"On acted: the server did it, for an abandoned Session."`
	Cards   []cards.Card `json:"cards,omitempty" doc:"On cards_dealt and dealer_showed: the new cards."`
	Total   int          `json:"total,omitempty" doc:"With cards: of the whole hand."`
	Outcome string       `json:"outcome,omitempty" doc:"On hand_settled."`
	Amount  int64        `json:"amount,omitempty" doc:"On acted, what was wagered; on hand_settled, what came back."`
}
