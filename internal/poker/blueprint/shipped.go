package blueprint

import (
	_ "embed" // for the strategy
	"sync"
)

// shipped stays in the program's file, and the system reads in only those pages of it that are used.
//
//go:embed shipped.strategy
var shipped string

// Shipped returns the strategy that comes with cardroom, which `cardroom train` makes with its default flags.
// Its checksum is left to a test, so that the first decision need not read all of it.
var Shipped = sync.OnceValue(func() *Strategy { return inPlace(shipped) })
