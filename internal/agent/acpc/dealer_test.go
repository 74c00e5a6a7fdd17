package acpc

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"cardroom/client"
	"cardroom/internal/remote"
	"cardroom/internal/server/servertest"
	"cardroom/observation"
)

// match seats a bot in a new Room, and returns its Attempts and how play ended.
func match(t *testing.T, settings map[string]any, bot func(net.Conn)) (audit []observation.AuditItem, err error) {
	t.Parallel()
	node := servertest.Start(t)
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	token := node.Owner("owner", "bot")
	r, err := client.New(node.URL, token).Room(ctx, node.Room(token, settings))
	if err != nil {
		t.Fatal(err)
	}
	connect := func(note string) {
		if address := regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(note); address != "" {
			conn, err := net.Dial("tcp", address)
			if err != nil {
				t.Fatal(err)
			}
			go func() {
				defer conn.Close()
				bot(conn)
			}()
		}
	}
	server := remote.New(node.URL, token)
	file := filepath.Join(t.TempDir(), "room.game")
	err = Play(ctx, server, r, remote.Seat{Code: r.Code, Agent: "bot"}, Options{GameFile: file, Note: connect})
	if text, _ := os.ReadFile(file); !strings.Contains(string(text), fmt.Sprint("numPlayers = ", r.Config.Seats)) {
		t.Errorf("the game file is %q", text)
	}
	for item, err := range remote.List[observation.AuditItem](ctx, server, remote.RoomPath(r.Code, "/audit?agent=bot")) {
		if err != nil {
			t.Fatal(err)
		}
		audit = append(audit, item)
	}
	return audit, err
}

// The bot answers every state, asked or not, with any action, legal or not, and a bare LF.
func TestACarelessBotIsNeverRejected(t *testing.T) {
	t.Parallel()
	for _, house := range [][]string{{"random"}, {"random", "solid", "aggressor", "caller", "random"}} {
		t.Run(fmt.Sprint(len(house)+1, " seats"), func(t *testing.T) {
			settings := map[string]any{"seats": len(house) + 1, "min_players": len(house) + 1, "house": house, "hands": 40, "seed": "s"}
			audit, err := match(t, settings, func(conn net.Conn) {
				random := rand.New(rand.NewPCG(1, 2))
				fmt.Fprint(conn, "# a comment\nVERSION:2.0.0\n")
				for states := bufio.NewScanner(conn); states.Scan(); {
					action := []string{"c", "c", "f", "?", fmt.Sprint("r", random.IntN(2000))}[random.IntN(5)]
					fmt.Fprintf(conn, "%s:%s\n", states.Text(), action)
				}
			})
			rejected := slices.IndexFunc(audit, func(item observation.AuditItem) bool { return item.Result == nil })
			if err != nil || len(audit) < 20 || rejected >= 0 {
				t.Errorf("%v, after %d Attempts; the first rejected is number %d", err, len(audit), rejected)
			}
		})
	}
}

func TestABotThatHangsUpEndsPlay(t *testing.T) {
	_, err := match(t, map[string]any{"seats": 2, "house": []string{"caller"}}, func(conn net.Conn) {
		fmt.Fprint(conn, "VERSION:2.0.0\r\n")
		bufio.NewScanner(conn).Scan()
	})
	if !errors.Is(err, errGone) {
		t.Errorf("got %v", err)
	}
}

func TestABotThatHangsEndsPlay(t *testing.T) {
	settings := map[string]any{"seats": 2, "house": []string{"caller"}, "turn_ms": 200, "sit_out_after": 0}
	_, err := match(t, settings, func(conn net.Conn) {
		fmt.Fprint(conn, "VERSION:2.0.0\r\n")
		_, _ = io.Copy(io.Discard, conn)
	})
	if err == nil || !strings.Contains(err.Error(), "the bot hangs") {
		t.Errorf("got %v", err)
	}
}

func TestAnotherProtocolIsRefused(t *testing.T) {
	_, err := match(t, map[string]any{"seats": 2}, func(conn net.Conn) {
		fmt.Fprint(conn, "VERSION:1.0.0\r\n")
		bufio.NewScanner(conn).Scan()
	})
	if err == nil || !strings.Contains(err.Error(), "VERSION:2.0.0") {
		t.Errorf("got %v", err)
	}
}

func TestTheBotsCommandIsFilledIn(t *testing.T) {
	for command, want := range map[string]string{
		"./startme.sh":                    "./startme.sh 127.0.0.1 9",
		"./player {game}":                 "./player a.game 127.0.0.1 9",
		"bot --dealer={host}:{port} fast": "bot --dealer=127.0.0.1:9 fast",
	} {
		if got := strings.Join(fillCommand(strings.Fields(command), "a.game", "9"), " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestABotHasItsTimeWhenTheServersClockIsBehind(t *testing.T) {
	t.Parallel()
	o := newTable(t, 2, 2).observe(0)
	o.Deadline = time.Now().Add(-10 * time.Second)
	o.RemainingMS = 30_000
	encoded, _ := json.Marshal(o)
	turn, err := remote.ParseMessage(encoded)
	if err != nil {
		t.Fatal(err)
	}
	ours, theirs := net.Pipe()
	defer ours.Close()
	b := &bot{game: game{players: 2, smallBlind: 50, bigBlind: 100, stack: 10_000}, conn: ours, lines: make(chan string, 1)}
	b.warn = func(warning string) { t.Error(warning) }
	go func() {
		state, _ := bufio.NewReader(theirs).ReadString('\r')
		time.AfterFunc(2*deadlineGrace, func() { b.lines <- strings.TrimSpace(state) + ":c" })
	}()
	if decision, err := b.Decide(t.Context(), turn); err != nil || string(decision.Action) != `{"type":"call"}` {
		t.Errorf("got %s, %v", decision.Action, err)
	}
}
