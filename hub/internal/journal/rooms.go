package journal

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"cardroom/observation"
)

// What can keep a Room from being found or made.
var (
	ErrNoRoom    = errors.New("no such Room")
	ErrCodeTaken = errors.New("another Room has the code")
	ErrTooMany   = errors.New("the Owner has too many unfinished Rooms")
)

// Header is what is fixed about a Room when it is made.
type Header struct {
	ID          int64
	Code        string
	Owner       int64
	Config      observation.Config
	Seed        *string
	CreatedAt   time.Time
	GameVersion string        // that play began under
	Match       *MatchOptions // nil unless the Room belongs to a match or a league
}

// MatchOptions are stored with a match's Room. They are all zero for one that was made before they existed.
type MatchOptions struct {
	FirstDeal   int64  `json:"first_deal,omitempty"`
	Blind       bool   `json:"blind,omitempty"`
	RunnerClock bool   `json:"runner_clock,omitempty"`
	League      string `json:"league,omitempty"`
}

// League is the code of the hosted league whose table the Room is, or "".
func (h *Header) League() string {
	if h.Match == nil {
		return ""
	}
	return h.Match.League
}

// Blind reports whether nobody knows the Room's seed.
func (h *Header) Blind() bool { return h.Seed == nil || h.Match != nil && h.Match.Blind }

// DealOf returns the number of the deal that a hand plays. Both count from 1.
func (h *Header) DealOf(hand int64) int64 {
	if h.Match == nil || h.Match.FirstDeal == 0 {
		return hand
	}
	return h.Match.FirstDeal + hand - 1
}

const selectHeaders = `
	SELECT id, code, owner_id, config, seed, created_at, coalesce(environment->>'game_version', ''), match_options FROM rooms `

// Create stores a Room with its first Entries, unless its Owner has limit
// unfinished Rooms already. One that is awake is leased to this node from the start.
func (j *Journal) Create(ctx context.Context, h *Header, env observation.Environment, first []Entry, awake bool, limit int) error {
	seqs := make([]int64, len(first))
	bodies := make([][]byte, len(first))
	for i := range first {
		seqs[i] = first[i].Seq
		bodies[i] = appendEntry(nil, &first[i])
	}
	var statements pgx.Batch
	// Locking the Owner keeps two calls from both passing the limit.
	statements.Queue(`SELECT FROM owners WHERE id = $1 FOR NO KEY UPDATE`, h.Owner)
	statements.Queue(`
		WITH room AS (
			INSERT INTO rooms (code, owner_id, listed, config, environment, seed, match_options)
			SELECT $1, $2, $3, $4, $5, $6, $12
			WHERE (SELECT count(*) FROM rooms WHERE owner_id = $2 AND finished_at IS NULL) < $7
			RETURNING id, created_at
		), lease AS (
			INSERT INTO leases (room_id, node_id) SELECT id, CASE WHEN $8 THEN $9::bigint END FROM room
		), entries AS (
			INSERT INTO transitions (room_id, seq, body)
			SELECT id, seq, body FROM room, unnest($10::bigint[], $11::bytea[]) AS t (seq, body)
		)
		SELECT id, created_at FROM room`,
		h.Code, h.Owner, h.Config.Visibility == "listed", h.Config, env, h.Seed, limit, awake, j.self.ID, seqs, bodies, h.Match,
	).QueryRow(func(row pgx.Row) error { return row.Scan(&h.ID, &h.CreatedAt) })

	err := j.pool.SendBatch(ctx, &statements).Close()
	if e, ok := errors.AsType[*pgconn.PgError](err); ok && (e.ConstraintName == "rooms_code_key" || e.ConstraintName == "code_never_reused") {
		return ErrCodeTaken
	}
	if errors.Is(err, pgx.ErrNoRows) {
		return ErrTooMany
	}
	return err
}

// Find returns the Room with a code.
func (j *Journal) Find(ctx context.Context, code string) (Header, error) {
	found, err := j.headers(ctx, `WHERE code = $1`, code)
	if err != nil {
		return Header{}, err
	}
	if len(found) == 0 {
		return Header{}, cmp.Or(j.prunedWhere(ctx, `code = $1`, code), ErrNoRoom)
	}
	return found[0], nil
}

// RoomFilter chooses the Rooms of a list. Its zero value is the lobby: the
// listed Rooms that have not finished.
type RoomFilter struct {
	Owner     int64 // if set: the Rooms that this Owner made
	Scheduled bool  // with Owner: also those that the server made for their matches and leagues
	Agent     int64 // if set: the listed Rooms in which this Agent has sat

	Activity Activity // if set: one part of the lobby
}

// Activity divides the lobby in two.
type Activity int

// A Room is live while it is awake, once it has dealt a hand. Any other is idle.
const (
	Live Activity = iota + 1
	Idle
)

// The list of live Rooms starts from those that are awake, so that idle ones cost it nothing.
// The list of idle ones stops after a page, and so looks at each Room's own lease.
const (
	hasDealt = `(SELECT min(hand) FROM transitions WHERE room_id = rooms.id AND hand IS NOT NULL) IS NOT NULL`
	isLive   = `id = ANY (ARRAY(SELECT room_id FROM leases WHERE node_id IS NOT NULL)) AND ` + hasDealt
	isIdle   = `NOT ((SELECT node_id IS NOT NULL FROM leases WHERE room_id = rooms.id) AND ` + hasDealt + `)`
)

// List returns up to limit Rooms, newest first, that are older than the Room with the
// code after. The cursor is a code because IDs would reveal how many Rooms are unlisted.
func (j *Journal) List(ctx context.Context, filter RoomFilter, after string, limit int) ([]Header, error) {
	before := int64(math.MaxInt64)
	if after != "" {
		// An unlisted Room's code is no cursor, or a list would confirm guesses.
		found, err := j.headers(ctx, `WHERE code = $1 AND (listed OR owner_id = $2)`, after, filter.Owner)
		if len(found) == 0 {
			return nil, errors.Join(err, ErrNoRoom)
		}
		before = found[0].ID
	}
	const page = ` AND id < $1 ORDER BY id DESC LIMIT $2`
	switch {
	case filter.Owner != 0 && filter.Scheduled:
		return j.headers(ctx, `WHERE owner_id = $3`+page, before, limit, filter.Owner)
	case filter.Owner != 0:
		return j.headers(ctx, `WHERE owner_id = $3 AND match_options IS NULL`+page, before, limit, filter.Owner)
	case filter.Agent != 0:
		return j.headers(ctx, `WHERE listed AND id IN (SELECT room_id FROM seatings WHERE agent_id = $3)`+page,
			before, limit, filter.Agent)
	case filter.Activity == Live:
		return j.headers(ctx, `WHERE listed AND finished_at IS NULL AND `+isLive+page, before, limit)
	case filter.Activity == Idle:
		return j.headers(ctx, `WHERE listed AND finished_at IS NULL AND `+isIdle+page, before, limit)
	}
	return j.headers(ctx, `WHERE listed AND finished_at IS NULL`+page, before, limit)
}

func (j *Journal) headers(ctx context.Context, where string, args ...any) ([]Header, error) {
	rows, _ := j.pool.Query(ctx, selectHeaders+where, args...)
	headers, err := pgx.CollectRows(rows, pgx.RowToStructByPos[Header])
	for i := range headers {
		fillLaterSettings(&headers[i].Config)
	}
	return headers, err
}

// fillLaterSettings gives a Room that was made before some settings existed the values that it has always played by.
func fillLaterSettings(c *observation.Config) {
	c.Start = cmp.Or(c.Start, observation.StartAuto)
	c.SeatsPerOwner = cmp.Or(c.SeatsPerOwner, c.Seats)
	c.InvitationOnly = c.InvitationOnly || len(c.Invited) > 0
}

// RoomState is the part of a Room's public view that its Entries do not tell.
type RoomState struct {
	Environment observation.Environment
	WokeAt      time.Time
	Departed    []observation.Departed // the largest nets either way first; some may have sat down again
}

// RoomState reads what can have changed about a Room.
func (j *Journal) RoomState(ctx context.Context, room int64) (s RoomState, err error) {
	err = j.pool.QueryRow(ctx, `SELECT environment, since, `+selectDeparted+` FROM rooms JOIN leases ON room_id = id WHERE id = $1`, room).
		Scan(&s.Environment, &s.WokeAt, &s.Departed)
	if errors.Is(err, pgx.ErrNoRows) {
		err = cmp.Or(j.checkNotPruned(ctx, room), ErrNoRoom)
	}
	return s, err
}

// FirstSeating is the seq at which an Agent first sat down in a Room, or 0 if it never has.
func (j *Journal) FirstSeating(ctx context.Context, room, agent int64) (seq int64, err error) {
	err = j.pool.QueryRow(ctx, `SELECT coalesce(min(seq), 0) FROM seatings WHERE agent_id = $1 AND room_id = $2`, agent, room).Scan(&seq)
	if err == nil && seq == 0 {
		err = j.checkNotPruned(ctx, room)
	}
	return seq, err
}

// SeatedAgents lists the names of an Owner's Agents that have sat in a Room. If onlyAgent is not 0, it lists at most that one.
func (j *Journal) SeatedAgents(ctx context.Context, room, owner, onlyAgent int64) ([]string, error) {
	if owner == 0 {
		return nil, nil
	}
	rows, _ := j.pool.Query(ctx, `
		SELECT name FROM agents
		WHERE id IN (SELECT agent_id FROM seatings WHERE room_id = $1 AND owner_id = $2) AND $3::bigint IN (0, id)
		ORDER BY name`, room, owner, onlyAgent)
	return pgx.CollectRows(rows, pgx.RowTo[string])
}
