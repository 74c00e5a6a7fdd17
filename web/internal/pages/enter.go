package pages

import (
	"net/url"
	"strings"

	"cardroom/internal/contract/wire"
	"cardroom/web/internal/api"
)

// enterCode takes the lobby's form, in which people type a Room's or a league's code, or paste a link.
func (s site) enterCode(c *api.Call) error {
	typed := strings.TrimSpace(c.Query("code"))
	if typed == "" {
		return redirect(c, "/")
	}
	if page, ok := s.pageOfLink(typed); ok {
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

// pageOfLink returns the address on this site of the page that a link names, with its query and fragment.
// The link's host is ignored, since one server may have several names. The page itself drops a final full stop.
func (s site) pageOfLink(link string) (address string, ok bool) {
	// A link that is copied from a sentence often brings some of its punctuation along.
	link = strings.Trim(link, `<>()"'“”,`)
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
