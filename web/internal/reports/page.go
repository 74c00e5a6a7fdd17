package reports

import (
	"embed"
	"html/template"
	"net/url"
	"strings"

	"cardroom/internal/measure/report"
	"cardroom/internal/measure/report/render"
	"cardroom/internal/text"
	"cardroom/web/internal/api"
	"cardroom/web/internal/layout"
)

//go:embed templates
var files embed.FS

var (
	kit    = layout.NewKit("reports", files)
	styles = layout.NewKit("reports", render.Static) // the HTML file uses the same ones
)

type link struct {
	Label, URL string
	Current    bool
}

type pageData struct {
	Heading, Rest       template.HTML
	Policies, Downloads []link
	Source              link
	Hands               string // the address of the list of hands, if the subject has one
}

func (h handler) page(c *api.Call) error {
	derived, err := h.report(c)
	if err != nil {
		return err
	}
	data := pageData{Source: sourceOf(derived.Subject, c.R.URL)}
	if kind := derived.Subject.Kind; kind == report.OfRoom || kind == report.OfMatch {
		data.Hands = data.Source.URL + "/hands"
	}
	data.Heading, data.Rest, err = render.Body(derived)
	if err != nil {
		return err
	}
	for _, name := range []string{"strict", "standard", "lenient"} {
		address := withParam(c.R.URL, "policy", name, "repairable", "repairs", "time_outs")
		data.Policies = append(data.Policies, link{Label: text.Name(name), URL: address, Current: name == derived.Policy.Name})
	}
	for _, name := range []string{"html", "csv", "json"} {
		data.Downloads = append(data.Downloads, link{Label: strings.ToUpper(name), URL: "/v1" + withParam(c.R.URL, "format", name)})
	}
	return kit.Render(c, "report.html", layout.Page{
		Title: "Report: " + render.Title(derived), Data: data, Styles: []string{"report.css"}, Unlisted: true,
	})
}

// withParam returns an address with one query parameter set, and some others dropped.
func withParam(address *url.URL, name, value string, dropped ...string) string {
	query := address.Query()
	for _, other := range dropped {
		query.Del(other)
	}
	query.Set(name, value)
	return address.EscapedPath() + "?" + query.Encode()
}

// sourceOf links to the page of a Report's subject.
func sourceOf(s report.Subject, address *url.URL) link {
	labels := map[report.Kind]string{report.OfRoom: "Table", report.OfSession: "Audit", report.OfAgent: "Agent", report.OfMatch: "Match"}
	return link{Label: labels[s.Kind], URL: strings.TrimSuffix(address.EscapedPath(), "/report")}
}
