// This file holds the one block without pointers, which strings and scalars share.

package block

import (
	"unsafe"

	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/layout"
)

const (
	// Slack is how far a vector store may reach past the bytes that it keeps.
	Slack = 32

	firstBytes = 256

	// SmallSize is the largest block unless [Bytes.Shared] is set, and so the most that a kept value
	// holds of its neighbours. In so small a block, slack would be a noticeable waste.
	SmallSize = 256
)

// Bytes is the block for strings and for scalars. Its free part may hold
// anything, so whoever takes a scalar from it must write or clear it.
type Bytes struct {
	Span

	// Shared allows blocks of up to [Size], in place of [SmallSize].
	Shared bool

	renewed bool // this call has started a block

	size uintptr // of the block

	expected uintptr // the hint, if the last two calls that were measured both took something
}

// Largest returns the size of the largest block. A value of more than half
// that size gets an allocation of its own.
func (b *Bytes) Largest() uintptr {
	if b.Shared {
		return Size
	}
	return SmallSize
}

// Tight reports whether the block is a small one, which has no [Slack].
func (b *Bytes) Tight() bool { return b.base != nil && b.size <= SmallSize }

// Refill starts a block with room for need bytes. left is how much input
// remains, which bounds what can still be asked for.
func (b *Bytes) Refill(need uintptr, left int) {
	want := b.nextSize(uintptr(left))
	if b.hint == 0 {
		want = max(want, uintptr(min(left, firstBytes)))
	}
	size := max(need, min(want, Size-2*Slack, b.Largest()))
	switch {
	case size <= SmallSize/2: // later calls will use the rest
		size = SmallSize
	case size <= SmallSize:
		size = (size + 15) &^ 15
	default:
		size = (size + Slack + 15) &^ 15
	}
	b.size, b.renewed = size, true
	b.reset(unsafe.Pointer(unsafe.SliceData(newBytes(size))), size)
}

// newBytes returns a block. A large one is not zeroed, since its free part may hold anything.
func newBytes(size uintptr) []byte {
	const worthIt = 1 << 10
	if size >= worthIt {
		return layout.Unzeroed(int(size))
	}
	return make([]byte, size)
}

// release ends a call that has started a block or used one up. Only such calls are measured: the
// others have found room enough in what was left to them. The rest of a small block stays for the
// next call, which spares most small inputs an allocation.
func (b *Bytes) release() {
	b.expected, b.renewed = 0, false
	if b.learn() {
		b.expected = b.hint
	}
	if b.Room() > 0 && b.Tight() {
		b.skipTaken()
	} else {
		b.drop()
	}
}

// skipTaken makes the block start at its free part, which must not be empty unless there is no block.
// Like dropping the block, this store shows it to a collection that is under way.
func (b *Bytes) skipTaken() { b.base = b.Peek() }

// RefillSmall is Refill for machine code, if [Bytes.Shared] is not set and a string has not fitted after
// written bytes. It declines if a new block would have too little room as well, or if the input
// that is left would not fill it.
func (b *Bytes) RefillSmall(written uintptr, left int) bool {
	if written > SmallSize/2 || left < 2*SmallSize {
		return false
	}
	b.Refill(SmallSize, left)
	return true
}

// Spare returns an empty slice with room for n bytes, which must not be zero.
// Pass what was appended to it to [Bytes.Keep].
func (b *Bytes) Spare(n, left int) []byte {
	if uintptr(n) > b.Room() {
		if uintptr(n) >= b.Largest()/2 {
			return make([]byte, 0, n)
		}
		b.Refill(uintptr(n), left)
	}
	return unsafe.Slice((*byte)(b.Peek()), b.Room())[:0] // the free part of the block
}

// Keep returns data without spare capacity. It claims data that lies in the block. Other data is
// copied if it fills too little of its allocation, as the text of many escapes does.
func (b *Bytes) Keep(data []byte) []byte {
	switch {
	case uintptr(unsafe.Pointer(unsafe.SliceData(data))) == b.Cur && b.Room() > 0:
		b.Cur += uintptr(len(data))
	case cap(data)-len(data) > max(SmallSize, len(data)/4):
		return bulk.Clone(data)
	}
	return data[:len(data):len(data)]
}

// Clone returns a copy of data, which must not be empty.
func (b *Bytes) Clone(data []byte, left int) []byte {
	if n := uintptr(len(data)); n <= b.Room() {
		clone := unsafe.Slice((*byte)(b.Take(n)), n) // just claimed
		copy(clone, data)
		return clone
	}
	if uintptr(len(data)) >= b.Largest()/2 {
		return bulk.Clone(data)
	}
	return b.Keep(append(b.Spare(len(data), left), data...))
}

// Scalar returns eight zero bytes, aligned for any scalar.
func (b *Bytes) Scalar(left int) unsafe.Pointer {
	b.Align()
	if b.Room() < 8 {
		b.Refill(8, left)
	}
	p := b.Take(8)
	*(*uint64)(p) = 0 // just claimed
	return p
}
