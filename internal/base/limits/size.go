package limits

import (
	"fmt"
	"math"

	"github.com/dustin/go-humanize"
)

// Size is a number of bytes, which a flag may give with a unit.
type Size int64

// UnmarshalText reads a size such as 500MB or 20GiB.
func (s *Size) UnmarshalText(text []byte) error {
	bytes, err := humanize.ParseBytes(string(text))
	if err != nil || bytes > math.MaxInt64 {
		return fmt.Errorf("%q is not a size such as 500MB or 20GiB", text)
	}
	*s = Size(bytes)
	return nil
}
