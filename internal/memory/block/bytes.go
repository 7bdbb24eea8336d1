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
	maxStock   = 8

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

	renewed bool // this call has started a shared block
	tight   bool // the block is a small one, which has no [Slack]

	// Stock holds small blocks that are made a few at a time, so that machine code need not return for
	// each. It takes the last of the first InStock, and lowers that count. [Bytes.Adopt] must follow.
	InStock uint8
	stocked uint8 // the entries of Stock that are not nil
	batch   uint8 // how many were made last time
	Stock   *[maxStock]unsafe.Pointer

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

// Refill starts a block with room for need bytes. left is how much input
// remains, which bounds what can still be asked for.
func (b *Bytes) Refill(need uintptr, left int) {
	if !b.Shared && need <= SmallSize {
		b.takeSmall()
		return
	}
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
	b.tight, b.renewed = size <= SmallSize, true
	b.reset(unsafe.Pointer(unsafe.SliceData(newBytes(size))), size)
}

func (b *Bytes) takeSmall() {
	if b.InStock == 0 {
		if b.Stock == nil {
			b.Stock = new([maxStock]unsafe.Pointer)
		}
		b.batch = min(b.batch+1, maxStock)
		for i := range b.batch {
			b.Stock[i] = unsafe.Pointer(new([SmallSize]byte))
		}
		b.InStock, b.stocked = b.batch, b.batch
	}
	b.InStock--
	b.Cur = uintptr(b.Stock[b.InStock])
	b.End = b.Cur + SmallSize
	b.Adopt()
}

// Adopt lets go of the blocks that have been taken from the stock, but for the last, which is now the present one.
func (b *Bytes) Adopt() {
	if b.stocked == b.InStock {
		return
	}
	b.base, b.tight = b.Stock[b.InStock], true
	for ; b.stocked > b.InStock; b.stocked-- {
		b.Stock[b.stocked-1] = nil
	}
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
	if b.Shared && b.learn() {
		b.expected = b.hint
	}
	if b.Room() > 0 && b.tight {
		b.skipTaken()
	} else {
		b.drop()
	}
}

// skipTaken makes the block start at its free part, which must not be empty unless there is no block.
// Like dropping the block, this store shows it to a collection that is under way.
func (b *Bytes) skipTaken() { b.base = b.Peek() }

// Box returns the address of a copy of text's header for an interface, or nil unless both that and
// text fit the present block. The garbage collector does not look into a block, and here need not:
// such a header never changes, and points only into the block that holds it.
func (b *Bytes) Box(text string) unsafe.Pointer {
	address := uintptr(unsafe.Pointer(unsafe.StringData(text)))
	if len(text) == 0 {
		address = 0
	} else if address < uintptr(b.base) || address >= b.Cur {
		return nil
	}
	if b.Align(); b.Room() < 2*layout.Word {
		return nil
	}
	box := (*[2]uintptr)(b.Take(2 * layout.Word)) // integers, since a write barrier would show the collector what stood there
	box[0], box[1] = address, uintptr(len(text))
	return unsafe.Pointer(box)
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
