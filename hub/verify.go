package hub

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5/pgxpool"

	"cardroom/hub/internal/journal"
	"cardroom/internal/base/panics"
	"cardroom/internal/poker/house"
	"cardroom/room"
)

const roomsPerRead = 500

// Verdict is how one Room's Record came out of [VerifyStored].
type Verdict struct {
	Code  string
	Hands int64  // that were dealt
	Fault string // the first thing that is wrong, or empty
}

// CountEvents is about how many events [VerifyStored] would check now.
func CountEvents(ctx context.Context, pool *pgxpool.Pool) (int64, error) {
	return journal.CountEvents(ctx, pool)
}

// VerifyStored plays every Room again from its first Transition, and calls checked with the
// number of events in each Transition. It writes nothing, so it is safe while play goes on.
// A Record that is wrong is a Verdict. An error is the database's, and comes last.
func VerifyStored(ctx context.Context, pool *pgxpool.Pool, checked func(events int)) iter.Seq2[Verdict, error] {
	return func(yield func(Verdict, error) bool) {
		for after := int64(0); ; {
			headers, err := journal.HeadersAfter(ctx, pool, after, roomsPerRead)
			if err != nil {
				yield(Verdict{}, fmt.Errorf("list Rooms: %w", err))
			}
			if len(headers) == 0 {
				return
			}
			for i := range headers {
				after = headers[i].ID
				verdict, err := verifyRoom(ctx, pool, &headers[i], checked)
				if errors.Is(err, journal.ErrNoRoom) {
					continue // It has just been pruned.
				}
				if !yield(verdict, err) || err != nil {
					return
				}
			}
		}
	}
}

func verifyRoom(ctx context.Context, pool *pgxpool.Pool, header *journal.Header, checked func(events int)) (Verdict, error) {
	v := verifier{header: header, table: newTable(header), seatings: map[int64]string{}, nets: map[string]int64{}}
	stored, err := journal.ReadWhole(ctx, pool, header.ID, func(e *journal.Entry) error {
		checked(len(e.Events))
		return v.follow(e)
	})
	verdict := Verdict{Code: header.Code, Hands: v.table.Hands()}
	switch {
	case isFault(err):
		verdict.Fault = err.Error()
	case err != nil:
		return verdict, fmt.Errorf("read Room %s: %w", header.Code, err)
	default:
		verdict.Fault = v.compare(stored)
	}
	return verdict, nil
}

// verifier plays one Room again.
type verifier struct {
	header   *journal.Header
	table    *room.Table
	seatings map[int64]string // the Agents that sat down, by seq
	nets     map[string]int64 // that players had when they last left
}

func (v *verifier) follow(e *journal.Entry) (err error) {
	defer panics.Recover(&err)
	if due := v.table.Seq() + 1; e.Seq > due {
		return fmt.Errorf("%w: it has a hole, from seq %d to %d", journal.ErrUnreadable, due, e.Seq-1)
	}
	if _, isHouse := house.StyleOf(e.Name); e.Verb == room.Sit && !isHouse {
		v.seatings[e.Seq] = e.Name
	}
	// Under the first version of the rules, a player who came back began again from 0.
	if e.Verb == room.Sit && e.Net != v.nets[e.Name] && (e.Net != 0 || v.keepsNets()) {
		return fmt.Errorf("%w: at seq %d %s sits down with a net that it did not leave with", journal.ErrUnreadable, e.Seq, e.Name)
	}
	if e.FreesSeat() {
		seat := v.table.Seat(e.Seat)
		v.nets[seat.Name] = seat.Net
	}
	return applyAgain(v.table, v.header, &e.Transition)
}

func (v *verifier) keepsNets() bool {
	return v.header.Match == nil && v.header.GameVersion != room.FirstGameVersion
}

// compare says how the Room's other rows disagree with its Transitions, if they do.
func (v *verifier) compare(stored journal.Stored) string {
	seqs := slices.Concat(slices.Collect(maps.Keys(v.seatings)), slices.Collect(maps.Keys(stored.Seatings)))
	slices.Sort(seqs)
	for _, seq := range seqs {
		if v.seatings[seq] != stored.Seatings[seq] {
			return fmt.Sprintf("at seq %d its Transitions seat %q, and its seatings %q", seq, v.seatings[seq], stored.Seatings[seq])
		}
	}
	switch {
	case stored.Finished && !v.table.Finished():
		return fmt.Sprintf("it is marked as finished, but its Transitions stop short at seq %d", v.table.Seq())
	case !stored.Finished && v.table.Finished():
		return "its Transitions finish it, but it is not marked as finished"
	case stored.LastRefusal > (v.table.Seq()+1)*journal.IDsPerSeq:
		return fmt.Sprintf("it has an Attempt from after its last event, seq %d", v.table.Seq())
	}
	return ""
}
