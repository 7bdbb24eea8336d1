//go:build linux || darwin || windows

package guardpage

import (
	"runtime/debug"
	"testing"
	"unsafe"
)

var sink byte

// faults reports whether reading the byte at the given offset from b's start does.
//
//go:nocheckptr
func faults(b []byte, offset int) (faulted bool) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() { faulted = recover() != nil }()
	sink = *(*byte)(unsafe.Add(unsafe.Pointer(&b[0]), offset)) // inside the mapping, guard pages included
	return false
}

func TestNeighboursAreUnreadable(t *testing.T) {
	r, data := New(t, 10), []byte("abc")
	if b := r.AtStart(data); string(b) != "abc" || faults(b, 0) || !faults(b, -1) {
		t.Error("AtStart is not guarded")
	}
	if b := r.AtEnd(data); string(b) != "abc" || faults(b, 2) || !faults(b, 3) {
		t.Error("AtEnd is not guarded")
	}
	if b := r.Overhanging(data); string(b) != "abc" || cap(b) == len(b) || !faults(b, 3) {
		t.Error("Overhanging has no unreadable capacity")
	}
}
