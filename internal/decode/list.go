// This file builds slices and fills arrays. A new slice starts in place at the free end
// of a block, and moves only if it outgrows that. Machine code does the same, and calls
// on growList and closeList.

package decode

import (
	"math"
	"reflect"
	"unsafe"

	"github.com/machjson/machjson/internal/decode/compile"
	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/memory/block"
	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/text/scan"
)

// A list is the array of a slice that is being filled.
type list struct {
	data   unsafe.Pointer
	room   uintptr // in bytes
	origin compile.Origin
}

func (s *state) slice(n *plan.Node, h *layout.Slice, i int) int {
	if !s.enter() {
		return stop
	}
	i = scan.SkipSpace(s.src, i+1)
	if at(s.src, i) == ']' {
		*h = layout.Slice{Data: unsafe.Pointer(&compile.Nothing)}
		s.depth--
		return i + 1
	}
	l, size, count := s.openList(n, h, i), n.Elem.Size, 0
	for more := true; more; {
		offset := uintptr(count) * size
		if offset == l.room {
			l = s.growList(n, l, count, i)
		}
		elem := unsafe.Add(l.data, offset) // below room
		count++
		if !n.Elem.IsScalar() { // a user's method may stop us or panic
			l.publish(h, size, max(count, h.Len))
		} else if l.origin == compile.InBlock {
			storeUint(elem, size, 0)
		}
		i = s.value(n.Elem, elem, i)
		if at(s.src, i) == ',' {
			i = scan.SkipSpace(s.src, i+1)
			continue
		}
		i, more = s.separator(i, ']')
		if i == stop {
			return stop
		}
	}
	s.closeList(n, l, h, count)
	s.depth--
	return i + 1
}

// publish points h at the list. A new slice has no spare capacity, so that
// append never reaches a neighbour in the block.
func (l list) publish(h *layout.Slice, size uintptr, length int) {
	capacity := length
	if size != 0 {
		if uintptr(length)*size > l.room {
			length = int(l.room / size)
		}
		capacity = length
		if l.origin == compile.Supplied {
			capacity = int(l.room / size)
		}
	}
	*h = layout.Slice{Data: l.data, Len: length, Cap: capacity}
}

func (s *state) openList(n *plan.Node, h *layout.Slice, i int) list {
	switch {
	case n.Elem.Size == 0:
		return list{data: unsafe.Pointer(&compile.Nothing), room: math.MaxInt, origin: compile.Own}
	case h.Cap > 0:
		return list{data: h.Data, room: uintptr(h.Cap) * n.Elem.Size, origin: compile.Supplied}
	case n.HasOwnArrays():
		pool := s.Pool(n.Store)
		if pool.Free().Room() == 0 {
			s.Refill(n.Store, 1, len(s.src)-i)
		}
		return list{data: pool.Free().TakeObject(), room: pool.ArraySize, origin: compile.InBlock}
	}
	return s.claim(n, 1, i)
}

// makeRoom returns the span for the next list of n, with room for count elements.
func (s *state) makeRoom(n *plan.Node, count, i int) *block.Span {
	need, left := uintptr(count)*n.Elem.Size, len(s.src)-i
	if n.Store == nil {
		s.Bytes.Align()
		if s.Bytes.Room() < need {
			s.Bytes.Refill(need, left)
		}
		return &s.Bytes.Span
	}
	if span := s.Pool(n.Store).Free(); span.Room() >= need {
		return span
	}
	return s.Refill(n.Store, count, left)
}

// claim starts a list in a block. Nothing else takes from its span until it closes:
// scalars allocate nothing, and other elements use the next level.
func (s *state) claim(n *plan.Node, count, i int) list {
	span := s.makeRoom(n, count, i)
	if n.Store != nil {
		s.Pools[n.Store.Index].Open += block.SpanSize
	}
	return list{data: span.Peek(), room: span.Room(), origin: compile.InBlock}
}

// unclaim returns the span of the innermost open list of n, and frees it for the next.
func (s *state) unclaim(n *plan.Node) *block.Span {
	if n.Store == nil {
		return &s.Bytes.Span
	}
	pool := &s.Pools[n.Store.Index]
	pool.Open -= block.SpanSize
	return pool.Free()
}

// growList moves the count elements of a full list to a larger array.
func (s *state) growList(n *plan.Node, old list, count, i int) (l list) {
	if old.origin == compile.InBlock && !n.HasOwnArrays() {
		s.unclaim(n).Abandon()
	}
	size, largest := n.Elem.Size, uintptr(block.Size)
	if n.Store == nil {
		largest = s.Bytes.Largest()
	}
	switch isSmall := uintptr(count+1)*size <= largest/2; {
	case isSmall && n.HasOwnArrays():
		l = s.ownArray(n, 2*count)
		l.origin = compile.InBlock // so that machine code closes it
	case isSmall:
		l = s.claim(n, min(2*count, int(largest/size)), i)
	default:
		// Double, unless the input that is left cannot hold so many more.
		expected := int(float64(count) * float64(len(s.src)) / float64(i) * 1.05)
		length := min(2*count, max(expected, count+count/4)) + 1
		if n.Store != nil && uintptr(count+1)*size > block.Large {
			length = s.Expected(n.Store, length)
		}
		l = s.ownArray(n, length)
	}
	s.move(n, l, old, count)
	return l
}

// move copies the count elements of a list to another array.
func (s *state) move(n *plan.Node, to, from list, count int) {
	if n.Store == nil { // both arrays hold that many bytes, and no pointers
		size := uintptr(count) * n.Elem.Size
		bulk.Copy(unsafe.Slice((*byte)(to.data), size), unsafe.Slice((*byte)(from.data), size))
		return
	}
	s.Pool(n.Store).Typed().Copy(to.data, from.data, count)
}

func (s *state) ownArray(n *plan.Node, count int) list {
	if n.Store == nil {
		words := make([]uint64, (uintptr(count)*n.Elem.Size+7)/8)
		return list{data: unsafe.Pointer(&words[0]), room: uintptr(len(words)) * 8, origin: compile.Own}
	}
	data, count := s.Pool(n.Store).Typed().New(count)
	return list{data: data, room: uintptr(count) * n.Elem.Size, origin: compile.Own}
}

// closeList stores the finished list in h.
func (s *state) closeList(n *plan.Node, l list, h *layout.Slice, count int) {
	used, sharesBlock := uintptr(count)*n.Elem.Size, l.origin == compile.InBlock && !n.HasOwnArrays()
	if n.HasOwnArrays() {
		s.Pool(n.Store).NoteUsed(used)
	}
	if l.origin == compile.Own && n.Store != nil && used > 0 {
		s.Outgrown(n.Store, count)
	}
	switch {
	case sharesBlock:
		s.unclaim(n).Cur += used
	case l.origin != compile.Supplied && n.Store != nil && used > 0 && !n.Store.Pinned && block.Wastes(used, l.room):
		exact := s.ownArray(n, count) // the guess was wrong, and the caller must not pay for it
		s.move(n, exact, l, count)
		l = exact
	}
	l.publish(h, n.Elem.Size, count)
}

func (s *state) array(n *plan.Node, p unsafe.Pointer, i int) int {
	if !s.enter() {
		return stop
	}
	i = scan.SkipSpace(s.src, i+1)
	count := 0
	for more := at(s.src, i) != ']'; more; count++ {
		if count < n.Len {
			i = s.value(n.Elem, unsafe.Add(p, uintptr(count)*n.Elem.Size), i) // an element of the array
		} else {
			i = s.skip(i)
		}
		i, more = s.separator(i, ']')
		if i == stop {
			return stop
		}
	}
	if count != n.Len && s.standard != nil {
		return stop
	}
	clearArray(n, p, count)
	s.depth--
	return i + 1
}

// clearArray zeroes the elements from the given index on.
func clearArray(n *plan.Node, p unsafe.Pointer, from int) {
	if from < n.Len {
		reflect.NewAt(n.Type, p).Elem().Slice(from, n.Len).Clear()
	}
}
