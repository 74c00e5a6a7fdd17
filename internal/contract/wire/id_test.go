package wire

import "testing"

func TestParseIDKnowsEveryNewID(t *testing.T) {
	makers := map[IDKind]func() string{RoomCode: NewRoomCode, LeagueCode: NewLeagueCode, MatchID: NewMatchID, SessionID: NewSessionID}
	for want, newID := range makers {
		for range 100 {
			made := newID()
			if kind, id := ParseID(" " + made + "\n"); kind != want || id != made {
				t.Fatalf("%s reads as %s of kind %d, want kind %d", made, id, kind, want)
			}
		}
	}
}

func TestParseIDReadsWhatPeopleType(t *testing.T) {
	for typed, want := range map[string]struct {
		kind IDKind
		id   string
	}{
		"ab3d-oil9":     {kind: RoomCode, id: "AB3D0119"},
		"ab-3d–01 - 9z": {kind: RoomCode, id: "AB3D019Z"},
		"ab-3d-01--9z":  {kind: RoomCode, id: "AB3D019Z"}, // as long as a match's id
		"AB3U0119":      {kind: UnknownID, id: "AB3U0119"},
		"AB3D011":       {kind: UnknownID, id: "AB3D011"},
		"blackjack":     {kind: UnknownID, id: "blackjack"},
		"":              {kind: UnknownID},
	} {
		if kind, id := ParseID(typed); kind != want.kind || id != want.id {
			t.Errorf("%q reads as %q of kind %d, want %+v", typed, id, kind, want)
		}
	}
}
