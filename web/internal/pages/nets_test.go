package pages_test

import (
	"fmt"
	"maps"
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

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
