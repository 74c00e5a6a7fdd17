// Package faults owns the fault run: tests that break a cluster of real
// processes in the middle of play, and hold what its clients saw against the
// Record. Those clients know nothing but the wire contract, and no product code
// knows of this package.
package faults
