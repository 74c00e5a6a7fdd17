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

// room returns what the declaration fixes about the Room with the given number.
func (m *stored) room(number int64) matchapi.Room {
	r := matchapi.Room{Number: number, Round: number / m.Rotations(), Rotation: int(number % m.Rotations())}
	r.Hands = m.DealsIn(r.Round)
	r.FirstDeal = r.Round*m.RoomHands + 1
	r.Process = r.Round*m.RoomHands/max(m.ProcessHands, m.RoomHands)*m.Rotations() + int64(r.Rotation)
	for entrant := range m.Entrants {
		r.Seats = append(r.Seats, estimate.CyclicSeatings(len(m.Entrants))[r.Rotation][entrant])
	}
	return r
}

// settings are those that a match's Room is created with. The Rooms of one round get the same seed, and so the same cards.
func (m *stored) settings(r matchapi.Room) observation.Settings {
	c := observation.DefaultConfig()
	c.Name = fmt.Sprintf("Match round %d, rotation %d", r.Round, r.Rotation)
	c.Rules = m.Rules()
	c.TurnMS = m.TurnMS
	c.Hands = r.Hands
	for i, e := range m.Entrants {
		if e.House == "" {
			c.Invited = append(c.Invited, e.Agent)
		} else {
			c.House = append(c.House, e.House)
			c.HouseSeats = append(c.HouseSeats, r.Seats[i])
		}
	}
	seed := cards.Derive(m.seed, r.Round)
	return observation.Settings{Config: c, Seed: new(hex.EncodeToString(seed[:]))}
}

// OpenRoom returns the match's Room with the given number, and creates it on the first call.
func (s *Store) OpenRoom(ctx context.Context, caller owner.Caller, id string, number int64) (matchapi.Room, error) {
	m, err := s.get(ctx, caller, id)
	if err != nil {
		return matchapi.Room{}, err
	}
	if number < 0 || number >= m.Rooms {
		return matchapi.Room{}, problem.New(problem.NotFound, "this match's Rooms are numbered 0 to %d", m.Rooms-1)
	}
	r := m.room(number)
	found, err := s.findOrCreateRoom(ctx, caller, &m, r)
	if err != nil {
		return r, err
	}
	view, err := found.View(ctx)
	if err != nil {
		return r, err
	}
	r.Code = view.Code
	r.Finished = view.Status == observation.Finished
	r.Played = view.Hand
	if view.ToAct != nil { // the latest hand is still under way
		r.Played--
	}
	return r, nil
}

func (s *Store) findOrCreateRoom(ctx context.Context, caller owner.Caller, m *stored, r matchapi.Room) (*hub.Room, error) {
	found, err := s.findRoom(ctx, m, r.Number)
	if err != nil || found != nil {
		return found, err
	}
	if err := s.createRoom(ctx, caller, m, r); err != nil {
		return nil, err
	}
	return s.findRoom(ctx, m, r.Number)
}

func (s *Store) createRoom(ctx context.Context, caller owner.Caller, m *stored, r matchapi.Room) error {
	if m.Ended() {
		return problem.New(problem.Finished, "the match has ended, and opens no more Rooms")
	}
	// Stopping between the two writes would leave a Room that belongs to no match.
	ctx = context.WithoutCancel(ctx)
	created, err := s.rooms.Create(ctx, caller, m.settings(r))
	if err != nil {
		return err
	}
	tag, err := s.pool.Exec(ctx, "INSERT INTO match_rooms VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", m.row, r.Number, created.Code)
	if err != nil {
		return err
	}
	if tag.RowsAffected() == 0 { // another call created this Room first
		return s.closeRoom(ctx, caller, created.Code)
	}
	return nil
}

// findRoom returns nil for a Room that has not been opened.
func (s *Store) findRoom(ctx context.Context, m *stored, number int64) (*hub.Room, error) {
	var code string
	err := s.pool.QueryRow(ctx, "SELECT code FROM match_rooms WHERE match_id = $1 AND number = $2", m.row, number).Scan(&code)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return s.rooms.Find(ctx, code)
}

// closeRoom also succeeds for a Room that has already finished.
func (s *Store) closeRoom(ctx context.Context, caller owner.Caller, code string) error {
	r, err := s.rooms.Find(ctx, code)
	if err != nil {
		return err
	}
	err = r.Close(ctx, caller)
	if problem.Is(err, problem.Finished) {
		return nil
	}
	return err
}
