package encode

import "strings"

// A shape is the sorted key list of a map seen earlier. Maps at the same place in a document
// mostly have the same keys, and looking those up is faster than ranging and sorting.
const (
	maxShapeKeys     = 64
	maxShapeKeyBytes = 2 << 10
	shapeSlotBits    = 9

	// mapsBeforeShapes spares short-lived encoders the cost of the table.
	mapsBeforeShapes = 32

	// maxBackoff bounds, as a power of two, how many misses in a row it takes to learn a shape.
	maxBackoff = 8
)

type shapeTable struct {
	slots *[1 << shapeSlotBits]shapeSlot
	seen  int
}

// A shapeSlot holds the latest shapes for one place and length. A shape never changes.
type shapeSlot struct {
	shapes  [3][]member
	misses  uint16 // in a row
	backoff uint8  // grows with each lesson, so that keys that never repeat cost little
}

// newMember gives the member a place that tells it from most of its neighbours. Keys that begin
// with a digit are taken for identifiers, whose values are all alike.
func newMember(key string, index int) member {
	m := member{Key: key, Index: uint32(index)}
	if len(key) > 0 && key[0] > '9' {
		m.Place = uint32(key[0])<<8 | uint32(key[len(key)-1])<<16 | uint32(len(key))<<24
	}
	return m
}

// slotFor returns the slot for a map of count keys at the current place, or nil.
func (s *mapStack) slotFor(count int) *shapeSlot {
	if count > maxShapeKeys || s.shapes.slots == nil && !s.shapes.warm() {
		return nil
	}
	return &s.shapes.slots[(s.place+uint32(count))*0x9e3779b1>>(32-shapeSlotBits)]
}

func (t *shapeTable) warm() bool {
	if t.seen++; t.seen >= mapsBeforeShapes {
		t.slots = new([1 << shapeSlotBits]shapeSlot)
	}
	return t.slots != nil
}

// missed records a miss, and reports whether it is time to learn another shape.
func (s *shapeSlot) missed() bool {
	if s.misses++; s.misses < 1<<s.backoff {
		return false
	}
	s.misses, s.backoff = 0, min(s.backoff+1, maxBackoff)
	return true
}

// learn remembers the keys of sorted. It copies them, because they may point into large inputs.
func (s *shapeSlot) learn(sorted []member) {
	size := 0
	for i := range sorted {
		size += len(sorted[i].Key)
	}
	if size > maxShapeKeyBytes {
		return
	}
	var keys strings.Builder
	keys.Grow(size)
	shape := make([]member, len(sorted))
	for i := range sorted {
		start := keys.Len()
		keys.WriteString(sorted[i].Key)
		shape[i] = newMember(keys.String()[start:], i)
	}
	copy(s.shapes[1:], s.shapes[:])
	s.shapes[0] = shape
}
