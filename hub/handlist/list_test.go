package handlist

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"cardroom/internal/contract/problem"
	"cardroom/internal/postgres"
	"cardroom/internal/postgres/pgtest"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
)

var names = []string{"ada", "bo", "cy", "di"}

// fixture is a Room of made-up hands with many ties, in blocks of 10.
type fixture struct {
	*Index
	t      *testing.T
	hands  []Summary
	source Source
	reads  int
}

func newFixture(t *testing.T, hands int64) *fixture {
	t.Parallel()
	f := &fixture{Index: New(pgtest.Pool(t), nil), t: t}
	random := rand.New(rand.NewPCG(1, 2))
	for n := range hands {
		hand := Summary{Cards: room.CardsFrom(cards.Derive("hands", n))}
		hand.Pot = 100 * random.Int64N(1+random.Int64N(30))
		hand.Board = make([]cards.Card, []int{0, 3, 4, 5}[random.IntN(4)])
		hand.Showdown = random.IntN(2) == 0
		for seat, player := range random.Perm(len(names))[:2+random.IntN(3)] {
			hand.Seats = append(hand.Seats, Seat{Seat: seat, Agent: names[player], Net: hand.Pot * (random.Int64N(5) - 2)})
		}
		f.hands = append(f.hands, hand)
	}
	f.source = Source{Hands: hands, BlockHands: 10, Read: func(_ context.Context, first, last int64) ([]Summary, error) {
		f.reads++
		return f.hands[first-1 : last], nil
	}}
	f.source.Room = f.number(`
		WITH o AS (INSERT INTO owners (issuer, subject, name) VALUES ('local', '', '') RETURNING id)
		INSERT INTO rooms (code, owner_id, listed, config, environment) SELECT 'A', id, false, '{}', '{}' FROM o RETURNING id`)
	return f
}

func (f *fixture) number(sql string) (n int64) {
	f.t.Helper()
	if err := f.pool.QueryRow(f.t.Context(), sql).Scan(&n); err != nil {
		f.t.Fatal(err)
	}
	return n
}

func (f *fixture) blocks() int64 { return f.number(`SELECT count(*) FROM hand_index`) }

// list asks as the Owner of ada and bo.
func (f *fixture) list(q Query) (Page, error) {
	show := func(_ context.Context, numbers []int64) iter.Seq2[Item, error] {
		return func(yield func(Item, error) bool) {
			for _, n := range numbers {
				yield(Item{Hand: observation.Hand{Hand: n}}, nil)
			}
		}
	}
	return f.List(f.t.Context(), f.source, Viewer{Known: names[:2], Own: names[:2], Show: show}, q)
}

// all follows the pages to the end, and calls between after each.
func (f *fixture) all(q Query, between func()) (numbers []int64) {
	f.t.Helper()
	for {
		page, err := f.list(q)
		if err != nil {
			f.t.Fatalf("%+v: %v", q, err)
		}
		for _, item := range page.Items {
			numbers = append(numbers, item.Hand.Hand)
		}
		if page.Next == nil {
			return numbers
		}
		q.After = *page.Next
		between()
	}
}

// plainly answers a query by looking at every hand.
func (f *fixture) plainly(q Query) (numbers []int64) {
	keys := map[int64]int64{}
	for i, hand := range f.hands {
		n := int64(i + 1)
		var nets []int64
		for _, seat := range hand.Seats {
			hole := hand.Cards.Hole(seat.Seat)
			chosen := seat.Agent == q.Agent || q.Agent == "" && slices.Contains(names[:2], seat.Agent)
			if chosen && (!q.Won || seat.Net > 0) && (!q.Lost || seat.Net < 0) && (q.Holdings == nil || q.Holdings[hole[0]][hole[1]]) {
				nets = append(nets, seat.Net)
			}
		}
		switch {
		case n < q.From, q.To > 0 && n > q.To, hand.Pot < q.MinPot, len(hand.Board) < q.MinBoard:
			continue
		case q.Showdown != nil && *q.Showdown != hand.Showdown:
			continue
		case len(nets) > 0:
		case q.Agent != "", q.Won, q.Lost, q.Holdings != nil, q.Sort == MostWon, q.Sort == MostLost:
			continue
		default:
			nets = []int64{0}
		}
		keys[n] = map[Sort]int64{Latest: n, ByPot: hand.Pot, MostWon: slices.Max(nets), MostLost: -slices.Min(nets)}[q.Sort]
		numbers = append(numbers, n)
	}
	slices.SortStableFunc(numbers, func(a, b int64) int { return cmp.Compare(keys[b], keys[a]) })
	return numbers
}

func TestEveryQueryGivesWhatAPlainSearchDoes(t *testing.T) {
	f := newFixture(t, 97)
	random := rand.New(rand.NewPCG(3, 4))
	aces, _ := ParseHoldings("AA AK AQ AJ AT A9 A8 A7 A6 A5 A4 A3 A2")
	sometimes := func(most int64) int64 { return random.Int64N(3) / 2 * random.Int64N(most+1) }
	listed := 0
	for i := range 200 {
		q := Query{
			Sort: []Sort{Oldest, Latest, ByPot, MostWon, MostLost}[i%5], Limit: 1 + random.IntN(30),
			From: sometimes(100), To: sometimes(120), MinPot: 100 * sometimes(25), MinBoard: int(sometimes(5)),
			Showdown: []*bool{nil, new(true), new(false)}[sometimes(2)], Agent: []string{"", "ada", "cy"}[sometimes(2)],
			Won: sometimes(1) == 1, Lost: sometimes(1) == 1,
		}
		if q.Agent != "cy" && sometimes(1) == 1 {
			q.Holdings = aces
		}
		if i%11 == 0 { // Any part of the index may be missing.
			f.number(`WITH gone AS (DELETE FROM hand_index WHERE first % 30 = 1) SELECT 0`)
		}
		got := f.all(q, func() {})
		if want := f.plainly(q); !slices.Equal(got, want) {
			t.Fatalf("%+v gave\n%v, want\n%v", q, got, want)
		}
		listed += len(got)
	}
	if listed < 3000 {
		t.Errorf("only %d hands were listed in all", listed)
	}
}

func TestPagesNeitherRepeatNorSkipAHandWhileMoreArePlayed(t *testing.T) {
	f := newFixture(t, 97)
	for _, sort := range []Sort{Oldest, Latest, ByPot, MostWon, MostLost} {
		q := Query{Sort: sort, Limit: 6}
		f.source.Hands = 45
		got := f.all(q, func() { f.source.Hands = min(f.source.Hands+7, 97) })
		want := slices.DeleteFunc(f.plainly(q), func(n int64) bool { return n > 45 && !slices.Contains(got, n) })
		if !slices.Equal(got, want) {
			t.Errorf("%s gave\n%v, want\n%v", sort, got, want)
		}
	}
}

func TestTheRecordIsReadOnlyForWhatTheIndexLacks(t *testing.T) {
	f := newFixture(t, 97)
	readsOf := func(q Query) int {
		f.reads = 0
		q.Limit = 5
		if _, err := f.list(q); err != nil {
			t.Fatal(err)
		}
		return f.reads
	}
	got := []int{readsOf(Query{Sort: Latest}), readsOf(Query{Sort: Oldest, MinPot: 1})}
	if err := f.extend(t.Context(), &f.source); err != nil {
		t.Fatal(err)
	}
	f.source.Final = true
	got = append(got, readsOf(Query{Sort: ByPot}), readsOf(Query{Sort: MostLost}))
	if want := []int{0, 1, 1, 0}; !slices.Equal(got, want) {
		t.Errorf("the queries read %v blocks from the Record, want %v", got, want)
	}
	f.number(`DELETE FROM rooms RETURNING 0`)
	if left := f.blocks(); left != 0 {
		t.Errorf("%d blocks outlive their Room", left)
	}
}

func TestASearchThatGivesUpGetsFurtherEachTime(t *testing.T) {
	f := newFixture(t, 40)
	q := Query{Sort: ByPot, Limit: 40, GiveUpAt: time.Now()}
	for _, percent := range []int{25, 50, 75} {
		_, err := f.list(q)
		if !problem.Is(err, problem.Unavailable) || !strings.Contains(err.Error(), fmt.Sprint(percent, "%")) {
			t.Fatalf("at %d%%: %v", percent, err)
		}
	}
	if got := f.all(q, nil); !slices.Equal(got, f.plainly(q)) {
		t.Errorf("got %v in the end", got)
	}
}

func TestHandsThatTheDatabaseMayHaveLostAreNotStored(t *testing.T) {
	f := newFixture(t, 10)
	f.source.Read = func(context.Context, int64, int64) ([]Summary, error) {
		postgres.HistoryOf(f.pool).Changed()
		return f.hands, nil
	}
	if got := f.all(Query{Sort: ByPot, Limit: 10}, nil); len(got) != 10 || f.blocks() != 0 {
		t.Errorf("%d hands were listed, and %d blocks stored", len(got), f.blocks())
	}
}

func TestHoldingsAsPeopleWriteThem(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]int{
		"QQ": 6, "AKs": 4, "kaS": 4, "T9o": 12, "109o": 12, "A5": 16, "7h2c": 1, "10h10c": 1, ",qq, AKs\tA5 ,": 26, "AK,AKs": 16,
		"QQs": 0, "AhAh": 0, "A": 0, "AKx": 0, ",": 0, "QQ,B2": 0, "AhK": 0,
	} {
		holdings, err := ParseHoldings(text)
		pairs := 0
		if err == nil {
			pairs = strings.Count(fmt.Sprint(*holdings), "true") / 2
		}
		if pairs != want || want == 0 && !problem.Is(err, problem.InvalidRequest) {
			t.Errorf("%q gave %d pairs and %v, want %d", text, pairs, err, want)
		}
	}
}
