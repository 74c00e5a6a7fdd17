// Package providertest runs sign-in providers on loopback for tests. They show no
// page: a browser sent to one comes straight back, signed in.
package providertest

import (
	"context"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/oauth2-proxy/mockoidc"

	"cardroom/internal/auth/provider"
)

// OIDC is an OpenID Connect provider.
type OIDC struct {
	Config provider.OIDC // for the server under test
	Down   atomic.Bool   // while set, every request gets 503
	mock   *mockoidc.MockOIDC
}

// StartOIDC starts a provider that stops with the test.
func StartOIDC(t testing.TB) *OIDC {
	t.Helper()
	mock, err := mockoidc.NewServer(nil)
	if err != nil {
		t.Fatal(err)
	}
	o := &OIDC{mock: mock}
	var oneAtATime sync.Mutex // the mock's sessions are not safe for concurrent use
	err = mock.AddMiddleware(func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			oneAtATime.Lock()
			defer oneAtATime.Unlock()
			if o.Down.Load() {
				http.Error(w, "down for maintenance", http.StatusServiceUnavailable)
				return
			}
			next.ServeHTTP(w, r)
		})
	})
	if err != nil {
		t.Fatal(err)
	}
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	if err := mock.Start(listener, nil); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = mock.Server.Close() })
	o.Config = provider.OIDC{Issuer: mock.Issuer(), ClientID: mock.ClientID, ClientSecret: mock.ClientSecret, Name: "Test ID"}
	return o
}

// Person is someone whom the provider knows.
type Person = mockoidc.MockUser

// Next queues who signs in next. With nobody queued it is always the same person,
// named jane.doe.
func (o *OIDC) Next(p Person) { o.mock.QueueUser(&p) }
