package program

import (
	"testing"

	"cardroom/internal/testkit/testenv"
)

func TestMain(m *testing.M) {
	testenv.RaiseParallel()
	m.Run()
}
