package socket

import "sync"

// maxArrayBytes bounds the arrays that WriteArrays sends, except one that has a single item.
const maxArrayBytes = 64 << 10

// itemSeparator gives each item a line, for people who read the frames.
const itemSeparator = ",\n"

var arrayBuffers = sync.Pool{New: func() any { return new([]byte) }}

// WriteArrays sends JSON values as the items of arrays, one array to a message. With no item it sends an empty array.
func (c *Conn) WriteArrays(items ...[]byte) error {
	buffer := arrayBuffers.Get().(*[]byte)
	defer arrayBuffers.Put(buffer)
	for {
		*buffer, items = appendArray((*buffer)[:0], items)
		if err := c.Write(*buffer); err != nil || len(items) == 0 {
			return err
		}
	}
}

// appendArray writes as many of the items as fit in one array, and returns the others.
func appendArray(b []byte, items [][]byte) (array []byte, rest [][]byte) {
	b = append(b, '[')
	for i, item := range items {
		if i > 0 {
			if len(b)+len(itemSeparator)+len(item) >= maxArrayBytes {
				return append(b, ']'), items[i:]
			}
			b = append(b, itemSeparator...)
		}
		b = append(b, item...)
	}
	return append(b, ']'), nil
}
