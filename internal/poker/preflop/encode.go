package preflop

import (
	"encoding/binary"
	"errors"

	"cardroom/room"
)

// A match's cache holds these encodings, so a change to them needs a new version of the estimators.

var errDamaged = errors.New("the encoded decisions before the flop are damaged")

const decisionBytes = 3

// AppendDecisions appends the encoding of one hand's decisions.
func AppendDecisions(data []byte, decisions []Decision) []byte {
	data = append(data, byte(len(decisions))) // A seat has at most one for each of the four things that it can face.
	for _, d := range decisions {
		data = append(data, d.seat*moves+d.move, byte(d.situation), byte(d.holding))
	}
	return data
}

// CutDecisions reads what [AppendDecisions] wrote from the start of some data, and returns the rest.
func CutDecisions(data []byte) (decisions []Decision, rest []byte, err error) {
	if len(data) == 0 || len(data) <= decisionBytes*int(data[0]) {
		return nil, nil, errDamaged
	}
	rest = data[1:]
	for range data[0] {
		d := Decision{seat: rest[0] / moves, move: rest[0] % moves, situation: situation(rest[1]), holding: Holding(rest[2])}
		if d.seat >= room.MaxSeats || int(d.situation) >= situations || d.holding >= holdings {
			return nil, nil, errDamaged
		}
		decisions = append(decisions, d)
		rest = rest[decisionBytes:]
	}
	return decisions, rest, nil
}

// Append appends the encoding of the counts, which takes about a kilobyte for each situation that has come up.
func (c *Counts) Append(data []byte) []byte {
	for _, g := range c.grids {
		if g == nil {
			data = binary.AppendVarint(data, 0)
			continue
		}
		data = binary.AppendVarint(data, 1)
		for _, cell := range g {
			for _, n := range cell {
				data = binary.AppendVarint(data, n)
			}
		}
	}
	return data
}

// CutCounts reads what [Counts.Append] wrote from the start of some data, and returns the rest.
func CutCounts(data []byte) (c Counts, rest []byte, err error) {
	damaged := false
	next := func() int64 {
		n, size := binary.Varint(data)
		damaged = damaged || size <= 0
		data = data[max(size, 0):]
		return n
	}
	for i := range c.grids {
		if next() == 0 {
			continue
		}
		g := new(grid)
		for holding := range g {
			for move := range moves {
				g[holding][move] = next()
			}
		}
		c.grids[i] = g
	}
	if damaged {
		return Counts{}, nil, errDamaged
	}
	return c, data, nil
}
