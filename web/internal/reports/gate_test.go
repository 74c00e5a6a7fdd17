package reports

import (
	"context"
	"testing"
	"testing/synctest"

	"cardroom/internal/contract/problem"
)

func TestAStrangersReportIsCutOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		err := deriveForStranger(t.Context(), func(ctx context.Context) error {
			<-ctx.Done()
			return ctx.Err()
		})
		if !problem.Is(err, problem.LimitReached) {
			t.Errorf("a report that never ends got %v", err)
		}
	})
}
