package conformance

import (
	"net/http"
	"testing"

	"cardroom/internal/contract/problem"
	"cardroom/session/record"
)

// openSeededForGuest makes a seeded Room as another Owner.
func (tb *table) openSeededForGuest() {
	host := *tb
	host.token = tb.Owner("host of " + tb.name)
	tb.code = host.open(object{"seed": "known"}).code
}

func (l language) consentOption() string {
	if l.name == python.name {
		return "accept_known_seed"
	}
	return "acceptKnownSeed"
}

func TestASeededRoomOfAnotherOwnerNeedsConsent(t *testing.T) {
	inEach(t, func(_ *testing.T, tb *table) {
		tb.openSeededForGuest()
		tb.puppet(nil).fails(problem.Forbidden, "can work out every card")
		tb.puppet(object{"options": object{tb.consentOption(): true}}).playOut()
		tb.wantAudit(map[string]int{"accepted": 8})
	})
}

func TestPlayTakesConsentAsAFlag(t *testing.T) {
	t.Parallel()
	tb := startServer(t).table(t, python)
	tb.openSeededForGuest()
	if output, err := tb.run(tb.play(tb.command(t, tb.example("agent")), tb.code)); err == nil {
		t.Errorf("it sat down unasked:\n%s", output)
	}
	tb.succeed(tb.play(tb.command(t, tb.example("agent")), tb.code, "--accept-known-seed"), "can work out every card")
}

func TestASessionIsPublishedAndWithdrawn(t *testing.T) {
	inPythonAndJavaScript(t, func(t *testing.T, tb *table) {
		order := object{"call": "session", "game": "holdem", "config": object{"rounds": 1, "publish": true}}
		id := decode[record.Session](t, tb.puppet(order).playOut()).ID
		wantSeedShown := func(want bool) {
			t.Helper()
			var seen record.Session
			tb.JSON(http.MethodGet, "/v1/sessions/"+id, "", nil, &seen)
			if seen.Published != want || (seen.Environment.Seed != nil) != want {
				t.Errorf("a stranger sees %+v", seen)
			}
		}
		wantSeedShown(true)
		tb.puppet(object{"call": "withdraw", "code": id}).expect("done")
		wantSeedShown(false)
		tb.puppet(object{"call": "publish", "code": id}).expect("done")
		wantSeedShown(true)
	})
}
