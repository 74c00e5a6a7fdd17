package hub

import (
	"context"
	"iter"

	"cardroom/hub/handlist"
	"cardroom/hub/internal/journal"
	"cardroom/internal/auth/owner"
)

// ListHands returns a page of the finished hands as the caller may see them, sorted and filtered.
func (r *Room) ListHands(ctx context.Context, caller owner.Caller, q handlist.Query) (handlist.Page, error) {
	finished, err := r.history().Finished(ctx)
	if err != nil {
		return handlist.Page{}, explain(err)
	}
	own, err := r.node.journal.SeatedAgents(ctx, r.header.ID, caller.Owner, caller.Agent)
	if err != nil {
		return handlist.Page{}, err
	}
	show := func(ctx context.Context, numbers []int64) iter.Seq2[handlist.Item, error] {
		return r.ChosenHands(ctx, caller, HandsQuery{}, numbers)
	}
	return r.node.handIndex.List(ctx, r.handSource(finished), handlist.Viewer{Known: own, Own: own, Show: show}, q)
}

// ChosenHands streams the finished hands with the given numbers, in that order. It ignores the query's After.
func (r *Room) ChosenHands(ctx context.Context, caller owner.Caller, q HandsQuery, numbers []int64) iter.Seq2[handlist.Item, error] {
	return func(yield func(handlist.Item, error) bool) {
		for left := numbers; len(left) > 0; {
			q.After = left[0] - 1
			// One reading goes on for as long as the numbers are consecutive.
			for hand, err := range r.Hands(ctx, caller, q) {
				if !yield(handlist.Item{Hand: hand, Outcome: handlist.OutcomeOf(hand.Events)}, err) || err != nil {
					return
				}
				left = left[1:]
				if len(left) == 0 || left[0] != hand.Hand+1 {
					break
				}
			}
			if len(left) > 0 && left[0] == q.After+1 {
				yield(handlist.Item{}, handlist.ErrMissing)
				return
			}
		}
	}
}

// Summaries returns the finished hands from first to last for an index. They have every seat's cards, and must not be sent on.
func (r *Room) Summaries(ctx context.Context, first, last int64) ([]handlist.Summary, error) {
	hands, err := r.history().Summaries(ctx, first, last)
	return hands, explain(err)
}

// HandIndex is the index that sorts and filters hands.
func (n *Node) HandIndex() *handlist.Index { return n.handIndex }

func (r *Room) handSource(finished int64) handlist.Source {
	return handlist.Source{Room: r.header.ID, Owner: r.header.Owner, Hands: finished, BlockHands: handlist.BlockHands, Read: r.Summaries}
}

func (n *Node) indexHands(header *journal.Header, finished int64) {
	n.handIndex.Extend((&Room{node: n, header: header}).handSource(finished))
}

// noteFullBlock tells the node when the batch that was just stored has completed a block of the index.
// A match's Room is left out, since the match has an index of its own.
func (h *hub) noteFullBlock() {
	for i := range h.batch.Entries {
		e := &h.batch.Entries[i]
		if e.EndsHand() && e.Hand%handlist.BlockHands == 0 && h.header.Match == nil {
			h.host.indexHands(h.header, e.Hand)
		}
	}
}
