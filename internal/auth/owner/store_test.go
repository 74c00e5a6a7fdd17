package owner

import (
	"testing"

	"cardroom/internal/contract/problem"
	"cardroom/internal/postgres/pgtest"
)

func newStore(t *testing.T, limits Limits) *Store {
	t.Helper()
	s := New(pgtest.Pool(t), limits)
	t.Cleanup(s.Close)
	return s
}

// beside is another node's Store, on the same database.
func beside(t *testing.T, s *Store) *Store {
	t.Helper()
	other := New(s.pool, Limits{})
	t.Cleanup(other.Close)
	return other
}

// must is for steps that only set a test up.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func addOwner(t *testing.T, s *Store, name string) (Caller, string) {
	t.Helper()
	token := must(s.Add(t.Context(), name))
	return must(s.Authenticate(t.Context(), token)), token
}

func register(t *testing.T, s *Store, c Caller, name string) Agent {
	t.Helper()
	a, created, err := s.Register(t.Context(), c, name)
	if err != nil || !created {
		t.Fatalf("Register(%q): created %v, %v", name, created, err)
	}
	return a
}

func makeToken(t *testing.T, s *Store, c Caller, req TokenRequest) (Caller, string) {
	t.Helper()
	_, secret, err := s.CreateToken(t.Context(), c, req)
	if err != nil {
		t.Fatal(err)
	}
	return must(s.Authenticate(t.Context(), secret)), secret
}

func wantCode(t *testing.T, what string, err error, code problem.Code) {
	t.Helper()
	if !problem.Is(err, code) {
		t.Errorf("%s: got %v, want %s", what, err, code)
	}
}

func TestAnOwnerIsASubjectOfAnIssuer(t *testing.T) {
	t.Parallel()
	s := newStore(t, Limits{})
	ctx := t.Context()
	first := must(s.Admit(ctx, Identity{"https://a.example", "7", "Ada"}))
	renamed := must(s.Admit(ctx, Identity{"https://a.example", "7", "Ada\x00 L.\n"}))
	elsewhere := must(s.Admit(ctx, Identity{"https://b.example", "7", "Ada"}))
	if renamed != first || elsewhere == first {
		t.Errorf("first %v, renamed %v, at another issuer %v", first, renamed, elsewhere)
	}
	if name := must(s.Self(ctx, first)).Name; name != "Ada L." {
		t.Errorf("name %q", name)
	}
	if named, _ := addOwner(t, s, "local"); named.Owner == must(s.Local(ctx)).Owner {
		t.Error("an Owner named local is the local Owner")
	}
	_, err := s.Add(ctx, " LOCAL ")
	wantCode(t, "adding a name twice", err, problem.NameTaken)
	if n := len(must(s.Owners(ctx))); n != 4 {
		t.Errorf("%d Owners, want 4", n)
	}
}

func TestCacheIsBoundedAndForgetsForGood(t *testing.T) {
	c := newCache[int, int](3)
	for i := range 10 {
		c.put(i, i, 0)
	}
	if c.entries.Len() != 3 {
		t.Errorf("%d entries in a cache of 3", c.entries.Len())
	}
	_, mark, _ := c.get(99)
	c.drop(func(key, _ int) bool { return key == 99 })
	c.put(99, 1, mark)
	if _, _, ok := c.get(99); ok {
		t.Error("a value read before a drop was stored after it")
	}
}
