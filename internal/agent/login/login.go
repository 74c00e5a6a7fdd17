// Package login owns the command line's side of signing in: getting a token
// through the browser, keeping one for each server, and managing an Owner's tokens
// through the API. It knows no database.
package login

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"cardroom/internal/contract/wire"
	"cardroom/internal/remote"
	"cardroom/internal/text"
)

const (
	requestTimeout = 15 * time.Second
	maxMetadata    = 64 << 10
)

var httpClient = &http.Client{Transport: namedTransport{}}

// namedTransport gives the commands' User-Agent to requests that the OAuth library makes.
type namedTransport struct{}

func (namedTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.Header.Set("User-Agent", remote.CommandAgent)
	return http.DefaultTransport.RoundTrip(req)
}

// Person is how a sign-in reaches whoever asked for it.
type Person struct {
	Visit  func(address string) // sends them to the consent page
	Pasted io.Reader            // where they may paste the address that their browser ended at
	Notes  io.Writer
}

// Token signs in to a server through the browser, with the code flow and a
// loopback redirect (RFC 8252). It waits until the context ends.
func Token(ctx context.Context, server string, person Person) (string, error) {
	meta, err := discover(ctx, server)
	if err != nil {
		return "", err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", fmt.Errorf("listen for the browser: %w", err)
	}
	w := waiter{state: rand.Text(), answers: make(chan url.Values, 1)}
	callback := &http.Server{Handler: w, ReadHeaderTimeout: requestTimeout}
	go func() { _ = callback.Serve(listener) }()
	defer callback.Close()
	go w.readPasted(person)

	cfg := oauth2.Config{
		ClientID:    wire.CommandLineClient,
		Endpoint:    oauth2.Endpoint{AuthURL: meta.Authorize, TokenURL: meta.Token, AuthStyle: oauth2.AuthStyleInParams},
		RedirectURL: "http://" + listener.Addr().String() + "/callback",
	}
	verifier := oauth2.GenerateVerifier()
	person.Visit(cfg.AuthCodeURL(w.state, oauth2.S256ChallengeOption(verifier)))
	code, err := w.code(ctx, meta.Issuer)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	token, err := cfg.Exchange(context.WithValue(ctx, oauth2.HTTPClient, httpClient), code, oauth2.VerifierOption(verifier))
	if err != nil {
		return "", fmt.Errorf("finish signing in: %w", err)
	}
	return token.AccessToken, nil
}

type metadata struct {
	Issuer    string `json:"issuer"`
	Authorize string `json:"authorization_endpoint"`
	Token     string `json:"token_endpoint"`
}

// discover reads the server's OAuth metadata, and refuses any that names another
// server. Otherwise one server could send the person to consent at another, and be
// handed that one's token.
func discover(ctx context.Context, server string) (meta metadata, err error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, server+"/.well-known/oauth-authorization-server", nil)
	if err != nil {
		return meta, err
	}
	resp, err := httpClient.Do(req)
	if err != nil {
		return meta, fmt.Errorf("cannot reach %s; is the server running, and is that its address? %w", server, err)
	}
	defer resp.Body.Close()
	err = json.NewDecoder(io.LimitReader(resp.Body, maxMetadata)).Decode(&meta)
	origin, _ := wire.Origin(meta.Issuer)
	own := func(address string) bool {
		_, err := url.Parse(address)
		return err == nil && origin != "" && strings.HasPrefix(address, origin+"/")
	}
	switch {
	case err != nil || !own(meta.Authorize) || !own(meta.Token):
		return meta, fmt.Errorf("%s does not answer like a cardroom server (%s); check the address", server, resp.Status)
	case serverKey(meta.Issuer) != serverKey(server):
		return meta, fmt.Errorf("%s says that its address is %q; use that with --server", server, meta.Issuer)
	}
	return meta, nil
}

// waiter takes the first answer that belongs to this sign-in, however it arrives.
type waiter struct {
	state   string
	answers chan url.Values
}

func (w waiter) offer(answer url.Values) {
	select {
	case w.answers <- answer:
	default:
	}
}

func (w waiter) ServeHTTP(rw http.ResponseWriter, r *http.Request) {
	answer := r.URL.Query()
	if answer.Get("state") != w.state {
		http.Error(rw, "This is not the sign-in that cardroom is waiting for.", http.StatusBadRequest)
		return
	}
	// Send the whole page first, because the listener closes once the answer is taken.
	// For the same reason it has an empty icon, which keeps the browser from asking for one.
	const page = `<!doctype html><title>cardroom</title><link rel="icon" href="data:,">` +
		"<p>cardroom has your answer. Close this tab and go back to the terminal.\n"
	rw.Header().Set("Content-Type", "text/html; charset=utf-8")
	rw.Header().Set("Content-Length", fmt.Sprint(len(page)))
	_, _ = io.WriteString(rw, page)
	_ = http.NewResponseController(rw).Flush()
	w.offer(answer)
}

// readPasted serves people whose browser is on another machine, as over SSH.
func (w waiter) readPasted(person Person) {
	lines := bufio.NewScanner(person.Pasted)
	for lines.Scan() {
		line := strings.Trim(lines.Text(), " \t\r\"'<>")
		u, err := url.Parse(line)
		// The consent page's own address has the state too, along with a client_id.
		if err == nil && u.Query().Get("state") == w.state && !u.Query().Has("client_id") {
			w.offer(u.Query())
			return
		}
		if line != "" {
			fmt.Fprintln(person.Notes, "That is not where this sign-in ended. The address starts with http://127.0.0.1.")
		}
	}
}

func (w waiter) code(ctx context.Context, issuer string) (string, error) {
	select {
	case <-ctx.Done():
		return "", errors.New("no answer came from the browser; sign in again")
	case answer := <-w.answers:
		if answer.Get("iss") != issuer {
			return "", errors.New("the answer came from another server; sign in again")
		}
		if answer.Get("code") == "" {
			why := cmp.Or(answer.Get("error_description"), answer.Get("error"))
			return "", fmt.Errorf("not signed in: %s", cmp.Or(text.Sanitize(strings.TrimSpace(why)), "the answer has no code"))
		}
		return answer.Get("code"), nil
	}
}
