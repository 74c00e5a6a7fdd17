package ledger_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/internal/auth/owner"
	"cardroom/internal/base/limits/limitstest"
	"cardroom/internal/postgres/pgtest"
	"cardroom/ledger"
	"cardroom/ledger/points"
	"cardroom/session"
	"cardroom/session/record"
)

// books has four Agents, with accounts 1 to 4. The first three have each lost a
// small blind at Hold'em, in Sessions 1 to 3. Session 4 is ada's deterministic
// one, with account 5.
func books(t *testing.T) (*pgxpool.Pool, []owner.Agent) {
	for range 200 {
		pool := pgtest.Pool(t)
		if agents, ok := tryBooks(t, pool); ok {
			return pool, agents
		}
		pool.Close()
	}
	t.Fatal("the Agents never all lost just their small blinds")
	return nil, nil
}

// tryBooks gives up if a Session draws the big blind for its Agent, since nothing in the books can be taken back.
func tryBooks(t *testing.T, pool *pgxpool.Pool) ([]owner.Agent, bool) {
	for _, table := range []string{"agents", "accounts", "sessions"} { // Counted ids can be written in a statement.
		must(pool.Exec(t.Context(), `ALTER TABLE `+table+` ALTER id DROP DEFAULT, ALTER id ADD GENERATED ALWAYS AS IDENTITY`))
	}
	owners := owner.New(pool, owner.Limits{})
	defer owners.Close()
	sessions := session.Start(session.Options{Pool: pool, Owners: owners, Limits: limitstest.Default()})
	defer sessions.Close()
	me := must(owners.Local(t.Context()))
	var agents []owner.Agent
	for _, name := range []string{"ada", "bo", "cy", "di"} {
		_, _, _ = owners.Register(t.Context(), me, name)
		agents = append(agents, must(owners.Agent(t.Context(), name)))
	}
	for i, blind := range []int64{50, 20, 20} {
		req := record.SessionRequest{Agent: agents[i].Name, Game: "holdem", Config: fmt.Appendf(nil, `{"small_blind":%d}`, blind)}
		ended := must(sessions.Abandon(t.Context(), me, must(sessions.Create(t.Context(), me, req, "")).ID))
		if ended.Net != -blind {
			return nil, false
		}
	}
	seeded := record.SessionRequest{Agent: "ada", Game: "holdem", Mode: record.Deterministic, Seed: new("s")}
	seeded.Config = []byte(`{"house":["caller"]}`)
	must(sessions.Create(t.Context(), me, seeded, ""))
	return agents, true
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestPostgresItselfKeepsTheBooks(t *testing.T) {
	t.Parallel()
	pool, _ := books(t)
	const entry = `INSERT INTO entries (account_id, kind, amount, session_id, version) VALUES `
	copyOfSession := func(mode string, account int) string {
		return fmt.Sprintf(`INSERT INTO sessions (code, owner_id, agent_id, account_id, mode, game, game_version, rules_hash,
			rng_version, config, rounds, seed, created_at) SELECT 'copy', owner_id, agent_id, %d, '%s', game, game_version, rules_hash,
			rng_version, config, rounds, seed, created_at FROM sessions WHERE id = 1`, account, mode)
	}
	for _, c := range []struct{ statement, refusal string }{
		{entry + `(1, 'wager', 5, 1, 1)`, "right_sign"},
		{entry + `(1, 'wager', 0, 1, 1)`, "right_sign"},
		{entry + `(1, 'refund', -5, 1, 1)`, "right_sign"},
		{entry + `(1, 'settlement', -5, 1, 1)`, "right_sign"},
		{entry + `(1, 'grant', -5, NULL, NULL)`, "right_sign"},
		{entry + `(1, 'transfer', 5, 1, 1)`, "entries_kind_check"},
		{entry + `(1, 'wager', -999951, 1, 1)`, "never_negative"},
		{entry + `(1, 'settlement', 5, NULL, NULL)`, "has_cause"},
		{entry + `(1, 'settlement', 5, 1, 9)`, "known_cause"},
		{entry + `(1, 'settlement', 5, 1, NULL)`, "known_cause"},
		{entry + `(2, 'settlement', 5, 1, 1)`, "own_account"},
		{entry + `(1, 'settlement', 5, 4, 1)`, "own_account"},
		{entry + `(1, 'grant', 5, 1, 1)`, "stated_flow"},
		{entry + `(5, 'grant', 5, NULL, NULL)`, "stated_flow"},
		{`UPDATE entries SET amount = 1`, "append-only"},
		{`DELETE FROM entries`, "append-only"},
		{`TRUNCATE entries`, "append-only"},
		{`UPDATE session_transitions SET balance = 1`, "append-only"},
		{`DELETE FROM session_attempts`, "append-only"},
		{`UPDATE sessions SET seed = 'another'`, "append-only"},
		{`UPDATE accounts SET balance = balance + 1`, "only an entry"},
		{`INSERT INTO accounts (agent_id, kind, balance) VALUES (1, 'deterministic', 5)`, "only an entry"},
		{`INSERT INTO accounts (agent_id, kind) VALUES (1, 'persistent')`, "accounts_persistent"},
		{copyOfSession("deterministic", 1), "account_fits_mode"},
		{copyOfSession("simulation", 5), "account_fits_mode"},
		{copyOfSession("simulation", 2), "account_fits_mode"},
		{copyOfSession("deterministic", 5), "sessions_own_account"},
	} {
		if _, err := pool.Exec(t.Context(), c.statement); err == nil || !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s: got %v, want %s", c.statement, err, c.refusal)
		}
	}
	must(pool.Exec(t.Context(), entry+`(1, 'wager', -999950, 1, 1)`))
	must(pool.Exec(t.Context(), copyOfSession("simulation", 1)))
}

func TestALedgerOpensWithItsGrantAndNamesEachCause(t *testing.T) {
	t.Parallel()
	pool, agents := books(t)
	first := must(ledger.Of(t.Context(), pool, agents[0], 0, 1))
	rest := must(ledger.Of(t.Context(), pool, agents[0], *first.Next, 1))
	if e := first.Items[0]; e.Kind != points.Grant || e.Flow != "new_agent" || e.Amount != ledger.OpeningGrant || e.Session != "" {
		t.Errorf("the first entry is %+v", e)
	}
	if e := rest.Items[0]; e.Kind != points.Wager || e.Balance != rest.Balance || e.Session == "" || e.Version != 1 || rest.Next != nil {
		t.Errorf("the rest is %+v", rest)
	}
}

func TestStandingsRankThoseWhoPlayed(t *testing.T) {
	t.Parallel()
	pool, _ := books(t)
	first := must(ledger.Standings(t.Context(), pool, "", 0, 1))
	rest := must(ledger.Standings(t.Context(), pool, "holdem", *first.Next, 2))
	if got := fmt.Sprint(first.Items, rest.Items); got != "[{1 bo -20 1}] [{1 cy -20 1} {3 ada -50 1}]" || rest.Next != nil {
		t.Errorf("the standings are %s", got)
	}
	none := must(ledger.Standings(t.Context(), pool, "blackjack", 0, 9))
	if len(none.Items) > 0 || !strings.Contains(none.Notice, "not a benchmark") {
		t.Errorf("at blackjack they are %+v", none)
	}
}

func TestReconcileFindsWhatWasChangedBehindTheTriggers(t *testing.T) {
	t.Parallel()
	pool, _ := books(t)
	if r := must(ledger.Reconcile(t.Context(), pool)); len(r.Faults) > 0 || r.Accounts != 5 || r.Entries != 9 {
		t.Fatalf("sound books give %+v", r)
	}
	must(pool.Exec(t.Context(), `SET LOCAL session_replication_role = replica;
		UPDATE accounts SET balance = 7 WHERE id = 4;
		UPDATE entries SET balance = 7 WHERE account_id = 2 AND seq = 2;
		UPDATE standings SET net = 7 WHERE agent_id = 3`))
	faults := must(ledger.Reconcile(t.Context(), pool)).Faults
	for i, want := range []string{"account 4 of di: the balance is 7", "account 2, entry 2", "standings of cy at holdem"} {
		if len(faults) != 3 || !strings.Contains(faults[i], want) {
			t.Fatalf("the faults are %q, want %q", faults, want)
		}
	}
}
