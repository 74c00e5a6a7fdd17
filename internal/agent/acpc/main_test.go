package acpc

import (
	"testing"
	"time"

	"cardroom/internal/testkit/testenv"
)

func TestMain(m *testing.M) {
	deadlineGrace = 50 * time.Millisecond
	testenv.RaiseParallel()
	m.Run()
}
