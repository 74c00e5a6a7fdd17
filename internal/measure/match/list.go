package match

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/hub"
	"cardroom/hub/handlist"
	"cardroom/internal/auth/owner"
	"cardroom/internal/matchapi"
)

// handList is the hands of a match's first deals as one list. It numbers them deal by deal, each in all its rotations.
type handList struct {
	*stored
	pool  *pgxpool.Pool
	rooms *hub.Node
	deals int64
}

// ListHands returns a page of the hands that count, with every entrant's cards. The query's From and To are deals.
func (s *Store) ListHands(ctx context.Context, caller owner.Caller, id string, q handlist.Query) (handlist.Page, error) {
	var timeUp <-chan time.Time
	if !q.GiveUpAt.IsZero() {
		timeUp = time.After(time.Until(q.GiveUpAt) / 2) // The other half is for the index.
	}
	m, p, err := s.catchUp(ctx, caller, id, timeUp)
	if err != nil {
		return handlist.Page{}, err
	}
	if _, err := m.FindEntrant(q.Agent); err != nil {
		return handlist.Page{}, err
	}
	list := handList{stored: &m, pool: s.pool, rooms: s.rooms, deals: p.Deals()}
	q.From = (min(q.From, list.deals+1)-1)*m.Rotations() + 1
	q.To = min(q.To, list.deals) * m.Rotations()
	source := list.source()
	source.Final = p.final()
	return s.rooms.HandIndex().List(ctx, source, list.viewer(), q)
}

// indexHands has the index extended if the deals that have just been counted complete a block of it.
func (s *Scorer) indexHands(m *stored, before, now int64) {
	list := handList{stored: m, pool: s.pool, rooms: s.rooms, deals: now}
	if now/list.blockDeals() > before/list.blockDeals() {
		s.rooms.HandIndex().Extend(list.source())
	}
}

// blockDeals keeps a block to whole deals.
func (l handList) blockDeals() int64 { return max(handlist.BlockHands/l.Rotations(), minBatchDeals) }

func (l handList) source() handlist.Source {
	return handlist.Source{
		Match: l.row, Owner: l.owner, Hands: l.deals * l.Rotations(), BlockHands: l.blockDeals() * l.Rotations(), Read: l.summaries,
	}
}

// viewer is the match's Owner, whose own players are the programs, or else the house's if there is no program.
func (l handList) viewer() handlist.Viewer {
	viewer := handlist.Viewer{Show: l.show}
	for _, entrant := range l.Entrants {
		viewer.Known = append(viewer.Known, entrant.Name)
		if entrant.House == "" {
			viewer.Own = append(viewer.Own, entrant.Name)
		}
	}
	if len(viewer.Own) == 0 {
		viewer.Own = viewer.Known
	}
	return viewer
}

// summaries reads the hands of whole deals.
func (l handList) summaries(ctx context.Context, first, last int64) ([]handlist.Summary, error) {
	all := make([]handlist.Summary, last-first+1)
	rotations := l.Rotations()
	firstDeal := (first-1)/rotations + 1
	lastDeal := last / rotations
	for round := (firstDeal - 1) / l.RoomHands; round < l.RoundsOf(lastDeal); round++ {
		for _, r := range l.schedule().Round(round) {
			record, err := l.record(ctx, r)
			if err != nil {
				return nil, err
			}
			from := max(firstDeal, r.FirstDeal)
			hands, err := record.Summaries(ctx, from-r.FirstDeal+1, min(lastDeal-r.FirstDeal+1, r.Hands))
			if err != nil {
				return nil, l.explainLoss(err)
			}
			for i, hand := range hands {
				l.nameEntrants(r, hand.Seats)
				all[(from+int64(i)-firstDeal)*rotations+int64(r.Rotation)] = hand
			}
		}
	}
	return all, nil
}

func (l handList) show(ctx context.Context, numbers []int64) iter.Seq2[handlist.Item, error] {
	return func(yield func(handlist.Item, error) bool) {
		for _, number := range numbers {
			if !yield(l.item(ctx, number)) {
				return
			}
		}
	}
}

func (l handList) item(ctx context.Context, number int64) (handlist.Item, error) {
	deal := (number-1)/l.Rotations() + 1
	r := l.schedule().Round((deal - 1) / l.RoomHands)[(number-1)%l.Rotations()]
	record, err := l.record(ctx, r)
	if err != nil {
		return handlist.Item{}, err
	}
	for item, err := range record.ChosenHands(ctx, l.host(), hub.HandsQuery{HouseCards: true}, []int64{deal - r.FirstDeal + 1}) {
		l.nameEntrants(r, item.Seats)
		item.Room = record.Code()
		item.Deal = deal
		item.Rotation = &r.Rotation
		return item, l.explainLoss(err)
	}
	return handlist.Item{}, handlist.ErrMissing
}

// record finds a Room that is known to have been played.
func (l handList) record(ctx context.Context, r matchapi.Room) (*hub.Room, error) {
	record, err := l.findRoom(ctx, l.pool, l.rooms, r.Number)
	if err == nil && record == nil {
		err = handlist.ErrMissing
	}
	return record, err
}

// nameEntrants puts the entrants' names in place of those at the table, which can differ from Room to Room.
func (l handList) nameEntrants(r matchapi.Room, seats []handlist.Seat) {
	for i := range seats {
		seats[i].Agent = l.Entrants[slices.Index(r.Seats, seats[i].Seat)].Name
	}
}
