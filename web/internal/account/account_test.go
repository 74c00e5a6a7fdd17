package account_test

import (
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"go.uber.org/zap"

	"cardroom/internal/auth/owner"
	"cardroom/internal/base/limits/limitstest"
	"cardroom/internal/base/share"
	"cardroom/internal/postgres/pgtest"
	"cardroom/web/internal/account"
	"cardroom/web/internal/api"
)

// caller makes a request such as `GET /v1/me`, with any body after another space,
// and checks that "STATUS BODY" matches a pattern.
type caller func(request, want string) []byte

// serve returns a way to call as any token, and the tokens of two Owners.
func serve(t *testing.T) (as func(token string) caller, ada, bo string) {
	t.Parallel()
	router := &api.Router{
		Owners: owner.New(pgtest.Pool(t), owner.Limits{}), Limits: limitstest.Default(), Log: zap.NewNop(),
		Work: share.NewQueue(limitstest.Default()),
	}
	account.Mount(router)
	add := func(name string) string {
		token, err := router.Owners.Add(t.Context(), name)
		if err != nil {
			t.Fatal(err)
		}
		return token
	}
	return func(token string) caller {
		return func(request, want string) []byte {
			t.Helper()
			parts := append(strings.SplitN(request, " ", 3), "")
			req := httptest.NewRequestWithContext(t.Context(), parts[0], parts[1], strings.NewReader(parts[2]))
			req.Header.Set("Authorization", "Bearer "+token)
			w := httptest.NewRecorder()
			router.ServeHTTP(w, req)
			if got := fmt.Sprint(w.Code, " ", w.Body); !regexp.MustCompile("^" + want).MatchString(got) {
				t.Errorf("%s\n got %s\nwant %s", request, got, want)
			}
			return w.Body.Bytes()
		}
	}, add("ada"), add("bo")
}

func TestAgents(t *testing.T) {
	as, adaToken, boToken := serve(t)
	ada := as(adaToken)
	bo := as(boToken)
	stranger := as("")
	const shark = `{"name":"Shark","created_at":"[^"]+Z"}`
	ada(`GET /v1/me/agents`, `200 {"items":\[\],"next":null}`)
	ada(`POST /v1/agents {"name": "Shark"}`, `201 `+shark)
	ada(`POST /v1/agents {"name": "shark"}`, `200 `+shark)
	ada(`POST /v1/agents {"name": "whale"}`, `201`)
	bo(`POST /v1/agents {"name": "SHARK"}`, `409 .*name_taken`)
	bo(`POST /v1/agents {"name": "a b"}`, `400 .*name contains ' '`)
	bo(`POST /v1/agents {"name": 7}`, `400 .*name`)
	stranger(`POST /v1/agents {"name": "fish"}`, `401`)
	stranger(`GET /v1/agents/sHARK`, `200 `+shark)
	stranger(`GET /v1/agents/%00`, `404`)
	ada(`GET /v1/me/agents?limit=1`, `200 {"items":\[`+shark+`\],"next":"Shark"}`)
	ada(`GET /v1/me/agents?limit=1&after=Shark`, `200 {"items":\[{"name":"whale".*"next":null}`)
	bo(`GET /v1/me/agents`, `200 {"items":\[\]`)
}

func TestTokens(t *testing.T) {
	as, adaToken, boToken := serve(t)
	ada := as(adaToken)
	bo := as(boToken)
	ada(`POST /v1/agents {"name": "shark"}`, `201`)
	ada(`POST /v1/me/tokens {"name": "x", "expires_at": "tomorrow"}`, `400 .*expires_at`)
	ada(`POST /v1/me/tokens {"name": "x", "expires_at": "0001-01-01T00:00:00Z"}`, `400 .*future`)
	ada(`POST /v1/me/tokens {"name": "x", "agent": "nobody"}`, `404`)
	ada(`POST /v1/me/tokens {"name": "x", "agnet": "shark"}`, `400 .*agnet`)

	var made account.CreatedToken
	body := ada(`POST /v1/me/tokens {"name": "ノート", "agent": "SHARK", "expires_at": "2999-01-01T02:00:00+02:00"}`,
		`201 .*"kind":"api","name":"ノート","agent":"shark".*"expires_at":"2999-01-01T00:00:00Z"`)
	if err := json.Unmarshal(body, &made); err != nil {
		t.Fatal(err)
	}
	limited := as(made.Secret)
	revoke := fmt.Sprint("DELETE /v1/me/tokens/", made.ID)
	limited(`GET /v1/me`, `200 {"name":"ada".*"agent":"shark".*"current":true`)
	limited(`POST /v1/me/tokens {"name": "wider"}`, `403`)
	if list := ada(`GET /v1/me/tokens`, `200 .*"current":true.*ノート.*"current":false`); strings.Contains(string(list), "cr_") {
		t.Errorf("a secret is listed: %s", list)
	}
	bo(revoke, `404`)
	ada(`DELETE /v1/me/tokens/first`, `404`)
	ada(revoke, `204 $`)
	limited(`GET /v1/me`, `401`)
}
