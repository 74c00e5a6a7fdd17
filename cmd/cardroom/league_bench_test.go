package main

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
)

// BenchmarkLeague plays one check-and-call program in a match, and then as the 32 Agents of a
// hosted league, on the same server. It also times reading the standings of a million hands.
func BenchmarkLeague(b *testing.B) {
	const agents, pairHands, matchHands = 32, 40, 10_000
	n := servertest.StartProcess(b) // with a private Postgres, which flushes every commit
	program := []string{testenv.Interpreter(b), filepath.Join(testenv.Root(b), "client/python/examples/stdio.py")}
	command := func(token string, args ...string) *exec.Cmd {
		return testenv.Command(b, b.TempDir(), testenv.Binary(b), append([]string{args[0], "--server", n.URL, "--token", token}, args[1:]...)...)
	}

	b.Run("match", func(b *testing.B) {
		entrant := strings.Join(program, " ")
		for b.Loop() {
			if err := command(n.Token, "match", "--hands", fmt.Sprint(matchHands), "a="+entrant, "b="+entrant).Run(); err != nil {
				b.Fatal(err)
			}
		}
		b.ReportMetric(float64(b.N*matchHands)/b.Elapsed().Seconds(), "hands/s")
	})

	var tokens []string
	for i := range agents {
		token, err := testenv.Command(b, n.Data, testenv.Binary(b), "owner", "add", "--data", n.Data, fmt.Sprint("owner ", i)).Output()
		if err != nil {
			b.Fatal(err)
		}
		tokens = append(tokens, strings.TrimSpace(string(token)))
	}
	var league matchapi.League
	playLeague := func(b *testing.B, tables string) {
		const hands = agents * (agents - 1) / 2 * pairHands
		for b.Loop() {
			n.JSON(http.MethodPost, "/v1/leagues", n.Token, map[string]int{"hands": pairHands}, &league)
			var players []*exec.Cmd
			for i, token := range tokens {
				args := []string{"play", league.Code, "--agent", fmt.Sprint("agent-", i), "--tables", tables, "--"}
				player := command(token, append(args, program...)...)
				if err := player.Start(); err != nil {
					b.Fatal(err)
				}
				players = append(players, player)
			}
			for league.Hands < hands {
				time.Sleep(500 * time.Millisecond)
				n.JSON(http.MethodGet, leaguePath(league.Code, ""), "", nil, &league)
			}
			n.JSON(http.MethodDelete, leaguePath(league.Code, ""), n.Token, nil, nil)
			for _, player := range players {
				if err := player.Wait(); err != nil {
					b.Fatal(err)
				}
			}
		}
		b.ReportMetric(float64(b.N*hands)/b.Elapsed().Seconds(), "hands/s")
	}
	b.Run("tables=16", func(b *testing.B) { playLeague(b, "16") })
	b.Run("standings", func(b *testing.B) {
		if league.Hands == 0 {
			b.Skip("this needs the league of tables=16")
		}
		repeatTables(b, n, 1_000_000/league.Hands+1)
		for b.Loop() {
			n.JSON(http.MethodGet, leaguePath(league.Code, ""), "", nil, &league)
		}
		b.ReportMetric(float64(league.Hands), "hands")
	})
	b.Run("tables=1", func(b *testing.B) { playLeague(b, "1") })
}

// repeatTables gives each league the sums and the rows of having played its tables so many times. The copies' Rooms have no Record.
func repeatTables(b *testing.B, n *servertest.Process, times int64) {
	conn, release, err := server.Store{Data: n.Data}.Borrow(b.Context(), io.Discard)
	if err != nil {
		b.Fatal(err)
	}
	var changes pgx.Batch
	changes.Queue(`
		WITH copies AS (SELECT t.*, code || '-' || n AS copy FROM league_tables t, generate_series(2, $1) AS n),
		made AS (
			INSERT INTO rooms (code, owner_id, listed, config, environment, finished_at, match_options)
			SELECT copy, owner_id, listed, config, environment, finished_at, match_options FROM copies JOIN rooms USING (code)
		)
		INSERT INTO league_tables (league_id, code, first, second, first_seat, hands, counted)
		SELECT league_id, copy, first, second, first_seat, hands, true FROM copies`, times)
	var first, second int64
	var played estimate.FreshPair
	rows, _ := conn.Query(b.Context(), `SELECT first, second, sum FROM league_pairs`)
	_, err = pgx.ForEachRow(rows, []any{&first, &second, &played}, func() error {
		var sum estimate.FreshPair
		for range times {
			sum.Include(&played)
		}
		changes.Queue(`UPDATE league_pairs SET sum = $3 WHERE first = $1 AND second = $2`, first, second, sum)
		return nil
	})
	if err == nil {
		err = conn.SendBatch(b.Context(), &changes).Close()
	}
	if err := errors.Join(err, release()); err != nil {
		b.Fatal(err)
	}
}
