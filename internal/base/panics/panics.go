// Package panics turns a panic into an error that is safe to log. It must not
// know what panicked, or what is to be done about it.
package panics

import (
	"errors"
	"fmt"

	"go.uber.org/zap"
)

// ErrPanicked is in every error that [Recover] makes.
var ErrPanicked = errors.New("panicked")

// Recover stops a panic, and sets *err to its value and its stack. Defer it directly:
//
//	defer panics.Recover(&err)
func Recover(err *error) {
	value := recover()
	if value == nil {
		return
	}
	// The runtime's own trace prints arguments, which can be cards or a seed. zap's does not.
	*err = fmt.Errorf("%w: %v\n%s", ErrPanicked, value, zap.Stack("").String)
}
