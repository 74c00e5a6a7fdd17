package blueprint

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"

	"cardroom/internal/poker/solver"
)

// whole is a probability of 1, in the units that are stored.
const whole = 255

// An action that the solver takes less often than this is dropped, since it is mostly noise from sampling.
const leastProbability = 0.02

// Strategy is how to play the simplified game. It is read in place, with nothing to unpack.
//
// Its bytes are the [Buckets], and then the probabilities for each node and bucket. Those are running
// totals in 255ths, one byte for each action but the last. A CRC-32 of all that comes last.
type Strategy struct {
	buckets Buckets
	odds    string
	tree    *tree
}

// Open reads what [Encode] wrote.
func Open(data string) (*Strategy, error) {
	_, classes := Classes(River)
	size := classes + theTree().odds
	if len(data) != size+crc32.Size {
		return nil, fmt.Errorf("a strategy has %d bytes, and this has %d", size+crc32.Size, len(data))
	}
	if data[size:] != checksum(data[:size]) {
		return nil, errors.New("it is damaged, since its checksum does not match")
	}
	return inPlace(data), nil
}

// inPlace takes bytes that are known to be a Strategy.
func inPlace(data string) *Strategy {
	_, classes := Classes(River)
	return &Strategy{buckets: Buckets(data[:classes]), odds: data[classes : len(data)-crc32.Size], tree: theTree()}
}

func checksum(data string) string {
	return string(binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE([]byte(data))))
}

// Encode rounds a policy for the simplified game, and returns the bytes of a [Strategy].
func Encode(buckets Buckets, policy solver.Policy) string {
	t := theTree()
	data := append(make([]byte, 0, len(buckets)+t.odds), buckets...)
	for at, node := range t.Nodes {
		if node.Player == solver.Nobody {
			continue
		}
		for bucket := range BucketCounts[node.Round] {
			mix := policy(int32(at), uint8(bucket))
			data = appendTotals(data, mix[:node.Actions])
		}
	}
	body := string(data)
	return body + checksum(body)
}

func appendTotals(data []byte, mix []float32) []byte {
	var kept, total float64
	for action, p := range mix {
		if p < leastProbability {
			mix[action] = 0
		}
		kept += float64(mix[action])
	}
	for _, p := range mix[:len(mix)-1] {
		total += float64(p)
		data = append(data, byte(math.Round(whole*total/kept)))
	}
	return data
}

// Mix is the strategy as a [solver.Policy].
func (s *Strategy) Mix(node int32, bucket uint8) (mix solver.Mix) {
	for action, share := range s.shares(node, bucket) {
		mix[action] = float32(share) / whole
	}
	return mix
}

// shares gives each action's probability in 255ths.
func (s *Strategy) shares(node int32, bucket uint8) (shares [solver.MaxActions]uint8) {
	stored := int(s.tree.Nodes[node].Actions) - 1
	totals := s.odds[int(s.tree.oddsAt[node])+int(bucket)*stored:][:stored]
	var before uint8
	for action := range stored {
		shares[action] = totals[action] - before
		before = totals[action]
	}
	shares[stored] = whole - before
	return shares
}
