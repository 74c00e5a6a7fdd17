package rooms_test

import (
	"encoding/binary"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/hub/handlist"
	"cardroom/internal/server/servertest"
)

const (
	playedHands = 2250
	copies      = 445 // which make 1,001,250 hands, so both Rooms end half-way through a block of the index
)

// BenchmarkHands lists 50 hands of a heads-up Room of a million, beside a Room of the same hands played once.
// The long Room has no index at first, like one that an earlier release stored.
func BenchmarkHands(b *testing.B) {
	n := servertest.Start(b)
	token := n.Owner("owner", "ada")
	pool := databaseOf(b, n)
	short := playAgainstHouse(b, n, token)
	long := playAgainstHouse(b, n, token)
	repeatHands(b, pool, long)
	list := func(code, query string) (page handlist.Page) {
		n.JSON(http.MethodGet, "/v1/rooms/"+code+"/hands?limit=50&"+query, token, nil, &page)
		return page
	}

	began := time.Now()
	hands := list(long, "sort=latest").Hands
	b.Logf("with no index, the latest of %d hands take %v", hands, time.Since(began))
	began = time.Now()
	for n.Do(http.MethodGet, "/v1/rooms/"+long+"/hands?sort=pot&within_ms=5000", token, nil).Code() == "unavailable" {
		continue
	}
	var index, record int64
	const sizes = `SELECT pg_total_relation_size('hand_index'), pg_total_relation_size('transitions')`
	if err := pool.QueryRow(b.Context(), sizes).Scan(&index, &record); err != nil {
		b.Fatal(err)
	}
	b.Logf("building the index takes %v, and it has %d bytes to the Record's %d", time.Since(began), index, record)

	for _, query := range []string{
		"sort=latest", "sort=latest&after=HALF", "sort=pot", "sort=pot&after=HALF", "sort=won", "sort=lost", "sort=lost&after=HALF",
		"sort=latest&agent=house:solid", "sort=latest&result=won", "sort=latest&showdown=true", "sort=latest&street=river",
		"sort=latest&min_pot=2000", "sort=latest&holding=AA", "sort=pot&to=HALF", "sort=lost&holding=72o&showdown=false",
	} {
		for _, code := range []string{short, long} {
			hands := list(code, "").Hands
			query := strings.ReplaceAll(query, "HALF", fmt.Sprint(hands/2))
			b.Run(fmt.Sprintf("%s/hands=%d", query, hands), func(b *testing.B) {
				for b.Loop() {
					list(code, query)
				}
			})
		}
	}
}

func playAgainstHouse(b *testing.B, n *servertest.Node, token string) (code string) {
	code = n.Room(token, fmt.Sprintf(`{"seats":2,"house":["solid"],"hands":%d,"seed":"s"}`, playedHands))
	<-playOut(b, n.Dial("/v1/rooms/"+code+"/play?agent=ada", token), mixed)
	return code
}

// repeatHands copies the rows of a Room's hands on to its end, each with its hand's number moved on.
func repeatHands(b *testing.B, pool *pgxpool.Pool, code string) {
	var room, seq int64
	var body []byte
	var seqs, hands []int64
	var heads, tails [][]byte
	rows, _ := pool.Query(b.Context(), `SELECT room_id, seq, body FROM transitions JOIN rooms ON id = room_id WHERE code = $1`, code)
	_, err := pgx.ForEachRow(rows, []any{&room, &seq, &body}, func() error {
		start := 0
		for range 4 { // The format, the time, the verb and the version come before the hand.
			_, size := binary.Varint(body[start:])
			start += size
		}
		hand, size := binary.Varint(body[start:])
		seqs = append(seqs, seq)
		hands = append(hands, hand)
		heads = append(heads, body[:start])
		tails = append(tails, body[start+size:])
		return nil
	})
	if err != nil {
		b.Fatal(err)
	}
	// A varint holds twice its value, in groups of seven bits. Three bytes are enough for a million.
	_, err = pool.Exec(b.Context(), `
		WITH played AS MATERIALIZED (
			SELECT p.*, t.version FROM unnest($2::bigint[], $3::bigint[], $4::bytea[], $5::bytea[]) AS p (seq, hand, head, tail)
			JOIN transitions t ON t.room_id = $1 AND t.seq = p.seq WHERE p.hand > 0 ORDER BY p.seq
		), emptied AS (DELETE FROM hand_index WHERE room_id = $1)
		INSERT INTO transitions
		SELECT $1, seq + 100000 * copy, CASE WHEN version IS NOT NULL THEN number END, version + 100000 * copy,
			head || set_byte(set_byte(set_byte('\x000000', 0, 128 + 2 * number % 128), 1, 128 + number / 64 % 128), 2, number / 8192) || tail
		FROM generate_series(1, $6 - 1) AS copy, LATERAL (SELECT *, hand::int + $7 * copy AS number FROM played OFFSET 0) AS moved`,
		room, seqs, hands, heads, tails, copies, playedHands)
	if err != nil {
		b.Fatal(err)
	}
}
