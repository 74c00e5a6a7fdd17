package pages_test

import (
	"fmt"
	"maps"
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/jackc/pgx/v5"

	"cardroom/internal/measure/report"
	"cardroom/internal/server/servertest"
	"cardroom/observation"
	"cardroom/room"
)

const readNumber = `(node) => Number(node.textContent.replace("−", "-").replace(/[+,]/g, ""))`

func TestTheChartAndTheNetsAreTheReports(t *testing.T) {
	t.Parallel()
	node, b, token := visit(t)
	node.Agents(token, "cy")
	code := node.Room(token, object{"seats": 4, "house": []string{"aggressor"}, "turn_ms": 600_000})
	path := "/v1/rooms/" + code
	b.open(node.URL + "/rooms/" + code)
	b.see("#log", "takes seat")
	for _, stay := range []struct {
		agent string
		seat  int
	}{{"ada", 0}, {"bo", 0}, {"ada", 1}, {"cy", 1}, {"bo", 0}} {
		seat := node.Dial(fmt.Sprintf("%s/play?agent=%s&seat=%d", path, stay.agent, stay.seat), token)
		version := seat.Turn().Version
		seat.Send(servertest.Act(`{"type":"fold"}`, version, fmt.Sprint(version)))
		seat.Turn()
		node.JSON(http.MethodDelete, path+"/seats?agent="+stay.agent, token, nil, nil)
	}

	var derived report.Report
	node.JSON(http.MethodGet, path+"/report", token, nil, &derived)
	want := map[string]int64{}
	for _, player := range derived.Players {
		want[player.Name] = player.Positions[0].Habits.Net
	}
	curve := netsAfterEachHand(node, path)
	if len(want) != 4 || !maps.Equal(want, curve[len(curve)-1]) {
		t.Fatalf("the Report has %v, and the events add up to %v", want, curve[len(curve)-1])
	}
	b.wantNets(curve)
	b.do("reload", chromedp.Reload())
	b.wantNets(curve)
	b.fits("table-nets")

	b.click("#curve svg")
	b.until(`location.pathname === %s && /^\?to=\d+$/.test(location.search)`, "/rooms/"+code+"/hands")
}

func TestANetThatTheFirstReleaseForgotIsLeftToTheReport(t *testing.T) {
	t.Parallel()
	node := servertest.Start(t)
	token := node.Owner("owner", "ada", "bo", "cy", "dee")
	code := node.Room(token, object{"seats": 4, "house": []string{"aggressor"}, "turn_ms": 600_000})
	path := "/v1/rooms/" + code
	visitTable := func(agent string) {
		seat := node.Dial(path+"/play?agent="+agent, token)
		seat.Turn()
		node.JSON(http.MethodDelete, path+"/seats?agent="+agent, token, nil, nil)
		_ = seat.Closed()
	}
	visitTable("ada")
	visitTable("bo")
	conn, err := pgx.Connect(t.Context(), node.Config.Store.DatabaseURL)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())
	const makeOld = `DELETE FROM departures; UPDATE rooms SET environment = jsonb_set(environment::jsonb, '{game_version}', '"1"')`
	if _, err := conn.Exec(t.Context(), makeOld); err != nil {
		t.Fatal(err)
	}
	node.Restart()
	visitTable("cy")
	for _, agent := range []string{"ada", "dee"} {
		node.JSON(http.MethodPost, path+"/seats", token, object{"agent": agent}, nil)
	}

	b := newBrowser(t)
	b.open(node.URL + "/rooms/" + code)
	b.see("#curve-trouble", "kept no net")
	b.see("#seats", "dee")
	got := eval[map[string]bool](b, `Object.fromEntries([...document.querySelectorAll("#seats tbody tr")]
		.map((row) => [row.cells[1].textContent, row.cells[3].textContent === "In the Report"]))`)
	want := map[string]bool{"ada": true, "bo": true, "cy": false, "dee": false, "house:aggressor": false}
	if !maps.Equal(got, want) {
		t.Errorf("these nets are left to the Report: %v, want %v", got, want)
	}
	b.until(`document.querySelectorAll("#curve polyline").length === 3`)
	b.fits("table-old-nets")
}

// netsAfterEachHand adds up the Room's results by name. Its first item is for before any hand.
func netsAfterEachHand(node *servertest.Node, path string) []map[string]int64 {
	var events struct{ Items []observation.Event }
	node.JSON(http.MethodGet, path+"/events?limit=1000", "", nil, &events)
	names := map[int]string{}
	curve := []map[string]int64{{}}
	for _, event := range events.Items {
		switch event.Type {
		case room.SeatTaken:
			names[*event.Seat] = event.Agent
		case room.HandEnded:
			nets := maps.Clone(curve[len(curve)-1])
			for _, result := range event.Results {
				nets[names[result.Seat]] += result.Net
			}
			curve = append(curve, nets)
		}
	}
	return curve
}

// wantNets checks the table of players, and then reads every hand off the chart by keyboard.
func (b *browser) wantNets(curve []map[string]int64) {
	b.t.Helper()
	last := len(curve) - 1
	b.until(`Object.entries(%s).every(([name, net]) => [...document.querySelectorAll("#seats tbody tr")].some((row) =>
		row.cells[1].textContent === name && (`+readNumber+`)(row.cells[3]) === net))`, curve[last])
	b.until(`!document.querySelector("[aria-busy]") && document.querySelector("#curve polyline").points.length === %s`, len(curve))
	eval[any](b, `document.querySelector("#curve svg").focus()`)
	b.press(kb.Home)
	for hand, want := range curve {
		got := eval[map[string]int64](b, `Object.fromEntries([...document.querySelectorAll("#curve .tip .number")]
			.map((net) => [net.previousSibling.textContent, (`+readNumber+`)(net)]))`)
		for name := range curve[last] {
			if got[name] != want[name] {
				b.t.Errorf("after hand %d the chart has %d for %s, want %d", hand, got[name], name, want[name])
			}
		}
		b.press(kb.ArrowRight)
	}
}
