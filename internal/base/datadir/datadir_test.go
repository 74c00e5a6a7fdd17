package datadir

import "testing"

func TestDefault(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", "/data")
	if got := Default(); got != "/data/cardroom" {
		t.Errorf("got %s", got)
	}
	t.Setenv("XDG_DATA_HOME", "relative")
	t.Setenv("HOME", "/home/someone")
	if got := Default(); got != "/home/someone/.local/share/cardroom" && got != "/var/lib/cardroom" {
		t.Errorf("got %s", got)
	}
}
