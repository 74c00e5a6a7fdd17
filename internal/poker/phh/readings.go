package phh

import (
	"errors"
	"fmt"
	"slices"

	"cardroom/room/holdem"
)

// PHH names no rule book, and most files are written by PokerKit, whose rules differ from
// ours in a few corners. This file keeps a hand that follows those from being called wrong.

// replayByEitherRules replays a hand by our rules, and by PokerKit's for the forced bets if it breaks ours.
func (h *history) replayByEitherRules(v *Verdict) error {
	other := *v
	err := h.replay(h.setup, v)
	if !isViolation(err) {
		return err
	}
	if setup, corner := h.pokerKitSetup(); corner != "" {
		other.Notes = []string{"it follows PokerKit's rule for " + corner + ", which is not a Room's"}
		if otherErr := h.replay(setup, &other); !isViolation(otherErr) {
			*v = other
			return otherErr
		}
	}
	if _, ok := errors.AsType[impossibleCard](err); ok {
		return err
	}
	if h.hasUnknownStack() {
		return fmt.Errorf("a stack is unknown (inf), so an all-in that the record does not show may explain this: %v", err)
	}
	unlike := func(p holdem.Player) bool { return p.Ante != h.setup.Players[0].Ante }
	if !h.setup.PooledAntes && slices.ContainsFunc(h.setup.Players, unlike) {
		return fmt.Errorf("ante_trimming_status is true though the antes differ, for which PHH has no rule: %v", err)
	}
	return err
}

func (h *history) hasUnknownStack() bool {
	return slices.ContainsFunc(h.setup.Players, func(p holdem.Player) bool { return p.Stack == unknownStack })
}

// pokerKitSetup returns the forced bets as PokerKit takes them, and names the corner in which that matters, if any.
func (h *history) pokerKitSetup() (setup holdem.Setup, corner string) {
	setup = h.setup
	setup.Players = slices.Clone(setup.Players)
	// A blind counts for only as much as its player has after the ante.
	for i := range setup.Players {
		p := &setup.Players[i]
		if left := max(p.Stack-p.Ante, 0); p.Blind > left {
			p.Blind = left
			corner = "a blind that its player cannot cover"
		}
	}
	// The last of the largest blinds acts last, even heads-up.
	last := lastOfLargestBlinds(setup.Players, h.posts)
	if corner == "" && !setup.Players[last].ActsLast {
		corner = "heads-up play with equal blinds"
	}
	for i := range setup.Players {
		setup.Players[i].ActsLast = i == last
	}
	return setup, corner
}

// lastOfLargestBlinds returns a player's index. A newcomer's post ranks below having no blind at all.
func lastOfLargestBlinds(players []holdem.Player, posts []bool) (last int) {
	rank := func(i int) int64 {
		if posts[i] {
			return -players[i].Blind
		}
		return players[i].Blind
	}
	for i := range players {
		if rank(i) >= rank(last) {
			last = i
		}
	}
	return last
}

// raises follows one street's raises as PokerKit does. It lets a player raise
// again after some short all-ins that, by our rules, do not reopen the betting.
type raises struct {
	bet     int64 // the total to match
	largest int64
	allIns  int64 // the sum of the all-in raises since any other raise
	acted   [holdem.MaxPlayers]bool
}

func (r *raises) add(to int64, isAllIn bool) {
	by := to - r.bet
	r.bet = to
	if by >= r.largest {
		r.largest = by
		clear(r.acted[:])
	}
	r.allIns += by
	if !isAllIn {
		r.allIns = 0
	}
}

func (r *raises) areOpenTo(player int) bool {
	return r.allIns == 0 || r.allIns >= r.largest || !r.acted[player]
}
