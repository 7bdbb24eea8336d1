// This file remembers the keys of recent maps, which spares ranging and sorting those that follow.

package encode

import (
	"slices"
	"unsafe"

	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/memory/view"
)

const (
	maxShapeKeys     = 128
	maxShapeKeyBytes = 4 << 10
	maxShapeMemory   = 512 << 10
	shapeSlotBits    = 9

	// mapsBeforeShapes spares short-lived encoders the cost of the table.
	mapsBeforeShapes = 32

	// missesPerLesson keeps down the cost of keys that never repeat.
	missesPerLesson = 8

	// After so many misses in a row a slot rests: of each round of that length, it tries only the first few maps.
	missesToRest, triesPerRound = 64, 4
)

// A shape is the sorted key list of a map seen earlier. Maps at the same place in a document
// mostly have the same keys, and looking those up is faster than ranging and sorting.
type shape struct {
	members []Member
	keys    []byte // with quotes and colons; a copy, because the map's own keys may point into a large input
}

type shapeTable struct {
	slots  *[1 << shapeSlotBits]shapeSlot
	seen   int
	memory int
}

// A shapeSlot holds shapes for one place and length, the one used last in front.
type shapeSlot struct {
	shapes [4]*shape
	misses uint32
	inRow  uint32 // since the last hit
}

// placeOf returns a number that tells a key from most of its neighbours. Keys that begin
// with a digit are taken for identifiers, whose values are all alike.
func placeOf(key string) uint16 {
	if len(key) == 0 || key[0] <= '9' {
		return 0
	}
	return uint16(key[0])<<9 ^ uint16(key[len(key)-1])<<4 ^ uint16(len(key))
}

// slotFor returns the slot for a map of count keys at the current place, or nil.
func (s *mapStack) slotFor(count int) *shapeSlot {
	if count > maxShapeKeys || s.shapes.slots == nil && !s.shapes.warm() {
		return nil
	}
	return &s.shapes.slots[(uint32(s.place)<<8+uint32(count))*0x9e3779b1>>(32-shapeSlotBits)]
}

func (t *shapeTable) warm() bool {
	t.seen++
	if t.seen >= mapsBeforeShapes {
		t.slots = new([1 << shapeSlotBits]shapeSlot)
	}
	return t.slots != nil
}

func (s *shapeSlot) moveToFront(way int) {
	for ; way > 0; way-- {
		s.shapes[way], s.shapes[way-1] = s.shapes[way-1], s.shapes[way]
	}
}

// missed records a miss, and reports whether it is time to learn a shape.
func (s *shapeSlot) missed() bool {
	s.misses++
	s.inRow++
	if s.inRow > missesToRest {
		return s.inRow%missesToRest == 1
	}
	return s.misses%missesPerLesson == 1
}

func (s *shapeSlot) isWorthTrying() bool {
	return s.inRow < missesToRest || s.inRow%missesToRest < triesPerRound
}

// learn remembers the keys of sorted, in the memory of the slot's oldest shape.
func (s *mapStack) learn(slot *shapeSlot, sorted []Member) {
	size := 0
	for i := range sorted {
		size += len(sorted[i].Key)
	}
	oldest := len(slot.shapes) - 1
	if slot.shapes[oldest] == nil {
		slot.shapes[oldest] = new(shape)
	}
	target := slot.shapes[oldest]
	if size > maxShapeKeyBytes || s.open > keptLevels || s.isOpen(target) {
		return
	}
	s.shapes.memory -= target.memory()
	target.members, target.keys = slices.Grow(target.members[:0], len(sorted)), slices.Grow(target.keys[:0], size+len(sorted)*len(`"":`)+plan.KeyRoom)
	for i := range sorted {
		target.add(sorted[i].Key)
	}
	slot.moveToFront(oldest)
	s.shapes.memory += target.memory()
	if s.shapes.memory > maxShapeMemory {
		s.shapes = shapeTable{}
	}
}

// add appends a key, for which there is room with [plan.KeyRoom] bytes to spare.
func (s *shape) add(key string) {
	start := len(s.keys)
	s.keys = append(append(append(s.keys, '"'), key...), `":`...)
	// The bytes change only when the shape is learned anew, which drops all its members.
	m := Member{Key: unsafe.String(&s.keys[start+1], len(key)), Index: uint32(len(s.members)), Place: placeOf(key)}
	if size := len(s.keys) - start; size <= plan.KeyRoom && key != "" && cleanPrefix(view.Bytes(key)) == len(key) {
		m.LiteralLen = uint16(size)
	}
	s.members = append(s.members, m)
}

// literalOf returns the key of a member that has a LiteralLen, from its opening quote on.
func literalOf(m *Member) *[plan.KeyRoom]byte {
	return (*[plan.KeyRoom]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(m.Key)), -1)) // as add has laid it out
}

// isOpen reports whether a map around the current one may be using the shape.
func (s *mapStack) isOpen(target *shape) bool {
	return slices.ContainsFunc(s.levels[:s.open-1], func(l *mapLevel) bool { return l.shape == target })
}

func (s *shape) memory() int { return cap(s.members)*int(unsafe.Sizeof(Member{})) + cap(s.keys) }
