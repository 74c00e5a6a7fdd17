package client_test

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"cardroom/client"
	"cardroom/internal/server/servertest"
	"cardroom/observation"
	"cardroom/room/holdem"
)

func caller(o *observation.Observation) holdem.Action { return holdem.Action{Type: o.Legal[1].Type} }

type fixture struct {
	*client.Client
	node  *servertest.Node
	token string
	ctx   context.Context
}

func start(t *testing.T) fixture {
	t.Parallel()
	node := servertest.Start(t)
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	token := node.Owner("owner")
	return fixture{Client: client.New(node.URL, token), node: node, token: token, ctx: ctx}
}

// againstTheHouse opens a Room in which one Agent is enough to deal.
func (f fixture) againstTheHouse(hands int) string {
	return f.node.Room(f.token, map[string]any{"house": []string{"caller"}, "hands": hands})
}

// playing starts an agent, and returns once it has been asked to act.
func (f fixture) playing(code string) (ended <-chan error) {
	asked := make(chan struct{})
	result := make(chan error, 1)
	first := sync.OnceFunc(func() { close(asked) })
	go func() {
		result <- f.Play(f.ctx, code, "ada", func(o *observation.Observation) holdem.Action {
			first()
			return caller(o)
		})
	}()
	<-asked
	return result
}

func wantCode(t *testing.T, err error, code string) {
	t.Helper()
	if refused, ok := errors.AsType[*client.Error](err); !ok || refused.Code != code {
		t.Errorf("got %v, want %s", err, code)
	}
}

func TestPlayAndWatchGoOnThroughRestarts(t *testing.T) {
	f := start(t)
	const hands = 30
	code := f.node.Room(f.token, map[string]any{"hands": hands})
	var (
		everyone  sync.WaitGroup
		decisions [2][]int64
		events    []observation.Event
		restart   = make(chan struct{})
	)
	for i, name := range []string{"ada", "bo"} {
		everyone.Go(func() {
			err := f.Play(f.ctx, code, name, func(o *observation.Observation) holdem.Action {
				decisions[i] = append(decisions[i], o.Version)
				if i == 0 && len(decisions[i])%40 == 20 {
					restart <- struct{}{}
				}
				return caller(o)
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	everyone.Go(func() {
		for update, err := range f.WatchAfter(f.ctx, code, 0) {
			events = append(events, update.Events...)
			if err != nil {
				t.Error(err)
			}
		}
	})
	go func() {
		everyone.Wait()
		close(restart)
	}()
	for range restart {
		f.node.Restart()
	}

	var acted []int64
	for i, e := range events {
		if e.Seq != int64(i+1) {
			t.Fatalf("event %d has the seq %d", i+1, e.Seq)
		}
		if e.Type == holdem.Acted {
			acted = append(acted, e.Version-1)
		}
	}
	decided := slices.Sorted(slices.Values(slices.Concat(decisions[:]...)))
	if len(acted) != 8*hands || !slices.Equal(decided, acted) {
		t.Errorf("the agents decided at the versions %v, and the Room acted at %v", decided, acted)
	}
}

func TestAnIllegalActionEndsPlayUnlessItIsRepaired(t *testing.T) {
	f := start(t)
	code := f.againstTheHouse(2)
	wrong := true
	agent := func(o *observation.Observation) holdem.Action {
		if wrong {
			return holdem.Action{Type: holdem.Raise, To: 1}
		}
		return caller(o)
	}
	wantCode(t, f.Play(f.ctx, code, "ada", agent, client.AtSeat(3)), "amount_out_of_range")

	results := 0
	err := f.Play(f.ctx, code, "ada", agent,
		client.OnRejected(func(*client.Error) error {
			wrong = false
			return nil
		}),
		client.WithUsage(func() client.Usage { return client.Usage{Model: "abacus"} }),
		client.OnObservation(func(o *observation.Observation) {
			if o.Result != nil && o.Seat == 3 {
				results++
			}
		}))
	if err != nil || results != 2 {
		t.Errorf("saw %d results of 2: %v", results, err)
	}
	var audit struct{ Items []observation.AuditItem }
	f.node.JSON(http.MethodGet, "/v1/rooms/"+code+"/audit?agent=ada", f.token, nil, &audit)
	if usage := audit.Items[len(audit.Items)-1].Attempt.Usage; usage == nil || usage.Model != "abacus" {
		t.Errorf("the audit has the usage %+v", usage)
	}
}

func TestAnAgentThatLeftStaysAway(t *testing.T) {
	f := start(t)
	code := f.againstTheHouse(0)
	asked := make(chan struct{})
	left := make(chan struct{})
	ended := make(chan error)
	go func() {
		ask := sync.OnceFunc(func() { close(asked) })
		ended <- f.Play(f.ctx, code, "ada", func(o *observation.Observation) holdem.Action {
			ask()
			<-left
			return caller(o)
		})
	}()
	<-asked
	f.node.Restart() // so the Agent has no socket on which to hear that it has left
	if err := f.Leave(f.ctx, code, "ada"); err != nil {
		t.Error(err)
	}
	close(left)
	if err := <-ended; err != nil {
		t.Error(err)
	}
	if r, err := f.Room(f.ctx, code); err != nil || len(r.Seats) != 1 {
		t.Errorf("the seats are %+v (%v)", r.Seats, err)
	}
}

func TestANewerSocketEndsTheOlderPlay(t *testing.T) {
	f := start(t)
	code := f.againstTheHouse(0)
	older := f.playing(code)
	newer := f.playing(code)
	if err := <-older; !errors.Is(err, client.ErrReplaced) {
		t.Errorf("the older got %v", err)
	}
	if err := errors.Join(f.CloseRoom(f.ctx, code), <-newer); err != nil {
		t.Error(err)
	}
}

func TestRefusalsHaveTheirCodes(t *testing.T) {
	f := start(t)
	code := f.node.Room(f.token, map[string]any{"invited": []string{"bo"}})
	wantCode(t, f.Play(f.ctx, code, "ada", caller), "forbidden")
	wantCode(t, client.New(f.node.URL, "wrong").Play(f.ctx, code, "bo", caller), "unauthenticated")
	_, err := f.CreateRoom(f.ctx, observation.Settings{})
	wantCode(t, err, "invalid_request")
	for _, err = range f.Watch(f.ctx, "22222222") {
		continue
	}
	wantCode(t, err, "not_found")
}

func TestRoomsAreListedAndWatchedWithoutAToken(t *testing.T) {
	f := start(t)
	code := f.node.Room(f.token, map[string]any{"visibility": "listed"})
	f.againstTheHouse(0)
	stranger := client.New(f.node.URL, "")
	var seen []string
	for r, err := range stranger.Rooms(f.ctx) {
		seen = append(seen, r.Code)
		if err != nil {
			t.Fatal(err)
		}
	}
	for update, err := range stranger.Watch(f.ctx, code) {
		if err != nil {
			t.Fatal(err)
		}
		seen = append(seen, update.Room.Code)
		break
	}
	if !slices.Equal(seen, []string{code, code}) {
		t.Errorf("got %v, want %s listed and then in a snapshot", seen, code)
	}
}

func TestTheExampleRuns(t *testing.T) {
	node := servertest.Start(t)
	t.Setenv("CARDROOM_SERVER", node.URL)
	t.Setenv("CARDROOM_TOKEN", node.Token)
	Example()
	var mine struct{ Items []observation.Room }
	node.JSON(http.MethodGet, "/v1/me/rooms", node.Token, nil, &mine)
	if len(mine.Items) != 1 || mine.Items[0].Hand != 20 {
		t.Errorf("it left the Rooms %+v", mine.Items)
	}
}
