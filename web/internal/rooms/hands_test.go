package rooms_test

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/hub/handlist"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

func databaseOf(t testing.TB, n *servertest.Node) *pgxpool.Pool {
	t.Helper()
	pool, release, err := n.Config.Store.Borrow(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = release() }) // It only closes the pool.
	return pool
}

// mixed folds, calls and raises without looking at its cards.
func mixed(m message) string {
	raise, mayRaise := m.Choice(holdem.Raise)
	switch {
	case m.Version%5 == 0 && mayRaise:
		return fmt.Sprintf(`{"type":"raise","to":%d}`, raise.Min)
	case m.Version%3 == 0 && passive(m) == call:
		return fold
	}
	return passive(m)
}

// foldToBets sees every flop, and then leaves few hands to be shown down.
func foldToBets(m message) string {
	if m.Street != "preflop" && passive(m) == call {
		return fold
	}
	return mixed(m)
}

func TestHandsAreIndexedAsTheyArePlayedAndSortedByPot(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"seats":2,"house":["random","random"],"hands":520,"pace_ms":0,"seed":"s"}`)
	pool := databaseOf(t, tb.node)
	testenv.Eventually(t, "a block is stored with nobody asking", func() (stored bool) {
		return pool.QueryRow(t.Context(), `SELECT last = 500 FROM hand_index`).Scan(&stored) == nil && stored
	})
	tb.until("the end", isFinished)

	pots := map[int64]int64{}
	var byPot []int64
	for _, e := range tb.events() {
		switch e.Type {
		case holdem.PotAwarded:
			pots[e.Hand] += e.Amount
		case room.HandEnded:
			byPot = append(byPot, e.Hand)
		}
	}
	slices.SortStableFunc(byPot, func(a, b int64) int { return cmp.Compare(pots[b], pots[a]) })
	listed := allPages[handlist.Item](tb, "/hands?sort=pot&limit=200", "")
	want(t, "hands", len(listed), 520)
	for i, item := range listed {
		want(t, "the hand", item.Hand.Hand, byPot[i])
		want(t, "its pot", item.Pot, pots[byPot[i]])
		want(t, "what its seats were awarded", item.Seats[0].Awarded+item.Seats[1].Awarded, item.Pot)
		want(t, "their nets", item.Seats[0].Net+item.Seats[1].Net, 0)
		want(t, "a showdown without a whole board", item.Showdown && len(item.Board) != 5, false)
	}
}

func TestEachParameterChoosesItsHands(t *testing.T) {
	t.Parallel()
	tb := newTable(t, `{"seats":2,"hands":40,"seed":"s"}`)
	done := playOut(t, tb.seat("ada"), mixed)
	playOut(t, tb.seat("bo"), mixed)
	<-done
	all := allPages[handlist.Item](tb, "/hands?limit=7", tb.tokens["ada"])
	held := all[9].Hole[0].Cards
	for query, chosen := range map[string]func(handlist.Item) bool{
		"result=won":            func(h handlist.Item) bool { return h.Seats[0].Net > 0 },
		"result=LOST&agent=Bo":  func(h handlist.Item) bool { return h.Seats[1].Net < 0 },
		"showdown=true":         func(h handlist.Item) bool { return h.Showdown },
		"showdown=false":        func(h handlist.Item) bool { return !h.Showdown },
		"street=turn":           func(h handlist.Item) bool { return len(h.Board) >= 4 },
		"min_pot=400":           func(h handlist.Item) bool { return h.Pot >= 400 },
		"from=5&to=9":           func(h handlist.Item) bool { return h.Hand.Hand >= 5 && h.Hand.Hand <= 9 },
		"holding=" + pair(held): func(h handlist.Item) bool { return cards.SetOf(h.Hole[0].Cards...) == cards.SetOf(held...) },
	} {
		wanted := slices.DeleteFunc(slices.Clone(all), func(h handlist.Item) bool { return !chosen(h) })
		got := allPages[handlist.Item](tb, "/hands?limit=7&"+query, tb.tokens["ada"])
		want(t, query+" keeps some and not all", len(wanted) > 0 && len(wanted) < len(all), true)
		want(t, query, numbersOf(got), numbersOf(wanted))
	}
	for sort, sign := range map[string]int64{"won": -1, "lost": 1} {
		sorted := slices.SortedStableFunc(slices.Values(all), func(a, b handlist.Item) int {
			return cmp.Compare(sign*a.Seats[0].Net, sign*b.Seats[0].Net)
		})
		want(t, sort, numbersOf(allPages[handlist.Item](tb, "/hands?limit=7&sort="+sort, tb.tokens["ada"])), numbersOf(sorted))
	}
	for query, cause := range map[string]string{
		"sort=size": "oldest or latest or pot", "result=drew": "result is", "street=fifth": "street is", "showdown=maybe": "true or false",
		"min_pot=-1": "min_pot is", "from=0": "from is", "from=9&to=5": "past its end", "holding=AKx": "starting hands",
		"sort=pot&after=41": "next of an earlier page", "sort=won": "choose the Agent",
	} {
		reply := tb.Do(http.MethodGet, tb.path+"/hands?"+query, "", nil)
		if reply.Code() != "invalid_request" || !strings.Contains(string(reply.Body), cause) {
			t.Errorf("%s gave %.200s", query, reply.Body)
		}
	}
}

func pair(hole []cards.Card) string { return hole[1].String() + hole[0].String() }

func numbersOf(items []handlist.Item) string {
	var numbers []int64
	for _, item := range items {
		numbers = append(numbers, item.Hand.Hand)
	}
	return fmt.Sprint(numbers)
}

// Each seat in turn has its unshown cards replaced in the Record. Only those who may know them may notice.
func TestNoListOrExportDependsOnCardsThatItsViewerMayNotKnow(t *testing.T) {
	t.Parallel()
	const seed = "s"
	tb := newTable(t, `{"seats":3,"min_players":3,"seats_per_owner":2,"hands":8,"seed":"`+seed+`"}`)
	tb.Agents(tb.tokens["ada"], "eve")
	var limited struct{ Token string }
	tb.JSON(http.MethodPost, "/v1/me/tokens", tb.tokens["ada"], `{"name":"eve alone","agent":"eve"}`, &limited)
	tb.tokens["eve"] = limited.Token
	agents := []string{"ada", "eve", "bo"}
	var done <-chan int
	for _, agent := range agents {
		done = playOut(t, tb.seat(agent), foldToBets)
	}
	<-done
	viewers := []struct {
		name, token string
		knows       []string
	}{
		{name: "a stranger"},
		{name: "the creator", token: tb.node.Token},
		{name: "the Owner of bo", token: tb.tokens["bo"], knows: []string{"bo"}},
		{name: "the Owner of ada and eve", token: tb.tokens["ada"], knows: []string{"ada", "eve"}},
		{name: "a token for eve alone", token: limited.Token, knows: []string{"eve"}},
	}
	pool := databaseOf(t, tb.node)
	hands := allPages[handlist.Item](tb, "/hands?limit=100", "")
	var holdings []string // These tell the real cards from their replacements.
	for _, hand := range hands {
		dealt := room.CardsFrom(cards.Derive(seed, hand.Hand.Hand))
		holdings = append(holdings, pair(dealt[0:2]), pair(dealt[2:4]), pair(dealt[4:6]))
	}
	readAll := func() (lists, exports [][]byte) {
		for _, viewer := range viewers {
			lists = append(lists, tb.everyList(viewer.token, agents, strings.Join(holdings, ",")))
			exports = append(exports, tb.Do(http.MethodGet, tb.path+"/hands.phhs", viewer.token, nil).Body)
		}
		return lists, exports
	}

	lists, exports := readAll()
	for seat, agent := range agents {
		for _, hand := range hands {
			if !hand.Showdown {
				replaceHole(t, pool, hand.Hand.Hand, cards.Derive(seed, hand.Hand.Hand), seat)
			}
		}
		laterLists, laterExports := readAll()
		for i, viewer := range viewers {
			knows := slices.Contains(viewer.knows, agent)
			want(t, fmt.Sprintf("the lists of %s change with %s's cards", viewer.name, agent), !bytes.Equal(lists[i], laterLists[i]), knows)
			want(t, fmt.Sprintf("the export of %s changes with %s's cards", viewer.name, agent), !bytes.Equal(exports[i], laterExports[i]), knows)
		}
		lists = laterLists
		exports = laterExports
	}
}

// everyList returns the replies, with their cursors and errors, under each sort and filter and for each player.
func (tb *table) everyList(token string, agents []string, holdings string) (replies []byte) {
	sorts := []string{"oldest", "latest", "pot", "won", "lost"}
	filters := []string{"after=3", "result=won", "result=lost", "showdown=false&street=flop", "min_pot=200&from=2&to=7"}
	for i, agent := range append([]string{""}, agents...) {
		for j, sort := range sorts {
			for _, filter := range []string{"holding=" + holdings, filters[(i+j)%len(filters)]} {
				query := fmt.Sprintf("/hands?limit=2&agent=%s&sort=%s&%s", agent, sort, filter)
				replies = append(replies, tb.Do(http.MethodGet, tb.path+query, token, nil).Body...)
			}
		}
	}
	return replies
}

// replaceHole gives a seat the cards of an empty one. In a deal's row the cards follow the seed, a byte each.
func replaceHole(t *testing.T, pool *pgxpool.Pool, hand int64, seed cards.Seed, seat int) {
	t.Helper()
	tag, err := pool.Exec(t.Context(), `
		UPDATE transitions SET body = overlay(body
			PLACING substring(body FROM position($2::bytea IN body) + 32 + 2 * ($3 + 3) FOR 2)
			FROM position($2::bytea IN body) + 32 + 2 * $3)
		WHERE hand = $1 AND position($2::bytea IN body) > 0`, hand, seed[:], seat)
	if err != nil || tag.RowsAffected() != 1 {
		t.Fatalf("the deal of hand %d was not changed: %v", hand, err)
	}
}
