package match

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"

	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
)

// This file reads the matches that were stored under the first schedule.

// readDeclaration gives a stored declaration the members that the first schedule did not have.
func readDeclaration(data []byte) (matchapi.Declaration, error) {
	d := matchapi.DefaultRequest().Declaration
	d.ScheduleVersion = matchapi.ScheduleByRound
	err := json.Unmarshal(data, &d)
	d.ProcessHands = cmp.Or(d.ProcessHands, d.RoomHands)
	return d, err
}

// firstRequest is the request of the first schedule. The hash of its encoding is stored, so it must never change.
type firstRequest struct {
	Entrants     []matchapi.Entrant `json:"entrants"`
	Hands        int64              `json:"hands"`
	RoomHands    int64              `json:"room_hands"`
	Headline     estimate.Estimator `json:"headline"`
	UntilDecided bool               `json:"until_decided"`
	SmallBlind   int64              `json:"small_blind"`
	BigBlind     int64              `json:"big_blind"`
	Ante         int64              `json:"ante"`
	Stack        int64              `json:"stack"`
	TurnMS       int64              `json:"turn_ms"`
	Seed         *string            `json:"seed,omitempty"`
	ResumeKey    string             `json:"resume_key,omitempty"`
}

// firstResumeKey is what the first schedule stored for this match, if it was declared with the given key.
func (m *stored) firstResumeKey(key string) []byte {
	r := firstRequest{
		Hands: m.Hands, RoomHands: m.RoomHands, Headline: m.Headline, UntilDecided: m.UntilDecided,
		SmallBlind: m.SmallBlind, BigBlind: m.BigBlind, Ante: m.Ante, Stack: m.Stack, TurnMS: m.TurnMS, ResumeKey: key,
	}
	for _, e := range m.Entrants {
		if e.House == "" { // Its Agent was chosen after the hash was taken.
			e.Agent = ""
		}
		r.Entrants = append(r.Entrants, e)
	}
	if !m.Blind() {
		r.Seed = &m.seed
	}
	whole, _ := json.Marshal([]any{r, m.Method}) // both always encode
	sum := sha256.Sum256(whole)
	return sum[:]
}
