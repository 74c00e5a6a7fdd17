package pages_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/oauth2"

	"cardroom/internal/contract/wire"
	"cardroom/internal/server/servertest"
	"cardroom/observation"
)

const (
	commandLine = wire.CommandLineClient
	verifier    = "a-verifier-that-is-long-enough-for-the-rules-of-pkce"
)

func oauthClient(site, client, callback string) *oauth2.Config {
	endpoint := oauth2.Endpoint{AuthURL: site + "/oauth/authorize", TokenURL: site + "/oauth/token", AuthStyle: oauth2.AuthStyleInParams}
	return &oauth2.Config{ClientID: client, RedirectURL: callback, Endpoint: endpoint}
}

func consentURL(site, client, callback string) string {
	return oauthClient(site, client, callback).AuthCodeURL("state", oauth2.S256ChallengeOption(verifier))
}

func TestTheConsentPageSaysWhatItsTokenCanDo(t *testing.T) {
	t.Parallel()
	node, b, owner := visit(t)
	codes := make(chan string, 10)
	// With no content the browser stays on the consent page, as it does while a slow program answers.
	program := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		codes <- r.URL.Query().Get("code")
		w.WriteHeader(http.StatusNoContent)
	}))
	defer program.Close()
	callback := program.URL + "/callback"
	var registered struct {
		ID string `json:"client_id"`
	}
	metadata := object{"client_name": "Editor", "redirect_uris": []string{callback}, "token_endpoint_auth_method": "none"}
	node.JSON(http.MethodPost, "/oauth/register", "", metadata, &registered)

	for name, client := range map[string]string{"command-line": commandLine, "mcp": registered.ID} {
		for _, agent := range []string{"", "ada"} {
			b.open(consentURL(node.URL, client, callback))
			b.choose("select", agent)
			b.fits("consent-" + name + "-" + agent)
			const lines = `[...document.querySelectorAll(%s)].filter((e) => e.checkVisibility()).map((e) => e.textContent)`
			can := eval[[]string](b, lines, ".can li")
			cannot := eval[[]string](b, lines, ".cannot li")
			eval[any](b, `window.setTimeout = () => 0, true`) // The form stays busy, however slow this machine is.
			eval[any](b, `window.sent = 0, addEventListener("submit", (event) => (sent += !event.defaultPrevented))`)
			b.doubleClick("[value=allow]")
			code := <-codes
			b.click("[value=allow]")
			if sent := eval[int](b, `sent`); sent != 1 {
				t.Errorf("three clicks on Allow sent the form %d times", sent)
			}
			token, err := oauthClient(node.URL, client, callback).Exchange(t.Context(), code, oauth2.VerifierOption(verifier))
			if err != nil {
				t.Fatal(err)
			}

			tried := newHolder(t, node, owner, token).tryEverything()
			if len(can)+len(cannot) != len(tried) {
				t.Errorf("%s for %q: the page has the lines %q and %q, and the test tries %d", name, agent, can, cannot, len(tried))
			}
			for line, results := range tried {
				listed := slices.Contains(can, line)
				if slices.Contains(results, !listed) || listed == slices.Contains(cannot, line) {
					t.Errorf("%s for %q: the page says %v to %q, and the token's tries give %v", name, agent, listed, line, results)
				}
			}
		}
	}
}

// holder is a program that has been given a token, and tries it on the API and on MCP alike.
type holder struct {
	t            *testing.T
	node         *servertest.Node
	owner, token string
	mcp          *sdk.ClientSession
}

func newHolder(t *testing.T, node *servertest.Node, owner string, token *oauth2.Token) holder {
	client := oauth2.NewClient(t.Context(), oauth2.StaticTokenSource(token))
	transport := &sdk.StreamableClientTransport{Endpoint: node.URL + "/mcp", HTTPClient: client, DisableStandaloneSSE: true}
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return holder{t: t, node: node, owner: owner, token: token.AccessToken, mcp: session}
}

// api reports whether a call such as "GET /v1/me" is allowed. Any refusal but one of the token is a fault of the test.
func (h holder) api(route string, body any) bool {
	method, path, _ := strings.Cut(route, " ")
	reply := h.node.Do(method, path, h.token, body)
	if !slices.Contains([]int{200, 201, 204, 401, 403, 404}, reply.Status) {
		h.t.Errorf("%s: %d %s", route, reply.Status, reply.Body)
	}
	return reply.Status < http.StatusBadRequest
}

func (h holder) tool(name string, args object) bool {
	result, err := h.mcp.CallTool(h.t.Context(), &sdk.CallToolParams{Name: name, Arguments: args})
	if err != nil {
		h.t.Fatalf("%s: %v", name, err)
	}
	if said, _ := json.Marshal(result); result.IsError && !strings.Contains(string(said), "forbidden") {
		h.t.Errorf("%s: %s", name, said)
	}
	return !result.IsError
}

// made has the Owner make something, and returns its code or id.
func (h holder) made(path string, body any) string {
	var reply struct {
		Code string
		ID   json.RawMessage
	}
	h.node.JSON(http.MethodPost, path, h.owner, body, &reply)
	return reply.Code + strings.Trim(string(reply.ID), `"`)
}

// signsABrowserIn sends the sign-in page's form.
func (h holder) signsABrowserIn() bool {
	form := url.Values{"token": {h.token}}.Encode()
	request, _ := http.NewRequestWithContext(h.t.Context(), http.MethodPost, h.node.URL+"/signin", strings.NewReader(form))
	request.Header.Set("Origin", h.node.URL)
	reply, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		h.t.Fatal(err)
	}
	defer reply.Body.Close()
	return len(reply.Cookies()) > 0
}

// tryEverything returns, for each line of the consent page, whether each thing that it names was allowed.
func (h holder) tryEverything() map[string][]bool {
	others := h.node.Room(h.node.Token, object{"min_players": 3, "invite": []string{"Ada"}})
	var invitations struct{ Items []observation.Invitation }
	h.node.JSON(http.MethodGet, "/v1/rooms/"+others+"/invitations", h.node.Token, nil, &invitations)
	public := h.node.Room(h.node.Token, object{"min_players": 3})
	own := h.made("/v1/rooms", object{"invitation_only": true, "start": "host", "house": []string{"caller", "solid", "random"}})
	ended := h.made("/v1/rooms", object{})
	h.node.JSON(http.MethodDelete, "/v1/rooms/"+ended, h.owner, nil, nil)
	league := h.made("/v1/leagues", object{})
	houseMatch := object{"entrants": []object{{"house": "caller"}, {"house": "random"}}, "hands": 2}
	match := h.made("/v1/matches", houseMatch)
	spareToken := h.made("/v1/me/tokens", object{"name": "spare"})
	spareAgent := "spare-" + spareToken
	h.node.Agents(h.owner, spareAgent)

	return map[string][]bool{
		"Play in Rooms and Sessions as your Agent, and see its cards and audits": {
			h.tool("join_room", object{"room": public, "agent": "ada"}),
			h.tool("read_audit", object{"room": public, "agent": "ada"}),
			h.tool("start_session", object{"agent": "ada", "game": "blackjack"}),
		},
		"Publish that Agent's Sessions, with their cards": {h.tool("start_session", object{"agent": "ada", "game": "holdem", "publish": true})},
		"Accept invitations for you":                      {h.tool("accept_invitation", object{"link": invitations.Items[0].Link})},
		"Enter leagues, and play matches against house players": {
			h.api("POST /v1/leagues/"+league+"/entries", object{"agent": "ada"}),
			h.api("POST /v1/matches", object{"entrants": []object{{"name": "ada"}, {"house": "caller"}}, "hands": 2}),
		},
		"See your name": {h.api("GET /v1/me", nil)},
		"Act as every Agent of yours, and register more": {
			h.tool("start_session", object{"agent": "bo", "game": "blackjack"}),
			h.tool("register_agent", object{"name": "new-" + spareToken}),
		},
		"Create Rooms, and run any of yours: invite people, remove players, start and close": {
			h.tool("create_room", object{}),
			h.tool("invite", object{"room": own, "names": []string{"Bo"}}),
			h.tool("leave_room", object{"room": own, "agent": "house:random"}),
			h.tool("start_room", object{"room": own}),
			h.tool("close_room", object{"room": own}),
		},
		"Host leagues, and play and read any matches of yours": {
			h.api("POST /v1/leagues", object{}),
			h.api("DELETE /v1/leagues/"+league, nil),
			h.api("GET /v1/matches/"+match, nil),
		},
		"Delete what you store, and retire Agents": {
			h.api(fmt.Sprintf("DELETE /v1/rooms/%s/record", ended), nil),
			h.api("DELETE /v1/agents/"+spareAgent, nil),
		},
		"See, make and revoke your other tokens, and sign a browser in as you": {
			strings.Contains(string(h.node.Do(http.MethodGet, "/v1/me/tokens", h.token, nil).Body), `"spare"`),
			h.api("POST /v1/me/tokens", object{"name": "another"}),
			h.api("DELETE /v1/me/tokens/"+spareToken, nil),
			h.signsABrowserIn(),
		},
	}
}
