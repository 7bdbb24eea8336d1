// This file has the two ways in which the validator learns where its value ends.

package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A valueEnd emits the parts in which the two validating kernels differ.
type valueEnd interface {
	// watch takes a detour in the block where the value may end. The function that it returns emits the
	// detour, which falls through with the offset of the last bracket in the block.
	watch(leads, trails GPVirtual) (detour func() (last GPVirtual))

	// noteSpace may record whether there are blanks outside the strings.
	noteSpace(blanks, inside GPVirtual)

	// save stores what has to last until the next call.
	save()
}

// A countedEnd follows the depth, for a value that other text may follow.
type countedEnd struct {
	c     validation
	depth GPVirtual
}

func newCountedEnd(v *validator) valueEnd { return countedEnd{v.c, clone(v.c.nesting())} }

func (countedEnd) noteSpace(_, _ GPVirtual) {}

func (e countedEnd) save() { MOVQ(e.depth, e.c.nesting()) }

func (e countedEnd) watch(leads, trails GPVirtual) func() GPVirtual {
	opens, closes := without(leads, trails), without(trails, leads)
	closed := count(closes)
	SUBQ(closed, e.depth)
	JLE(to("may_end"))
	label("goes_on")
	POPCNTQ(opens, opens)
	ADDQ(opens, e.depth)

	return func() GPVirtual {
		label("may_end")
		ADDQ(e.depth, closed) // the depth at the start of the block
		CMPQ(closed, count(unpairedClosers(opens, closes)))
		JHI(to("goes_on"))

		label("closer")
		TESTQ(closes, closes)
		JEQ(to("goes_on"))
		opened := upTo(closes)
		ANDQ(opens, opened)
		POPCNTQ(opened, opened)
		DECQ(closed)
		ADDQ(closed, opened)
		JEQ(to("last_closer"))
		BLSRQ(closes, closes)
		JMP(to("closer"))
		label("last_closer")
		return lowest(closes)
	}
}

// A knownEnd is for a value that ends with the input. That saves counting brackets in every block.
type knownEnd struct {
	v         *validator
	lastBlock Mem // the lowest address from which a block holds the last byte
}

func newKnownEnd(v *validator) valueEnd {
	base, size := clone(resolve(Param("b").Base())), clone(resolve(Param("b").Len()))
	return knownEnd{v, spill(address(Mem{Base: base, Index: size, Scale: 1, Disp: -64}))}
}

func (e knownEnd) noteSpace(blanks, inside GPVirtual) { ORQ(without(blanks, inside), e.v.c.spaces()) }

func (knownEnd) save() {}

func (e knownEnd) watch(leads, trails GPVirtual) func() GPVirtual {
	CMPQ(e.v.p, e.lastBlock)
	JCC(to("last_block"))

	return func() GPVirtual {
		label("last_block")
		last := clone(e.v.end)
		SUBQ(e.v.p, last)
		DECQ(last)
		BTQ(last, without(trails, leads))
		JCC(to("decline"))
		return last
	}
}
