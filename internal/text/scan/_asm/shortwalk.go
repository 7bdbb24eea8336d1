// This file skips or splits the start of a container with as little preparation as possible. Its kernels
// keep no constant in a register and need no frame.

package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// shortContainer is how many bytes it takes before the loops of skip.go repay their start.
const shortContainer = 320

// startShortWalk is for a walk in steps of size bytes from b[i] on. Nothing before that has to be masked,
// and values of one shape take the same branches wherever they lie. It goes to the label "paused" if not
// even one step is possible, and otherwise returns the address from which none is.
func startShortWalk(size int) (w walk, stop GPVirtual) {
	w = walk{p: clone(resolve(Param("i")))}
	base, stop := clone(resolve(Param("b").Base())), clone(resolve(Param("b").Len()))
	ADDQ(base, w.p)
	ADDQ(base, stop)
	unsafeFrom := address(Mem{Base: stop, Disp: -1})
	ORQ(U32(pageSize-1), unsafeFrom)
	SUBQ(U8(size-2), unsafeFrom)
	for _, limit := range []Op{unsafeFrom, address(Mem{Base: w.p, Disp: shortContainer})} {
		CMPQ(limit, stop)
		CMOVQCS(limit, stop)
	}
	CMPQ(w.p, stop)
	JCC(to("paused"))
	return w, stop
}

// pauseShortWalk is the label "paused". It stores what the loops of skip.go need to go on.
func pauseShortWalk(depth, inString GPVirtual) carried {
	label("paused")
	c := loadCarried()
	MOVQ(depth, c.nesting())
	MOVQ(inString, c.inString())
	return c
}

// skipShort takes one vector at a time, which is all that most values need.
func skipShort() {
	TEXT("skipShortKernel", NOSPLIT, "func(c *[7]uint64, b []byte, i int) (at int, found bool)")
	depth, inString := GP64(), zero()
	MOVL(U32(1), depth.As32())
	w, stop := startShortWalk(32)

	label("vector")
	text := inRegister(Mem{Base: w.p})
	backslashes := vectorMask(is('\\'), text)
	TESTQ(backslashes, backslashes)
	JNE(to("paused"))
	inside := stringBytes(vectorMask(is('"'), text), inString)
	folded := or(splat(0x20), text)
	opens, closes := without(vectorMask(is('{'), folded), inside), without(vectorMask(is('}'), folded), inside)
	JEQ(to("goes_on"))

	label("closer")
	opened := upTo(closes)
	ANDQ(opens, opened)
	POPCNTQ(opened, opened)
	DECQ(depth)
	ADDQ(depth, opened)
	JEQ(to("last_closer"))
	BLSRQ(closes, closes)
	JNE(to("closer"))

	label("goes_on")
	ADDQ(count(opens), depth)
	ADDQ(U8(32), w.p)
	CMPQ(w.p, stop)
	JCS(to("vector"))

	pauseShortWalk(depth, inString)
	w.finish(nil, false)

	label("last_closer")
	w.finish(lowest(closes), true)
}

// splitShort pauses before a block that could fill the offsets, so it need not count them one by one.
func splitShort() {
	TEXT("splitShortKernel", NOSPLIT, "func(c *[7]uint64, b []byte, i int, offsets []uint32) (at int, found bool)")
	depth, inString, filled := zero(), zero(), zero()
	w, stop := startShortWalk(64)

	label("block")
	b := loadBlock(w.p)
	backslashes := b.each(is('\\')).some()
	TESTQ(backslashes, backslashes)
	JNE(to("paused"))
	inside := GP64()
	runningXOR(b.mask(is('"')), inside)
	XORQ(inString, inside)
	folded := b.folded(splat(0x20))
	opens, closes := without(folded.mask(is('{')), inside), without(folded.mask(is('}')), inside)
	separators, change := without(b.mask(separatorTest()), inside), count(opens)
	SUBQ(count(closes), change)
	ANDNQ(separators, peel(opens, closes, depth), separators)
	ANDQ(upTo(closes), separators)
	total := count(separators)
	JEQ(to("stored"))
	ADDQ(filled, total)
	CMPQ(total, resolve(Param("offsets").Len()))
	JCC(to("paused"))
	w.storeOffsets(separators, filled, func() {})

	label("stored")
	TESTQ(closes, closes)
	JNE(to("closed"))
	SARQ(U8(63), inside)
	MOVQ(inside, inString)
	ADDQ(U8(64), w.p)
	ADDQ(change, depth)
	CMPQ(depth, U8(64)) // the most for peel
	JHI(to("paused"))
	CMPQ(w.p, stop)
	JCS(to("block"))

	c := pauseShortWalk(depth, inString)
	MOVQ(filled, c.commas())
	w.finish(nil, false)

	label("closed")
	MOVQ(filled, loadCarried().commas())
	w.finish(lowest(closes), true)
}
