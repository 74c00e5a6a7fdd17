package session_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/ledger"
	"cardroom/session"
	"cardroom/session/record"
)

func TestEachGameAndModePlaysToItsEndAndReplays(t *testing.T) {
	t.Parallel()
	n := start(t)
	var net, rounds int64
	for _, game := range session.Games() {
		for _, mode := range bothModes {
			id := n.create(game.Name, mode, `{"rounds":30}`)
			n.playOut(id, 1)
			s := n.get(id)
			v := n.verify(id)
			if s.Status != record.Completed || s.Reason != record.RoundsPlayed || s.RoundsPlayed != 30 || s.EndedAt.IsZero() {
				t.Errorf("%s in %s ended as %+v", game.Name, mode, s)
			}
			if v.Net != s.Net || v.Transitions != s.Version || v.Attempts != s.Version-1 || v.Entries < 30 {
				t.Errorf("replay found %+v of %+v", v, s)
			}
			if mode == record.Simulation {
				net += s.Net
				rounds += 30
			} else if s.Blind || s.Environment.Blind || s.Account.Balance != ledger.OpeningGrant+s.Net {
				t.Errorf("a deterministic Session is %+v", s)
			}
			fitsSchemas(t, game, n.audit(n.me, id))
		}
	}
	standings, err := n.Standings(t.Context(), "", 0, 10)
	n.ok(err)
	if r := standings.Items[0]; n.balance() != ledger.OpeningGrant+net || r.Net != net || r.Rounds != rounds {
		t.Errorf("simulations made %d in %d rounds, but the balance is %d and the standings say %+v", net, rounds, n.balance(), r)
	}
	n.reconcile()
}

func fitsSchemas(t *testing.T, game record.Game, audit record.Audit) {
	t.Helper()
	validator := func(schema json.RawMessage) func(json.RawMessage) {
		doc, _ := jsonschema.UnmarshalJSON(bytes.NewReader(schema))
		compiler := jsonschema.NewCompiler()
		if err := compiler.AddResource("mem:///schema.json", doc); err != nil {
			t.Fatal(err)
		}
		compiled := compiler.MustCompile("mem:///schema.json")
		if compiled.Validate(map[string]any{"type": 1.0, "rounds": "many"}) == nil {
			t.Fatalf("%s allows anything", schema)
		}
		return func(data json.RawMessage) {
			value, _ := jsonschema.UnmarshalJSON(bytes.NewReader(data))
			if err := compiled.Validate(value); err != nil {
				t.Fatalf("%s: %v", data, err)
			}
		}
	}
	observation := validator(game.Schemas.Observation)
	action := validator(game.Schemas.Action)
	event := validator(game.Schemas.Event)
	validator(game.Schemas.Config)(audit.Environment.Config)
	for _, step := range audit.Items {
		observation(step.Observation)
		action(marshal(step.Attempt.Action))
		for _, e := range step.Result.Events {
			event(e)
		}
	}
}

func marshal(v any) []byte {
	data, _ := json.Marshal(v)
	return data
}

func TestTheSameSeedAndActionsGiveTheSameFacts(t *testing.T) {
	t.Parallel()
	n := start(t)
	n.owner("me", "bo")
	for _, game := range bothGames {
		var facts [2][]any
		for i, agent := range []string{"ada", "bo"} {
			req := request(game, record.Deterministic, `{"rounds":15}`)
			req.Agent = agent
			s, err := n.Create(t.Context(), n.me, req, "")
			n.ok(err)
			n.playOut(s.ID, 7)
			for _, step := range n.audit(n.me, s.ID).Items {
				step.Result.At = time.Time{}
				facts[i] = append(facts[i], step.Observation, step.Result)
			}
		}
		if len(facts[0]) < 30 || !reflect.DeepEqual(facts[0], facts[1]) {
			t.Errorf("two runs of %s differ", game)
		}
	}
	standings, err := n.Standings(t.Context(), "", 0, 10)
	n.ok(err)
	if l, _ := n.Ledger(t.Context(), "ada", 0, 10); len(standings.Items) > 0 || l.Entries != 1 || l.Balance != ledger.OpeningGrant {
		t.Errorf("deterministic play reached the standings %+v or the account %+v", standings, l)
	}
}

func TestARoundsCardsDoNotDependOnEarlierPlay(t *testing.T) {
	t.Parallel()
	n := start(t)
	for _, game := range bothGames {
		dealt := map[int64]string{}
		compared := 0
		for style := range uint64(2) {
			id := n.create(game, record.Deterministic, `{"rounds":20}`)
			last := int64(0)
			n.playOut(id, style)
			for _, step := range n.audit(n.me, id).Items {
				var o struct {
					Round        int64
					Hole, Dealer []string
					Hands        []struct{ Cards []string }
				}
				n.ok(json.Unmarshal(step.Observation, &o))
				if len(o.Hole)+len(o.Dealer) == 0 || o.Round == last {
					continue
				}
				last = o.Round
				if before, ok := dealt[o.Round]; ok {
					compared++
					if before != fmt.Sprint(o) {
						t.Errorf("%s dealt %s and then %v", game, before, o)
					}
				}
				dealt[o.Round] = fmt.Sprint(o)
			}
		}
		if compared < 10 {
			t.Errorf("only %d rounds of %s were compared", compared, game)
		}
	}
}

func TestASecretSeedIsPromisedAndThenDisclosed(t *testing.T) {
	t.Parallel()
	n := start(t)
	id := n.onTheButton("")
	before := n.get(id).Environment
	if before.Seed != nil || before.SeedDisclosure != "hidden" || !before.Blind {
		t.Fatalf("an active Session shows its Owner %+v", before)
	}
	n.abandon(id)
	after := n.audit(n.me, id).Environment
	if after.SeedDisclosure != "disclosed" || fmt.Sprintf("%x", sha256.Sum256([]byte(*after.Seed))) != before.SeedHash {
		t.Errorf("%+v does not keep the promise of %s", after, before.SeedHash)
	}
	other := n.get(n.create("holdem", record.Simulation, "")).Environment
	seeded := n.get(n.create("holdem", record.Deterministic, "")).Environment
	shorter := n.get(n.create("holdem", record.Simulation, `{"rounds":5}`)).Environment
	if other.SeedHash == before.SeedHash || seeded.RulesHash != before.RulesHash || shorter.RulesHash == before.RulesHash {
		t.Errorf("seeds must differ, and the rules hash follow the settings alone: %+v, %+v, %+v", other, seeded, shorter)
	}
}

func TestBadRequestsAreExplained(t *testing.T) {
	t.Parallel()
	n := start(t)
	n.owner("another", "theirs")
	for _, c := range []struct {
		request string
		code    problem.Code
		says    string
	}{
		{`{"agent":"ada","game":"craps"}`, problem.InvalidRequest, "blackjack, holdem"},
		{`{"agent":"ada"}`, problem.InvalidRequest, "blackjack, holdem"},
		{`{"game":"holdem"}`, problem.InvalidRequest, "agent is missing"},
		{`{"agent":"nobody","game":"holdem"}`, problem.NotFound, "nobody"},
		{`{"agent":"theirs","game":"holdem"}`, problem.Forbidden, ""},
		{`{"agent":"ada","game":"holdem","mode":"real"}`, problem.InvalidRequest, "simulation"},
		{`{"agent":"ada","game":"holdem","seed":"x"}`, problem.InvalidRequest, "takes no seed"},
		{`{"agent":"ada","game":"holdem","mode":"deterministic"}`, problem.InvalidRequest, "needs a seed"},
		{`{"agent":"ada","game":"holdem","mode":"deterministic","seed":"\u0000"}`, problem.InvalidRequest, "NUL"},
		{`{"agent":"ada","game":"holdem","config":[]}`, problem.InvalidRequest, "config must be a JSON object"},
		{`{"agent":"ada","game":"holdem","config":{"round":3}}`, problem.InvalidRequest, `"rounds":100`},
		{`{"agent":"ada","game":"holdem","config":{"rounds":0}}`, problem.InvalidRequest, "config.rounds is 0"},
		{`{"agent":"ada","game":"holdem","config":{"rounds":"3"}}`, problem.InvalidRequest, "whole number"},
		{`{"agent":"ada","game":"holdem","config":{"house":[]}}`, problem.InvalidRequest, "1 to 5"},
		{`{"agent":"ada","game":"holdem","config":{"house":["shark"]}}`, problem.InvalidRequest, "solid"},
		{`{"agent":"ada","game":"holdem","config":{"stack":150}}`, problem.InvalidRequest, "config.stack"},
		{`{"agent":"ada","game":"blackjack","config":{"min_bet":5}}`, problem.InvalidRequest, "even"},
	} {
		var req record.SessionRequest
		n.ok(json.Unmarshal([]byte(c.request), &req))
		if _, err := n.Create(t.Context(), n.me, req, ""); !problem.Is(err, c.code) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: got %v, want %s with %q", c.request, err, c.code, c.says)
		}
	}
	for _, id := range []string{"", "nope", "aaaaaaaaaaaaaaaa", "aaaaaaaaaaaaaaa\x00", "aaaaaaaaaaaaaaa\xff"} {
		if _, err := n.Get(t.Context(), n.me, id); !problem.Is(err, problem.NotFound) {
			t.Errorf("Session %q: %v", id, err)
		}
		refused(t, n.send(id, "{}"), problem.NotFound)
	}
	if id := n.create(" Blackjack", "", `{"rounds":3.0}`); n.get(" "+strings.ToUpper(id)).Rounds != 3 {
		t.Error("input as people type it did not work")
	}
}

func TestRejectionsAreKeptAndMoveNothing(t *testing.T) {
	t.Parallel()
	n := start(t)
	id := n.create("blackjack", record.Simulation, "")
	cases := []struct {
		body string
		code problem.Code
	}{
		{"not json \x00\xff", problem.InvalidRequest},
		{body(attempt.Action{Type: "fold"}, 1, "a"), problem.InvalidRequest},
		{body(bet(2), 9, "a"), problem.VersionConflict},
		{body(bet(2), 1, "a"), problem.KeyReused},
		{body(attempt.Action{Type: "hit"}, 1, ""), problem.ActionNotLegal},
		{body(bet(0), 1, ""), problem.AmountOutOfRange},
		{body(bet(11), 1, ""), problem.AmountOutOfRange},
		{body(bet(1002), 1, ""), problem.AmountOutOfRange},
		{body(bet(ledger.OpeningGrant+2), 1, ""), problem.InsufficientPoints},
	}
	for _, c := range cases {
		refused(t, n.send(id, c.body), c.code)
	}
	if again := n.send(id, cases[2].body); !again.Replayed || again.Repeats != 3 || again.Err.Code != problem.VersionConflict {
		t.Errorf("a repeated conflict got %+v", again)
	}
	items := n.audit(n.me, id).Items
	for i, c := range cases {
		if a := items[i].Attempt; a.Status != attempt.StatusRejected || a.Error.Code != c.code || items[i].Result != nil ||
			a.Request+string(a.RequestBase64) != c.body {
			t.Errorf("%q is kept as %+v", c.body, a)
		}
	}
	if o := n.observe(id); o.Version != 1 || n.balance() != ledger.OpeningGrant {
		t.Errorf("rejections moved the Session to %+v", o)
	}
	last := n.abandon(id)
	refused(t, n.send(id, body(bet(2), last.Version, "")), problem.Finished)
	if v := n.verify(id); v.Attempts != int64(len(cases))+1 { // the one after the end is outside the evidence
		t.Errorf("replay found %+v", v)
	}
}

func TestARetryGetsTheFirstOutcomeOnAnyNodeHoweverLate(t *testing.T) {
	t.Parallel()
	n := start(t)
	id := n.create("blackjack", record.Deterministic, `{"rounds":9}`)
	first := body(bet(10), 1, "once")
	if o := n.send(id, first); !o.Moved() || o.Version != 2 {
		t.Fatalf("got %+v", o)
	}
	// The node's own memory must not let a used key through either.
	o := n.observe(id)
	refused(t, n.send(id, body(attempt.Action{Type: o.Legal[0].Type, Amount: o.Legal[0].Min}, o.Version, "once")), problem.KeyReused)
	n.playOut(id, 3)
	before := n.get(id)
	for _, on := range []*node{n, n.peer()} {
		if o := on.send(id, first); o.Err != nil || !o.Replayed || o.Version != 2 || o.Repeats != 1 {
			t.Errorf("the retry got %+v", o)
		}
	}
	if after := n.get(id); !reflect.DeepEqual(before, after) {
		t.Errorf("a retry changed %+v to %+v", before, after)
	}
	n.verify(id)
}

func TestTheAuditKnowsWhatWasDeliveredByAnyNode(t *testing.T) {
	t.Parallel()
	a := start(t)
	b := a.peer()
	id := a.create("blackjack", record.Deterministic, "")
	a.act(id, bet(2))
	refused(t, a.send(id, body(bet(2), 1, "")), problem.VersionConflict)
	b.observe(id)
	refused(t, a.send(id, body(bet(2), 1, "")), problem.VersionConflict)
	var delivered []int64
	for _, step := range a.audit(a.me, id).Items {
		delivered = append(delivered, *step.Attempt.DeliveredVersion)
	}
	if fmt.Sprint(delivered) != "[1 1 2]" {
		t.Errorf("delivered versions are %v", delivered)
	}
}

func TestAFloodIsLimitedCountedAndNeverStopsALegalAction(t *testing.T) {
	t.Parallel()
	n := start(t, func(o *session.Options) { o.Limits.Rejections = 1 })
	id := n.create("blackjack", record.Simulation, "")
	const flood = 300
	limited := 0
	for i := range flood {
		if o := n.send(id, body(bet(3), int64(1+i%2), "")); o.Err.Code == problem.RateLimited && o.Err.RetryAfterMS > 0 {
			limited++
		}
	}
	n.act(id, bet(2))
	items := n.audit(n.me, id).Items
	counted := int64(0)
	for _, step := range items {
		counted += max(1, step.Attempt.Count)
	}
	if limited < flood/2 || len(items) > flood/3 || counted != flood+1 {
		t.Errorf("%d were limited, and %d items stand for %d Attempts", limited, len(items), counted)
	}
	n.abandon(id)
	if v := n.verify(id); v.Attempts != flood+1 {
		t.Errorf("a replay counts %d Attempts", v.Attempts)
	}
}

func TestCreatingHonoursKeysAndTheLimit(t *testing.T) {
	t.Parallel()
	n := start(t, func(o *session.Options) { o.Limits.Sessions = 3 })
	nodes := []*node{n, n.peer()}
	req := request("holdem", record.Simulation, `{"rounds":5}`)
	race := func(key string) map[string]bool {
		results := make(chan string)
		ids := map[string]bool{}
		for i := range 8 {
			go func() {
				s, err := nodes[i%2].Create(t.Context(), n.me, req, key)
				if err != nil && (key != "" || !problem.Is(err, problem.LimitReached)) {
					t.Error(err)
				}
				results <- s.ID
			}()
		}
		for range 8 {
			ids[<-results] = true
		}
		delete(ids, "")
		return ids
	}
	keyed := race("k")
	if more := race(""); len(keyed) != 1 || len(more) != 2 || !reflect.DeepEqual(keyed, race("k")) {
		t.Errorf("one key made %v, and then the limit let in %v", keyed, more)
	}
	if _, err := n.Create(t.Context(), n.me, request("holdem", record.Simulation, ""), "k"); !problem.Is(err, problem.KeyReused) {
		t.Errorf("another request under the key got %v", err)
	}
	first, err := n.OfAgent(t.Context(), stranger, "ADA", 0, 2)
	n.ok(err)
	rest, err := n.OfAgent(t.Context(), stranger, "ada", *first.Next, 2)
	n.ok(err)
	if len(first.Items) != 2 || len(rest.Items) != 1 || rest.Next != nil || !keyed[rest.Items[0].ID] {
		t.Errorf("the list is %+v and then %+v", first, rest)
	}
	n.abandon(rest.Items[0].ID)
	n.create("holdem", record.Simulation, "")
}
