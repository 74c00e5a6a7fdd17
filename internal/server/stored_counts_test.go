package server_test

import (
	"net/http"
	"testing"

	"cardroom/internal/server/servertest"
	"cardroom/session/record"
)

func TestAnUpgradeCountsTheRejectionsThatWereStored(t *testing.T) {
	t.Parallel()
	url, kept := loadFixture(t, "testdata/first.sql")
	sql(t, databaseAt(url), `
		INSERT INTO public.session_attempts SELECT 3, id, 10, NULL, NULL, '{}', convert_to(record, 'UTF8') FROM (VALUES
			(2, '{"id":2,"status":"rejected","request":"\u0000 é"}'),
			(3, '{"id":3,"status":"replayed","repeats":1}'),
			(4, '{"id":4,"status":"rejected","count":288}')) added (id, record);
		UPDATE public.session_positions SET attempts = 4 WHERE session_id = 3`)
	n := servertest.Start(t, neverIdle, withDatabase(url))
	var audit record.Audit
	n.JSON(http.MethodGet, kept.Open[0]+"/audit?limit=1", "", nil, &audit)
	want(t, "the counts", audit.Counts, record.AuditCounts{Accepted: 1, Rejected: 289, Retries: 1, Items: 4})
}
