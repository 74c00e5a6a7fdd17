package journal

import (
	"encoding/binary"
	"fmt"
	"slices"
)

// coder writes values to data, or reads them from it. Every number is a signed
// varint. A read that goes wrong sets failed and leaves harmless values.
type coder struct {
	data    []byte
	reading bool
	failed  bool
}

type integer interface{ ~int | ~int8 | ~int64 }

func number[T integer](c *coder, v *T) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*v))
		return
	}
	n, size := binary.Varint(c.data)
	if size <= 0 || int64(T(n)) != n {
		c.failed, *v = true, 0
		return
	}
	*v, c.data = T(n), c.data[size:]
}

// bounded panics rather than write what could not be read back. That stops one Room.
func bounded[T integer](c *coder, v *T, least, most T) {
	if number(c, v); *v >= least && *v <= most {
		return
	}
	if !c.reading {
		panic(fmt.Sprintf("journal: %d is outside %d to %d", *v, least, most))
	}
	c.failed, *v = true, least
}

func oneOf[T comparable](c *coder, v *T, values []T) {
	i := slices.Index(values, *v)
	if bounded(c, &i, 0, len(values)-1); c.reading {
		*v = values[i]
	}
}

// length never reads as more than the bytes that are left, so damage cannot ask for much memory.
func (c *coder) length(n int) int {
	if number(c, &n); c.reading && (n < 0 || n > len(c.data)) {
		c.failed = true
		return 0
	}
	return n
}

func (c *coder) raw(b []byte) {
	if !c.reading {
		c.data = append(c.data, b...)
		return
	}
	c.failed = c.failed || len(c.data) < len(b)
	c.data = c.data[copy(b, c.data):]
}

func text[T string | []byte](c *coder, v *T) {
	if n := c.length(len(*v)); c.reading {
		*v, c.data = T(c.data[:n:n]), c.data[n:]
	} else {
		c.data = append(c.data, *v...)
	}
}

func list[T any](c *coder, items *[]T, each func(*coder, *T)) {
	if n := c.length(len(*items)); c.reading && n > 0 {
		*items = make([]T, n)
	}
	for i := range *items {
		each(c, &(*items)[i])
	}
}

func optional[T any](c *coder, v **T, code func(*coder, *T)) {
	present := *v != nil
	if oneOf(c, &present, []bool{false, true}); !present {
		return
	}
	if c.reading {
		*v = new(T)
	}
	code(c, *v)
}
