// Package faults owns the fault run: tests that break a cluster of real
// processes in the middle of play, and compare what its clients saw with the
// Record. Those clients know nothing but the wire contract, and no product code
// knows of this package.
//
// The tests are slow, so they need a build tag:
//
//	go test -tags faults ./internal/e2e/faults
package faults
