package oauth

import (
	"context"
	"crypto/x509"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
)

const (
	documentURL = "https://example.com/client.json"
	publicAddr  = "11.22.33.44"
)

// fakeInternet resolves every name as it is told, and whatever address is dialled,
// connects to its own loopback server. No test here touches a real address.
type fakeInternet struct {
	Network
	mu      sync.Mutex
	dialled []string
}

func newFakeInternet(t *testing.T, handler http.HandlerFunc, resolved ...string) *fakeInternet {
	t.Helper()
	server := httptest.NewTLSServer(handler)
	t.Cleanup(server.Close)
	f := &fakeInternet{Network: Network{Roots: x509.NewCertPool()}}
	f.Roots.AddCert(server.Certificate())
	f.Resolve = func(context.Context, string, string) (addrs []netip.Addr, _ error) {
		for _, a := range resolved {
			addrs = append(addrs, netip.MustParseAddr(a))
		}
		return addrs, nil
	}
	f.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.dialled = append(f.dialled, address)
		return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
	}
	return f
}

func (f *fakeInternet) dials() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.dialled)
}

func document(extra string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"client_id": %q, "client_name": "Chat", "redirect_uris": [%q]%s}`, documentURL, callback, extra)
	}
}

func TestAClientMayBeADocument(t *testing.T) {
	f := newFixture(t)
	internet := newFakeInternet(t, document(""), publicAddr)
	f.network = internet.Network
	f.clientID = documentURL

	f.refused(f.refreshing(Tokens{Refresh: "a.b"}), invalidGrant)
	if dials := internet.dials(); len(dials) != 0 {
		t.Errorf("a stranger's token request made the server dial %v", dials)
	}
	if c := must(f.Read(t.Context(), issuer, f.request())).Client; c.Name != "Chat" || c.Publisher() != "example.com" {
		t.Errorf("read %+v", c)
	}
	if tokens := f.exchange(f.refreshing(f.exchange(f.allow(f.request(), "")))); !f.works(tokens.Access, audience) {
		t.Error("its token does not work")
	}
	if dials := internet.dials(); !slices.Equal(dials, []string{publicAddr + ":443"}) {
		t.Errorf("dialled %v, want the checked address, once", dials)
	}
	f.sql(`UPDATE oauth_clients SET expires_at = expires_at - interval '11 minutes'`)
	must(f.Read(t.Context(), issuer, f.request()))
	if len(internet.dials()) != 2 {
		t.Error("an old copy of the document was used")
	}
}

func TestDocumentsAreNotOfferedWhileOneCannotBeRead(t *testing.T) {
	f := newFixture(t)
	f.clientID = documentURL
	reachable := newFakeInternet(t, document(""), publicAddr).Network
	otherNode := New(f.pool, f.owners, reachable)
	wantOffered := func(when string, server *Server, want bool) {
		t.Helper()
		if must(server.DocumentsWork(t.Context())) != want {
			t.Errorf("%s: offered should be %v", when, want)
		}
	}
	wantOffered("with no network", f.Server, false)
	wantOffered("at first", otherNode, true)

	challenge := func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }
	for name, network := range map[string]Network{
		"no address":          newFakeInternet(t, document("")).Network,
		"a gateway's refusal": newFakeInternet(t, challenge, publicAddr).Network,
	} {
		f.network = network
		if _, err := f.Read(t.Context(), issuer, f.request()); err == nil || !strings.Contains(err.Error(), "register instead") {
			t.Errorf("%s: %v", name, err)
		}
		wantOffered(name, otherNode, false)
		f.sql(`UPDATE oauth_document_failures SET failed_at = now() - interval '31 days'`)
		wantOffered("a month later", otherNode, true)
	}

	f.sql(`UPDATE oauth_document_failures SET failed_at = now()`)
	must(otherNode.Read(t.Context(), issuer, f.request()))
	wantOffered("once it has been read", otherNode, true)
}

func TestOnlyPublicAddressesAreDialled(t *testing.T) {
	t.Parallel()
	for _, resolved := range []string{
		"", "127.0.0.1", "0.0.0.0", "0.1.2.3", "10.0.0.1", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1",
		"192.0.0.1", "198.18.0.1", "224.0.0.1", "240.0.0.1", "255.255.255.255", "::", "::1", "::10.0.0.1",
		"::ffff:10.0.0.1", "64:ff9b::10.0.0.1", "2002:a00:1::", "2001::1", "fd00::1", "fe80::1%eth0", "fec0::1", "ff02::1",
		publicAddr + " 10.0.0.1",
	} {
		internet := newFakeInternet(t, document(""), strings.Fields(resolved)...)
		_, err := internet.fetchClient(t.Context(), documentURL)
		wantRefusal(t, resolved, err, InvalidClient)
		if len(internet.dials()) != 0 {
			t.Errorf("%s: dialled %v", resolved, internet.dials())
		}
	}
	for _, resolved := range []string{"::ffff:" + publicAddr, "2a00:1:2::3"} {
		if _, err := newFakeInternet(t, document(""), resolved).fetchClient(t.Context(), documentURL); err != nil {
			t.Errorf("%s: %v", resolved, err)
		}
	}
}

func TestBadDocuments(t *testing.T) {
	t.Parallel()
	for cause, handler := range map[string]http.HandlerFunc{
		"answered 302":       http.RedirectHandler("https://example.com/moved.json", http.StatusFound).ServeHTTP,
		"answered 404":       http.NotFound,
		"larger than 16 KiB": document(strings.Repeat(" ", maxDocument)),
		"not client":         document(","),
		"another client_id":  document(`, "client_id": "https://example.com/other.json"`),
		"auth method none":   document(`, "token_endpoint_auth_method": "client_secret_post"`),
		"must use https":     document(`, "redirect_uris": ["javascript:alert(1)"]`),
	} {
		_, err := newFakeInternet(t, handler, publicAddr).fetchClient(t.Context(), documentURL)
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	internet := newFakeInternet(t, document(""), publicAddr)
	server := New(nil, nil, internet.Network)
	for _, id := range []string{
		"https://example.com", "https://example.com/", "https://example.com/a/../b", "https://me@example.com/a", documentURL + "#",
	} {
		if _, err := server.readDocument(t.Context(), id); err == nil || len(internet.dials()) != 0 {
			t.Errorf("%s: %v after dialling %v", id, err, internet.dials())
		}
	}
}
