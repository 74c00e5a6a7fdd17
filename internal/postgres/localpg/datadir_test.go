package localpg_test

import (
	"cardroom/internal/postgres/localpg"
	"cardroom/internal/postgres/pgtest"
)

// The tests inside the package cannot import pgtest, because it imports localpg.
func init() { localpg.CreatedDataDir = pgtest.DataDir }
