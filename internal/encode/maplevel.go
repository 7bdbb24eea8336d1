// This file holds the memory for the copies of the maps that are being written.

package encode

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/layout"
)

// Limits on what a pooled encoder keeps for maps.
const (
	keptLevels     = 32
	keptLevelBytes = 512 << 10
	keptStores     = 16
)

// A mapStack holds the snapshots of the maps that are being written, one level for each.
type mapStack struct {
	levels []*mapLevel
	open   int
	used   int // the most levels that this call has had open

	place  uint16 // of the key written last
	shapes shapeTable
}

// A mapLevel is the memory for one open map. Machine code holds addresses inside it. Each list is
// as long as the most that this call has used of it.
type mapLevel struct {
	members []Member
	shape   *shape // the one used last, which may not change while the level is open

	// The values, by layout.MapShape.
	interfaces []any
	strings    []string
	slices     [][]string
	pointers   []unsafe.Pointer
	bits8      []uint8
	bits32     []uint32
	bits64     []uint64
	stores     []*valueStore // for other types

	size    uintptr // of all that has been allocated for the lists above
	keyText []byte

	// For sorting. They grow no larger than members does, so size need not count them.
	order, spareOrder []uint64
	sorted            []Member
}

// A valueStore is typed memory for the entries of one type of map.
type valueStore struct {
	node *plan.Node
	lens layout.Lens // for one value

	// Each of these slices has a reflect.Value that shows it as a slice of the map's values.
	// The last two are for the piece that fill is copying.
	values, source, target                layout.Slice
	typedValues, typedSource, typedTarget reflect.Value

	words layout.Slice // a list for gatherWords

	key        reflect.Value
	keyAddress unsafe.Pointer
}

// next returns the level that push will open.
func (s *mapStack) next() *mapLevel {
	if s.open == len(s.levels) {
		s.levels = append(s.levels, new(mapLevel))
	}
	return s.levels[s.open]
}

func (s *mapStack) push() {
	s.open++
	s.used = max(s.used, s.open)
}

// forget drops every reference to the caller's data, and any memory too large to keep.
func (s *mapStack) forget() {
	if len(s.levels) > keptLevels {
		s.levels = slices.Clone(s.levels[:keptLevels])
	}
	for _, level := range s.levels[:min(s.used, keptLevels)] {
		level.forget()
	}
	s.open, s.used, s.place = 0, 0, 0
}

func (l *mapLevel) forget() {
	if l.size+uintptr(cap(l.keyText)) > keptLevelBytes {
		*l = mapLevel{} // clearing that much would hold up the garbage collector
		return
	}
	empty(&l.members)
	empty(&l.sorted)
	empty(&l.interfaces)
	empty(&l.strings)
	empty(&l.slices)
	empty(&l.pointers)
	for _, store := range l.stores {
		if store.values.Len > 0 {
			store.typedValues.Clear()
			store.values.Len = 0
			store.key.SetZero()
		}
	}
}

func empty[V any](list *[]V) {
	if len(*list) > 0 {
		clear(*list)
		*list = (*list)[:0]
	}
}

// extend gives one of the level's lists the length count, and need not keep its content.
func extend[V any](l *mapLevel, list *[]V, count int) {
	before := cap(*list)
	*list = resized(*list, count)
	l.size += uintptr(cap(*list)-before) * unsafe.Sizeof((*list)[0])
}

// resized returns a list of count elements, in the memory of list if that is enough. Unlike
// slices.Grow, it lets the garbage collector in while much memory is cleared.
func resized[V any](list []V, count int) []V {
	if count > cap(list) {
		return make([]V, count, grownCapacity(cap(list), count))
	}
	return list[:count]
}

func grownCapacity(before, needed int) int { return max(needed, before+before/2) }

func (l *mapLevel) memberRoom(count int) []Member {
	if count > len(l.members) {
		extend(l, &l.members, count)
	}
	return l.members[:count]
}

// storeFor returns the store for the map type n.
func (l *mapLevel) storeFor(n *plan.Node) *valueStore {
	i := slices.IndexFunc(l.stores, func(s *valueStore) bool { return s.node == n })
	if i < 0 {
		l.stores = append(l.stores[:min(len(l.stores), keptStores-1)], newStore(n))
		i = len(l.stores) - 1
	}
	return l.stores[i]
}

func newStore(n *plan.Node) *valueStore {
	key, list := reflect.New(n.Key.Type), layout.LensFor(reflect.SliceOf(n.Elem.Type))
	s := &valueStore{node: n, lens: layout.LensFor(n.Elem.Type), key: key.Elem(), keyAddress: key.UnsafePointer()}
	// Every slice has the shape of layout.Slice.
	s.typedValues = list.At(unsafe.Pointer(&s.values))
	s.typedSource, s.typedTarget = list.At(unsafe.Pointer(&s.source)), list.At(unsafe.Pointer(&s.target))
	return s
}

// room returns memory for count values.
func (s *valueStore) room(l *mapLevel, count int) unsafe.Pointer {
	if before := s.values.Cap; count > before {
		s.typedValues.Set(reflect.MakeSlice(s.typedValues.Type(), 0, grownCapacity(before, count)))
		l.size += uintptr(s.values.Cap-before) * s.node.Elem.Size
	}
	s.values.Len = max(s.values.Len, count)
	return s.values.Data
}

// fill copies the count values at from to the store, and returns their new address. It works in
// pieces, because a copy cannot be interrupted.
func (s *valueStore) fill(l *mapLevel, from unsafe.Pointer, count int) unsafe.Pointer {
	const piece = bulk.Piece / int(layout.MaxValueWords*layout.Word)
	to := s.room(l, count)
	for done := 0; done < count; done += piece {
		offset, n := uintptr(done)*s.node.Elem.Size, min(piece, count-done)
		s.source = layout.Slice{Data: unsafe.Add(from, offset), Len: n, Cap: n}
		s.target = layout.Slice{Data: unsafe.Add(to, offset), Len: n, Cap: n}
		reflect.Copy(s.typedTarget, s.typedSource)
	}
	return to
}
