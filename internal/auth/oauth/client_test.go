package oauth

import (
	"strings"
	"testing"
)

func TestWhichRedirectsMayBeRegistered(t *testing.T) {
	for _, uri := range []string{
		"https://app.example/cb?x=1", "http://localhost/cb", "http://127.0.0.1:9/", "http://[::1]:9/cb",
		"cursor://app/oauth", "com.example.app:/cb",
	} {
		if err := checkRedirect(uri); err != nil {
			t.Errorf("%s: %v", uri, err)
		}
	}
	for _, uri := range []string{
		"", "/cb", "//app.example/cb", "http://app.example/cb", "http://localhost.app.example/cb", "https:///cb",
		"JavaScript:alert(1)", "data:text/html,x", "file:///x", "https://app.example/#x", "https://me@app.example/",
		`https://a.example\@b.example/`, "https://app.example/\r\nX: y", "https://аpp.example/", "https://%D0%B0pp.example/",
		"https://app.example/" + strings.Repeat("x", 1000),
	} {
		wantRefusal(t, uri, checkRedirect(uri), invalidRedirect)
	}
}

func TestRedirectsMatchExactlyButForALoopbackPort(t *testing.T) {
	c := Client{RedirectURIs: []string{"https://app.example/cb", "http://localhost:4000/cb", "http://[::1]/six"}}
	for uri, want := range map[string]bool{
		"https://app.example/cb":       true,
		"http://localhost:5555/cb":     true,
		"http://localhost/cb":          true,
		"http://[::1]:5555/six":        true,
		"https://app.example:8443/cb":  false,
		"https://app.example/cb/":      false,
		"https://app.example/cb?x=1":   false,
		"https://app.example/x/../cb":  false,
		"http://127.0.0.1:4000/cb":     false,
		"http://localhost:5555/other":  false,
		"http://localhost:1@else/cb":   false,
		"http://localhost:4000/cb#top": false,
	} {
		if got := c.redirectsTo(uri); got != want {
			t.Errorf("%s: got %v", uri, got)
		}
	}
}

func TestAClientWithASecretMustShowIt(t *testing.T) {
	f := newFixture(t)
	m := Metadata{RedirectURIs: []string{callback}, AuthMethod: "client_secret_post"}
	reg := must(f.Register(t.Context(), m))
	form := f.allow(with(f.request(), "client_id="+reg.ID), "")
	f.refused(form, InvalidClient)
	f.refused(with(form, "client_secret=wrong"), InvalidClient)
	f.exchange(with(form, "client_secret="+reg.Secret))

	m.AuthMethod = "private_key_jwt"
	_, err := f.Register(t.Context(), m)
	wantRefusal(t, m.AuthMethod, err, InvalidMetadata)
	_, err = f.Register(t.Context(), Metadata{})
	wantRefusal(t, "no redirect", err, invalidRedirect)
}

func TestUnusedRegistrationsAreBoundedAndExpire(t *testing.T) {
	f := newFixture(t)
	f.exchange(f.allow(f.request(), ""))
	countAfterRegistering := func() (n int) {
		must(f.Register(t.Context(), Metadata{RedirectURIs: []string{callback}}))
		if err := f.pool.QueryRow(t.Context(), `SELECT count(*) FROM oauth_clients WHERE NOT used`).Scan(&n); err != nil {
			t.Fatal(err)
		}
		return n
	}
	f.sql(`INSERT INTO oauth_clients (id, name, redirect_uris, expires_at)
	       SELECT n, '', '{}', now() + interval '1 hour' FROM generate_series(1, 10050) n`)
	if n := countAfterRegistering(); n != maxUnusedClients {
		t.Errorf("%d unused clients after a flood", n)
	}
	f.sql(`UPDATE oauth_clients SET expires_at = expires_at - interval '25 hours'`)
	if n := countAfterRegistering(); n != 1 {
		t.Errorf("%d unused clients a day later", n)
	}
	if _, err := f.Read(t.Context(), issuer, f.request()); err != nil {
		t.Errorf("the client in use was forgotten: %v", err)
	}
}
