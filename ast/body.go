package ast

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"
)

// A body holds what does not fit in a Node. For a container that is its children, as Pairs
// that never move, so that a pointer to a child stays live through every edit.
//
// A "slot" is a place in the sequence of children, counting the holes that removals leave.
// An "index" does not count them.
type body struct {
	pairs []Pair // all the children, as long as there is no table
	table *table
	extra any // the error, the *goValue, a raw container's *extent, or edited
}

// A table serves containers that are large or have been edited.
type table struct {
	slots []*Pair // nil for a hole
	spare []Pair  // room for new children
	holes int
	live  counts // kept only while there are holes

	// While children remain to be parsed, or parsing has failed, mu guards slots. ready then holds
	// a copy of that slice, so that children which are there already can be read without the lock.
	ready   atomic.Pointer[[]*Pair]
	mu      sync.Mutex
	backlog *backlog

	searches atomic.Int32 // long linear searches so far
	keys     atomic.Pointer[keyIndex]
}

// newBody is bodyFor for a container that a program builds, and is likely to add to.
func newBody(count int) *body {
	b := bodyFor(max(count, minSpare))
	if b.pairs = b.pairs[:count]; count > batchSize {
		b.needTable()
	}
	return b
}

// bodyFor returns a body with count zero Pairs. If they are few, they share its allocation.
func bodyFor(count int) *body {
	switch count {
	case 1:
		return withRoom(func(room *[1]Pair) []Pair { return room[:] })
	case 2:
		return withRoom(func(room *[2]Pair) []Pair { return room[:] })
	case 3:
		return withRoom(func(room *[3]Pair) []Pair { return room[:] })
	case 4:
		return withRoom(func(room *[4]Pair) []Pair { return room[:] })
	case 5:
		return withRoom(func(room *[5]Pair) []Pair { return room[:] })
	case 6:
		return withRoom(func(room *[6]Pair) []Pair { return room[:] })
	case 7:
		return withRoom(func(room *[7]Pair) []Pair { return room[:] })
	case 8:
		return withRoom(func(room *[8]Pair) []Pair { return room[:] })
	case 9:
		return withRoom(func(room *[9]Pair) []Pair { return room[:] })
	}
	return &body{pairs: make([]Pair, count)}
}

func withRoom[Array any](slice func(*Array) []Pair) *body {
	both := new(struct {
		body
		room Array
	})
	both.pairs = slice(&both.room)
	return &both.body
}

func (b *body) needTable() *table {
	if b.table == nil {
		both := new(struct {
			table
			room [11]*Pair // spares a small container an allocation
		})
		both.slots, b.table = both.room[:0], &both.table
		b.table.adopt(b.pairs)
		b.pairs = nil
	}
	return b.table
}

// grow makes room for count more slots.
func (t *table) grow(count int) {
	if len(t.slots)+count > cap(t.slots) {
		t.slots = slices.Grow(t.slots, len(t.slots)+count)
	}
}

func (t *table) adopt(pairs []Pair) {
	t.grow(len(pairs))
	slots := t.slots
	for i := range pairs {
		slots = append(slots, &pairs[i])
	}
	t.slots = slots
}

// loaded returns the children that have been parsed so far.
func (t *table) loaded() []*Pair {
	if ready := t.ready.Load(); ready != nil {
		return *ready
	}
	return t.slots
}

// readUntil parses children until more than slot are there, and returns all that are.
// If it falls short, the error says whether the text is to blame.
func (t *table) readUntil(slot int) ([]*Pair, error) {
	ready := t.ready.Load()
	if ready == nil {
		return t.slots, nil
	}
	if slot < len(*ready) {
		return *ready, nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	r := t.backlog
	t.adoptCopies(r.waiting, r.copies)
	r.waiting, r.copies = nil, nil
	for r.more && slot >= len(t.slots) {
		var batch []Pair
		r.read(func(count int) []Pair {
			batch = make([]Pair, count)
			return batch
		})
		if r.detaches {
			t.adoptCopies(batch, nil)
		} else {
			t.adopt(batch)
		}
	}
	if r.more || r.err != nil {
		t.ready.Store(new(t.slots))
	} else {
		t.ready.Store(nil)
	}
	if slot < len(t.slots) {
		return t.slots, nil
	}
	return t.slots, r.err
}

// complete parses all the remaining children.
func (b *body) complete() error {
	if b.table == nil || b.table.ready.Load() == nil {
		return nil
	}
	_, err := b.table.readUntil(math.MaxInt)
	return err
}

// len returns the number of children, which must be complete.
func (b *body) len() int {
	if t := b.table; t != nil {
		return len(t.slots) - t.holes
	}
	return len(b.pairs)
}

// slotCount returns the number of slots. Like pairAt, it needs the children complete.
func (b *body) slotCount() int {
	if b.table != nil {
		return len(b.table.slots)
	}
	return len(b.pairs)
}

// pairAt returns the child in a slot, or nil for a hole.
func (b *body) pairAt(slot int) *Pair {
	if b.table != nil {
		return b.table.slots[slot]
	}
	return &b.pairs[slot]
}

// next returns the first child at or after slot, and its slot, or nil at the end.
func (b *body) next(slot int) (*Pair, int, error) {
	if slot < len(b.pairs) {
		return &b.pairs[slot], slot, nil
	}
	return b.table.next(slot)
}

// next is that of body. t may be nil.
func (t *table) next(slot int) (*Pair, int, error) {
	if t == nil {
		return nil, slot, nil
	}
	if slots := t.loaded(); slot < len(slots) && slots[slot] != nil {
		return slots[slot], slot, nil
	}
	slots, err := t.readUntil(slot)
	if slot < len(slots) && slots[slot] == nil {
		slot = t.slotOf(t.indexOf(slot))
	}
	if slot >= len(slots) {
		return nil, slot, err
	}
	return slots[slot], slot, nil
}

// at returns the child with the given index, and its slot, or nil.
func (b *body) at(index int) (*Pair, int, error) {
	if index < 0 {
		return nil, 0, nil
	}
	return b.next(b.table.slotOf(index))
}

// atHand is at for a child that needs neither parsing nor counting. It returns nil for any other.
func (b *body) atHand(index int) *Pair {
	if uint(index) < uint(len(b.pairs)) {
		return &b.pairs[index]
	}
	if t := b.table; t != nil && t.holes == 0 {
		if slots := t.loaded(); uint(index) < uint(len(slots)) {
			return slots[index]
		}
	}
	return nil
}

// slotOf returns len(t.slots) or more for an index past the end. t may be nil.
func (t *table) slotOf(index int) int {
	if t == nil || t.holes == 0 {
		return index
	}
	return t.live.find(index)
}

// indexOf counts the children before slot. t may be nil.
func (t *table) indexOf(slot int) int {
	if t == nil || t.holes == 0 {
		return slot
	}
	return t.live.before(slot)
}

// The bounds of the room that is made for new children.
const minSpare, maxSpare = 4, 512

// add appends a child. Like remove and reorder, it needs the children complete.
func (b *body) add(key string, value Node) {
	if n := len(b.pairs); n < cap(b.pairs) {
		b.pairs = b.pairs[:n+1]
		b.pairs[n].Key, b.pairs[n].Value = key, value
		return
	}
	t := b.needTable()
	if t.holes > len(t.slots)/2+batchSize {
		t.closeHoles()
	}
	if len(t.spare) == 0 {
		t.spare = make([]Pair, min(max(b.len()/2, minSpare), maxSpare))
	}
	t.spare[0].Key, t.spare[0].Value = key, value
	t.adopt(t.spare[:1])
	t.spare = t.spare[1:]
	if t.holes > 0 {
		t.live = t.live.extend()
	}
	switch keys := t.keys.Load(); {
	case keys == nil:
	case len(t.slots) <= keys.buckets:
		keys.add(key, len(t.slots)-1)
	default:
		t.keys.Store(newKeyIndex(t.slots, nil))
	}
}

// remove leaves a hole, so that other children keep their slots and iterators their places.
func (b *body) remove(slot int) {
	t := b.needTable()
	if t.holes == 0 {
		t.live = allOnes(len(t.slots))
	}
	t.slots[slot] = nil
	t.holes++
	t.live.decrement(slot)
	if keys := t.keys.Load(); keys != nil {
		keys.remove(slot)
	}
}

// reorder returns the children for the caller to permute.
func (b *body) reorder() []*Pair {
	t := b.needTable()
	t.closeHoles()
	return t.slots
}

// closeHoles renumbers the slots.
func (t *table) closeHoles() {
	if t.holes > 0 {
		kept := slices.DeleteFunc(slices.Clone(t.slots), func(p *Pair) bool { return p == nil })
		t.slots, t.holes, t.live = kept, 0, nil
	}
	if t.searches.Load() > 0 {
		t.keys.Store(nil)
		t.searches.Store(0)
	}
}
