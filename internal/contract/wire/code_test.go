package wire

import (
	"strings"
	"testing"
)

func TestCodesAsPeopleTypeThem(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]string{
		"K70M1X1D": "K70M1X1D", "k7om-lxid": "K70M1X1D", "\tK7 OM\u00a0IX–LD\n": "K70M1X1D",
		"K70M1X1": "", "K70M1X1DD": "", "K70MUX1D": "", "K70M\x00X1D": "", "": "",
	} {
		if got, ok := ParseRoomCode(typed); ok != (want != "") || ok && got != want {
			t.Errorf("%q: got %q, %v; want %q", typed, got, ok, want)
		}
	}
}

func FuzzParseRoomCode(f *testing.F) {
	f.Add(NewRoomCode())
	f.Add("k7om-lxid")
	f.Fuzz(func(t *testing.T, typed string) {
		code, ok := ParseRoomCode(typed)
		if !ok {
			return
		}
		foreign := strings.ContainsFunc(code, func(r rune) bool { return !strings.ContainsRune("0123456789ABCDEFGHJKMNPQRSTVWXYZ", r) })
		if again, _ := ParseRoomCode(strings.ToLower(code)); foreign || again != code {
			t.Fatalf("%q was read as %q, and that as %q", typed, code, again)
		}
	})
}
