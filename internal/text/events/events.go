// Package events owns how a Room's public stream reads in a terminal. It knows
// only what a spectator knows, and lets no user's text act on the terminal.
package events

import (
	"fmt"
	"io"
	"os"
	"strings"

	"cardroom/internal/text"
	"cardroom/observation"
	"cardroom/room"
	"cardroom/room/cards"
	"cardroom/room/holdem"
)

// Narrator writes one Room's events, a line each.
//
// It follows the chips itself. An [observation.View] has to begin at the start
// of a hand, but a spectator's stream can begin at a snapshot or at any event.
type Narrator struct {
	out    io.Writer
	colour bool

	seats   [room.MaxSeats]seat
	board   []cards.Card
	pot     int64
	betMade bool // on this street
	partial bool // the stream began in mid-hand with no snapshot, so stacks and pot are unknown
}

type seat struct {
	name       string
	stack, bet int64
}

// New returns a Narrator that uses colour if out is a terminal and NO_COLOR is not set.
func New(out io.Writer) *Narrator {
	n := &Narrator{out: out, partial: true}
	n.colour = text.IsTerminal(out) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	for i := range n.seats {
		n.seats[i].name = fmt.Sprint("seat ", i)
	}
	return n
}

// Tell takes one message of the stream: a snapshot, which may be nil, and events.
func (n *Narrator) Tell(snapshot *observation.Room, events []observation.Event) {
	if snapshot != nil {
		n.snapshot(snapshot)
	}
	for i := range events {
		if e := &events[i]; e.Seat == nil {
			n.tableEvent(e)
		} else if *e.Seat >= 0 && *e.Seat < len(n.seats) {
			n.seatEvent(e, &n.seats[*e.Seat])
		}
	}
}

func (n *Narrator) snapshot(r *observation.Room) {
	title := strings.TrimSpace("Room " + r.Code + "  " + r.Config.Name)
	n.say("%s", n.paint(bold, text.Sanitize(title)))
	n.say("Blinds %d/%d, %d of %d seats taken, %s.",
		r.SmallBlind, r.BigBlind, len(r.Seats), r.Config.Seats, text.Sanitize(string(r.Status)))
	if !r.Environment.Blind {
		n.say("Not blind: the Room's creator knows its seed.")
	}
	n.board = r.Board
	n.pot = r.Pot
	n.partial = false
	for _, s := range r.Seats {
		n.setSeat(s.Seat.Seat, seat{name: text.Sanitize(s.Agent), stack: s.Stack, bet: s.Bet})
		n.betMade = n.betMade || s.Bet > 0
		n.say("  seat %d  %-18s stack %-8d net %+d", s.Seat.Seat, text.Sanitize(s.Agent), s.Stack, s.Net)
	}
	for _, d := range r.Departed {
		n.say("  left    %-18s %-14s net %+d", text.Sanitize(d.Agent), "", d.Net)
	}
	n.places(r.Places)
	if r.ToAct != nil {
		n.say("\n%s", strings.TrimSpace(fmt.Sprintf("Hand %d is under way, pot %d  %s", r.Hand, r.Pot, n.cards(r.Board))))
	}
}

func (n *Narrator) tableEvent(e *observation.Event) {
	switch e.Type {
	case room.HandStarted:
		n.board = nil
		n.pot = 0
		n.betMade = true // the blinds count as a bet
		n.partial = false
		button := ""
		for _, s := range e.Seats {
			n.setSeat(s.Seat, seat{name: text.Sanitize(s.Agent), stack: s.Stack})
			if e.Button != nil && s.Seat == *e.Button {
				button = "  button: " + text.Sanitize(s.Agent)
			}
		}
		n.say("\n%s%s", n.paint(bold, fmt.Sprint("Hand ", e.Hand)), n.paint(faint, button))
	case holdem.BoardDealt:
		n.board = append(n.board, e.Cards...)
		n.betMade = false
		for i := range n.seats {
			n.seats[i].bet = 0
		}
		if n.partial {
			n.say("  %s  %s", n.paint(bold, "Dealt"), n.cards(e.Cards))
			return
		}
		street := map[int]string{3: "Flop ", 4: "Turn ", 5: "River"}[len(n.board)]
		n.say("  %s  %s  %s", n.paint(bold, street), n.cards(n.board), n.paint(faint, fmt.Sprint("pot ", n.pot)))
	case room.RoomFinished:
		n.say("\n%s", n.paint(bold, "The Room is over: "+text.Sanitize(strings.ReplaceAll(e.Reason, "_", " "))+"."))
		n.places(e.Places)
	}
}

func (n *Narrator) places(places []room.Place) {
	for _, p := range places {
		n.say("  place %d  %s", p.Place, text.Sanitize(p.Agent))
	}
}

func (n *Narrator) seatEvent(e *observation.Event, s *seat) {
	if e.Agent != "" {
		s.name = text.Sanitize(e.Agent)
	}
	switch e.Type {
	case room.SeatTaken:
		n.say("%s sits down in seat %d.", s.name, *e.Seat)
	case room.SeatLeft:
		n.say("%s leaves.", s.name)
	case room.SeatRemoved:
		why := "by the Room's creator"
		if e.Reason == room.Absent {
			why = "after a long absence"
		}
		n.say("%s is removed %s.", s.name, why)
	case room.SatOut:
		n.say("%s is sat out for timing out.", s.name)
	case room.SatIn:
		n.say("%s is back.", s.name)
	case holdem.AntePosted:
		n.sayOf(s, faint, "antes %d%s", e.Amount, n.put(s, e.Amount))
		s.bet = 0
	case holdem.BlindPosted:
		n.sayOf(s, faint, "posts %d%s", e.Amount, n.put(s, e.Amount))
	case holdem.Acted:
		n.action(e, s)
	case holdem.BetReturned:
		n.put(s, -e.Amount)
		n.sayOf(s, faint, "takes back %d", e.Amount)
	case holdem.CardsShown:
		n.sayOf(s, normal, "shows %s", n.cards(e.Cards))
	case holdem.PotAwarded:
		from := ""
		if e.Pot != nil && *e.Pot > 0 {
			from = fmt.Sprint(" from side pot ", *e.Pot)
		}
		n.sayOf(s, green, "wins %d%s", e.Amount, from)
	}
}

func (n *Narrator) action(e *observation.Event, s *seat) {
	if e.Action == nil {
		return
	}
	late := ""
	if e.TimedOut != nil && *e.TimedOut {
		late = " (timed out)"
	}
	a := e.Action
	switch a.Type {
	case holdem.Fold:
		n.sayOf(s, faint, "folds%s", late)
	case holdem.Check:
		n.sayOf(s, normal, "checks%s", late)
	case holdem.Call:
		n.sayOf(s, normal, "calls %d%s", a.Amount, n.put(s, a.Amount))
	case holdem.Raise:
		verb := "bets"
		if n.betMade {
			verb = "raises to"
		}
		n.betMade = true
		n.sayOf(s, yellow, "%s %d%s", verb, a.To, n.put(s, a.To-s.bet))
	}
}

// put moves chips to the pot. It returns the words to add if that leaves the seat all in.
func (n *Narrator) put(s *seat, chips int64) string {
	s.stack -= chips
	s.bet += chips
	n.pot += chips
	if s.stack == 0 && !n.partial {
		return " and is all in"
	}
	return ""
}

func (n *Narrator) setSeat(number int, s seat) {
	if number >= 0 && number < len(n.seats) {
		n.seats[number] = s
	}
}

// sayOf writes an indented line that begins with a player's name.
func (n *Narrator) sayOf(s *seat, look style, format string, args ...any) {
	n.say("    %s", n.paint(look, s.name+" "+fmt.Sprintf(format, args...)))
}

func (n *Narrator) say(format string, args ...any) { fmt.Fprintf(n.out, format+"\n", args...) }

func (n *Narrator) cards(hand []cards.Card) string {
	var words []string
	for _, c := range hand {
		word := c.String()
		if n.colour {
			colour := [...]style{bold, red, red, bold}[c.Suit()]
			symbol := [...]string{"♣", "♦", "♥", "♠"}[c.Suit()]
			word = n.paint(colour, word[:1]+symbol)
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

// style is an ANSI graphic rendition.
type style string

const (
	normal style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "32"
	yellow style = "33"
)

func (n *Narrator) paint(look style, text string) string {
	if !n.colour || look == normal {
		return text
	}
	return "\x1b[" + string(look) + "m" + text + "\x1b[0m"
}
