// Package guardpage lets tests place bytes against an unreadable page, so that reading or
// writing one byte too far faults. Where pages cannot be protected it gives ordinary memory.
package guardpage

import (
	"os"
	"slices"
	"testing"
)

// A Region is writable memory with an unreadable page on each side.
type Region struct {
	mem []byte // its capacity takes in the unreadable page after it
}

// New returns a Region of at least size bytes, which is released when the test ends.
func New(tb testing.TB, size int) *Region {
	tb.Helper()
	page := os.Getpagesize()
	return &Region{mem: allocate(tb, (size/page+1)*page, page)}
}

// AtStart copies data to the start of the region and returns the copy.
func (r *Region) AtStart(data []byte) []byte {
	return r.mem[:copy(r.mem[:len(data)], data):len(data)]
}

// AtEnd copies data to the end of the region and returns the copy.
func (r *Region) AtEnd(data []byte) []byte { return slices.Clip(r.Overhanging(data)) }

// Overhanging is AtEnd with a capacity that reaches into the unreadable page. Slices of mapped files,
// and of memory from C, can be like that.
func (r *Region) Overhanging(data []byte) []byte {
	placed := r.mem[len(r.mem)-len(data):]
	copy(placed, data)
	return placed
}

// Each calls f with a copy of data at the start of the region, and then with one at its end.
func (r *Region) Each(data []byte, f func(placed []byte)) {
	f(r.AtStart(data))
	f(r.AtEnd(data))
}
