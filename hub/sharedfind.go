package hub

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"cardroom/hub/internal/journal"
	"cardroom/internal/auth/owner"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

// This file has how a shared socket comes by the seats that its client does not name. Postgres lists
// them when it opens. After that, the node that seats the Agent offers each seat to every node, and
// the list is read again now and then in case an offer was lost.

// maxWaitingOffers bounds a socket's offers that are yet to be looked up. The next list makes up for any more.
const maxWaitingOffers = 1024

// sharedSockets is what a node knows about its shared sockets.
type sharedSockets struct {
	mu      sync.Mutex
	byAgent map[string][]*SharedSocket // those that find seats by themselves, by the name in lower case
	places  map[int64]int              // the seats on all of an Owner's
}

func (all *sharedSockets) add(s *SharedSocket) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.byAgent == nil {
		all.byAgent = map[string][]*SharedSocket{}
	}
	name := strings.ToLower(s.agent.Name)
	all.byAgent[name] = append(all.byAgent[name], s)
}

func (all *sharedSockets) remove(s *SharedSocket) {
	all.mu.Lock()
	defer all.mu.Unlock()
	name := strings.ToLower(s.agent.Name)
	others := slices.DeleteFunc(all.byAgent[name], func(other *SharedSocket) bool { return other == s })
	if len(others) == 0 {
		delete(all.byAgent, name)
	} else {
		all.byAgent[name] = others
	}
}

// all returns the sockets that find seats by themselves.
func (all *sharedSockets) all() []*SharedSocket {
	all.mu.Lock()
	defer all.mu.Unlock()
	return slices.Concat(slices.Collect(maps.Values(all.byAgent))...)
}

func (all *sharedSockets) placesOf(owner int64) int {
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.places[owner]
}

func (all *sharedSockets) takePlace(owner int64, limit int) bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.places[owner] >= limit {
		return false
	}
	if all.places == nil {
		all.places = map[int64]int{}
	}
	all.places[owner]++
	return true
}

func (all *sharedSockets) givePlaceBack(owner int64) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.places[owner]--
	if all.places[owner] == 0 {
		delete(all.places, owner)
	}
}

// offer tells an Agent's sockets on this node about a seat.
func (all *sharedSockets) offer(agent, code string) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, s := range all.byAgent[strings.ToLower(agent)] {
		if s.finding.length() < maxWaitingOffers {
			s.finding.add(func() { s.pickUp(code, true) })
		}
	}
}

// OfferSeat tells an Agent's shared sockets, on every node, about a seat that the Record has. It does not wait.
func (n *Node) OfferSeat(agent, code string) {
	n.sharedSockets.offer(agent, code)
	for _, p := range n.peers.all() {
		go func() {
			_, _, _ = p.ask(n.life, code, request{Op: opOfferSeat, Agent: owner.Agent{Name: agent}})
		}()
	}
}

// keepFindingSeats lists the seats of all the node's sockets, in one query for every other heartbeat.
func (n *Node) keepFindingSeats() {
	ticker := time.NewTicker(2 * n.timing.Heartbeat)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			n.findSeats()
		case <-n.life.Done():
			return
		}
	}
}

func (n *Node) findSeats() {
	sockets := n.sharedSockets.all()
	if len(sockets) == 0 {
		return
	}
	agents := make([]int64, len(sockets))
	for i, s := range sockets {
		agents[i] = s.agent.ID
	}
	ctx, cancel := context.WithTimeout(n.life, n.timing.PostgresTimeout)
	defer cancel()
	began := time.Now()
	held, err := n.journal.HeldSeats(ctx, agents)
	if err != nil {
		return
	}
	for _, s := range sockets {
		if s.finding.length() == 0 {
			s.finding.add(func() {
				s.checkAgent()
				s.pickUpAll(held[s.agent.ID], began, true)
			})
		}
	}
}

// startFinding has the socket take the seats that its Agent holds now, and be told of later ones.
func (s *SharedSocket) startFinding(ctx context.Context) error {
	s.seen = map[string]time.Time{}
	listed := make(chan []string, 1)
	began := time.Now()
	s.firstSeats.Add(1)
	s.finding.add(func() { // It comes first, since an offer would yield the seat.
		defer s.firstSeats.Done()
		s.pickUpAll(<-listed, began, false)
	})
	s.node.sharedSockets.add(s)
	held, err := s.node.journal.HeldSeats(ctx, []int64{s.agent.ID})
	listed <- held[s.agent.ID]
	return err
}

// forgetSeen has the sockets look at every seat again, since a Record that has gone backwards may have seats that had ended.
func (all *sharedSockets) forgetSeen() {
	for _, s := range all.all() {
		s.mu.Lock()
		clear(s.seen)
		s.mu.Unlock()
	}
}

// checkAgent ends the socket if Postgres has lost its Agent, whose name may since have been given another id.
func (s *SharedSocket) checkAgent() {
	agent, err := s.node.owners.Agent(s.life, s.agent.Name)
	if problem.Is(err, problem.NotFound) || err == nil && agent.ID != s.agent.ID {
		s.out.end(wire.Rewound)
	}
}

// pickUpAll takes the codes that Postgres listed at a given time, and attaches those that are new to the socket.
func (s *SharedSocket) pickUpAll(codes []string, listedAt time.Time, yields bool) {
	var unseen []string
	s.mu.Lock()
	for _, code := range codes {
		if _, ok := s.seen[code]; ok || s.seats[code] != nil {
			s.noteSeen(code)
		} else {
			unseen = append(unseen, code)
		}
	}
	maps.DeleteFunc(s.seen, func(_ string, at time.Time) bool { return at.Before(listedAt) })
	s.mu.Unlock()
	for _, code := range unseen {
		s.pickUp(code, yields)
	}
}

// pickUp attaches a seat that the Agent is said to hold, if it is one for this socket.
func (s *SharedSocket) pickUp(code string, yields bool) {
	r, err := s.node.Find(s.life, code)
	if err != nil {
		return // The next list has it again, unless the Room is gone.
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.noteSeen(code)
	if s.seats[code] == nil && s.carries(r.header) {
		options := s.options.Link
		options.Resume = true
		found := claim{Socket: s.openedAt, Found: true, Yields: yields}
		s.attach(code, &attachment{options: options, claim: found, find: s.node.Find, inLeague: r.header.League() != ""})
	}
}

// carries reports whether the socket takes a seat in this Room unasked. A match's seats belong to its runner.
func (s *SharedSocket) carries(header *journal.Header) bool {
	if s.options.League != "" {
		return header.League() == s.options.League
	}
	return header.Match == nil || header.League() != ""
}

// noteSeen keeps a seat from being found again. The caller holds the lock.
func (s *SharedSocket) noteSeen(code string) {
	if s.seen != nil {
		s.seen[code] = time.Now()
	}
}
