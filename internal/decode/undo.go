// This file lets decoding start before the input is validated. If all that it
// can write is zero, a syntax error is undone by making it zero again.

package decode

import (
	"reflect"
	"unsafe"

	"github.com/machjson/machjson/internal/memory/layout"
)

// isZero reports whether all that decoding can write is zero. It reads fields
// that the input may not name, which the race detector must not hold against
// a caller who uses those meanwhile.
//
//go:norace
func (d *Decoder) isZero(target unsafe.Pointer) bool {
	if d.footprint.Words == 0 {
		return d.areRunsZero(target)
	}
	var seen uintptr
	for i := range d.footprint.Words {
		seen |= *(*uintptr)(unsafe.Add(target, i*layout.Word)) // aligned, and within the target
	}
	return seen == 0
}

//go:norace
func (d *Decoder) areRunsZero(target unsafe.Pointer) bool {
	for _, run := range d.footprint.Runs {
		if !allZero(unsafe.Add(target, run.Offset), run.Size) { // a field of the target
			return false
		}
	}
	return !d.footprint.Unknown
}

var zeros [1 << 10]byte

// allZero compares strings because the runtime does that with vectors.
//
//go:norace
func allZero(p unsafe.Pointer, size uintptr) bool {
	for ; size > uintptr(len(zeros)); size -= uintptr(len(zeros)) {
		if !startsWithZeros(p, len(zeros)) {
			return false
		}
		p = unsafe.Add(p, len(zeros)) // within size
	}
	return startsWithZeros(p, int(size))
}

//go:norace
func startsWithZeros(p unsafe.Pointer, n int) bool {
	return *(*string)(unsafe.Pointer(&layout.String{Data: p, Len: n})) == string(zeros[:n]) // it is only compared
}

// undo makes a target zero again.
func (d *Decoder) undo(target unsafe.Pointer) {
	for _, part := range d.footprint.Parts {
		if p := unsafe.Add(target, part.Offset); !allZero(p, part.Type.Size()) { // a field of the target
			reflect.NewAt(part.Type, p).Elem().SetZero()
		}
	}
}
