package login

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"
)

func TestATokenIsKeptForItsServerAlone(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", "")
	for _, server := range []string{"https://cards.example", "http://127.0.0.1:8080"} {
		file, err := Save(server, "for "+server)
		if info, _ := os.Stat(file); err != nil || info.Mode() != 0o600 {
			t.Fatalf("saved as %v, %v", info, err)
		}
	}
	for typed, want := range map[string]string{
		"Cards.Example":                "for https://cards.example",
		"https://cards.example:443/v1": "for https://cards.example",
		"localhost:8080/":              "for http://127.0.0.1:8080",
		"http://cards.example":         "",
		"https://cards.example:8443":   "",
		"localhost:8081":               "",
	} {
		if got, err := Saved(" " + typed + "\n"); got != want || err != nil {
			t.Errorf("%q: got %q, %v", typed, got, err)
		}
	}
}

func TestAServerMustSpeakForItself(t *testing.T) {
	for cause, answer := range map[string]string{
		"says that its address is": `{"issuer": "https://b", "authorization_endpoint": "https://b/a", "token_endpoint": "https://b/t"}`,
		"does not answer like":     `{"issuer": "SELF", "authorization_endpoint": "https://b.test/a", "token_endpoint": "SELF/t"}`,
		"check the address":        `<html>`,
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprint(w, strings.ReplaceAll(answer, "SELF", "http://"+r.Host))
		}))
		if _, err := discover(t.Context(), server.URL); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
		server.Close()
	}
}

func TestExpiriesAsPeopleTypeThem(t *testing.T) {
	now := time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)
	for typed, want := range map[string]string{
		"1h30m": "2030-01-01 13:30:00", "30D": "2030-01-31 12:00:00", "2 weeks": "2030-01-15 12:00:00",
		"2030-03-01": "2030-03-02 00:00:00", "2030-03-01T02:00:00+02:00": "2030-03-01 00:00:00",
		"30": "", "soon": "", "-1d": "", "99999999999d": "", "2030-02-30": "",
	} {
		at, err := Expiry(typed, now)
		if (err != nil) != (want == "") || err == nil && at.UTC().Format(time.DateTime) != want {
			t.Errorf("%q: got %v, %v", typed, at, err)
		}
	}
}
