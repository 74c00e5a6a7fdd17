package sessions_test

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"cardroom/client"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/ledger/points"
	"cardroom/session"
	"cardroom/session/record"
)

var kills = flag.Int("kills", 4, "how many times TestFiftySessions kills a node")

// Two nodes serve one Agent in 50 Sessions, at stakes that together exceed its
// balance. Each decision is sent as two rival actions, one of them twice, each to
// a node at random, while the nodes are killed.
func TestFiftySessionsOfOneAgentThroughRacesAndKills(t *testing.T) {
	t.Parallel()
	database := pgtest.URL(t)
	r := &race{t: t, http: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 200}}}
	var processes []*servertest.Process
	for range 2 {
		p := servertest.StartProcess(t, "--database-url", database)
		processes = append(processes, p)
		r.nodes = append(r.nodes, endpoint{url: p.URL, token: p.Token})
	}
	api := client.New(r.nodes[0].url, r.nodes[0].token)

	var players sync.WaitGroup
	playing, stop := context.WithCancel(t.Context())
	defer players.Wait()
	defer stop()
	acknowledged := map[string]map[string]int64{} // by Session and key, the version made
	for i := range 50 {
		req := record.SessionRequest{Agent: "ada", Game: "blackjack", Config: []byte(`{"rounds":100000,"max_bet":200000}`)}
		if i%2 == 0 {
			req.Game = "holdem"
			req.Config = []byte(`{"rounds":100000,"stack":200000,"house":["caller"]}`)
		}
		s, err := api.CreateSession(t.Context(), req)
		check(t, err)
		acknowledged[s.ID] = map[string]int64{}
	}
	for id, acks := range acknowledged {
		players.Go(func() { r.play(playing, id, acks) })
	}
	for range *kills {
		due := r.pairs.Load() + 20 + rand.Int64N(60)
		testenv.Eventually(t, "play to go on", func() bool {
			_, _ = api.TopUp(t.Context(), "ada")
			return r.pairs.Load() >= due || r.finished.Load() == 50
		})
		victim := processes[rand.IntN(len(processes))]
		victim.Kill()
		victim.Start()
	}
	stop()
	players.Wait()

	var net, actions int64
	for id, acks := range acknowledged {
		s, err := api.AbandonSession(t.Context(), id)
		check(t, err)
		net += s.Net
		actions += int64(len(acks))
		checkAgainstRecord(t, api, id, acks)
	}
	var sum, granted int64
	for e, err := range api.Entries(t.Context(), "ada") {
		sum += e.Amount
		if err != nil || e.Balance != sum || sum < 0 {
			t.Fatalf("the entries add up to %d at %+v: %v", sum, e, err)
		}
		if e.Kind == points.Grant {
			granted += e.Amount
		}
	}
	if balance, err := api.Balance(t.Context(), "ada"); err != nil || balance != sum || balance != granted+net || r.interrupted.Load() == 0 {
		t.Errorf("the balance is %d, the entries add up to %d, and the Sessions net %d of %d granted: %v", balance, sum, net, granted, err)
	}
	t.Logf("%d kills cut %d calls; of %d racing pairs, %d had a winner and the others too few points",
		*kills, r.interrupted.Load(), r.pairs.Load(), actions)
}

func checkAgainstRecord(t *testing.T, api *client.Client, id string, acks map[string]int64) {
	for step, err := range api.SessionSteps(t.Context(), id) {
		check(t, err)
		key := step.Attempt.Key
		if step.Result != nil {
			if acks[key] != step.Result.Version {
				t.Errorf("Session %s: %s made version %d, but was acknowledged with %d", id, key, step.Result.Version, acks[key])
			}
			delete(acks, key)
		}
	}
	file, err := api.Evidence(t.Context(), id)
	check(t, err)
	defer file.Close()
	if verdict, err := session.VerifyEvidence(file); !verdict.OK || len(acks) > 0 {
		t.Errorf("Session %s lost %v; %v, %v", id, acks, verdict, err)
	}
}

// race sends rival actions to the nodes, and counts what happens.
type race struct {
	t     *testing.T
	nodes []endpoint
	http  *http.Client

	pairs       atomic.Int64 // of rival actions that were answered
	interrupted atomic.Int64 // calls that failed because a node was down
	finished    atomic.Int64 // Sessions whose player has stopped
}

// endpoint is a copy of a node's address and token, which players can read while it restarts.
type endpoint struct{ url, token string }

// answer is an Observation, an acknowledgement or a problem.
type answer struct {
	Version int64
	Legal   []record.Offer
	Code    problem.Code
}

func (r *race) play(ctx context.Context, id string, acks map[string]int64) {
	defer r.finished.Add(1)
	for turn := 0; ctx.Err() == nil; turn++ {
		o := r.call(http.MethodGet, id+"/observation", nil)
		if len(o.Legal) == 0 {
			return
		}
		one := request(o, fmt.Sprint(turn, "a"))
		rival := request(o, fmt.Sprint(turn, "b"))
		var got [3]answer
		var sent sync.WaitGroup
		for i, req := range []attempt.Request{one, one, rival} {
			sent.Go(func() { got[i] = r.call(http.MethodPost, id+"/actions", req) })
		}
		sent.Wait()
		r.pairs.Add(1)
		first := got[0].Code
		second := got[2].Code
		switch {
		case first != got[1].Code || got[0].Version != got[1].Version:
			r.t.Errorf("a request and its duplicate got %+v", got[:2])
		case first == "" && (second == problem.VersionConflict || second == problem.InsufficientPoints):
			acks[one.Key] = got[0].Version
		case second == "" && (first == problem.VersionConflict || first == problem.InsufficientPoints):
			acks[rival.Key] = got[2].Version
		case first != problem.InsufficientPoints || second != problem.InsufficientPoints:
			r.t.Errorf("a racing pair got %+v", got)
		}
	}
}

// request stakes up to a third of what is offered, so that few Sessions run out.
func request(o answer, key string) attempt.Request {
	offer := o.Legal[rand.IntN(len(o.Legal))]
	stake := offer.Min + rand.Int64N(offer.Max-offer.Min+1)/3
	return attempt.Request{Action: attempt.Action{Type: offer.Type, To: stake, Amount: stake &^ 1}, ExpectedVersion: o.Version, Key: key}
}

// call repeats a request, on any node, until it has an outcome.
func (r *race) call(method, path string, body any) answer {
	data, _ := json.Marshal(body)
	for ; r.t.Context().Err() == nil; time.Sleep(20 * time.Millisecond) {
		node := r.nodes[rand.IntN(len(r.nodes))]
		req, _ := http.NewRequestWithContext(r.t.Context(), method, node.url+"/v1/sessions/"+path, bytes.NewReader(data))
		req.Header.Set("Authorization", "Bearer "+node.token)
		resp, err := r.http.Do(req)
		var a answer
		if err == nil {
			err = json.NewDecoder(resp.Body).Decode(&a)
			resp.Body.Close()
		}
		if err != nil {
			r.interrupted.Add(1)
		} else if a.Code != problem.Unavailable && a.Code != problem.RateLimited {
			return a
		}
	}
	return answer{Code: problem.Unavailable}
}
