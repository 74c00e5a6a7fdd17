//go:build faults

package faults

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/internal/auth/owner"
	"cardroom/internal/matchapi"
	"cardroom/internal/postgres"
	"cardroom/internal/postgres/pgtest"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
)

// stealer raises from the button in as many hands of ten as its argument says, and folds
// at every other turn. So each step of that strength is worth 7.5 bb/100, whatever the cards.
const stealer = `
import json, sys

for line in sys.stdin:
    seen = json.loads(line)
    if seen.get("legal"):
        steals = not seen.get("history") and seen["hand"] // 2 % 10 < int(sys.argv[1])
        print(json.dumps({"type": "raise", "to": 200} if steals else {"type": "fold"}), flush=True)
`

// entrant is an Owner who runs cardroom play.
type entrant struct {
	t                   *testing.T
	league, token       string
	name, strength      string
	process             *exec.Cmd
	interpreter, binary string
}

func (e *entrant) come(n *servertest.Process) {
	e.process = testenv.Command(e.t, e.t.TempDir(), e.binary, "play", e.league, "--server", n.URL, "--token", e.token,
		"--agent", e.name, "--tables", "3", "--", e.interpreter, "-c", stealer, e.strength)
	e.process.Stderr = e.t.Output()
	must(e.t, e.process.Start())
}

func (e *entrant) goAway(signal os.Signal) {
	must(e.t, e.process.Process.Signal(signal))
	_ = e.process.Wait()
}

func TestALeagueOfTenOwnersOutlivesANode(t *testing.T) {
	t.Parallel()
	const owners, pairHands = 10, 200
	url := pgtest.URL(t)
	pool, err := postgres.Open(t.Context(), url)
	must(t, err)
	defer pool.Close()
	store := owner.New(pool, owner.Limits{})
	defer store.Close()

	// The first node is alone when play begins, so it has the league and its first tables when it is killed.
	doomed := servertest.StartProcess(t, "--database-url", url)
	var league matchapi.League
	settings := map[string]any{"hands": pairHands, "turn_ms": 4000, "max_forfeits": 20}
	doomed.JSON(http.MethodPost, "/v1/leagues", doomed.Token, settings, &league)
	path := "/v1/leagues/" + league.Code
	var entrants []*entrant
	for strength := range owners {
		e := &entrant{
			t: t, league: league.Code, name: fmt.Sprint("agent-", strength), strength: strconv.Itoa(strength),
			interpreter: testenv.Interpreter(t), binary: testenv.Binary(t),
		}
		e.token, err = store.Add(t.Context(), fmt.Sprint("owner ", strength))
		must(t, err)
		entrants = append(entrants, e)
	}
	until := func(n *servertest.Process, what string, test func() bool) {
		testenv.Eventually(t, what, func() bool {
			league = matchapi.League{}
			n.JSON(http.MethodGet, path, "", nil, &league)
			return test()
		})
	}
	for _, e := range entrants[:5] {
		e.come(doomed)
	}
	until(doomed, "the first tables", func() bool { return league.Tables > 0 })
	survivor := servertest.StartProcess(t, "--database-url", url)
	for _, e := range entrants[5:] {
		e.come(survivor)
	}

	until(survivor, "everybody to play", func() bool { return league.Entrants == owners && league.Hands >= 2000 && league.Tables > 3 })
	doomed.Kill()
	killedAt := league.Hands
	entrants[9].goAway(os.Kill)
	for _, e := range entrants[:2] {
		e.goAway(os.Interrupt)
		e.come(survivor)
	}
	until(survivor, "play with one node", func() bool { return league.Hands >= killedAt+1000 })
	doomed.Start() // Its other three Agents have been waiting for it.
	entrants[9].come(doomed)
	for part := range int64(4) {
		target := (part + 1) * owners * (owners - 1) / 2 * pairHands / 4
		until(survivor, fmt.Sprint(target, " hands"), func() bool { return league.Hands >= target })
	}
	until(survivor, "the last tables", func() bool { return league.Tables == 0 })
	survivor.JSON(http.MethodDelete, path, doomed.Token, nil, nil)
	for _, e := range entrants {
		must(t, e.process.Wait())
	}
	until(survivor, "final results", func() bool { return league.Status == matchapi.LeagueClosed })
	checkLeague(t, pool, &league)
}

// checkLeague compares the standings with the known strengths, and with the deals of every Room in the database.
func checkLeague(t *testing.T, pool *pgxpool.Pool, league *matchapi.League) {
	var forfeits int64
	for i, r := range league.Ratings {
		if want := fmt.Sprint("agent-", len(league.Ratings)-1-i); r.Name != want || r.Place == nil {
			t.Errorf("place %d should be %s's, and has %+v", i+1, want, r)
		}
		var dealt int64
		must(t, pool.QueryRow(t.Context(), `
			SELECT count(*) FROM transitions WHERE hand IS NOT NULL
			AND room_id IN (SELECT room_id FROM seatings JOIN agents ON id = agent_id WHERE name = $1)`, r.Name).Scan(&dealt))
		if r.Played != dealt {
			t.Errorf("%s was dealt %d hands, and the standings have %d", r.Name, dealt, r.Played)
		}
		forfeits += r.Forfeits
	}
	for _, p := range league.Pairs {
		if p.Hands < league.Settings.Hands || p.Hands > league.Settings.Hands+10 {
			t.Errorf("%s and %s played %d hands", p.A, p.B, p.Hands)
		}
	}
	t.Logf("%d hands in %d pairs, with %d forfeits", league.Hands, len(league.Pairs), forfeits)
}
