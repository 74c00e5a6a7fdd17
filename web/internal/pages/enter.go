package pages

import (
	"net/url"
	"strings"
	"unicode"

	"cardroom/internal/contract/wire"
	"cardroom/web/internal/api"
)

// maxPastedWords bounds the search for a link.
const maxPastedWords = 100

// enterCode takes the lobby's form, in which people type a Room's or a league's code, or paste a link.
func (s site) enterCode(c *api.Call) error {
	typed := strings.TrimSpace(c.Query("code"))
	if typed == "" {
		return redirect(c, "/")
	}
	if page, ok := s.pageInText(typed); ok {
		return redirect(c, page)
	}
	if _, rest, isLink := strings.Cut(typed, "/rooms/"); isLink {
		typed = rest[:strings.IndexAny(rest+"/", "/?#")]
	}
	typed = strings.TrimRight(typed, "./")
	if code, ok := wire.ParseLeagueCode(typed); ok {
		return redirect(c, "/leagues/"+code)
	}
	room, err := s.finder.Find(c, typed)
	if err != nil {
		return unknownCode(c, typed, err)
	}
	return redirect(c, "/rooms/"+room.Code())
}

// pageInText finds the first link to a page, since people also paste the sentence or the brackets around a link.
func (s site) pageInText(text string) (address string, ok bool) {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`<>()"'“”‘’`, r) })
	for _, word := range words[:min(len(words), maxPastedWords)] {
		if address, ok := s.pageOfLink(strings.TrimRight(word, ",;:!?")); ok {
			return address, true
		}
	}
	return "", false
}

// pageOfLink returns the address on this site of the page that a link names, with its query and fragment.
// The link's host is ignored, since one server may have several names. The page itself drops a final full stop.
func (s site) pageOfLink(link string) (address string, ok bool) {
	if !strings.Contains(strings.TrimRight(link, "./"), "/") {
		return "", false
	}
	readings := []string{link}
	if !strings.HasPrefix(link, "/") {
		// People leave out the scheme, or the host as well.
		readings = append(readings, "//"+link, "/"+link)
	}
	for _, reading := range readings {
		u, err := url.Parse(reading)
		if err != nil {
			continue
		}
		page := url.URL{Path: u.Path, RawQuery: u.RawQuery, Fragment: u.Fragment}
		if s.router.LeadsToPage(page.Path) {
			return page.String(), true
		}
	}
	return "", false
}
