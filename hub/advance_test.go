package hub

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"cardroom/hub/internal/journal"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

func houseAlone(seats int, hands int64) func(*journal.Header) {
	return func(h *journal.Header) {
		h.Config.Seats = seats
		h.Config.Hands = hands
		for range seats {
			h.Config.House = append(h.Config.House, "caller")
		}
	}
}

func TestADealDependsOnlyOnTheSeedAndItsNumber(t *testing.T) {
	for _, seats := range []int{2, 3, 6} {
		for _, options := range []*journal.MatchOptions{nil, {}, {FirstDeal: 1}, {FirstDeal: 8}, {FirstDeal: 12}} {
			inScene(t, houseAlone(seats, 7), func(t *testing.T, s *scene) {
				s.header.Match = options
				number := int64(1)
				if options != nil {
					number = max(options.FirstDeal, 1)
				}
				s.hub()
				s.pass(time.Second)
				s.wantStored("deals", room.Deal, 7)
				for _, deal := range s.entriesOf(room.Deal) {
					opening := deal.Opening()
					if opening.Cards != room.CardsFrom(cards.Derive(*s.header.Seed, number)) || int64(opening.Button) != (number-1)%int64(seats) {
						t.Errorf("%d seats, %+v: hand %d is not deal %d", seats, options, deal.Hand, number)
					}
					number++
				}
			})
		}
	}
}

func TestAMatchsRoomIsAsBlindAsItsMatch(t *testing.T) {
	for _, blind := range []bool{false, true} {
		inScene(t, ofMatch(journal.MatchOptions{Blind: blind}), func(t *testing.T, s *scene) {
			s.attach("ada")
			env := environmentOf(s.header)
			if seen := s.observe("ada"); (seen.Blind == nil) != blind || env.Blind != blind || (env.SeedDisclosure == "hidden") != blind {
				t.Errorf("blind is %v, yet the Observation has %v and the environment is %+v", blind, seen.Blind, env)
			}
		})
	}
}

func TestAHandFromBeforeTheLimitPlaysOn(t *testing.T) {
	inScene(t, func(h *journal.Header) {
		h.GameVersion = room.FirstGameVersion
		h.Config.Stack = 1_000_000
	}, func(t *testing.T, s *scene) {
		table := room.New(s.header.Config.Rules)
		table.SetGameVersion(room.FirstGameVersion)
		store := func(c room.Command) {
			transition, err := table.Apply(c)
			if err != nil {
				t.Fatal(err)
			}
			s.entries = append(s.entries, journal.Entry{Transition: transition})
		}
		store(room.Command{Verb: room.Sit, Seat: 0, Name: "ada"})
		store(room.Command{Verb: room.Sit, Seat: 1, Name: "bo"})
		store(room.Command{Verb: room.Deal})
		for range room.ActionLimit + 10 {
			store(room.Command{Verb: room.Act, Seat: table.ToAct(), Action: holdem.Action{Type: holdem.Raise, To: table.Legal().MinRaise}})
		}
		seen := s.observe("ada")
		if _, mayRaise := seen.Choice(holdem.Raise); mayRaise || len(seen.Legal) != 2 || len(seen.History) != room.ActionLimit+10 {
			t.Errorf("after %d actions the seat may %v", len(seen.History), seen.Legal)
		}
		s.ask("ada", actRequest("call", seen.Version))

		// The hand now holds turns of both versions.
		s.hub().recheck()
		s.pass(time.Second)
		if seen := s.observe("bo"); seen.Street != "flop" || len(seen.Legal) != 2 {
			t.Errorf("on the %s the seat may %v", seen.Street, seen.Legal)
		}
	})
}

func TestHousePlayersAloneStopWhileTheirOwnerMayNotPlay(t *testing.T) {
	inScene(t, houseAlone(2, room.MaxHands), func(t *testing.T, s *scene) {
		s.host.commitDelay = 100 * time.Millisecond
		dealsIn := func(standing error) int {
			s.locked(func() { s.host.standing = standing })
			s.pass(defaultTiming.Heartbeat)
			before := len(s.entriesOf(room.Deal))
			s.pass(defaultTiming.Heartbeat)
			return len(s.entriesOf(room.Deal)) - before
		}
		s.hub()
		for _, standing := range []error{nil, errors.New("over quota"), nil, errOwnerRevoked, nil} {
			closed := len(s.entriesOf(room.Close)) > 0
			if dealt := dealsIn(standing); (dealt > 0) != (standing == nil && !closed) {
				t.Errorf("with the standing %v, %d hands were dealt", standing, dealt)
			}
		}
		s.wantStored("closings", room.Close, 1)
	})
}

func TestAnAgentThatNeverActsDoesNotLiftTheLimitsOnTheHouse(t *testing.T) {
	inScene(t, func(h *journal.Header) {
		h.Config.House = []string{"aggressor"}
		h.Config.TurnMS = 1
	}, func(_ *testing.T, s *scene) {
		s.host.standing = errors.New("over quota")
		s.attach("ada")
		s.pass(time.Minute)
		s.wantStored("deals", room.Deal, maxSilentHands)
	})
}

func TestHousePlayersAloneGiveWayAndOwnersShareAlike(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const commit = 20 * time.Millisecond
		share := new(houseShare)
		var scenes []*scene
		for _, owner := range []int64{1, 2, 2, 2, 2, 2} {
			s := newScene(t, houseAlone(2, room.MaxHands))
			defer s.stop()
			s.header.Owner = owner
			s.host.house = share
			s.host.commitDelay = commit
			s.hub()
			scenes = append(scenes, s)
		}
		// entriesIn counts each Owner's new Entries over some commits' time.
		entriesIn := func(commits int, agentsAct bool) map[int64]int {
			counts := map[int64]int{}
			count := func(sign int) {
				for _, s := range scenes {
					s.locked(func() { counts[s.header.Owner] += sign * len(s.entries) })
				}
			}
			count(-1)
			for range commits {
				if agentsAct {
					share.noteAction(time.Now())
				}
				time.Sleep(commit)
			}
			count(1)
			return counts
		}

		if idle := entriesIn(10, false); idle[1]+idle[2] < 8*idleHouseSlots*idleEntries {
			t.Errorf("on an idle node, ten commits' time gave only %v Entries", idle)
		}
		entriesIn(10, true)
		busy := entriesIn(200, true)
		const handEntries = 9
		if most := 200 / (1 + restFactor) * (sharedEntries + handEntries); busy[1]+busy[2] > most {
			t.Errorf("beside Agents the house stored %v Entries, and may store %d", busy, most)
		}
		if busy[1] == 0 || busy[1] < busy[2]*9/10 {
			t.Errorf("an Owner with one Room and one with five stored %v Entries", busy)
		}
	})
}
