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
	// A browser hashes it without the carriage returns that a checkout may have added.
	style = strings.ReplaceAll(fileCSS+reportCSS, "\r", "")

	templates = template.Must(template.New("").Funcs(template.FuncMap{
		"rate": rate, "scopeFacts": scopeFacts, "checkTone": checkTone,
		"checkStatus": spaced[report.CheckStatus],
	}).Parse(markup))
)

// ContentPolicy lets the HTML file use its own styles, and load or run nothing.
func ContentPolicy() string {
	sum := sha256.Sum256([]byte(style))
	return "default-src 'none'; base-uri 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// document is the templates' dot.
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
	d := document{Report: r, Title: Title(r), Tables: tables(r)}
	houseOnly := !slices.ContainsFunc(r.Players, func(p report.Player) bool { return p.Sight != report.SightHouse })
	for i := range r.Players {
		p := &r.Players[i]
		if w := p.Winnings; w != nil && (houseOnly || p.Sight != report.SightHouse) {
			d.Verdicts = append(d.Verdicts, verdictCard{
				label(r, p), spaced(w.Verdict), verdictTones[w.Verdict], verdict(w), w.Unit, spaced(w.Estimator), chartOf(w),
			})
		}
	}
	return d
}

func checkTone(s report.CheckStatus) string {
	return map[report.CheckStatus]string{report.Pass: "good", report.Fail: "bad", report.Unknown: "warn"}[s]
}

// execute replaces what does not print, as for a terminal, and so no text can reorder a page either.
func execute(name string, dot any) (template.HTML, error) {
	var out strings.Builder
	err := templates.ExecuteTemplate(&out, name, dot)
	lines := strings.Split(out.String(), "\n")
	for i, line := range lines {
		lines[i] = text.Sanitize(strings.TrimSuffix(line, "\r"))
	}
	return template.HTML(strings.Join(lines, "\n")), err
}

// Body is a Report as part of a page: its heading, and then all the rest.
func Body(r *report.Report) (heading, rest template.HTML, err error) {
	d := documentOf(r)
	if heading, err = execute("heading", d); err == nil {
		rest, err = execute("rest", d)
	}
	return heading, rest, err
}

func writeHTML(w io.Writer, r *report.Report) error {
	file, err := execute("file", struct {
		Document document
		Policy   string
		Style    template.CSS
	}{documentOf(r), ContentPolicy(), template.CSS(style)})
	if err == nil {
		_, err = io.WriteString(w, string(file))
	}
	return err
}
