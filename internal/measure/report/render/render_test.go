package render

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"
	"unicode"

	"cardroom/internal/measure/report"
	"cardroom/internal/poker/estimate"
)

// saying is a Report with one text wherever a user or a server can put one.
func saying(text string) *report.Report {
	e := estimate.Estimate{Estimator: estimate.ControlVariate, BBPer100: -12.5, Note: text}
	curve := []estimate.Point{{Hands: 30, Won: 4}, {Hands: 60, Won: -9, Estimated: -7.5, Low: new(-20.0), High: new(5.0)}}
	return &report.Report{
		Subject: report.Subject{Kind: report.OfRoom, ID: text, Name: text, Status: text}, Notice: text, Notes: []string{text},
		Policy: report.RecoveryPolicy{Name: text, Text: text},
		Players: []report.Player{{
			Name: text, Visibility: report.VisibilityAudit, Models: []string{text}, Positions: []report.Position{{Position: text}},
			LegalActionRate: report.Ratio{Numerator: new(int64(9999)), Denominator: new(int64(10000)), Rate: new(0.9999)},
			Winnings:        &report.Winnings{Result: estimate.Result{Estimate: e, Estimates: []estimate.Estimate{e}, Curve: curve}, Unit: text},
		}},
		Checks: []report.Check{{Title: text, Status: report.Fail, Detail: text}},
		Scope:  []report.Scope{{Mode: text, Config: []byte("{}")}},
	}
}

func written(t *testing.T, name string, r *report.Report) string {
	t.Helper()
	var out strings.Builder
	format, _ := Find(name)
	if err := format.Write(&out, r); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestNoTextSteersATerminal(t *testing.T) {
	for _, name := range Names() {
		out := written(t, name, saying("a\x1b[2J\u009b2J\r\u202e\x7f\U000e0041b"))
		if i := strings.IndexFunc(out, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }); i >= 0 {
			t.Errorf("the %s has %q", name, out[max(0, i-20):i+4])
		}
	}
}

func TestNoTextBecomesMarkup(t *testing.T) {
	out := written(t, "html", saying(`"><script src=x></script></style></title>`))
	if strings.Contains(out, "<script") || strings.Count(out, "</style>") != 1 || !strings.Contains(out, "&lt;script") {
		t.Errorf("the file is:\n%s", out)
	}
}

func TestTextStaysTextInASpreadsheet(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-x": "'-x", "@A1": "'@A1", " =1": "' =1", "\t=1": "'\ufffd=1", "＝1": "'＝1",
		"007": "'007", "1e5": "'1e5", "True": "'True", "mar-1": "'mar-1", "a;=1": "a;'=1", `ada, "the first"`: `ada, "the first"`, "mary": "mary",
	} {
		rows, err := csv.NewReader(strings.NewReader(written(t, "csv", saying(text)))).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		for _, row := range [][]string{
			{"Report", "", "", "Name", want, "", ""},
			{"Winnings", want, "control variate", "Per 100", "-12.5", "", ""},
			{"Counts", want, "", "Legal-action rate", "0.9999", "9999", "10000"},
			{"Counts", want, "", "Attempts", "unknown", "", ""},
		} {
			if !slices.ContainsFunc(rows, func(got []string) bool { return slices.Equal(got, row) }) {
				t.Errorf("for %q the sheet lacks %q", text, row)
			}
		}
	}
}

func TestRoundingHidesNoMistake(t *testing.T) {
	if out := written(t, "text", saying("ada")); !strings.Contains(out, "99.9% (9999/10000)") {
		t.Errorf("the text is:\n%s", out)
	}
}

func TestAPageWritesNumbersAndNamesAsTheOthersDo(t *testing.T) {
	r := saying("ada")
	r.Notes = []string{"Room 12345678 has 12000 hands."}
	r.Scope = []report.Scope{{Config: []byte(`{"big_blind":1000,"turn_ms":30000,"house":["solid","caller"]}`), Runs: 2000}}
	r.Scope[0].Game = "holdem"
	r.Players[0].Positions[0].Latency = report.Latency{Decisions: new(int64(1)), MedianMS: new(1926.0)}
	r.Players[0].Positions[0].Tokens = report.Tokens{Input: new(int64(55956)), Reasoning: new(int64(7)), Cost: new(0.0322)}
	page := written(t, "html", r)
	for _, want := range []string{
		"9,999/10,000", ">−12.5<", ">1.9 s<", ">55,956<", ">0.0322<", "Room 12345678 has 12,000 hands.", "Hold&#39;em",
		"big blind 1,000 · house solid &#43; caller · turn 30 s", ">2,000<", "Not blind",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	if sheet := written(t, "csv", r); !strings.Contains(sheet, ",Median,1926,") || !strings.Contains(sheet, "holdem") {
		t.Errorf("the sheet must keep milliseconds and the API's names:\n%s", sheet)
	}
}

func TestTheCurveAndItsIntervalFitTheChart(t *testing.T) {
	c := chartOf(saying("").Players[0].Winnings)
	if c.Band != "100.00,0.00 100.00,100.00" || c.Estimated != "0.00,20.00 50.00,20.00 100.00,50.00" ||
		c.Won != "0.00,20.00 50.00,4.00 100.00,56.00" {
		t.Errorf("from -20 to 5 the chart is %+v", c)
	}
	flat := chartOf(&report.Winnings{Result: estimate.Result{Curve: []estimate.Point{{Hands: 1}, {Hands: 2}}}})
	if flat.Estimated != "0.00,100.00 50.00,100.00 100.00,100.00" {
		t.Errorf("with no winnings the chart is %+v", flat)
	}
}
