// Package handlist owns the sorting and filtering of a Room's or a match's finished hands.
//
// It keeps an index of a few bytes a hand, in blocks that are derived from the Record and never
// change. A search reads the most promising blocks first, builds any that is missing, and
// gives the hands' numbers. What is then shown of them comes from the Record, so no
// card leaves the index. The package does not know how the Record is stored, or who owns an Agent.
package handlist

import (
	"context"
	"iter"

	"cardroom/internal/contract/problem"
	"cardroom/observation"
)

// BlockHands is about how many hands a block of the index has.
const BlockHands = 500

// maxPageEvents ends a page early, so that long hands cannot make it huge.
const maxPageEvents = 50_000

// ErrMissing means that the Record lacks a hand that it had a moment ago.
var ErrMissing = problem.New(problem.Unavailable, "the hands changed while they were being read; try again")

// Source is the finished hands of a Room or of a match, which are numbered from 1.
type Source struct {
	Room, Match int64 // the ID of one or the other
	Owner       int64 // in whose turns the index is extended
	Hands       int64 // how many there are
	BlockHands  int64
	Final       bool // no more hands will come, so a last block that is short is worth storing
	// Read returns the hands from first to last, or an error if it cannot return them all.
	Read func(ctx context.Context, first, last int64) ([]Summary, error)
}

// Viewer is what one caller may see of a Source.
type Viewer struct {
	Known []string // the players whose cards the viewer may know
	Own   []string // the players whom a query is about if it names none
	// Show streams the hands with the given numbers, in that order.
	Show func(ctx context.Context, numbers []int64) iter.Seq2[Item, error]
}

// Item is a hand in a list.
type Item struct {
	observation.Hand
	Outcome
	Room     string `json:"room,omitempty" doc:"In a match: the code of the Room, in which hand is its number."`
	Deal     int64  `json:"deal,omitempty" doc:"In a match."`
	Rotation *int   `json:"rotation,omitempty" doc:"In a match."`
}

// Page is a part of a list.
type Page struct {
	Items []Item   `json:"items"`
	Next  *int64   `json:"next" nullable:"true" doc:"The cursor of the next page, or null after the last."`
	Hands int64    `json:"hands" doc:"How many hands there are in all, before any filter."`
	Own   []string `json:"own" doc:"The viewer's players, whom a query is about if it has no agent."`
}

// List returns a page of the hands that a query asks for.
func (x *Index) List(ctx context.Context, source Source, viewer Viewer, q Query) (Page, error) {
	page := Page{Items: []Item{}, Hands: source.Hands, Own: append([]string{}, viewer.Own...)}
	players, err := q.players(viewer)
	if err != nil {
		return page, err
	}
	numbers, err := newSearch(x, source, q, players).run(ctx)
	if err != nil {
		return page, err
	}
	events := 0
	for item, err := range viewer.Show(ctx, numbers[:min(len(numbers), q.Limit)]) {
		if err != nil {
			return page, err
		}
		page.Items = append(page.Items, item)
		events += len(item.Events)
		if events >= maxPageEvents {
			break
		}
	}
	if len(page.Items) < len(numbers) {
		page.Next = &numbers[len(page.Items)-1]
	}
	return page, nil
}

// SchemaName is what the OpenAPI file calls an Item.
func (Item) SchemaName() string { return "ListedHand" }

// SchemaName is what the OpenAPI file calls a Page.
func (Page) SchemaName() string { return "HandPage" }
