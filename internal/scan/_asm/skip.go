package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const walkSignature = "func(c *[7]uint64, b []byte, i int) (at int, found bool)"

func skipString() {
	kernel("skipStringKernel", walkSignature)
	c, w := loadCarried(), startWalk()
	escaped := clone(c.escaped())
	f := newQuoteFinder(escaped, w.live)
	Label("block")
	quotes := f.find(loadBlock(w.p))
	TESTQ(quotes, quotes)
	JNE(LabelRef("hit"))
	w.advance("block")
	MOVQ(escaped, c.escaped())
	w.finish(nil, false)
	Label("hit")
	w.finish(lowest(quotes), true)
	f.detour()
}

// A bracketWalk follows the depth of nesting. Its loop leaves for the label "surfaces" at a
// block in which the depth is, or falls to, zero.
type bracketWalk struct {
	walk
	block                         block
	depth, opens, closes, ignored GPVirtual // ignored is strings, and what precedes the start
	closer                        GPVirtual // at "surfaces", the lowest bit is where the depth falls to zero
}

func walkBrackets(mayStartAtZero bool) bracketWalk {
	c := loadCarried()
	w := bracketWalk{walk: startWalk(), depth: clone(c.nesting())}
	escaped, inString := clone(c.escaped()), clone(c.inString())
	f := newQuoteFinder(escaped, w.live)
	bit5, isOpen, isClose := inRegister(splat(0x20)), equals(inRegister(splat('{'))), equals(inRegister(splat('}')))

	Label("block")
	w.block = loadBlock(w.p)
	w.ignored = stringBytes(f.find(w.block), inString)
	NOTQ(w.live)
	ORQ(w.live, w.ignored)
	folded := w.block.folded(bit5)
	w.opens, w.closes = without(folded.mask(isOpen), w.ignored), without(folded.mask(isClose), w.ignored)
	closed := count(w.closes)
	CMPQ(w.depth, closed)
	JLS(LabelRef("shallow"))
	Label("deep")
	SUBQ(closed, w.depth)
	ADDQ(count(w.opens), w.depth)
	Label("next")
	w.advance("block")
	c = loadCarried()
	MOVQ(w.depth, c.nesting())
	MOVQ(escaped, c.escaped())
	MOVQ(inString, c.inString())
	w.finish(nil, false)
	f.detour()

	Label("shallow")
	if mayStartAtZero {
		TESTQ(w.depth, w.depth)
		JEQ(LabelRef("surfaces"))
	}
	w.closer = clone(w.closes)
	left := clone(w.depth)
	Label("closer")
	opened := count(both(upTo(w.closer), w.opens))
	DECQ(left)
	ADDQ(left, opened)
	JEQ(LabelRef("surfaces"))
	BLSRQ(w.closer, w.closer)
	JNE(LabelRef("closer"))
	JMP(LabelRef("deep"))
	Label("surfaces")
	return w
}

func skipContainer() {
	kernel("skipContainerKernel", walkSignature)
	w := walkBrackets(false)
	w.finish(lowest(w.closer), true)
}

// skipElements counts commas only in the blocks that reach depth zero, from bracket to bracket.
func skipElements() {
	kernel("skipElementsKernel", walkSignature)
	w := walkBrackets(true)
	commas, wanted := without(w.block.mask(is(',')), w.ignored), loadCarried().commas()
	brackets := union(w.opens, w.closes)

	Label("span")
	span := upTo(brackets)
	TESTQ(w.depth, w.depth)
	JNE(LabelRef("counted"))
	here := both(commas, span)
	n := count(here)
	SUBQ(n, wanted)
	JLS(LabelRef("comma"))
	Label("counted")
	ANDNQ(commas, span, commas)
	ANDQ(brackets, span)
	JEQ(LabelRef("next"))
	BLSRQ(brackets, brackets)
	ANDQ(w.opens, span)
	NEGQ(span)
	ADCQ(U8(0), w.depth)
	NEGQ(span)
	ADCQ(I8(-1), w.depth)
	JPL(LabelRef("span"))
	// The closer is the last bracket that was taken.
	ANDNQ(w.closes, brackets, brackets)
	BSRQ(brackets, brackets)
	w.finish(brackets, true)

	Label("comma")
	ADDQ(wanted, n)
	DECQ(n)
	XORL(span.As32(), span.As32())
	BTSQ(n, span)
	PDEPQ(here, span, span)
	w.finish(lowest(span), true)
}
