package match

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/hub"
	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/matchapi"
	"cardroom/observation"
)

// table is a Room of the schedule, with how far it has been played.
type table struct {
	matchapi.Room
	record *hub.Room // nil, like view, until the Room has been opened
	view   *observation.Room
}

// OpenRoom returns the match's Room with the given number, and creates it on the first call.
func (s *Store) OpenRoom(ctx context.Context, caller owner.Caller, id string, number int64) (matchapi.Room, error) {
	m, err := findWhole(ctx, s.pool, caller, id)
	if err != nil {
		return matchapi.Room{}, err
	}
	if number < 0 || number >= m.Rooms {
		return matchapi.Room{}, problem.New(problem.NotFound, "this match's Rooms are numbered 0 to %d", m.Rooms-1)
	}
	r := m.schedule().Room(number)
	t, err := m.table(ctx, s.pool, s.rooms, r)
	if err != nil || t.record != nil {
		return t.Room, err
	}
	r.Code, err = s.createRoom(ctx, &m, r)
	if err != nil {
		return r, err
	}
	beginsLife := (r.FirstDeal-1)%m.ProcessHands == 0
	if r.Round > 0 && r.Rotation == 0 && beginsLife { // An earlier life may have finished, and nobody need be asking for results.
		s.scorer.request(&m)
	}
	if r.Code != "" {
		return r, nil
	}
	t, err = m.table(ctx, s.pool, s.rooms, r)
	return t.Room, err
}

// createRoom returns the new Room's code, or "" if another call created the Room first.
func (s *Store) createRoom(ctx context.Context, m *stored, r matchapi.Room) (code string, _ error) {
	ended := problem.New(problem.Finished, "the match has ended, and opens no more Rooms")
	if m.Ended() {
		return "", ended
	}
	// Stopping between the two writes would leave a Room that belongs to no match.
	ctx = context.WithoutCancel(ctx)
	seed, firstDeal := m.schedule().Cards(r)
	options := hub.MatchOptions{FirstDeal: firstDeal, Blind: m.Blind(), RunnerClock: m.Clock == matchapi.RunnerClock}
	created, err := s.rooms.CreateForMatch(ctx, m.host(), observation.Settings{Config: configOf(&m.Match, r), Seed: &seed}, options)
	if err != nil {
		return "", err
	}
	var stillOpen, entered bool
	err = s.pool.QueryRow(ctx, `
		WITH open AS (SELECT id FROM matches WHERE id = $1 AND ended_at IS NULL),
			entered AS (INSERT INTO match_rooms SELECT id, $2, $3 FROM open ON CONFLICT DO NOTHING RETURNING match_id),
			counted AS (UPDATE matches SET rooms_opened = rooms_opened + 1 WHERE id IN (SELECT match_id FROM entered))
		SELECT EXISTS (SELECT FROM open), EXISTS (SELECT FROM entered)`, m.row, r.Number, created.Code).Scan(&stillOpen, &entered)
	if err != nil {
		return "", err
	}
	if entered {
		return created.Code, nil
	}
	// Another call created this Room first, or ended the match.
	if err := s.closeRoom(ctx, m, created.Code); err != nil || stillOpen {
		return "", err
	}
	return "", ended
}

// configOf is what a match's Room is created with, besides its cards and its clock.
func configOf(m *matchapi.Match, r matchapi.Room) observation.Config {
	c := observation.DefaultConfig()
	c.Name = fmt.Sprintf("Match round %d, rotation %d", r.Round, r.Rotation)
	c.Rules = m.Rules()
	c.TurnMS = m.TurnMS
	c.Hands = r.Hands
	for i, e := range m.Entrants {
		switch {
		case r.Seats[i] == matchapi.NotSeated:
		case e.House == "":
			c.Invited = append(c.Invited, e.Agent)
		default:
			c.House = append(c.House, e.House)
			c.HouseSeats = append(c.HouseSeats, r.Seats[i])
		}
	}
	return c
}

// findRoom returns the match's Room with a number, or nil if it has not been opened.
func (m *stored) findRoom(ctx context.Context, pool *pgxpool.Pool, rooms *hub.Node, number int64) (*hub.Room, error) {
	var code *string
	err := pool.QueryRow(ctx, "SELECT code FROM match_rooms WHERE match_id = $1 AND number = $2", m.row, number).Scan(&code)
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		return nil, nil
	case err != nil:
		return nil, err
	case code == nil:
		return nil, m.prunedError()
	}
	record, err := rooms.Find(ctx, *code)
	return record, m.explainLoss(err)
}

// table looks up a Room of the schedule in the Record.
func (m *stored) table(ctx context.Context, pool *pgxpool.Pool, rooms *hub.Node, r matchapi.Room) (table, error) {
	record, err := m.findRoom(ctx, pool, rooms, r.Number)
	t := table{Room: r, record: record}
	if record == nil {
		return t, err
	}
	view, err := t.record.View(ctx)
	if err != nil {
		return t, m.explainLoss(err)
	}
	t.Code = view.Code
	t.Finished = view.Status == observation.Finished
	t.Played = view.Hand
	if view.ToAct != nil { // the latest hand is still under way
		t.Played--
	}
	t.view = &view
	return t, nil
}

// explainLoss says of a Room that has just gone that its match was pruned.
func (m *stored) explainLoss(err error) error {
	if problem.Is(err, problem.NotFound) || problem.Is(err, problem.Pruned) {
		return m.prunedError()
	}
	return err
}

// round looks up every Room of a round, and counts the hands that they have all played.
func (m *stored) round(ctx context.Context, pool *pgxpool.Pool, rooms *hub.Node, round int64) (tables []table, played int64, err error) {
	played = m.DealsIn(round)
	for _, r := range m.schedule().Round(round) {
		t, err := m.table(ctx, pool, rooms, r)
		if err != nil {
			return nil, 0, err
		}
		tables = append(tables, t)
		played = min(played, t.Played)
	}
	return tables, played, nil
}

// dealsPlayed counts the deals up to the first that some rotation has yet to play. It looks
// no closer at a round whose Rooms have all finished, so it counts too many if one was closed early.
func (s *Store) dealsPlayed(ctx context.Context, m *stored) (int64, error) {
	if m.Pruned {
		return 0, nil
	}
	var finished int64 // Rooms, from number 0 with no gap
	err := s.pool.QueryRow(ctx, `
		SELECT count(*) FROM (
			SELECT number, row_number() OVER (ORDER BY number) - 1 AS place
			FROM match_rooms JOIN rooms USING (code) WHERE match_id = $1 AND finished_at IS NOT NULL
		) AS finished WHERE number = place`, m.row).Scan(&finished)
	if err != nil || finished == m.Rooms {
		return m.Deals(), err
	}
	round := finished / m.Rotations()
	_, played, err := m.round(ctx, s.pool, s.rooms, round)
	return round*m.RoomHands + played, err
}

// UncountedRooms lists the Rooms that have been opened, but have no deal in the results.
func (s *Store) UncountedRooms(ctx context.Context, caller owner.Caller, results *matchapi.Results) ([]matchapi.Room, error) {
	m, err := findWhole(ctx, s.pool, caller, results.Match.ID)
	if err != nil {
		return nil, err
	}
	counted := m.RoundsOf(results.Deals) * m.Rotations()
	rows, _ := s.pool.Query(ctx, "SELECT number FROM match_rooms WHERE match_id = $1 AND number >= $2", m.row, counted)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (matchapi.Room, error) {
		var number int64
		err := row.Scan(&number)
		return m.schedule().Room(number), err
	})
}

// closeRoom also succeeds for a Room that has already finished.
func (s *Store) closeRoom(ctx context.Context, m *stored, code string) error {
	r, err := s.rooms.Find(ctx, code)
	if err != nil {
		return err
	}
	err = r.Close(ctx, m.host())
	if problem.Is(err, problem.Finished) {
		return nil
	}
	return err
}
