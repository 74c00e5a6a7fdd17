package audit

import (
	"strings"
	"testing"

	"cardroom/session/record"
)

func TestAnAuditGivesItsCountsAndWhyTheServerEndedIt(t *testing.T) {
	for reason, why := range map[record.Reason]string{
		record.ByOwner: "its Owner abandoned", record.Idle: "left idle", record.OutOfPoints: "out of points",
	} {
		a := record.Audit{
			Session: record.Session{Status: record.Abandoned, Reason: reason},
			Counts:  record.AuditCounts{Accepted: 2, Rejected: 400, Items: 114},
			Ending:  &record.Transition{},
		}
		var out strings.Builder
		if err := Write(&out, a, func(func(record.Step, error) bool) {}); err != nil {
			t.Fatal(err)
		}
		for _, want := range []string{"2 accepted, 400 rejected, 0 retried", why, "only the Owner's can be verified"} {
			if !strings.Contains(out.String(), want) {
				t.Errorf("the audit lacks %q:\n%s", want, out.String())
			}
		}
	}
}
