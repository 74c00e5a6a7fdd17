package session_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest"

	"cardroom/internal/auth/owner"
	"cardroom/internal/auth/stray"
	"cardroom/internal/base/limits/limitstest"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/postgres/pgtest"
	"cardroom/ledger"
	"cardroom/room/cards"
	"cardroom/session"
	"cardroom/session/record"
)

var (
	stranger  owner.Caller
	bothGames = []string{"blackjack", "holdem"}
	bothModes = []record.Mode{record.Simulation, record.Deterministic}
	keys      atomic.Int64
)

// node is one node's Sessions, as the Owner of the Agent ada uses them.
type node struct {
	*session.Sessions
	t       testing.TB
	options session.Options
	me      owner.Caller
}

func start(t testing.TB, change ...func(*session.Options)) *node {
	return startOn(t, pgtest.Pool(t), change...)
}

func startOn(t testing.TB, pool *pgxpool.Pool, change ...func(*session.Options)) *node {
	o := session.Options{
		Pool: pool, Owners: owner.New(pool, owner.Limits{}), Strays: stray.New(pool, 20, nil), Limits: limitstest.Default(),
		Log: zaptest.NewLogger(t, zaptest.Level(zap.WarnLevel)),
	}
	o.Limits.Rejections = 100_000
	for _, c := range change {
		c(&o)
	}
	t.Cleanup(o.Owners.Close)
	n := &node{Sessions: session.Start(o), t: t, options: o}
	t.Cleanup(n.Close)
	n.me = n.owner("me", "ada")
	return n
}

// peer starts another node on the same database.
func (n *node) peer() *node {
	return startOn(n.t, n.options.Pool, func(o *session.Options) {
		o.Limits = n.options.Limits
		o.Idle = n.options.Idle
	})
}

func (n *node) owner(name string, agents ...string) owner.Caller {
	c, err := n.options.Owners.Admit(n.t.Context(), owner.Identity{Issuer: "test", Subject: name})
	n.ok(err)
	for _, agent := range agents {
		_, _, err := n.options.Owners.Register(n.t.Context(), c, agent)
		n.ok(err)
	}
	return c
}

func (n *node) ok(err error) {
	n.t.Helper()
	if err != nil {
		n.t.Fatal(err)
	}
}

func request(game string, mode record.Mode, config string) record.SessionRequest {
	req := record.SessionRequest{Agent: "ada", Game: game, Mode: mode, Config: json.RawMessage(config)}
	if mode == record.Deterministic {
		req.Seed = new("a seed of my own")
	}
	return req
}

func (n *node) create(game string, mode record.Mode, config string) string {
	n.t.Helper()
	s, err := n.Create(n.t.Context(), n.me, request(game, mode, config), "")
	n.ok(err)
	return s.ID
}

// onTheButton starts a heads-up simulation Session in which the Agent has posted the
// small blind, and acts first. Its seed is one of many that begin so.
func (n *node) onTheButton(config string) string {
	n.t.Helper()
	id, err := n.CreateWithSeed(n.t.Context(), n.me, request("holdem", record.Simulation, config), seedOnTheButton())
	n.ok(err)
	return id
}

// seedOnTheButton returns a seed that gives the Agent the first button at a table of two.
func seedOnTheButton() string {
	for {
		seed := fmt.Sprint("a seed of my own ", keys.Add(1))
		start := cards.Derive(seed, 0)
		if start[7]%2 == 0 {
			return seed
		}
	}
}

func (n *node) get(id string) record.Session {
	n.t.Helper()
	s, err := n.Get(n.t.Context(), n.me, id)
	n.ok(err)
	return s
}

func (n *node) observe(id string) (o record.SessionObservation) {
	n.t.Helper()
	data, err := n.Observe(n.t.Context(), n.me, id)
	n.ok(err)
	n.ok(json.Unmarshal(data, &o))
	return o
}

func body(a attempt.Action, version int64, key string) string {
	if key == "" {
		key = fmt.Sprint("private-key-", keys.Add(1))
	}
	return fmt.Sprintf(`{"action":{"type":%q,"to":%d,"amount":%d},"expected_version":%d,"idempotency_key":%q}`,
		a.Type, a.To, a.Amount, version, key)
}

func (n *node) sendAs(c owner.Caller, id, body string) attempt.Outcome {
	grammar, err := n.Grammar(n.t.Context(), id)
	if err != nil {
		return attempt.Outcome{Err: problem.From(err)}
	}
	return n.Act(n.t.Context(), c, id, attempt.Read([]byte(body), grammar, 32))
}

func (n *node) send(id, body string) attempt.Outcome { return n.sendAs(n.me, id, body) }

// act takes an action that must be accepted.
func (n *node) act(id string, a attempt.Action) {
	n.t.Helper()
	if o := n.send(id, body(a, n.observe(id).Version, "")); !o.Moved() {
		n.t.Fatalf("%+v was not accepted: %+v", a, o.Err)
	}
}

func bet(amount int64) attempt.Action { return attempt.Action{Type: "bet", Amount: amount} }

// anyOf picks a legal action at random.
func anyOf(legal []record.Offer, rng *rand.Rand) attempt.Action {
	o := legal[rng.IntN(len(legal))]
	switch o.Type {
	case "bet":
		return bet((o.Min + rng.Int64N(o.Max-o.Min+1)) &^ 1)
	case "raise":
		return attempt.Action{Type: o.Type, To: o.Min + rng.Int64N(o.Max-o.Min+1)/(1+rng.Int64N(20))}
	default:
		return attempt.Action{Type: o.Type}
	}
}

// play takes up to the given number of random actions.
func (n *node) play(id string, seed uint64, actions int) {
	n.t.Helper()
	rng := rand.New(rand.NewPCG(seed, 0))
	o := n.observe(id)
	for ; o.Status == record.Active && actions > 0; actions-- {
		if out := n.send(id, body(anyOf(o.Legal, rng), o.Version, "")); !out.Moved() {
			n.t.Fatalf("an action from %+v was not accepted: %+v", o.Legal, out.Err)
		}
		o = n.observe(id)
	}
}

func (n *node) playOut(id string, seed uint64) {
	n.t.Helper()
	n.play(id, seed, 1<<30)
}

func (n *node) abandon(id string) record.Session {
	n.t.Helper()
	s, err := n.Abandon(n.t.Context(), n.me, id)
	n.ok(err)
	return s
}

func (n *node) audit(c owner.Caller, id string) record.Audit {
	n.t.Helper()
	a, err := n.Audit(n.t.Context(), c, id, session.AuditQuery{Limit: 100_000})
	n.ok(err)
	return a
}

func (n *node) evidence(c owner.Caller, id string) []byte {
	n.t.Helper()
	var file bytes.Buffer
	n.ok(n.WriteEvidence(n.t.Context(), c, id, &file))
	return file.Bytes()
}

func (n *node) verify(id string) session.Verdict {
	n.t.Helper()
	v, err := session.VerifyEvidence(bytes.NewReader(n.evidence(n.me, id)))
	n.ok(err)
	if !v.OK {
		n.t.Fatal(v)
	}
	return v
}

func (n *node) balance() int64 {
	n.t.Helper()
	l, err := n.Ledger(n.t.Context(), "ada", 0, 1)
	n.ok(err)
	return l.Balance
}

// drain loses ada's points at blackjack, until exactly left remain.
func (n *node) drain(left int64) {
	n.t.Helper()
	for n.balance() > left {
		id := n.create("blackjack", record.Simulation, `{"rounds":1,"max_bet":1000000}`)
		n.act(id, bet(min(n.balance()-left, 1_000_000)&^1))
		for n.observe(id).Status == record.Active {
			n.act(id, attempt.Action{Type: "hit"})
		}
		if (n.balance()-left)%2 != 0 { // a blackjack paid an odd amount, which folding a blind of 1 undoes
			n.abandon(n.onTheButton(`{"small_blind":1,"big_blind":2}`))
		}
	}
}

func (n *node) reconcile() {
	n.t.Helper()
	r, err := ledger.Reconcile(n.t.Context(), n.options.Pool)
	n.ok(err)
	if len(r.Faults) > 0 || r.Entries == 0 {
		n.t.Fatalf("the ledger does not reconcile: %+v", r)
	}
}

func idleAfter(d time.Duration) func(*session.Options) {
	return func(o *session.Options) { o.Idle = d }
}

func refused(t testing.TB, o attempt.Outcome, code problem.Code) {
	t.Helper()
	if o.Err == nil || o.Err.Code != code {
		t.Fatalf("got %+v (%+v), want %s", o, o.Err, code)
	}
}
