// This file builds slices and fills arrays. A new slice starts in place at the free end
// of a block, and moves only if it outgrows that. Machine code does the same, and calls
// on growList and closeList.

package decode

import (
	"math"
	"reflect"
	"unsafe"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/memory/block"
	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/text/scan"
)

// A List is the array of a slice that is being filled.
type List struct {
	Data   unsafe.Pointer
	Room   uintptr // in bytes
	Origin Origin
}

// Origin says whose array a list is being built in.
type Origin int32

// The origins.
const (
	InBlock  Origin = iota // at the start of a span, or in a small array from a pool of Arrays
	Own                    // allocated for this list
	Supplied               // the array that the target already had
)

// Nothing is what an empty slice points to.
var Nothing uint64

func (s *State) slice(n *plan.Node, h *layout.Slice, i int) int {
	if !s.enter() {
		return Stop
	}
	i = scan.SkipSpace(s.src, i+1)
	if at(s.src, i) == ']' {
		*h = layout.Slice{Data: unsafe.Pointer(&Nothing)}
		s.depth--
		return i + 1
	}
	l, size, count := s.openList(n, h, i), n.Elem.Size, 0
	for more := true; more; {
		offset := uintptr(count) * size
		if offset == l.Room {
			l = s.GrowList(n, l, count, i)
		}
		elem := unsafe.Add(l.Data, offset) // below room
		count++
		if !n.Elem.IsScalar() { // a user's method may stop us or panic
			l.Publish(h, size, max(count, h.Len))
		} else if l.Origin == InBlock {
			ClearScalar(elem, size)
		}
		i = s.Value(n.Elem, elem, i)
		if at(s.src, i) == ',' {
			i = scan.SkipSpace(s.src, i+1)
			continue
		}
		i, more = s.separator(i, ']')
		if i == Stop {
			return Stop
		}
	}
	s.CloseList(n, l, h, count)
	s.depth--
	return i + 1
}

// Publish points h at the list. A new slice has no spare capacity, so that
// append never reaches a neighbour in the block.
func (l List) Publish(h *layout.Slice, size uintptr, length int) {
	capacity := length
	if size != 0 {
		if uintptr(length)*size > l.Room {
			length = int(l.Room / size)
		}
		capacity = length
		if l.Origin == Supplied {
			capacity = int(l.Room / size)
		}
	}
	*h = layout.Slice{Data: l.Data, Len: length, Cap: capacity}
}

func (s *State) openList(n *plan.Node, h *layout.Slice, i int) List {
	switch {
	case n.Elem.Size == 0:
		return List{Data: unsafe.Pointer(&Nothing), Room: math.MaxInt, Origin: Own}
	case h.Cap > 0:
		return List{Data: h.Data, Room: uintptr(h.Cap) * n.Elem.Size, Origin: Supplied}
	case n.HasOwnArrays():
		pool := s.Pool(n.Store)
		if pool.Free().Room() == 0 {
			s.Refill(n.Store, 1, len(s.src)-i)
		}
		return List{Data: pool.Free().TakeObject(), Room: pool.ArraySize, Origin: InBlock}
	}
	return s.claim(n, 1, i)
}

// makeRoom returns the span for the next list of n, with room for count elements.
func (s *State) makeRoom(n *plan.Node, count, i int) *block.Span {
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
func (s *State) claim(n *plan.Node, count, i int) List {
	span := s.makeRoom(n, count, i)
	if n.Store != nil {
		s.Pools[n.Store.Index].Open += block.SpanSize
	}
	return List{Data: span.Peek(), Room: span.Room(), Origin: InBlock}
}

// unclaim returns the span of the innermost open list of n, and frees it for the next.
func (s *State) unclaim(n *plan.Node) *block.Span {
	if n.Store == nil {
		return &s.Bytes.Span
	}
	pool := &s.Pools[n.Store.Index]
	pool.Open -= block.SpanSize
	return pool.Free()
}

// GrowList moves the count elements of a full list to a larger array.
func (s *State) GrowList(n *plan.Node, old List, count, i int) (l List) {
	if old.Origin == InBlock && !n.HasOwnArrays() {
		s.unclaim(n).Abandon()
	}
	size, largest := n.Elem.Size, uintptr(block.Size)
	if n.Store == nil {
		largest = s.Bytes.Largest()
	}
	switch isSmall := uintptr(count+1)*size <= largest/2; {
	case isSmall && n.HasOwnArrays():
		s.Pool(n.Store).NoteFull(old.Room)
		l = s.ownArray(n, 2*count)
		l.Origin = InBlock // so that machine code closes it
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
func (s *State) move(n *plan.Node, to, from List, count int) {
	if n.Store == nil { // both arrays hold that many bytes, and no pointers
		size := uintptr(count) * n.Elem.Size
		bulk.Copy(unsafe.Slice((*byte)(to.Data), size), unsafe.Slice((*byte)(from.Data), size))
		return
	}
	s.Pool(n.Store).Typed().Copy(to.Data, from.Data, count)
}

func (s *State) ownArray(n *plan.Node, count int) List {
	if n.Store == nil {
		words := make([]uint64, (uintptr(count)*n.Elem.Size+7)/8)
		return List{Data: unsafe.Pointer(&words[0]), Room: uintptr(len(words)) * 8, Origin: Own}
	}
	data, count := s.Pool(n.Store).Typed().New(count)
	return List{Data: data, Room: uintptr(count) * n.Elem.Size, Origin: Own}
}

// CloseList stores the finished list in h.
func (s *State) CloseList(n *plan.Node, l List, h *layout.Slice, count int) {
	used, sharesBlock := uintptr(count)*n.Elem.Size, l.Origin == InBlock && !n.HasOwnArrays()
	if n.HasOwnArrays() {
		s.Pool(n.Store).NoteUsed(used)
	}
	if l.Origin == Own && n.Store != nil && used > 0 {
		s.Outgrown(n.Store, count)
	}
	switch {
	case sharesBlock:
		s.unclaim(n).Cur += used
	case l.Origin != Supplied && n.Store != nil && used > 0 && !n.Store.Pinned && block.Wastes(used, l.Room):
		exact := s.ownArray(n, count) // the guess was wrong, and the caller must not pay for it
		s.move(n, exact, l, count)
		l = exact
	}
	l.Publish(h, n.Elem.Size, count)
}

func (s *State) array(n *plan.Node, p unsafe.Pointer, i int) int {
	if !s.enter() {
		return Stop
	}
	i = scan.SkipSpace(s.src, i+1)
	count := 0
	for more := at(s.src, i) != ']'; more; count++ {
		if count < n.Len {
			i = s.Value(n.Elem, unsafe.Add(p, uintptr(count)*n.Elem.Size), i) // an element of the array
		} else {
			i = s.Skip(i)
		}
		i, more = s.separator(i, ']')
		if i == Stop {
			return Stop
		}
	}
	if count != n.Len && s.schema.StrictForms {
		return Stop
	}
	ClearArray(n, p, count)
	s.depth--
	return i + 1
}

// ClearScalar zeroes an element in the block of bytes, which may hold anything.
func ClearScalar(p unsafe.Pointer, size uintptr) { storeUint(p, size, 0) }

// ClearArray zeroes the elements from the given index on.
func ClearArray(n *plan.Node, p unsafe.Pointer, from int) {
	if from < n.Len {
		reflect.NewAt(n.Type, p).Elem().Slice(from, n.Len).Clear()
	}
}
