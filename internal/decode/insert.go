// This file moves the entries that mapping.go and machine code collect into Go maps.

package decode

import (
	"reflect"
	"unsafe"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/memory/block"
	"github.com/machjson/machjson/internal/memory/layout"
)

// Insert puts entries into the map at p, which it makes if need be. It clears them if they are scratch space.
// The map is open at offset i of the input.
func (s *State) Insert(n *plan.Node, p, entries unsafe.Pointer, count, i int) {
	var before int
	isSized := count > smallMap && *(*unsafe.Pointer)(p) == nil
	if isSized && s.keysRepeat {
		*(*unsafe.Pointer)(p), isSized = reflect.MakeMap(n.Type).UnsafePointer(), false
	}
	if s.schema.UniqueKeys {
		before = mapValue(n, p).Len()
	}
	switch n.Shape {
	case layout.MapOfInterface:
		insertAs[any](n, p, entries, count)
	case layout.MapOfString:
		insertAs[string](n, p, entries, count)
	case layout.MapOfSlice:
		insertAs[[]string](n, p, entries, count)
	case layout.MapOfPointer:
		insertAs[unsafe.Pointer](n, p, entries, count)
	case layout.MapOf8Bits:
		insertAs[uint8](n, p, entries, count)
	case layout.MapOf32Bits:
		insertAs[uint32](n, p, entries, count)
	case layout.MapOf64Bits:
		insertAs[uint64](n, p, entries, count)
	case layout.MapOfNothing:
		insertAs[struct{}](n, p, entries, count)
	default:
		s.insertByReflection(n, p, entries, count)
	}
	if s.schema.UniqueKeys && i != Stop && mapValue(n, p).Len() != before+count {
		s.repeatedMapKey(n, i)
	}
	if isSized && mapValue(n, p).Len() < count/2 {
		s.keysRepeat = true
		shrinkMap(n, p)
	}
}

// smallMap is how many entries the smallest map has room for. The runtime makes it faster without a size.
const smallMap = 8

// shrinkMap replaces the map at p, which nobody has seen yet, by one that is no larger than it need be.
func shrinkMap(n *plan.Node, p unsafe.Pointer) {
	small := reflect.MakeMap(n.Type)
	for key, value := range mapValue(n, p).Seq2() {
		small.SetMapIndex(key, value)
	}
	*(*unsafe.Pointer)(p) = small.UnsafePointer()
}

func (s *State) insertByReflection(n *plan.Node, p, entries unsafe.Pointer, count int) {
	slot := (*unsafe.Pointer)(p) // a map is one pointer
	if *slot == nil {
		*slot = reflect.MakeMapWithSize(n.Type, count).UnsafePointer()
	}
	m := mapValue(n, p)
	for i := range uintptr(count) {
		entry := unsafe.Add(entries, i*n.Store.Size) // one of count
		m.SetMapIndex(n.KeyLens.Read(entry), n.ValueLens.Read(unsafe.Add(entry, n.ValueOffset)))
	}
	if n.Store.Use == block.Scratch && count > 0 {
		s.Pool(n.Store).Typed().Clear(entries, count)
	}
}

// mapValue returns the map at p.
func mapValue(n *plan.Node, p unsafe.Pointer) reflect.Value {
	return reflect.ValueOf(layout.Interface{Type: n.MapWord, Data: *(*unsafe.Pointer)(p)}.Any()) // an interface holds a map directly
}

type entry[K, V any] struct {
	key   K
	value V
}

// insertInto is insert for a map of the shape that map[K]V has. It is not inlined,
// because its loop would then save and restore all the variables of its caller.
//
//go:noinline
func insertInto[K comparable, V any](m *map[K]V, pending []entry[K, V], isScratch bool) {
	if *m == nil {
		if len(pending) <= smallMap {
			*m = map[K]V{}
		} else {
			*m = make(map[K]V, len(pending))
		}
	}
	for i := range pending {
		e := &pending[i]
		(*m)[e.key] = e.value
	}
	if isScratch {
		clear(pending)
	}
}

// insertAs is insertInto for memory that has the types which that names.
func insertAs[V any](n *plan.Node, p, entries unsafe.Pointer, count int) {
	if n.StringKeys {
		insertInto((*map[string]V)(p), unsafe.Slice((*entry[string, V])(entries), count), n.Store.Use == block.Scratch)
	} else {
		insertInto((*map[uint64]V)(p), unsafe.Slice((*entry[uint64, V])(entries), count), n.Store.Use == block.Scratch)
	}
}
