package match

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"cardroom/hub"
	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/matchapi"
	"cardroom/internal/poker/estimate"
	"cardroom/observation"
	"cardroom/room/cards"
)

func (m *stored) room(number int64) matchapi.Room {
	r := matchapi.Room{Number: number, Round: number / m.Rotations(), Rotation: int(number % m.Rotations())}
	r.Hands = m.DealsIn(r.Round)
	for entrant := range m.Entrants {
		r.Seats = append(r.Seats, estimate.SeatOf(entrant, r.Rotation, len(m.Entrants)))
	}
	return r
}

func (m *stored) settings(r matchapi.Room) observation.Settings {
	c := observation.DefaultConfig()
	c.Name = fmt.Sprintf("Match round %d, rotation %d", r.Round, r.Rotation)
	c.Rules, c.TurnMS = m.Rules(), m.TurnMS
	c.Hands = r.Hands
	for i, e := range m.Entrants {
		if e.House == "" {
			c.Invited = append(c.Invited, e.Agent)
		} else {
			c.House, c.HouseSeats = append(c.House, e.House), append(c.HouseSeats, r.Seats[i])
		}
	}
	seed := cards.Derive(m.seed, r.Round)
	return observation.Settings{Config: c, Seed: new(hex.EncodeToString(seed[:]))}
}

// OpenRoom returns the match's Room of some number, and makes it if it is the first to ask.
func (s *Store) OpenRoom(ctx context.Context, caller owner.Caller, id string, number int64) (matchapi.Room, error) {
	m, err := s.get(ctx, caller, id)
	if err != nil {
		return matchapi.Room{}, err
	}
	if number < 0 || number >= m.Rooms {
		return matchapi.Room{}, problem.New(problem.NotFound, "this match's Rooms are numbered 0 to %d", m.Rooms-1)
	}
	r := m.room(number)
	found, err := s.find(ctx, &m, number)
	if err == nil && found == nil {
		if err = s.create(ctx, caller, &m, r); err == nil {
			found, err = s.find(ctx, &m, number)
		}
	}
	if err != nil {
		return r, err
	}
	view, err := found.View(ctx)
	r.Code, r.Played, r.Finished = view.Code, view.Hand, view.Status == observation.Finished
	if view.ToAct != nil {
		r.Played--
	}
	return r, err
}

func (s *Store) create(ctx context.Context, caller owner.Caller, m *stored, r matchapi.Room) error {
	if m.Ended() {
		return problem.New(problem.Finished, "the match has ended, and opens no more Rooms")
	}
	ctx = context.WithoutCancel(ctx) // or a Room could be left that is nobody's to play
	created, err := s.rooms.Create(ctx, caller, m.settings(r))
	if err != nil {
		return err
	}
	tag, err := s.pool.Exec(ctx, "INSERT INTO match_rooms VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", m.row, r.Number, created.Code)
	if err == nil && tag.RowsAffected() == 0 { // another call was quicker
		return s.close(ctx, caller, created.Code)
	}
	return err
}

// find returns nil for a Room that has not been opened.
func (s *Store) find(ctx context.Context, m *stored, number int64) (*hub.Room, error) {
	var code string
	err := s.pool.QueryRow(ctx, "SELECT code FROM match_rooms WHERE match_id = $1 AND number = $2", m.row, number).Scan(&code)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return s.rooms.Find(ctx, code)
}

func (s *Store) close(ctx context.Context, caller owner.Caller, code string) error {
	r, err := s.rooms.Find(ctx, code)
	if err == nil {
		err = r.Close(ctx, caller)
	}
	if problem.Is(err, problem.Finished) {
		return nil
	}
	return err
}
