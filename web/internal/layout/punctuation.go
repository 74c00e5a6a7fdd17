package layout

import (
	"net/http"
	"strings"

	"cardroom/internal/contract/problem"
	"cardroom/web/internal/api"
)

// A link that ends a sentence is often opened with the full stop, and some programs add a slash.
const (
	punctuation    = "./"
	maxPunctuation = 3
)

// forgivePunctuation redirects to the page that an address names without the punctuation at its end. An
// Agent's name and a query may really end in a full stop, so those are first tried as they are.
func forgivePunctuation(route string, handle func(*api.Call) error) func(*api.Call) error {
	return func(c *api.Call) error {
		if !strings.HasSuffix(route, "{name}") && redirectToTrimmedPath(c) {
			return nil
		}
		err := handle(c)
		if !problem.Is(err, problem.NotFound) && !problem.Is(err, problem.InvalidRequest) {
			return err
		}
		if query, ok := trimLast(c.R.URL.RawQuery); ok {
			redirect(c, c.R.URL.EscapedPath(), query)
			return nil
		}
		if redirectToTrimmedPath(c) {
			return nil
		}
		return err
	}
}

// TrimQueryFirst is for a page whose query only its modules read, so that the server would never find it wrong.
// It leaves a query alone that ends in an Agent's name.
func TrimQueryFirst(handle func(*api.Call) error) func(*api.Call) error {
	return func(c *api.Call) error {
		query, ok := trimLast(c.R.URL.RawQuery)
		last := query[strings.LastIndex(query, "&")+1:]
		if !ok || strings.HasPrefix(last, "agent=") || strings.HasPrefix(last, "against=") {
			return handle(c)
		}
		redirect(c, c.R.URL.EscapedPath(), query)
		return nil
	}
}

// redirectToTrimmedPath reports whether there was punctuation to trim.
func redirectToTrimmedPath(c *api.Call) bool {
	path, ok := trimLast(c.R.URL.EscapedPath())
	if !ok || path == "" {
		return false
	}
	redirect(c, path, c.R.URL.RawQuery)
	return true
}

// trimLast takes off one mark at a time, so that a link to the Agent "bot." does not end at "bot".
func trimLast(text string) (trimmed string, ok bool) {
	marks := len(text) - len(strings.TrimRight(text, punctuation))
	if marks == 0 || marks > maxPunctuation {
		return text, false
	}
	return text[:len(text)-1], true
}

func redirect(c *api.Call, path, query string) {
	if query != "" {
		path += "?" + query
	}
	http.Redirect(c.W, c.R, path, http.StatusSeeOther)
}
