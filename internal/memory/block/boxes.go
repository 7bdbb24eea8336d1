// This file puts single scalars into interfaces, for a caller that has no arena.

package block

import (
	"unsafe"

	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/layout"
)

// Boxes makes interfaces whose values share blocks of [SmallSize] bytes. The zero Boxes is ready.
type Boxes struct {
	block *[SmallSize / 8]uint64
	free  uintptr // the words at its start that are not taken
}

// take claims size bytes, which must fit a block and not be zero.
func (b *Boxes) take(size uintptr) unsafe.Pointer {
	words := (size + 7) / 8
	if words > b.free {
		b.block, b.free = new([SmallSize / 8]uint64), SmallSize/8
	}
	b.free -= words
	return unsafe.Pointer(&b.block[b.free])
}

// Float returns an interface that holds v.
func (b *Boxes) Float(v float64) any {
	box := b.take(8)
	*(*float64)(box) = v // just claimed
	return layout.Interface{Type: layout.Words(0.0).Type, Data: box}.Any()
}

// Text returns an interface that holds a copy of text, as a value of sample's type, which must be a string type.
func (b *Boxes) Text(sample any, text []byte) any {
	const header = 2 * layout.Word
	var box unsafe.Pointer
	switch size := uintptr(len(text)); {
	case size == 0:
		box = b.take(header)
	case size > SmallSize/2:
		box = unsafe.Pointer(new(bulk.String(text)))
	default:
		// The garbage collector does not look into a block, and here need not: the header never
		// changes, and points only into the block that holds it.
		box = b.take(header + size)
		data := unsafe.Add(box, header)
		*(*[2]uintptr)(box) = [2]uintptr{uintptr(data), size}
		copy(unsafe.Slice((*byte)(data), size), text)
	}
	return layout.Interface{Type: layout.Words(sample).Type, Data: box}.Any()
}
