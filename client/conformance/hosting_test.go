package conformance

import (
	"testing"

	"cardroom/observation"
)

func TestAHostInvitesAndStartsAndAGuestAccepts(t *testing.T) {
	inPythonAndJavaScript(t, func(t *testing.T, tb *table) {
		tb.open(object{"seats": 3, "house": []string{"caller", "caller"}, "invite": []string{"Ada"}})
		invite := func(names ...string) []observation.Invitation {
			order := object{"call": "invite", "code": tb.code, "names": append([]string{}, names...)}
			return decode[[]observation.Invitation](t, tb.puppet(order).expect("done"))
		}
		guest := *tb
		guest.token = tb.Owner("guest of " + tb.name)
		if code := decode[string](t, guest.puppet(object{"call": "accept", "link": invite("Bo")[1].Link}).expect("done")); code != tb.code {
			t.Errorf("the invitation is to %q", code)
		}
		if all := invite(); all[0].Accepted || !all[1].Accepted {
			t.Errorf("the invitations are %+v", all)
		}
		if started := decode[observation.Room](t, tb.puppet(object{"call": "start", "code": tb.code}).expect("done")); started.Hand == 0 {
			t.Error("no hand was dealt")
		}
	})
}
