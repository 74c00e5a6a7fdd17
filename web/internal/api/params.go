package api

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/go-chi/chi/v5"

	"cardroom/internal/contract/problem"
	"cardroom/internal/contract/wire"
)

// Path returns a parameter of the path.
func (c *Call) Path(name string) string {
	value := chi.URLParam(c.R, name)
	if plain, err := url.PathUnescape(value); err == nil && c.R.URL.RawPath != "" {
		return plain
	}
	return value
}

// Query returns a query parameter. The route must declare it, so that the API reference lists it.
func (c *Call) Query(name string) string {
	if !c.route.Unlisted && !slices.ContainsFunc(c.route.Query, func(p Param) bool { return p.Name == name }) {
		panic("the route does not declare the parameter " + name)
	}
	if c.query == nil {
		c.query = c.R.URL.Query()
	}
	return c.query.Get(name)
}

// Int returns a query parameter from least to most, or fallback if it is not there.
func (c *Call) Int(name string, fallback, least, most int64) (int64, error) {
	text := c.Query(name)
	if text == "" {
		return fallback, nil
	}
	n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	if err != nil || n < least || n > most {
		return 0, problem.Invalid("%s is %.40q; it must be a whole number from %d to %d", name, text, least, most)
	}
	return n, nil
}

// Limit returns the size of page that was asked for.
func (c *Call) Limit() (int, error) {
	most := int64(c.router.Limits.PageSize)
	n, err := c.Int("limit", min(defaultPageSize, most), 1, most)
	return int(n), err
}

// Page returns the cursor and size of a list whose cursors are numbers. The cursor is 0 at the start.
func (c *Call) Page() (after int64, limit int, err error) {
	limit, err = c.Limit()
	if err != nil {
		return 0, 0, err
	}
	after, err = c.Int("after", 0, 0, wire.MaxInteger)
	return after, limit, err
}

// OneOf returns a query parameter that must be one of the choices. The first is the default.
func (c *Call) OneOf(name string, choices ...string) (string, error) {
	value := strings.ToLower(c.Query(name))
	if value == "" {
		return choices[0], nil
	}
	if !slices.Contains(choices, value) {
		return "", problem.Invalid("%s is %.40q; it must be %s", name, value, strings.Join(choices, " or "))
	}
	return value, nil
}

// Bool returns a query parameter that is true or false, or fallback if it is not there.
func (c *Call) Bool(name string, fallback bool) (bool, error) {
	text := c.Query(name)
	if text == "" {
		return fallback, nil
	}
	value, err := strconv.ParseBool(text)
	if err != nil {
		return false, problem.Invalid("%s is %.40q; it must be true or false", name, text)
	}
	return value, nil
}

const defaultPageSize = 100
