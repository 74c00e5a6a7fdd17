package render

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"slices"
	"strings"

	"cardroom/internal/measure/report"
	"cardroom/internal/poker/estimate"
	"cardroom/internal/text"
)

// Static holds static/report.css, which a page needs for [Body], beside the site's own styles.
//
//go:embed static/report.css
var Static embed.FS

var (
	//go:embed report.html
	markup string
	//go:embed static/report.css
	reportCSS string
	//go:embed file.css
	fileCSS string
	// A checkout may add carriage returns. A browser drops them before it hashes a style, so they go here too.
	style = strings.ReplaceAll(fileCSS+reportCSS, "\r", "")

	templates = template.Must(template.New("").Funcs(template.FuncMap{
		"rate": rate, "scopeFacts": pageFacts, "checkTone": checkTone, "checkStatus": spaced[report.CheckStatus],
		"figures": withCommas, "prose": proseWithCommas, "name": text.Name,
	}).Parse(markup))
)

// ContentPolicy lets the HTML file use its own styles, and load or run nothing.
func ContentPolicy() string {
	sum := sha256.Sum256([]byte(style))
	return "default-src 'none'; base-uri 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// document is the data of the templates.
type document struct {
	*report.Report
	Title    string
	Verdicts []verdictCard
	Tables   []*table
}

type verdictCard struct {
	Player, Verdict, Tone, Text, Unit, Estimator string
	Chart                                        *chart
}

var verdictTones = map[estimate.Verdict]string{estimate.Ahead: "good", estimate.Behind: "bad"}

func documentOf(r *report.Report) document {
	r = withGameNames(r)
	d := document{Report: r, Title: Title(r), Tables: tables(r)}
	houseOnly := !slices.ContainsFunc(r.Players, func(p report.Player) bool { return p.Visibility != report.VisibilityHouse })
	for i := range r.Players {
		p := &r.Players[i]
		if w := p.Winnings; w != nil && (houseOnly || p.Visibility != report.VisibilityHouse) {
			d.Verdicts = append(d.Verdicts, verdictCard{
				Player:    label(r, p),
				Verdict:   spaced(w.Verdict),
				Tone:      verdictTones[w.Verdict],
				Text:      withCommas(verdict(w)),
				Unit:      w.Unit,
				Estimator: spaced(w.Estimator),
				Chart:     chartOf(w),
			})
		}
	}
	return d
}

func checkTone(s report.CheckStatus) string {
	return map[report.CheckStatus]string{report.Pass: "good", report.Fail: "bad", report.Unknown: "warn"}[s]
}

// execute runs a template and replaces the characters that do not print, since
// some of them can reorder the text of a page.
func execute(name string, data any) (template.HTML, error) {
	var out strings.Builder
	if err := templates.ExecuteTemplate(&out, name, data); err != nil {
		return "", err
	}
	lines := strings.Split(out.String(), "\n")
	for i, line := range lines {
		lines[i] = text.Sanitize(strings.TrimSuffix(line, "\r"))
	}
	return template.HTML(strings.Join(lines, "\n")), nil
}

// Body is a Report as part of a page: its heading, and then all the rest.
func Body(r *report.Report) (heading, rest template.HTML, err error) {
	d := documentOf(r)
	heading, err = execute("heading", d)
	if err != nil {
		return "", "", err
	}
	rest, err = execute("rest", d)
	return heading, rest, err
}

func writeHTML(w io.Writer, r *report.Report) error {
	file, err := execute("file", struct {
		Document document
		Policy   string
		Style    template.CSS
	}{Document: documentOf(r), Policy: ContentPolicy(), Style: template.CSS(style)})
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, string(file))
	return err
}
