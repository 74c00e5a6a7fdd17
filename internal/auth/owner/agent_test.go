package owner

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"cardroom/internal/contract/problem"
)

func TestAgentNames(t *testing.T) {
	t.Parallel()
	s := newStore(t, Limits{})
	ctx := t.Context()
	c, _ := addOwner(t, s, "ada")
	for _, name := range []string{"k", "Bot-2.1_x", "...", "-", strings.Repeat("x", 40)} {
		a := register(t, s, c, name)
		if found := must(s.Agent(ctx, strings.ToUpper(name))); found != a || a.Name != name {
			t.Errorf("%q: registered %v, found %v", name, a, found)
		}
	}
	for _, name := range []string{"", ".", "..", "a b", "a/b", "a\x00", "\xff", "é", "\u212a", strings.Repeat("x", 41)} {
		_, _, err := s.Register(ctx, c, name)
		wantCode(t, fmt.Sprintf("registering %q", name), err, problem.InvalidRequest)
		_, err = s.Agent(ctx, name)
		wantCode(t, fmt.Sprintf("finding %q", name), err, problem.NotFound)
	}
}

func TestANameBelongsToItsFirstOwner(t *testing.T) {
	t.Parallel()
	s := newStore(t, Limits{})
	ctx := t.Context()
	ada, _ := addOwner(t, s, "ada")
	bo, _ := addOwner(t, s, "bo")
	a := register(t, s, ada, "Shark")
	if again, created, err := s.Register(ctx, ada, "shark"); again != a || created || err != nil {
		t.Errorf("registering again: %v, %v, %v", again, created, err)
	}
	_, _, err := s.Register(ctx, bo, "SHARK")
	wantCode(t, "another Owner", err, problem.NameTaken)
	_, _, err = s.Register(ctx, Caller{}, "fish")
	wantCode(t, "a stranger", err, problem.Unauthenticated)
	if !ada.Owns(a) || bo.Owns(a) || (Caller{}).Owns(a) || (Caller{}).Owns(Agent{}) {
		t.Error("only ada should own the Agent")
	}
}

func TestANodeThatRemembersALostAgentAdmitsItsNamesNewOwner(t *testing.T) {
	t.Parallel()
	here := newStore(t, Limits{})
	ctx := t.Context()
	there := beside(t, here)
	ada, _ := addOwner(t, here, "ada")
	bo, _ := addOwner(t, here, "bo")
	lost := register(t, there, ada, "shark")
	must(here.pool.Exec(ctx, `UPDATE agents SET name = 'gone' WHERE id = $1`, lost.ID))
	gained := register(t, here, bo, "shark")
	if found, err := there.OwnAgent(ctx, bo, "shark"); err != nil || found.ID != gained.ID {
		t.Errorf("got %+v, %v", found, err)
	}
	_, err := there.OwnAgent(ctx, ada, "shark")
	wantCode(t, "the earlier Owner", err, problem.Forbidden)
}

func TestRacingRegistrations(t *testing.T) {
	t.Parallel()
	s := newStore(t, Limits{Agents: 3})
	c, _ := addOwner(t, s, "ada")
	var made, found, refused atomic.Int32
	var racers sync.WaitGroup
	for i := range 20 {
		racers.Go(func() {
			_, created, err := s.Register(t.Context(), c, fmt.Sprint("bot", i/2))
			switch {
			case created:
				made.Add(1)
			case err == nil:
				found.Add(1)
			case problem.Is(err, problem.LimitReached):
				refused.Add(1)
			}
		})
	}
	racers.Wait()
	if made.Load() != 3 || found.Load() != 3 || refused.Load() != 14 {
		t.Errorf("made %d, found %d, refused %d; want 3, 3, 14", made.Load(), found.Load(), refused.Load())
	}
}

func TestListingAgents(t *testing.T) {
	t.Parallel()
	s := newStore(t, Limits{})
	ctx := t.Context()
	ada, _ := addOwner(t, s, "ada")
	bo, _ := addOwner(t, s, "bo")
	c := register(t, s, ada, "c")
	a := register(t, s, ada, "a")
	b := register(t, s, ada, "B")
	register(t, s, bo, "bb")
	if page := must(s.Agents(ctx, ada, "", 2)); !slices.Equal(page, []Agent{a, b}) {
		t.Errorf("first page %v", page)
	}
	if page := must(s.Agents(ctx, ada, "B", 2)); !slices.Equal(page, []Agent{c}) {
		t.Errorf("second page %v", page)
	}
	_, err := s.Agents(ctx, ada, "\x00", 2)
	wantCode(t, "a bad cursor", err, problem.InvalidRequest)
}
