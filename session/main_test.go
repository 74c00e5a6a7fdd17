package session_test

import (
	"testing"

	"cardroom/internal/testkit/testenv"
)

// These tests mostly wait for Postgres or a timer, so many can run at once.
func TestMain(m *testing.M) {
	testenv.RaiseParallel()
	m.Run()
}
