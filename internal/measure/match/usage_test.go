package match_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"testing"

	"cardroom/internal/contract/attempt"
	"cardroom/internal/matchapi"
	"cardroom/internal/measure/match"
	"cardroom/observation"
)

func TestUsageCoversEveryAttemptAndReachesTheDecisions(t *testing.T) {
	s := newSite(t)
	m := s.declare(`{"entrants": [{"name": "model"}, {"house": "caller"}], "hands": 12, "room_hands": 3, "ante": 10}`)
	const (
		act     = `{"type":"act","action":{"type":%q},"expected_version":%d,"idempotency_key":"%[1]s%[2]d","usage":%s}`
		mistake = `{"input_tokens":100,"output_tokens":50,"reasoning_tokens":50,"cost":0.5,"latency_ms":2000}`
		repair  = `{"model":"m","input_tokens":120,"output_tokens":5,"cost":0.25,"latency_ms":1000}`
	)
	for _, number := range []int64{0, 1, 3} { // The hands of Room 3 do not count, since Room 2 has not played them.
		seat := s.sit(m, number)
		for message := seat.Next(); message.Status != observation.Finished; message = seat.Next() {
			if len(message.Legal) > 0 {
				seat.Send(fmt.Sprintf(act, "cut_off", message.Version, mistake))
				seat.Send(fmt.Sprintf(act, "fold", message.Version, repair))
			}
		}
	}

	var results matchapi.Results
	s.JSON(http.MethodGet, "/v1/matches/"+m.ID+"/results?usage=true", s.token, nil, &results)
	got := *results.Entrants[0].Usage
	want := matchapi.Usage{
		Attempts: 18, LegalActionRate: 0.5, InputTokens: 9 * 220, OutputTokens: 9 * 55, ReasoningTokens: 9 * 50, Cost: 9 * 0.75,
		MedianMS: got.MedianMS, P95MS: got.P95MS,
	}
	if got != want || math.Abs(got.MedianMS-1000) > 10 || math.Abs(got.P95MS-2000) > 20 {
		t.Errorf("got %+v, want %+v", got, want)
	}
	// The caller never folds, so this entrant has scored just what always folding does.
	folded := 100 * float64(results.Entrants[0].Net) / float64(results.Hands*m.BigBlind)
	if *results.AlwaysFold != -85 || folded != -85 || results.Entrants[1].Usage != nil {
		t.Errorf("always folding is said to score %v, and scored %v", *results.AlwaysFold, folded)
	}

	ofTurn := attempt.Usage{Model: "m", InputTokens: 220, OutputTokens: 55, ReasoningTokens: 50, Cost: 0.75, LatencyMS: 3000}
	withUsage := 0
	for line := range bytes.Lines(s.get(m, "/decisions.jsonl").Body) {
		var d match.Decision
		if err := json.Unmarshal(line, &d); err != nil {
			t.Fatal(err)
		}
		if d.Usage == nil {
			continue
		}
		withUsage++
		if d.Entrant != "model" || *d.Usage != ofTurn {
			t.Errorf("a decision of %s has %+v", d.Entrant, *d.Usage)
		}
	}
	if withUsage != 6 {
		t.Errorf("%d decisions have usage", withUsage)
	}
}

func TestVersionsThatSitAsOneAgentEachHaveTheirOwnUsage(t *testing.T) {
	s := newSite(t)
	s.Agents(s.token, "bot")
	var made struct{ Token string }
	s.JSON(http.MethodPost, "/v1/me/tokens", s.token, `{"name": "ci", "agent": "bot"}`, &made)
	s.token = made.Token
	m := s.declare(`{"compare": true, "entrants": [{"name": "new"}, {"name": "old"}, {"house": "caller"}], "hands": 4}`)
	s.answerThrough(m, func(version int64) string {
		return fmt.Sprintf(`{"type":"act","action":{"type":"fold"},"expected_version":%d,"idempotency_key":"k","usage":{"cost":1}}`, version)
	}, 0, 1)
	var results matchapi.Results
	s.JSON(http.MethodGet, "/v1/matches/"+m.ID+"/results?usage=true", s.token, nil, &results)
	if results.Entrants[0].Usage.Cost != 2 || results.Entrants[1].Usage != nil {
		t.Errorf("only the new version played, but they have %+v and %+v", results.Entrants[0].Usage, results.Entrants[1].Usage)
	}
}
