// Package handquery owns the parameters that sort and filter a list of hands, which Rooms and matches share.
package handquery

import (
	"cmp"
	"strings"
	"time"

	"cardroom/hub/handlist"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/web/internal/api"
)

var boardCards = map[string]int{"preflop": 0, "flop": 3, "turn": 4, "river": 5}

// Params describes the parameters. The unit is what from and to count.
func Params(unit string) []api.Param {
	return api.Paged(
		api.Param{Name: "sort", Doc: "oldest, the default; latest; pot, the biggest first; won or lost, the player's most first."},
		api.Param{Name: "agent", Doc: "Only this player's hands. Without it, the player is any of your own."},
		api.Param{Name: "result", Doc: "won or lost: only hands in which the player's net was above 0, or below."},
		api.Param{Name: "holding", Doc: "Only hands in which the player, who must be yours, held one of a list such as QQ,AKs,T9o,A5,7h2c."},
		api.Param{Name: "showdown", Doc: "true or false: only hands that were shown down, or were not."},
		api.Param{Name: "street", Doc: "flop, turn or river: only hands in which that street was dealt."},
		api.Param{Name: "min_pot", Integer: true, Doc: "The least pot, in chips."},
		api.Param{Name: "from", Integer: true, Doc: "The number of the first " + unit + " to include."},
		api.Param{Name: "to", Integer: true, Doc: "The number of the last " + unit + " to include."},
		api.Param{Name: "within_ms", Integer: true, Doc: "If still indexing after about this long, answer unavailable, with a retry_after_ms."},
	)
}

// Read reads the parameters.
func Read(c *api.Call) (handlist.Query, error) {
	after, limit, pageErr := c.Page()
	sort, sortErr := c.OneOf("sort", "oldest", "latest", "pot", "won", "lost")
	result, resultErr := c.OneOf("result", "any", "won", "lost")
	showdown, showdownErr := c.Bool("showdown", false)
	street, streetErr := c.OneOf("street", "preflop", "flop", "turn", "river")
	minPot, potErr := c.Int("min_pot", 0, 0, wire.MaxInteger)
	from, fromErr := c.Int("from", 0, 1, wire.MaxInteger)
	to, toErr := c.Int("to", 0, 1, wire.MaxInteger)
	withinMS, withinErr := c.Int("within_ms", 0, 1, 60_000)
	if err := cmp.Or(pageErr, sortErr, resultErr, showdownErr, streetErr, potErr, fromErr, toErr, withinErr); err != nil {
		return handlist.Query{}, err
	}
	if to != 0 && from > to {
		return handlist.Query{}, problem.Invalid("the range begins at %d, which is past its end at %d", from, to)
	}
	q := handlist.Query{
		Sort: handlist.Sort(sort), After: after, Limit: limit,
		From: from, To: to, MinPot: minPot, MinBoard: boardCards[street],
		Agent: strings.TrimSpace(c.Query("agent")), Won: result == "won", Lost: result == "lost",
	}
	if c.Query("showdown") != "" {
		q.Showdown = &showdown
	}
	if withinMS > 0 {
		q.GiveUpAt = time.Now().Add(time.Duration(withinMS) * time.Millisecond)
	}
	var err error
	if c.Query("holding") != "" {
		q.Holdings, err = handlist.ParseHoldings(c.Query("holding"))
	}
	return q, err
}
