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
	format  int // of the Entry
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
		c.failed = true
		*v = 0
		return
	}
	*v = T(n)
	c.data = c.data[size:]
}

// bounded codes a number within a range. It panics, which stops one Room, sooner than write one that could not be read back.
func bounded[T integer](c *coder, v *T, least, most T) {
	number(c, v)
	if *v >= least && *v <= most {
		return
	}
	if !c.reading {
		panic(fmt.Sprintf("journal: %d is outside %d to %d", *v, least, most))
	}
	c.failed = true
	*v = least
}

func oneOf[T comparable](c *coder, v *T, values []T) {
	i := slices.Index(values, *v)
	bounded(c, &i, 0, len(values)-1)
	if c.reading {
		*v = values[i]
	}
}

func (c *coder) flag(v *bool) { oneOf(c, v, []bool{false, true}) }

// length codes a count. Reading fails if it exceeds the bytes that are left, so a damaged row cannot cause a large allocation.
func (c *coder) length(n int) int {
	number(c, &n)
	if c.reading && (n < 0 || n > len(c.data)) {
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
	n := c.length(len(*v))
	if c.reading {
		*v = T(c.data[:n:n])
		c.data = c.data[n:]
	} else {
		c.data = append(c.data, *v...)
	}
}

func list[T any](c *coder, items *[]T, each func(*coder, *T)) {
	n := c.length(len(*items))
	if c.reading && n > 0 {
		*items = make([]T, n)
	}
	for i := range *items {
		each(c, &(*items)[i])
	}
}

func optional[T any](c *coder, v **T, code func(*coder, *T)) {
	present := *v != nil
	c.flag(&present)
	if !present {
		return
	}
	if c.reading {
		*v = new(T)
	}
	code(c, *v)
}
