package reports

import (
	"embed"
	"html/template"
	"net/http"
	"net/url"
	"strings"

	"cardroom/internal/measure/report"
	"cardroom/internal/measure/report/render"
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
}

func (h handler) page(c *api.Call) error {
	if h.access == api.SignedIn && c.Caller.Owner == 0 {
		http.Redirect(c.W, c.R, "/signin?next="+url.QueryEscape(c.R.URL.RequestURI()), http.StatusSeeOther)
		return nil
	}
	derived, err := h.report(c)
	if err != nil {
		return err
	}
	data := pageData{Source: sourceOf(derived.Subject, c.R.URL)}
	if data.Heading, data.Rest, err = render.Body(derived); err != nil {
		return err
	}
	for _, name := range []string{"strict", "standard", "lenient"} {
		address := with(c.R.URL, "policy", name, "repairable", "repairs", "time_outs")
		data.Policies = append(data.Policies, link{name, address, name == derived.Policy.Name})
	}
	for _, name := range []string{"html", "csv", "json"} {
		data.Downloads = append(data.Downloads, link{Label: strings.ToUpper(name), URL: "/v1" + with(c.R.URL, "format", name)})
	}
	return kit.Render(c, "report.html", layout.Page{
		Title: "Report: " + render.Title(derived), Data: data, Styles: []string{"report.css"}, Unlisted: true,
	})
}

// with returns an address with one parameter set, and some others dropped.
func with(address *url.URL, name, value string, dropped ...string) string {
	query := address.Query()
	for _, other := range dropped {
		query.Del(other)
	}
	query.Set(name, value)
	return address.EscapedPath() + "?" + query.Encode()
}

// sourceOf leads to the page of the facts. A match has none.
func sourceOf(s report.Subject, address *url.URL) link {
	labels := map[report.Kind]string{report.OfRoom: "Table", report.OfSession: "Audit", report.OfAgent: "Agent"}
	return link{Label: labels[s.Kind], URL: strings.TrimSuffix(address.EscapedPath(), "/report")}
}
