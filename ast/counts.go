package ast

import "math/bits"

// counts is a Fenwick tree with a 1 for each slot that holds a child. It maps between slots and
// indexes in logarithmic time. Element i-1 is the sum of the i&-i slots that end at slot i-1.
type counts []int

func allOnes(slots int) counts {
	c := make(counts, slots)
	for i := 1; i <= slots; i++ {
		c[i-1] = i & -i
	}
	return c
}

// before returns the number of children before slot.
func (c counts) before(slot int) int {
	sum := 0
	for i := slot; i > 0; i &= i - 1 {
		sum += c[i-1]
	}
	return sum
}

// find returns the slot of the child with the given index, or len(c).
func (c counts) find(index int) int {
	slot := 0
	for step := 1 << bits.Len(uint(len(c))) >> 1; step > 0; step >>= 1 {
		if slot+step <= len(c) && c[slot+step-1] <= index {
			slot += step
			index -= c[slot-1]
		}
	}
	return slot
}

func (c counts) decrement(slot int) {
	for i := slot + 1; i <= len(c); i += i & -i {
		c[i-1]--
	}
}

// extend adds a slot that holds a child.
func (c counts) extend() counts {
	i := len(c) + 1
	return append(c, 1+c.before(i-1)-c.before(i&(i-1)))
}
