package server_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"cardroom/internal/contract/problem"
	"cardroom/internal/matchapi"
	"cardroom/internal/server/servertest"
	"cardroom/observation"
)

// contents is what a database holds, as its Owner can see it. An earlier build's fixture lacks some of the members.
type contents struct {
	Finished   []string // paths of Rooms
	MidHand    []string // paths of Rooms in which ada and bo play heads-up
	LastAction string   // of bo's, in the first of those
	ToFinish   []string // paths of other Rooms that are in mid-hand, and have an end
	Ended      []string // paths of Sessions
	Open       []string // paths of Sessions
	Pruned     []string // paths whose Record has been deleted
	Matches    []storedMatch
	League     string            // the code of a league in which ada is in mid-hand, of leagueHands against the house
	Invitation string            // a link that nobody has accepted
	Guests     map[string]string // the tokens of other Owners, by Agent
	SignIns    *signIns
	Evidence   map[string]string // files as they were exported, by name
	Backup     string            // the name of a backup file of the same database
	Views      map[string]any    // by path
}

// storedMatch is a match, a comparison or a round robin.
type storedMatch struct {
	ID      string
	Command []string // resumes it; nil if it has ended
	Nets    []int64  // of its entrants at its end, which the seed decides
}

// open insists that a node shows all that was kept, replays it, and plays on from it.
func (c *contents) open(t *testing.T, n *node) {
	c.compareViews(t, n)
	for _, path := range c.Pruned {
		wantRefusal(t, n.Do(http.MethodGet, path, n.Token, nil), problem.Pruned, "")
	}
	if c.SignIns != nil {
		c.SignIns.use(t, n)
	}
	if c.Invitation != "" {
		n.JSON(http.MethodPost, "/v1/invitations/accept", n.Owner("newcomer"), map[string]string{"link": c.Invitation}, nil)
	}
	c.playRoomsOn(t, n)
	for _, path := range c.Open {
		playSession(n, path, untilItEnds)
	}
	for _, m := range c.Matches {
		m.playOn(t, n)
	}
	if c.League != "" {
		c.playLeagueOn(t, n)
	}
	c.verify(t, n)
}

func (c *contents) compareViews(t *testing.T, n *node) {
	for path, was := range c.Views {
		if where := differs(was, viewAt(t, n, path)); where != "" {
			t.Errorf("%s differs at %s", path, where)
		}
	}
}

func (c *contents) playRoomsOn(t *testing.T, n *node) {
	for _, path := range c.MidHand {
		tb := &table{t: t, path: path, token: n.Token}
		var retry servertest.Message
		tb.insist(n, http.MethodPost, "/actions?agent=bo", c.LastAction, &retry)
		want(t, "an old action is known", retry.Replayed, true)
		hand := tb.view(n).Hand
		tb.play(n, 8)
		want(t, "the hand after it", tb.view(n).Hand, hand+1)
	}
	for _, path := range c.ToFinish {
		c.playUntil(t, n, path, func(r observation.Room) bool { return r.Status == observation.Finished })
	}
}

func (m storedMatch) playOn(t *testing.T, n *node) {
	path := "/v1/matches/" + m.ID + "/results"
	var cached, scoredAgain matchapi.Results
	n.JSON(http.MethodGet, path, n.Token, nil, &cached)
	if m.Command != nil {
		want(t, "the match is part played", cached.Deals > 0 && cached.Status == matchapi.Unfinished, true)
		cached = runMatch(t, n, m.Command)
		want(t, "the match that its command plays", cached.Match.ID, m.ID)
	}
	want(t, "its status", cached.Status, matchapi.Complete)
	want(t, "its nets", fmt.Sprint(netsOf(cached)), fmt.Sprint(m.Nets))

	for _, cache := range []string{"match_values", "match_sums"} {
		sql(t, n, `DELETE FROM `+cache+` WHERE match_id = (SELECT id FROM matches WHERE name = '`+m.ID+`')`)
	}
	n.JSON(http.MethodGet, path, n.Token, nil, &scoredAgain)
	fromCache, _ := json.Marshal(cached.Entrants)
	fromHands, _ := json.Marshal(scoredAgain.Entrants)
	want(t, "its results from the cache", string(fromCache), string(fromHands))
}

func (c *contents) playLeagueOn(t *testing.T, n *node) {
	l := &league{t: t, host: n.Token, code: c.League, path: "/v1/leagues/" + c.League, tokens: map[string]string{"ada": n.Token}}
	l.play(n, "ada", fish)
	l.untilHands(n, leagueHands)
	l.checkAgainstRecord(n, l.close(n))
}

// verify checks the files that were kept, those that the node exports now, and the whole database.
func (c *contents) verify(t *testing.T, n *node) {
	dir := t.TempDir()
	files := []string{"verify"}
	add := func(name string, content []byte) {
		path := filepath.Join(dir, fmt.Sprint(len(files), "-", name))
		must(t, os.WriteFile(path, content, 0o600))
		files = append(files, path)
	}
	for name, content := range c.Evidence {
		add(name, []byte(content))
	}
	for _, path := range slices.Concat(c.Finished, c.MidHand, c.ToFinish) {
		add("room.phhs", n.Do(http.MethodGet, path+"/hands.phhs", n.Token, nil).Body)
	}
	for _, path := range slices.Concat(c.Ended, c.Open) {
		add("session.json", n.Do(http.MethodGet, path+"/evidence", n.Token, nil).Body)
	}
	// This Hold'em Session was public, so a stranger can still check it.
	add("public.json", n.Do(http.MethodGet, c.Ended[0]+"/evidence", "", nil).Body)
	for _, m := range c.Matches {
		add("match.jsonl", n.Do(http.MethodGet, "/v1/matches/"+m.ID+"/evidence.jsonl", n.Token, nil).Body)
	}
	cardroom(t, true, "", files...)
	cardroom(t, true, "", "verify", "--database-url", n.Config.Store.DatabaseURL)
}

// viewAt leaves out what waking a Room can change, and the ratings and notes that a later build may derive otherwise.
func viewAt(t *testing.T, n *node, path string) any {
	var view map[string]any
	(&table{t: t, token: n.Token}).insist(n, http.MethodGet, path, nil, &view)
	for _, member := range []string{"deadline", "remaining_ms", "seq", "next", "ratings", "notes"} {
		delete(view, member)
	}
	for _, member := range []string{"seats", "entries"} {
		players, _ := view[member].([]any)
		for _, player := range players {
			delete(player.(map[string]any), "present")
		}
	}
	return view
}

// differs says where a view has lost or changed something. A new member is no difference.
func differs(was, now any) (where string) {
	switch was := was.(type) {
	case map[string]any:
		members, _ := now.(map[string]any)
		for name := range was {
			if where := differs(was[name], members[name]); where != "" {
				return "." + name + where
			}
		}
	case []any:
		items, _ := now.([]any)
		if len(items) != len(was) {
			return fmt.Sprintf(": %d items, and were %d", len(items), len(was))
		}
		for i := range was {
			if where := differs(was[i], items[i]); where != "" {
				return fmt.Sprintf("[%d]%s", i, where)
			}
		}
	default:
		if was != now {
			return fmt.Sprintf(": %v, and was %v", now, was)
		}
	}
	return ""
}
