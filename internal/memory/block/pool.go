// This file describes the pools of an arena: one for each type that a decoder allocates.

package block

import (
	"reflect"
	"unsafe"
)

// Use says what a pool is for.
type Use uint8

// The uses of a pool.
const (
	Elements Use = iota // slice elements and boxed values, many to a block
	Arrays              // like Objects, but each allocation is the array of one slice
	Scratch             // map entries on their way into a map; cleared and used again
	Objects             // pointers to allocations of their own, made a few at a time
)

// Store describes one pool of an [Arena]. It belongs to a plan, and never changes.
type Store struct {
	Index int
	Use   Use
	Elem  reflect.Type
	Size  uintptr // of one Elem

	// Pinned says that a method may keep the address of an element, so a finished slice must not move.
	Pinned bool

	reciprocal uint64 // of Size, in units of 2^-48
}

// NewStore describes a pool of values of type elem.
func NewStore(index int, use Use, elem reflect.Type) *Store {
	return &Store{
		Index: index, Use: use, Elem: elem, Size: elem.Size(),
		reciprocal: 1<<48/uint64(max(elem.Size(), 1)) + 1,
	}
}

// ListsPointers reports whether the pool's span is a list of pointers to allocations of their own.
func (s *Store) ListsPointers() bool { return s.Use == Objects || s.Use == Arrays }

// Count returns how many elements fit in the given bytes, without a slow division.
// It is exact for fewer than 2^16 elements in under 2^24 bytes.
func (s *Store) Count(bytes uintptr) int { return int(uint64(bytes) * s.reciprocal >> 48) }

// maxScratch bounds the scratch space that a pooled decoder keeps for one level of maps.
const maxScratch = 64 << 10

// CanGrow reports whether scratch space for n entries may be doubled.
func (s *Store) CanGrow(n int) bool { return s.Use == Scratch && 2*uintptr(n)*s.Size < maxScratch }

// SpanSize is the step of [Pool.Open].
const SpanSize = unsafe.Sizeof(Span{})

// Pool holds the blocks of one element type. A list is built in place at the
// start of a span, so each open list of that type needs a span of its own.
type Pool struct {
	// Levels always ends with an empty span, so whoever finds room in a span
	// may move Open past it.
	Levels []Span
	Open   uintptr // offset in bytes of the first span that no open list has

	// These are for a pool of Arrays, and count bytes.
	ArraySize uintptr    // of each array in the span
	Used      [2]uintptr // by the last two slices
	Filled    uintptr    // by all slices that have closed since the span was filled

	ample uintptr // what few small slices have outgrown lately

	store  *Store
	typed  Typed
	active bool

	// The longest list that outgrew its block: in this call, in the last, and in both of the last two.
	longest, lastLongest, expected int
}

// Free returns the first span that no open list has.
func (p *Pool) Free() *Span { return &p.Levels[p.Open/SpanSize] }

// Typed returns the operations on arrays of the pool's elements.
func (p *Pool) Typed() Typed {
	if p.typed == nil {
		p.typed = newTyped(p.store.Elem)
	}
	return p.typed
}
