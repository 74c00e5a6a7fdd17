package owner

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/base/datadir"
	"cardroom/internal/contract/problem"
)

func TestTokensAreStoredHashedAndRevokedAtOnce(t *testing.T) {
	t.Parallel()
	s := newStore(t, Limits{})
	ctx := t.Context()
	ada, token := addOwner(t, s, "ada")
	bo, _ := addOwner(t, s, "bo")
	var stored string
	err := s.pool.QueryRow(ctx, `SELECT t::text || encode(hash, 'escape') FROM tokens t WHERE id = $1`, ada.Token).Scan(&stored)
	if err != nil || strings.Contains(stored, token) {
		t.Errorf("stored %q, %v", stored, err)
	}
	if c := must(s.Authenticate(ctx, " "+token+"\r\n")); c != ada {
		t.Errorf("a pasted token gave %v", c)
	}
	for _, bad := range []string{"", "nonsense", token + "x", "cr_\x00", "cr_" + strings.Repeat("A", 5000)} {
		_, err := s.Authenticate(ctx, bad)
		wantCode(t, fmt.Sprintf("%.20q", bad), err, problem.Unauthenticated)
	}
	wantCode(t, "revoking another's", s.Revoke(ctx, bo, ada.Token), problem.NotFound)
	if err := s.Revoke(ctx, ada, ada.Token); err != nil {
		t.Fatal(err)
	}
	_, err = s.Authenticate(ctx, token)
	wantCode(t, "a revoked token", err, problem.Unauthenticated)
}

func TestALimitedTokenCannotWidenItself(t *testing.T) {
	t.Parallel()
	s := newStore(t, Limits{})
	ctx := t.Context()
	ada, _ := addOwner(t, s, "ada")
	one := register(t, s, ada, "one")
	two := register(t, s, ada, "two")
	limited, _ := makeToken(t, s, ada, TokenRequest{Name: "for one", Agent: "ONE"})
	if !limited.Owns(one) || limited.Owns(two) {
		t.Error("the limit is not respected")
	}
	for _, agent := range []string{"", "one", "two"} {
		_, _, err := s.CreateToken(ctx, limited, TokenRequest{Name: "more", Agent: agent})
		wantCode(t, "making a token", err, problem.Forbidden)
	}
	for _, agent := range []string{"two", "three"} {
		_, _, err := s.Register(ctx, limited, agent)
		wantCode(t, "registering "+agent, err, problem.Forbidden)
	}
	if a, _, err := s.Register(ctx, limited, "one"); a != one {
		t.Errorf("registering its own Agent: %v", err)
	}
	wantCode(t, "revoking another token", s.Revoke(ctx, limited, ada.Token), problem.Forbidden)
	if agents := must(s.Agents(ctx, limited, "", 9)); !slices.Equal(agents, []Agent{one}) {
		t.Errorf("it sees the Agents %v", agents)
	}
	if tokens := must(s.Tokens(ctx, limited, 0, 9)); len(tokens) != 1 || tokens[0].Agent != "one" {
		t.Errorf("it sees the tokens %v", tokens)
	}
	bo, _ := addOwner(t, s, "bo")
	_, _, err := s.CreateToken(ctx, bo, TokenRequest{Name: "theft", Agent: "one"})
	wantCode(t, "a limit to another's Agent", err, problem.Forbidden)
}

func TestATokenCannotOutliveItsMaker(t *testing.T) {
	t.Parallel()
	s := newStore(t, Limits{})
	ctx := t.Context()
	ada, _ := addOwner(t, s, "ada")
	brief, _ := makeToken(t, s, ada, TokenRequest{Name: "brief", Expires: time.Now().Add(time.Hour)})
	if child, _ := makeToken(t, s, brief, TokenRequest{Name: "child"}); child.Expires.IsZero() || child.Expires != brief.Expires {
		t.Errorf("child expires %v, its maker %v", child.Expires, brief.Expires)
	}
	_, _, err := s.CreateToken(ctx, brief, TokenRequest{Name: "longer", Expires: brief.Expires.Add(time.Second)})
	wantCode(t, "a later expiry", err, problem.Forbidden)
	_, _, err = s.CreateToken(ctx, ada, TokenRequest{Name: "past", Expires: time.Now().Add(-time.Second)})
	wantCode(t, "a past expiry", err, problem.InvalidRequest)
}

func TestTokenNamesAndTheirLimit(t *testing.T) {
	t.Parallel()
	s := newStore(t, Limits{Tokens: 2})
	ctx := t.Context()
	ada, _ := addOwner(t, s, "ada")
	for _, name := range []string{"", "  ", "a\x00b", "a\nb", "\x1b[2J", "\xff", strings.Repeat("x", 101)} {
		_, _, err := s.CreateToken(ctx, ada, TokenRequest{Name: name})
		wantCode(t, fmt.Sprintf("%q", name), err, problem.InvalidRequest)
	}
	const name = `<b>"ноутбук"</b> 👩‍💻 '; --`
	makeToken(t, s, ada, TokenRequest{Name: name})
	if tokens := must(s.Tokens(ctx, ada, ada.Token, 9)); len(tokens) != 1 || tokens[0].Name != name {
		t.Errorf("listed %v", tokens)
	}
	_, _, err := s.CreateToken(ctx, ada, TokenRequest{Name: "third"})
	wantCode(t, "past the limit", err, problem.LimitReached)
}

func TestTheOldestSignInMakesRoom(t *testing.T) {
	t.Parallel()
	s := newStore(t, Limits{Tokens: 1})
	ctx := t.Context()
	ada, _ := addOwner(t, s, "ada")
	err := pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		for i := range maxSignIns + 1 {
			expires := time.Now().Add(time.Duration(i+1) * time.Hour)
			must(s.Issue(ctx, tx, Grant{Owner: ada.Owner, Kind: Browser, Name: fmt.Sprint(i), Secret: NewSecret(), Expires: expires}))
		}
		return nil
	})
	tokens := must(s.Tokens(ctx, ada, 0, 999))
	if err != nil || len(tokens) != maxSignIns+1 || tokens[0].Kind != API || tokens[1].Name != "1" {
		t.Errorf("%d tokens, starting %v; %v", len(tokens), tokens[:2], err)
	}
}

func TestTheLocalTokenMendsItself(t *testing.T) {
	t.Parallel()
	s := newStore(t, Limits{Tokens: 1})
	ctx := t.Context()
	dir := filepath.Join(t.TempDir(), "data")
	if _, err := datadir.ReadLocalToken(dir); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("before there is one: %v", err)
	}
	first := must(s.EnsureLocalToken(ctx, dir))
	file := datadir.LocalTokenFile(dir)
	_, others := addOwner(t, s, "bo")
	for _, c := range []struct {
		content string
		kept    bool
	}{{"\ufeff" + first + "\r\n", true}, {"", false}, {NewSecret(), false}, {others, false}} {
		if err := errors.Join(os.WriteFile(file, []byte(c.content), 0o600), os.Chmod(file, 0o644)); err != nil {
			t.Fatal(err)
		}
		token := must(s.EnsureLocalToken(ctx, dir))
		if (token == first) != c.kept || must(datadir.ReadLocalToken(dir)) != token {
			t.Errorf("%q: kept should be %v", c.content, c.kept)
		}
		if must(s.Authenticate(ctx, token)).Owner != must(s.Local(ctx)).Owner {
			t.Errorf("%q: not the local Owner's token", c.content)
		}
		if mode := must(os.Stat(file)).Mode(); mode != 0o600 {
			t.Errorf("%q: mode %v", c.content, mode)
		}
	}
}
