package api

import (
	"net/http"
	"slices"
	"strings"

	"github.com/go-chi/chi/v5"
)

// LeadsToPage reports whether a path is that of a page, apart from any slashes and full stops at its end.
func (r *Router) LeadsToPage(path string) bool {
	if !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") {
		return false
	}
	pattern := r.mux.Find(chi.NewRouteContext(), http.MethodGet, "/"+strings.TrimRight(path[1:], "./"))
	return slices.ContainsFunc(r.routes, func(route Route) bool {
		return route.Path == pattern && route.Method == http.MethodGet && route.Unlisted && route.Access == Optional
	})
}

// refusePage shows a refusal as a page to a browser that asked for one, and returns it to any other caller.
func (r *Router) refusePage(c *Call, err error) error {
	wantsPage := c.route.Unlisted && strings.Contains(c.R.Header.Get("Accept"), "text/html")
	if wantsPage && r.RefusePage != nil {
		return r.RefusePage(c, err)
	}
	return err
}
