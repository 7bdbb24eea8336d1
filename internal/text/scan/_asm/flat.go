// This file lets a walk over brackets pass quickly through text that has none.

package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// firstCredit is how often glideWhileFlat may start in vain.
const firstCredit = 16

// glideWhileFlat is walk.advance with a short loop for text that has no bracket and no backslash, at a
// depth above zero. There the depth cannot change, and the places of the quotes do not matter. Only their
// number does, so the loop folds them into one vector, and needs a third of the usual instructions.
// The AVX-512 form has no such loop.
//
// Leaving the loop costs a mispredicted branch, which only long runs repay. So each block in the
// loop earns one credit, and each start costs one. Once the credit is spent, the rest of the piece
// is left to glideWhileNested.
func (w bracketWalk) glideWhileFlat(f *quoteFinder, credit GPVirtual) {
	if wide {
		w.advance()
		return
	}
	ADDQ(U8(64), w.p)
	CMPQ(w.p, w.stop)
	JCC(to("paused"))
	TESTQ(w.depth, w.depth)
	JEQ(to("block"))
	CMPQ(f.escaped, U8(0))
	JNE(to("block"))
	TESTQ(credit, credit)
	JEQ(to("no_credit"))
	DECQ(credit)
	quotes := YMM()
	VPXOR(quotes, quotes, quotes)

	label("flat")
	w.load()
	stops := w.b.folded(w.bit5).each(isBraceOrBar).some()
	TESTQ(stops, stops)
	JNE(to("flat_done"))
	for _, marks := range w.b.each(f.quote) {
		VPXOR(marks, quotes, quotes)
	}
	INCQ(credit)
	ADDQ(U8(64), w.p)
	CMPQ(w.p, w.stop)
	JCS(to("flat"))

	label("flat_done")
	odd := GP64()
	VPMOVMSKB(quotes, odd.As32())
	POPCNTQ(odd, odd)
	ANDQ(U8(1), odd)
	NEGQ(odd)
	XORQ(odd, w.inString)
	CMPQ(w.p, w.stop)
	JCS(to("loaded"))
	JMP(to("paused"))

	label("no_credit")
	w.glideWhileNested(f)
}

// isBraceOrBar passes '{', '|' and '}', which is what folding makes of brackets and backslashes.
// The addition moves those three to the top of the signed range.
func isBraceOrBar(v Register) Register {
	return compare(VPCMPGTB, splat(0x7f-3), apply(VPADDB, splat(0x7f-'}'), v))
}
