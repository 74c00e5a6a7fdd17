package house

import (
	"testing"

	"cardroom/internal/poker/blueprint"
)

func TestPrepareLoadsOnlyTheStrategiesOfItsPlayers(t *testing.T) {
	expert := find("expert")
	shipped := expert.strategy
	t.Cleanup(func() { expert.strategy = shipped })
	loaded := false
	expert.strategy = func() *blueprint.Strategy {
		loaded = true
		return shipped()
	}

	Prepare("solid", "caller", "nobody")
	if loaded {
		t.Error("a table without expert loaded its strategy")
	}
	Prepare("solid", "expert")
	if !loaded {
		t.Error("a table with expert did not load its strategy")
	}
}
