// This file has the steps in which the AVX-512 form of a walk over brackets differs from the other.

package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// findSurfaceByClosers falls through, with w.closer set, if the depth is or falls to zero in the block.
// Otherwise it goes to the label "deep".
func (w *bracketWalk) findSurfaceByClosers(mayStartAtZero bool) {
	if mayStartAtZero {
		TESTQ(w.depth, w.depth)
		JEQ(to("surfaces"))
	}
	// A closer that directly follows an opener cannot lower the depth.
	unmatched, pairs := union(w.opens, w.closes), GP64()
	PEXTQ(unmatched, w.opens, pairs)
	PEXTQ(unmatched, w.closes, unmatched)
	ADDQ(pairs, pairs)
	CMPQ(w.depth, count(without(unmatched, pairs)))
	JHI(to("deep"))
	w.closer = clone(w.closes)
	left := clone(w.depth)
	label("closer")
	opened := count(both(upTo(w.closer), w.opens))
	DECQ(left)
	ADDQ(left, opened)
	JEQ(to("surfaces"))
	BLSRQ(w.closer, w.closer)
	JNE(to("closer"))
	JMP(to("deep"))
	label("surfaces")
}

// visitSpans is the body of walkSeparators. It goes from bracket to bracket.
func (w bracketWalk) visitSpans(isSeparator test, visit func(w walk, commas GPVirtual)) {
	commas, brackets := without(w.b.mask(isSeparator), w.inside), union(w.opens, w.closes)

	label("span")
	TESTQ(w.depth, w.depth)
	JNE(to("visited"))
	visit(w.walk, both(upTo(brackets), commas))
	label("visited")
	span := upTo(brackets)
	ANDNQ(commas, span, commas)
	ANDQ(brackets, span)
	JEQ(to("spans_done"))
	BLSRQ(brackets, brackets)
	ANDQ(w.opens, span)
	NEGQ(span) // the carry is set for an opener, and is added twice
	ADCQ(U8(0), w.depth)
	NEGQ(span)
	ADCQ(I8(-1), w.depth)
	JPL(to("span"))
	ANDNQ(w.closes, brackets, brackets)
	BSRQ(brackets, brackets) // the last bracket that was taken
	w.finish(brackets, true)
	label("spans_done")
	w.resume()
}
