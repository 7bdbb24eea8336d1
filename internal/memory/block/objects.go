// This file serves the pools of Objects and Arrays, whose values share no allocation. They are made a
// few at a time, so that machine code need not return for each. The span is a list of pointers to them.

package block

import (
	"unsafe"

	"github.com/machjson/machjson/internal/memory/layout"
)

const maxObjects = 16

// The room of new arrays settles where one slice in so many outgrows it. To move a slice costs
// about as much as a spare element in each of those.
const arraysPerOutgrown = 8

// makeObjects fills the span with pointers to new objects, more each time. left is how much input remains.
func (a *Arena) makeObjects(span *Span, p *Pool, left int) {
	if span.base == nil {
		span.base = unsafe.Pointer(new([maxObjects]unsafe.Pointer))
	}
	if !span.listed {
		span.listed, a.objects = true, append(a.objects, span) // the levels of such a pool never grow again
	}
	elem := max(p.store.Size, 1)
	size, proven := elem, span.guessed
	if p.store.Use == Arrays {
		size = max(elem, min(p.likelySize(), uintptr(min(left, Size))*growthOverInput))
		if size > elem+SmallSize { // the next slices may be much shorter
			span.hint = 0
		}
		proven, p.Filled = min(proven, p.Filled), 0 // an array that is taken may yet stay nearly empty
	}
	a.refund(span, proven)
	span.hint = min(2*span.hint+1, maxObjects, 2*Size/size+1)
	granted := a.guess(span.hint*size - elem)
	span.guessed += granted
	length := 1
	if size > elem {
		length = max(1, p.store.Count(min(size, elem+granted)))
	}
	size = uintptr(length) * elem
	count := max(1, min((elem+granted)/size, maxObjects))

	list := (*[maxObjects]unsafe.Pointer)(span.base) // as allocated above
	p.Typed().fill(list[:count], length)
	clear(list[count:])
	p.ArraySize = size
	p.ample -= min(p.ample, count*elem/arraysPerOutgrown)
	span.Cur, span.End, span.last = uintptr(span.base), uintptr(span.base)+count*layout.Word, uintptr(span.base)
}

// likelySize guesses how many bytes the next slices will need: as many as the shorter of the last
// two. A slice that leaves much of its array unused has to move when it closes. Where lengths
// vary, it is cheaper still to give each as much as it may waste, if slices often need that.
// One that may not move gets no more.
func (p *Pool) likelySize() uintptr {
	likely := min(p.Used[0], p.Used[1], Size)
	if p.store.Pinned {
		likely = min(likely, SmallSize)
	}
	return max(likely, p.ample)
}

// NoteFull tells a pool of Arrays that a slice has outgrown an array of so many bytes.
func (p *Pool) NoteFull(bytes uintptr) {
	if bytes <= p.ArraySize { // a slice counts once, however often it grows
		p.ample = min(max(p.ample, bytes)+p.store.Size, p.store.Size+SmallSize)
	}
}

// Wastes reports whether an array of room bytes is too large for a slice that uses only so many.
// It allows what append would leave unused, or else SmallSize.
func Wastes(used, room uintptr) bool { return room-used > max(used, SmallSize) }

// TakeObject claims the next pointer of a span of Objects or Arrays, which must have room.
func (s *Span) TakeObject() unsafe.Pointer { return *(*unsafe.Pointer)(s.Take(layout.Word)) }

// NoteUsed tells a pool of Arrays how many bytes a slice has come to.
func (p *Pool) NoteUsed(bytes uintptr) {
	p.Used, p.Filled = [2]uintptr{bytes, p.Used[0]}, p.Filled+bytes
}

// releaseObjects forgets the objects that were taken. Those that are left serve the next call, which
// may take them without Go noticing. In such a span, last is where Cur stood when this was last done.
func (a *Arena) releaseObjects() {
	for i := len(a.objects) - 1; i >= 0; i-- {
		s := a.objects[i]
		s.guessed = 0
		if s.last == s.Cur {
			continue
		}
		for ; s.last < s.Cur; s.last += layout.Word {
			*(*unsafe.Pointer)(unsafe.Add(s.base, s.last-uintptr(s.base))) = nil // in the list that makeObjects has filled
		}
		if s.Room() == 0 {
			last := len(a.objects) - 1
			s.listed, a.objects[i], a.objects = false, a.objects[last], a.objects[:last]
		}
	}
}
