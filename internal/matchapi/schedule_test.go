package matchapi_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"cardroom/internal/matchapi"
)

func settled(t *testing.T, entrants int, change func(*matchapi.Request)) *matchapi.Schedule {
	t.Helper()
	r := matchapi.DefaultRequest()
	for i := range entrants {
		r.Entrants = append(r.Entrants, matchapi.Entrant{Name: fmt.Sprint("p", i)})
	}
	change(&r)
	if err := r.Settle(); err != nil {
		t.Fatal(err)
	}
	return &matchapi.Schedule{Declaration: r.Declaration, Seed: "s"}
}

func TestNoProcessMeetsADealTwiceAndEveryRoomHasOne(t *testing.T) {
	for entrants := 2; entrants <= 9; entrants++ {
		for _, compare := range []bool{false, entrants > 2} {
			s := settled(t, entrants, func(r *matchapi.Request) {
				r.Compare = compare
				r.Hands = 1000
				r.RoomHands = 7
				r.ProcessHands = 21
			})
			var numbers []int64
			var hands int64
			for process := range s.Processes() {
				next := process/s.Rotations()*21 + 1
				for _, number := range s.RoomsOf(process) {
					r := s.Room(number)
					if r.Number != number || r.Process != process || r.FirstDeal != next {
						t.Fatalf("%d entrants: process %d is due deal %d, and gets %+v", entrants, process, next, r)
					}
					next += r.Hands
					hands += r.Hands
					numbers = append(numbers, number)
				}
			}
			slices.Sort(numbers)
			if hands != s.Hands || int64(len(slices.Compact(numbers))) != s.Rounds()*s.Rotations() {
				t.Errorf("%d entrants: the processes play %d of %d hands, in %d Rooms", entrants, hands, s.Hands, len(numbers))
			}
		}
	}
}

func TestTheLifeOfAProcessDoesNotDependOnTheMatchsLength(t *testing.T) {
	for _, entrants := range []int{2, 3, 6, 9} {
		for _, hands := range []int64{1, 1000, 3000, 10_000_000} {
			if s := settled(t, entrants, func(r *matchapi.Request) { r.Hands = hands }); s.ProcessHands != 500 {
				t.Errorf("%d entrants, %d hands: a process lives for %d", entrants, hands, s.ProcessHands)
			}
		}
		if s := settled(t, entrants, func(r *matchapi.Request) { r.RoomHands = 40 }); s.ProcessHands != 40 || s.RoomHands != 40 {
			t.Errorf("with room_hands 40, a process lives for %d and a Room for %d", s.ProcessHands, s.RoomHands)
		}
	}
}

func TestAComparisonGivesBothVersionsTheSameCardsAndSeats(t *testing.T) {
	s := settled(t, 4, func(r *matchapi.Request) { r.Compare = true })
	var seats [][]int
	var seeds []string
	for _, r := range s.Round(1) {
		seed, firstDeal := s.Cards(r)
		if firstDeal != 501 {
			t.Errorf("rotation %d begins at deal %d", r.Rotation, firstDeal)
		}
		seats = append(seats, r.Seats)
		seeds = append(seeds, seed)
	}
	want := [][]int{
		{0, -1, 1, -1}, {1, -1, 0, -1}, {-1, 0, 1, -1}, {-1, 1, 0, -1},
		{0, -1, -1, 1}, {1, -1, -1, 0}, {-1, 0, -1, 1}, {-1, 1, -1, 0},
	}
	if !reflect.DeepEqual(seats, want) || seeds[0] != seeds[3] || len(slices.Compact(seeds)) != 2 {
		t.Errorf("the seats are %v, and the seeds %q", seats, seeds)
	}
}

// Every member that a request can give must keep a changed request from resuming a match.
func TestEveryMemberOfADeclarationCanBeAChange(t *testing.T) {
	was := settled(t, 3, func(*matchapi.Request) {}).Declaration
	if changes := was.ChangesFrom(was); len(changes) != 0 {
		t.Fatalf("a declaration differs from itself in %v", changes)
	}
	for field := range reflect.TypeOf(was).Fields() {
		now := was
		value := reflect.ValueOf(&now).Elem().FieldByIndex(field.Index)
		switch value.Kind() {
		case reflect.Bool:
			value.SetBool(true)
		case reflect.Pointer:
			now.Gate = &matchapi.Gate{High: 1}
		case reflect.Int64:
			value.SetInt(value.Int() + 1)
		case reflect.Int: // the schedule's version, which no request gives
			continue
		default:
			value.SetZero()
		}
		if changes := now.ChangesFrom(was); len(changes) != 1 {
			t.Errorf("another %s gives the changes %v", field.Name, changes)
		}
	}
}

func TestALeagueGivesEveryPairTheSameCardsFromBothSeats(t *testing.T) {
	s := settled(t, 3, func(r *matchapi.Request) { r.League = true })
	var seats [][]int
	for _, r := range s.Round(1) {
		if seed, firstDeal := s.Cards(r); seed != s.Seed || firstDeal != 501 || r.Process != r.Number {
			t.Errorf("%+v begins at deal %d of %q", r, firstDeal, seed)
		}
		seats = append(seats, r.Seats)
	}
	if want := [][]int{{0, 1, -1}, {1, 0, -1}, {0, -1, 1}, {1, -1, 0}, {-1, 0, 1}, {-1, 1, 0}}; !reflect.DeepEqual(seats, want) {
		t.Errorf("the seats are %v", seats)
	}
}
