package league

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"cardroom/hub"
	"cardroom/internal/auth/owner"
	"cardroom/internal/base/share"
	"cardroom/internal/contract/problem"
	"cardroom/observation"
)

// open makes a table's Room, enters it in the league, and only then seats its Agents. So no Agent
// plays a hand that the league does not know of, wherever a crash or a lost commit cuts this short.
func (s *Scheduler) open(ctx context.Context, l *stored, o opening) error {
	created, err := s.Rooms.CreateForMatch(ctx, owner.Caller{Owner: l.host}, l.roomSettings(o), hub.MatchOptions{League: l.Code})
	if problem.Is(err, problem.LimitReached) {
		return nil // The host has all the Rooms or the storage that they may. A later step tries again.
	}
	if err != nil {
		return err
	}
	// The lock makes closing the league wait for this statement, or this statement see that it has closed.
	entered, err := s.Pool.Exec(ctx, `
		INSERT INTO league_tables (league_id, code, first, second, first_seat, hands)
		SELECT id, $2, $3, $4, $5, $6 FROM leagues WHERE id = $1 AND closed_at IS NULL FOR SHARE`,
		l.id, created.Code, o.entries[0].ID, o.entries[1].ID, o.firstSeat, o.hands)
	if entered.RowsAffected() == 0 {
		return errors.Join(err, s.end(ctx, created.Code))
	}
	return s.seat(ctx, created.Code, o)
}

// roomSettings have no seed, so every deal is fresh and secret.
func (l *stored) roomSettings(o opening) observation.Settings {
	c := observation.DefaultConfig()
	c.Name = "League table"
	c.Rules = l.Settings.Rules()
	c.Hands = o.hands
	c.TurnMS = l.Settings.TurnMS
	for side, e := range o.entries {
		if e.isHouse() {
			c.House = append(c.House, e.House)
			c.HouseSeats = append(c.HouseSeats, o.seatOf(side))
		} else {
			c.Invited = append(c.Invited, e.Name)
		}
	}
	return observation.Settings{Config: c}
}

// seat gives a table's Agents their seats, which their shared sockets then pick up. It is safe to repeat.
func (s *Scheduler) seat(ctx context.Context, code string, o opening) error {
	r, err := s.Rooms.Find(ctx, code)
	if err != nil {
		return err
	}
	share.Pause(ctx) // The rest is waiting for the Room's commits.
	for side, e := range o.entries {
		if e.isHouse() {
			continue
		}
		if _, err := r.Sit(ctx, e.caller(), e.Name, hub.SeatOptions{Seat: new(o.seatOf(side))}); err != nil {
			return err
		}
	}
	return nil
}

// end makes a table's Room finish after its current hand.
func (s *Scheduler) end(ctx context.Context, code string) error {
	r, err := s.Rooms.Find(ctx, code)
	if err != nil {
		return err
	}
	share.Pause(ctx)
	if err := r.CloseForLeague(ctx); err != nil {
		return err
	}
	_, err = s.Pool.Exec(ctx, `UPDATE league_tables SET closing = true WHERE code = $1`, code)
	return err
}

// endStrayRooms ends the Rooms that a node made for a league, and died before it could enter. No Agent has sat in them.
func (s *Scheduler) endStrayRooms(ctx context.Context, l *stored) error {
	rows, _ := s.Pool.Query(ctx, `
		SELECT code FROM rooms r WHERE owner_id = $1 AND finished_at IS NULL AND match_options->>'league' = $2
		AND NOT EXISTS (SELECT FROM league_tables WHERE code = r.code)`, l.host, l.Code)
	codes, err := pgx.CollectRows(rows, pgx.RowTo[string])
	for _, code := range codes {
		err = errors.Join(err, s.end(ctx, code))
	}
	return err
}
