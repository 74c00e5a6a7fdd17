package runner

import (
	"cmp"
	"slices"

	"cardroom/internal/agent/program"
	"cardroom/internal/matchapi"
)

// This file weighs the user's flags against the programs' hello lines. A flag always wins.

var defaultTurnMS = matchapi.DefaultRequest().TurnMS

// programs lists the entrants that are not the house's.
func (r *Runner) programs() []*Entrant {
	return slices.DeleteFunc(slices.Clone(r.Entrants), func(e *Entrant) bool { return e.Command == nil })
}

// tables is how many tables one process of an entrant can play at once. ACPC has no way to name a table.
func (r *Runner) tables(e *Entrant) int {
	if e.ACPC {
		return 1
	}
	return cmp.Or(r.Tables, e.hello.Tables, 1)
}

// view is how an entrant is shown the given one of a process's tables.
func (r *Runner) view(e *Entrant, table int) program.View {
	view := program.View{Text: e.hello.Text, Anonymous: r.Anonymous}
	if r.Text != nil {
		view.Text = *r.Text
	}
	if r.tables(e) > 1 || e.hello.Tables > 0 {
		view.Table = program.TableName(table)
	}
	return view
}

// rotation is who plays in one rotation of a match, which is the same in every round.
type rotation struct {
	programs []int // the entrants that are seated and are not the house's
	tables   int   // the most that all of those can play at once; 0 if there are none
}

func (r *Runner) rotations(d *matchapi.Declaration) []rotation {
	var rotations []rotation
	// Without the seed the seats may be the wrong ones, but the same entrants have one.
	schedule := matchapi.Schedule{Declaration: *d}
	for _, seating := range schedule.Seatings(0) {
		var next rotation
		for i, e := range r.Entrants {
			if e.Command != nil && seating[i] != matchapi.NotSeated {
				next.programs = append(next.programs, i)
				next.tables = min(cmp.Or(next.tables, program.MaxTables), r.tables(e))
			}
		}
		rotations = append(rotations, next)
	}
	return rotations
}

func mostTables(rotations []rotation) int {
	most := 1
	for _, rotation := range rotations {
		most = max(most, rotation.tables)
	}
	return most
}

// settle gives each program at least the turn time and the life that it asks for, or the default if it does not ask.
func (r *Runner) settle(request *matchapi.Request) error {
	var turnMS, processHands int64
	for _, e := range r.programs() {
		turnMS = max(turnMS, cmp.Or(e.hello.TurnMS, defaultTurnMS))
		processHands = max(processHands, cmp.Or(e.hello.ProcessHands, matchapi.DefaultProcessHands))
	}
	request.TurnMS = cmp.Or(request.TurnMS, turnMS, defaultTurnMS)
	roomHandsGiven := request.RoomHands != 0
	if !roomHandsGiven {
		request.ProcessHands = cmp.Or(request.ProcessHands, processHands)
	}
	if err := request.Settle(); err != nil {
		return err
	}
	// Where each round draws its seatings, the length of a Room is part of the result, and is short already.
	r.choseRoomHands = !roomHandsGiven && !request.DrawsSeatings()
	rotations := r.rotations(&request.Declaration)
	if r.choseRoomHands {
		request.ShortenRooms(mostTables(rotations))
	}
	r.warnOfIdleTables(rotations)
	return nil
}

// warnOfIdleTables explains why a program that could play many tables will be given one.
func (r *Runner) warnOfIdleTables(rotations []rotation) {
	for _, rotation := range rotations {
		fast := slices.IndexFunc(rotation.programs, func(i int) bool { return r.tables(r.Entrants[i]) > 1 })
		slow := slices.IndexFunc(rotation.programs, func(i int) bool { return r.tables(r.Entrants[i]) == 1 })
		if fast >= 0 && slow >= 0 {
			r.Warn(r.Entrants[rotation.programs[slow]].Name + " plays one table at a time, so " + r.Entrants[rotation.programs[fast]].Name +
				" can play no more against it. For more hands at once, add --tables if it can take that, or else a shorter --process-hands.")
			return
		}
	}
}

// checkPrices refuses a cost limit that could not be kept. A program that gives no sign of spending anything is taken to be free.
func (r *Runner) checkPrices() error {
	if r.Budget.Limit.Cost == 0 {
		return nil
	}
	anyPriced := false
	for _, e := range r.programs() {
		if e.priced != nil && !*e.priced {
			return program.NoPrice(e.Name)
		}
		anyPriced = anyPriced || e.priced != nil
	}
	if !anyPriced {
		return program.NoPrice("any entrant")
	}
	return nil
}
