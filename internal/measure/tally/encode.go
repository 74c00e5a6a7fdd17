package tally

import (
	"encoding/binary"
	"errors"

	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/poker/preflop"
)

// Save encodes the sum, in a space that does not grow with the match.
func (t *Tally) Save() ([]byte, error) {
	var data []byte
	for i := range t.preflop {
		data = t.preflop[i].Append(data)
	}
	figures, err := t.sum.Save()
	return append(data, figures...), err
}

// Resume undoes [Tally.Save].
func Resume(m *matchapi.Match, seed string, saved []byte) (*Tally, error) {
	t := New(m, seed)
	var err error
	for i := range t.preflop {
		t.preflop[i], saved, err = preflop.CutCounts(saved)
		if err != nil {
			return nil, err
		}
	}
	switch {
	case m.Compare:
		t.sum, err = estimate.ResumeComparison(comparisonPlan(m), saved)
	case m.League:
		t.sum, err = estimate.ResumeRoundRobin(matchPlan(m), saved)
	default:
		t.sum, err = estimate.ResumeMatch(matchPlan(m), saved)
	}
	return t, err
}

// EncodeHands gives no bytes for no hands. Only the same [Version] can read the encoding.
func EncodeHands(hands []Hand) []byte {
	if len(hands) == 0 {
		return nil
	}
	data := binary.AppendUvarint(nil, uint64(len(hands)))
	for _, hand := range hands {
		data = preflop.AppendDecisions(data, hand.decisions)
	}
	return estimate.AppendValues(data, valuesOf(hands)...)
}

var errDamagedHands = errors.New("the encoded hands of a match are damaged")

// DecodeHands undoes [EncodeHands], for one hand or more.
func DecodeHands(data []byte) ([]Hand, error) {
	count, size := binary.Uvarint(data)
	if size <= 0 || count > uint64(len(data)) {
		return nil, errDamagedHands
	}
	data = data[size:]
	hands := make([]Hand, count)
	var err error
	for i := range hands {
		hands[i].decisions, data, err = preflop.CutDecisions(data)
		if err != nil {
			return nil, err
		}
	}
	values, err := estimate.ParseValues(data)
	if err != nil {
		return nil, err
	}
	if len(values) != len(hands) {
		return nil, errDamagedHands
	}
	for i := range hands {
		hands[i].values = values[i]
	}
	return hands, nil
}
