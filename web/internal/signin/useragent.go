package signin

import (
	"cmp"
	"net/http"
	"strings"
)

// browserName describes a browser, as in "Firefox on Linux", for its Owner's list of tokens.
func browserName(r *http.Request) string {
	name := cmp.Or(firstMatch(r.UserAgent(), browsers), "A browser")
	if system := firstMatch(r.UserAgent(), systems); system != "" {
		return name + " on " + system
	}
	return name
}

// product is a browser or an operating system, and the text that shows it in a User-Agent.
type product struct{ text, name string }

// The order matters: Edge also claims to be Chrome, and Android to be Linux.
var browsers = []product{{"Firefox", "Firefox"}, {"Edg", "Edge"}, {"Chrome", "Chrome"}, {"Safari", "Safari"}}

var systems = []product{{"Android", "Android"}, {"iPhone", "iPhone"}, {"Mac", "macOS"}, {"Windows", "Windows"}, {"Linux", "Linux"}}

func firstMatch(userAgent string, products []product) string {
	for _, p := range products {
		if strings.Contains(userAgent, p.text) {
			return p.name
		}
	}
	return ""
}
