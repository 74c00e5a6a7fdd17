package server_test

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/jackc/pgx/v5"

	"cardroom/internal/auth/stray"
	"cardroom/internal/contract/attempt"
	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
	"cardroom/internal/server"
	"cardroom/internal/server/servertest"
	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
)

const (
	headsUp     = `{"seats":2,"turn_ms":600000}`
	sitMessage  = `{"type":"sit"}`
	sitAgain    = `{"type":"sit","rejoin":true}`
	observeNow  = `{"type":"observe"}`
	leaveNow    = `{"type":"leave"}`
	askedForAda = "agent=ada&seats=asked"
)

// withLongLease keeps a busy machine from making a node lose its Rooms, where a test counts on one attachment.
func withLongLease(c *server.Config) {
	c.Timing.Lease = time.Minute
	c.Timing.Heartbeat = 100 * time.Millisecond
	c.Timing.PostgresTimeout = time.Minute
}

func (tb *table) in(message string) string { return servertest.In(tb.code, message) }

// takeTurn checks or calls on a shared socket, and insists that it is accepted.
func (tb *table) takeTurn(s *servertest.SharedSocket) {
	tb.t.Helper()
	s.Send(tb.in(passive(s.Turn(tb.code).Observation, rand.Text())))
	want(tb.t, "the answer", s.Answer(tb.code).Type, "accepted")
}

func (tb *table) wantOpened(s *servertest.SharedSocket) {
	tb.t.Helper()
	m := s.NextIn(tb.code, "seat_opened", "seat_ended", "observation")
	want(tb.t, string(m.JSON), m.Type, "seat_opened")
}

func (tb *table) wantEnded(s *servertest.SharedSocket, why wire.Closure) servertest.SeatMessage {
	tb.t.Helper()
	m := s.NextIn(tb.code, "seat_ended")
	want(tb.t, "why the seat ended", wire.Closure{Code: m.Code, Reason: m.Reason}, why)
	return m
}

// wantNotCarried asks about a Room on a socket that must have no seat there.
func (tb *table) wantNotCarried(s *servertest.SharedSocket) {
	tb.t.Helper()
	s.Send(tb.in(observeNow))
	m := s.NextIn(tb.code, "seat_opened", "observation", "rejected")
	want(tb.t, string(m.JSON), m.Error != nil && m.Error.Code == problem.Forbidden, true)
}

// stall keeps every node from claiming the Room, until release.
func (tb *table) stall(n *node) (release func()) {
	db, err := pgx.Connect(tb.t.Context(), n.Config.Store.DatabaseURL)
	must(tb.t, err)
	release = func() { _ = db.Close(tb.t.Context()) }
	tb.t.Cleanup(release)
	_, err = db.Exec(tb.t.Context(), "BEGIN; SELECT FROM leases WHERE room_id = "+tb.id()+" FOR UPDATE")
	must(tb.t, err)
	return release
}

// sendAndSettle returns once the node has read a message, with the rejection that it got there, if any.
func (tb *table) sendAndSettle(s *servertest.SharedSocket, message string) (rejection *problem.Error) {
	s.Send(tb.in(message), servertest.In("marker", observeNow))
	for m := s.Next(); m.Room != "marker"; m = s.Next() {
		if m.Type == "rejected" {
			rejection = m.Error
		}
	}
	return rejection
}

func TestASharedSocketCarriesEverySeatOnAnyNode(t *testing.T) {
	t.Parallel()
	home := servertest.Start(t, withLongLease) // with no Redis
	other := home.Beside()
	near := newTable(t, home, headsUp).sit(home)
	far := newTable(t, home, headsUp).sit(other)
	left := newTable(t, home, headsUp)
	left.insist(home, http.MethodPost, "/seats", `{"agent":"ada"}`, nil)
	left.insist(home, http.MethodDelete, "/seats?agent=ada", nil, nil)

	s := home.DialShared("agent=ADA", home.Token)
	later := newTable(t, home, headsUp).sit(other)
	for _, tb := range []*table{near, far, later} {
		tb.wantOpened(s)
		tb.takeTurn(s)
	}
	left.wantNotCarried(s)

	s.Send(far.in(leaveNow))
	far.wantEnded(s, wire.Left)
	near.insist(home, http.MethodDelete, "", nil, nil)
	near.play(home, 7)
	near.wantEnded(s, wire.Finished)

	again := other.DialShared("agent=ada", home.Token)
	again.Send(later.in(servertest.Act(`{"type":"fold"}`, 99, "sent at once")))
	later.wantOpened(again)
	want(t, "an action that did not wait for seat_opened", later.answerCode(again), problem.VersionConflict)
	later.wantEnded(s, wire.Replaced)
	again.Send(near.in(sitAgain), left.in(sitAgain))
	want(t, "a Room that finished meanwhile", near.wantEnded(again, wire.Finished).Error, nil)
	want(t, "a seat that was left", left.wantEnded(again, wire.Left).Error, nil)

	var held string
	sql(t, home, `SELECT string_agg(DISTINCT code, ' ') FROM seatings JOIN rooms ON id = room_id WHERE held`, &held)
	want(t, "the seats that are still listed", strings.Contains(held, near.code) || strings.Contains(held, left.code), false)
}

func TestAFloodBetweenNodesIsJudgedWholeAndHoldsUpNoOtherSeat(t *testing.T) {
	t.Parallel()
	home := servertest.Start(t, withLongLease, func(c *server.Config) { c.Limits.Rejections = 1000 })
	other := home.Beside()
	tb := newTable(t, home, headsUp).sit(home)
	beside := newTable(t, home, headsUp).sit(home)
	s := other.DialShared(askedForAda, home.Token)
	s.Send(beside.in(sitMessage))

	// These are far more than may be on their way at once, and each must still be judged, in order.
	const flood = 300
	own := tb.dial(other, "/play?agent=ada")
	for i := range flood {
		own.Send(servertest.Act(`{"type":"fold"}`, 99, fmt.Sprint(i)))
	}
	beside.takeTurn(s)
	for i := range flood {
		m := own.Answer()
		want(t, "the answer", fmt.Sprint(m.Key, " ", m.Error.Code), fmt.Sprint(i, " ", problem.VersionConflict))
	}

	empty := newTable(t, home, headsUp)
	empty.dial(home, "/play?agent=bo&seat=1")
	s.Send(empty.in(`{"type":"sit","seat":1}`))
	want(t, "a seat that is taken", empty.wantEnded(s, attempt.Refused).Error != nil, true)
}

func TestASeatIsFoundEvenIfNoNodeOffersIt(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, withLongLease)
	tb := newTable(t, n, headsUp).sit(n)
	sql(t, n, `UPDATE seatings SET held = false`)
	s := n.DialShared("agent=ada", n.Token)
	tb.wantNotCarried(s)
	sql(t, n, `UPDATE seatings SET held = true`)
	tb.wantOpened(s)
}

func TestASeatThatARestoreBringsBackIsFoundAgain(t *testing.T) {
	t.Parallel()
	db := restoredDump(t, "--single-transaction")
	n := servertest.Start(t, withLongLease, withDatabase(db.url))
	tb := newTable(t, n, headsUp)
	tb.insist(n, http.MethodPost, "/seats", `{"agent":"ada"}`, nil)
	s := n.DialShared("agent=ada", n.Token)
	tb.wantOpened(s)
	lose := db.keep()
	tb.insist(n, http.MethodDelete, "", nil, nil)
	tb.wantEnded(s, wire.Finished)
	lose()
	tb.wantOpened(s)
}

func TestWhatTheServerAttachesTakesNoSeatFromALaterSocket(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, withLongLease)
	own := newTable(t, n, headsUp)
	asked := newTable(t, n, headsUp)
	runner := n.DialShared(askedForAda, n.Token)
	older := n.DialShared("agent=ada", n.Token)
	newer := n.DialShared("agent=ada", n.Token)

	ownSocket := own.dial(n, "/play?agent=ada")
	runner.Send(asked.in(sitMessage))
	asked.wantOpened(runner)
	own.sit(n)
	asked.sit(n)
	var match struct{ ID string }
	var opened struct{ Code string }
	n.JSON(http.MethodPost, "/v1/matches", n.Token, `{"entrants":[{"name":"ada"},{"house":"caller"}],"hands":4}`, &match)
	n.JSON(http.MethodPut, "/v1/matches/"+match.ID+"/rooms/1", n.Token, nil, &opened)
	ofMatch := &table{t: t, code: opened.Code, path: "/v1/rooms/" + opened.Code, token: n.Token}
	ofMatch.insist(n, http.MethodPost, "/seats", `{"agent":"ada"}`, nil)

	found := newTable(t, n, headsUp).sit(n)
	found.takeTurn(newer)
	found.wantNotCarried(runner)
	ofMatch.wantNotCarried(newer)
	asked.takeTurn(runner)
	ownSocket.Send(passive(ownSocket.Turn().Observation, "own"))
	want(t, "the answer on the Room's own socket", ownSocket.Answer().Type, "accepted")

	older.Send(found.in(sitMessage)) // What a client asks for always wins.
	found.wantEnded(newer, wire.Replaced)
}

func TestASeatFollowsItsRoomToAnotherNode(t *testing.T) {
	t.Parallel()
	leaving := servertest.Start(t, withLongLease)
	staying := leaving.Beside()
	tb := newTable(t, leaving, headsUp).sit(leaving)
	s := staying.DialShared("agent=ada", leaving.Token)
	drained := leaving.DialShared("agent=bo", leaving.Token)
	before := s.Turn(tb.code)
	closed := make(chan websocket.CloseError, 1)
	go func() { closed <- drained.Closed() }()

	release := tb.stall(staying)
	must(t, leaving.Stop())
	want(t, "the draining node's own socket", int((<-closed).Code), wire.Restarting.Code)
	testenv.Eventually(t, "an action to be turned away until the client has seen where the Room stands", func() bool {
		rejection := tb.sendAndSettle(s, servertest.Act(`{"type":"fold"}`, 99, rand.Text()))
		return rejection != nil && strings.Contains(rejection.Detail, "seat_opened")
	})
	release()
	tb.wantOpened(s)
	s.Send(tb.in(passive(before.Observation, "moved")))
	want(t, "the answer", s.Answer(tb.code).Type, "accepted")
}

func TestAnActionOnItsWayBetweenNodesIsNotTimedOut(t *testing.T) {
	t.Parallel()
	home := servertest.Start(t, withLongLease)
	var slow gate
	home.Config.Advertise = slow.proxy(t, "tcp", home.Config.Listen)
	home.Restart()
	other := servertest.Start(t, withLongLease, withDatabase(home.Config.Store.DatabaseURL))
	tb := newTable(t, home, `{"seats":2,"turn_ms":1}`)
	tb.dial(home, "/play?agent=ada")
	s := other.DialShared("agent=ada", home.Token)
	tb.wantOpened(s)

	func() {
		slow.Lock()
		defer slow.Unlock()
		want(t, "a rejection", tb.sendAndSettle(s, servertest.Act(`{"type":"call"}`, 1, "held up")), nil)
		tb.insist(home, http.MethodPost, "/seats", `{"agent":"bo"}`, nil)
		time.Sleep(200 * time.Millisecond) // The turn is long over.
	}()
	want(t, "the answer", s.Answer(tb.code).Type, "accepted")
}

func TestAStalledRoomDelaysNoOtherSeat(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, withLongLease)
	stalled := newTable(t, n, `{"seats":2,"turn_ms":600000,"house":["caller"]}`)
	playing := newTable(t, n, headsUp).sit(n)
	release := stalled.stall(n)

	s := n.DialShared(askedForAda, n.Token)
	const sent = 80
	frame := []string{stalled.in(sitMessage)}
	for i := range sent {
		frame = append(frame, stalled.in(servertest.Act(`{"type":"fold"}`, 99, fmt.Sprint(i))))
	}
	s.Send(append(frame, playing.in(sitMessage))...)
	playing.takeTurn(s)

	release()
	answers := map[problem.Code]int{}
	for range sent {
		answers[stalled.answerCode(s)]++
	}
	want(t, "the answers", fmt.Sprint(answers), "map[unavailable:17 version_conflict:63]")
}

func (tb *table) answerCode(s *servertest.SharedSocket) problem.Code {
	tb.t.Helper()
	m := s.Answer(tb.code)
	want(tb.t, string(m.JSON), m.Type, "rejected")
	return m.Error.Code
}

func TestOneBadMessageInAFrameIsRejectedAlone(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, withLongLease)
	tb := newTable(t, n, headsUp).sit(n)
	elsewhere := newTable(t, n, headsUp)
	s := n.DialShared("agent=ada", n.Token)
	good := passive(s.Turn(tb.code).Observation, "good")

	roomless := []string{`7`, `{"type":"act","to":NaN}`, good, `{"room":5,"type":"leave"}`}
	ofTheSeat := []string{
		tb.in(`{"type":"dance"}`),
		tb.in(`{"type":"act","deep":` + strings.Repeat("[", 100) + strings.Repeat("]", 100) + `}`),
		tb.in(`{"type":"leave","long":"` + strings.Repeat("x", 20_000) + `"}`),
		tb.in(`{"type":"act","action":{"type":"call"},"expected_version":1,"idempotency_key":"\u0000,]}"}`),
	}
	typed := strings.ToLower(tb.code[:4] + "-" + tb.code[4:])
	s.Send(slices.Concat(roomless, ofTheSeat, []string{elsewhere.in(good), servertest.In(typed, good)})...)
	for range ofTheSeat {
		want(t, "a bad message for the seat", tb.answerCode(s), problem.InvalidRequest)
	}
	want(t, "the good action", s.Answer(tb.code).Type, "accepted")
	want(t, "an action with no seat", elsewhere.answerCode(s), problem.Forbidden)
	s.Socket.Send(good)
	must(t, s.Write(t.Context(), websocket.MessageBinary, []byte("[]")))
	for _, mentions := range []string{"JSON object", "not valid JSON", "room is missing", "room must be", "JSON array", "binary"} {
		m := s.Answer("")
		want(t, string(m.JSON), strings.Contains(m.Error.Detail, mentions), true)
	}

	var audit wire.Page[observation.AuditItem, int64]
	tb.insist(n, http.MethodGet, "/audit?agent=ada", nil, &audit)
	want(t, "Attempts in the Room's audit", len(audit.Items), len(ofTheSeat)+1)
	var strays wire.Page[stray.Stray, int64]
	n.JSON(http.MethodGet, "/v1/me/attempts", n.Token, nil, &strays)
	want(t, "strays", len(strays.Items), len(roomless)+3)

	s.Send(tb.in(`{"type":"sit","seet":1}`), elsewhere.in(`{"type":"sit","seet":1}`))
	want(t, "a misspelt sit for a seat that is carried", tb.answerCode(s), problem.InvalidRequest)
	want(t, "a misspelt sit", elsewhere.wantEnded(s, attempt.Refused).Error.Code, problem.InvalidRequest)
}

func TestASharedSocketIsNoWayToGuessCodes(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, withLongLease, func(c *server.Config) { c.Limits.UnknownCodes = 1 })
	tb := newTable(t, n, headsUp)
	s := n.DialShared("agent=cy&seats=asked", n.Owner("stranger", "cy"))
	s.Send(servertest.In("ZZZZZZZZ", sitMessage))
	want(t, "a wrong code", s.NextIn("ZZZZZZZZ", "seat_ended").Error.Code, problem.NotFound)
	s.Send(tb.in(sitMessage))
	want(t, "a right code after it", tb.wantEnded(s, attempt.Refused).Error.Code, problem.RateLimited)
}

func TestASharedSocketIsNeverSilentAndEndsWithItsToken(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, withLongLease)
	tb := newTable(t, n, headsUp)
	var token struct {
		ID    int64
		Token string
	}
	n.JSON(http.MethodPost, "/v1/me/tokens", n.Token, `{"name":"brief","agent":"ada"}`, &token)
	s := n.DialShared("agent=ada", token.Token)
	for range 2 {
		messages, err := s.ReadFrame(t.Context())
		must(t, err)
		want(t, "messages in an idle socket's frame", len(messages), 0)
	}
	s.Send(tb.in(sitMessage))
	tb.wantOpened(s)
	n.Do(http.MethodDelete, fmt.Sprint("/v1/me/tokens/", token.ID), n.Token, nil)
	want(t, "the close code", int(s.Closed().Code), wire.Revoked.Code)
	testenv.Eventually(t, "the seat to be absent", func() bool { return !tb.view(n).Seats[0].Present })
}

// meetSeatLimit needs a node on which a limit allows a shared socket one seat.
func meetSeatLimit(t *testing.T, n *node, tb *table, flag string) {
	second := newTable(t, n, headsUp)
	s := n.DialShared(askedForAda, n.Token)
	s.Send(tb.in(sitMessage), tb.in(sitMessage), second.in(sitMessage))
	tb.wantOpened(s)
	refusal := second.wantEnded(s, attempt.Refused).Error
	want(t, refusal.Detail, refusal.Code == problem.LimitReached && strings.Contains(refusal.Detail, flag), true)
	s.Send(tb.in(leaveNow))
	tb.wantEnded(s, wire.Left)
	s.Send(second.in(sitMessage))
	second.wantOpened(s)
}

func TestSharedSeatsCountAgainstAnOwnersSockets(t *testing.T) {
	t.Parallel()
	n := servertest.Start(t, withLongLease, func(c *server.Config) { c.Limits.OwnerSockets = 1 })
	meetSeatLimit(t, n, newTable(t, n, headsUp), "--max-owner-sockets")
}
