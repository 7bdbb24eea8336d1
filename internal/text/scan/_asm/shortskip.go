// This file skips the start of a container with as little preparation as possible.

package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// shortContainer is how many bytes it takes before the loops of skipContainer repay their start.
const shortContainer = 320

// skipShort takes unaligned vectors, so nothing before b[i] has to be masked, and most values need only
// one. It keeps no constant in a register and needs no frame.
func skipShort() {
	TEXT("skipShortKernel", NOSPLIT, "func(c *[7]uint64, b []byte, i int) (at int, found bool)")
	w := walk{p: clone(resolve(Param("i")))}
	base, stop := clone(resolve(Param("b").Base())), clone(resolve(Param("b").Len()))
	ADDQ(base, w.p)
	ADDQ(base, stop)
	unsafeFrom := address(Mem{Base: stop, Disp: -1})
	ORQ(U32(pageSize-1), unsafeFrom)
	SUBQ(U8(32-2), unsafeFrom)
	for _, limit := range []Op{unsafeFrom, address(Mem{Base: w.p, Disp: shortContainer})} {
		CMPQ(limit, stop)
		CMOVQCS(limit, stop)
	}
	depth, inString := GP64(), zero()
	MOVL(U32(1), depth.As32())
	CMPQ(w.p, stop)
	JCC(to("paused"))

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

	label("paused")
	c := loadCarried()
	MOVQ(depth, c.nesting())
	MOVQ(inString, c.inString())
	w.finish(nil, false)

	label("last_closer")
	w.finish(lowest(closes), true)
}
