// Package limitstest gives tests the default limits. It is apart from package
// limits so that hub and session need not link the flag parser.
package limitstest

import (
	"github.com/alecthomas/kong"

	"cardroom/internal/base/limits"
)

// Default returns the limits that hold unless the operator says otherwise.
func Default() limits.Limits {
	var l limits.Limits
	if err := kong.ApplyDefaults(&l); err != nil {
		panic(err) // A struct tag of Limits is malformed.
	}
	return l
}
