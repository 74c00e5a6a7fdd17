package sessions_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/testkit/testenv"
)

const (
	// pgbenchClients is as many connections as a node has.
	pgbenchClients = 16
	// pgbenchMoves of a real Session are sent again and again, each in a transaction of its own.
	pgbenchMoves = 20
)

// The members of session_move that come from the sample, as text.
const sampleSQL = `
	SELECT ARRAY[t.state::text, t.events::text, t.settled::text, json_array_length(t.settled)::text,
		coalesce(e.kinds, '{}')::text, coalesce(e.amounts, '{}')::text, coalesce(e.moved, 0)::text, a.observation::text, a.record::text]
	FROM sessions s
	JOIN session_attempts a ON a.session_id = s.id
	JOIN session_transitions t USING (session_id, version),
	LATERAL (SELECT array_agg(kind) AS kinds, array_agg(amount) AS amounts, sum(amount) AS moved FROM entries
		WHERE account_id = s.account_id AND seq > t.ledger_from AND seq <= t.ledger_seq) e
	WHERE s.code = $1 ORDER BY a.id LIMIT $2`

// Each client finds its Session at its first pass. \gset stops a client whose move did nothing.
const (
	scriptHead = `\if :v = 0
SELECT session_id AS id, owner_id AS owner, version AS v, shown_seq AS seq_after
FROM session_positions WHERE session_id = :first::bigint + :client_id \gset
\endif
`
	scriptMove = `\set before :v - 1
SELECT * FROM move_session(:id, :owner, ROW(:v, :before, 0, :seq_after, 0, 1000000000,
	'active', '', 1, 0, 0, 0, '[]', false, now(), 'pgbench',
	:m%[1]d_0, :m%[1]d_1, :m%[1]d_2, :m%[1]d_3, :m%[1]d_4, :m%[1]d_5, :m%[1]d_6, :v, :m%[1]d_7, :m%[1]d_8)::session_move) \gset
\set v :v + 1
`
)

// pgbench returns how many Transitions a second it commits, with no server in
// the way, on fresh Sessions shared out among some Agents.
func (b *bench) pgbench(game string, agents int, sample string) float64 {
	conn, err := pgx.Connect(b.Context(), b.database)
	check(b, err)
	defer conn.Close(b.Context())
	var first int64
	check(b, conn.QueryRow(b.Context(), `SELECT max(id) + 1 FROM sessions`).Scan(&first))
	for i := range pgbenchClients {
		b.create(fmt.Sprint("robot", i%agents), game)
	}
	rows, _ := conn.Query(b.Context(), sampleSQL, sample, pgbenchMoves)
	moves, err := pgx.CollectRows(rows, pgx.RowTo[[]string])
	check(b, err)

	file := filepath.Join(b.TempDir(), "moves.sql")
	script := scriptHead
	args := strings.Fields(fmt.Sprintf("-n -M prepared -j 2 -c %d -T %.0f -D v=0 -D first=%d",
		pgbenchClients, benchTime.Seconds(), first))
	for i, move := range moves {
		script += fmt.Sprintf(scriptMove, i)
		for j, member := range move {
			args = append(args, "-D", fmt.Sprintf("m%d_%d=%s", i, j, member))
		}
	}
	check(b, os.WriteFile(file, []byte(script), 0o600))
	debians, _ := filepath.Glob("/usr/lib/postgresql/*/bin/pgbench")
	out, err := exec.Command(testenv.Program(b, append(debians, "pgbench")...), append(args, "-f", file, b.database)...).CombinedOutput()
	found := regexp.MustCompile(`tps = ([\d.]+)`).FindSubmatch(out)
	if err != nil || found == nil {
		b.Fatalf("pgbench: %v\n%s", err, out)
	}
	passes, _ := strconv.ParseFloat(string(found[1]), 64)
	return passes * float64(len(moves))
}
