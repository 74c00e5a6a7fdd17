package wire

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
)

// positionMembers are those that say where play stands, in any game. The others,
// such as the clock or who has sat down, can change while the version does not.
var positionMembers = []string{"version", "hand", "button", "hole", "board", "pot", "history", "round", "hands", "dealer"}

// Position returns a short digest of where play stands in an Observation. A version is not
// enough for that, because a Postgres that has gone backwards gives its versions out again.
func Position(observation []byte) string {
	var members map[string]json.RawMessage
	_ = json.Unmarshal(observation, &members) // whatever is not an Observation has no members
	digest := sha256.New()
	for _, name := range positionMembers {
		digest.Write(members[name])
		digest.Write([]byte{0})
	}
	return hex.EncodeToString(digest.Sum(nil)[:4])
}
