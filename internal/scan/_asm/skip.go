package main

import (
	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const walkSignature = "func(c *[7]uint64, b []byte, i int) (at int, found bool)"

func skipString() {
	kernel("skipStringKernel", walkSignature)
	c := loadCarried()
	escaped := clone(c.escaped())
	f := newQuoteFinder(escaped)
	w := startWalk()
	quotes := f.find(w.b)
	TESTQ(quotes, quotes)
	JNE(LabelRef("hit"))
	f.glideInString(w)
	Label("paused")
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
	depth, opens, closes, inside GPVirtual
	closer                       GPVirtual // at "surfaces", the lowest bit is where the depth falls to zero
	resume                       func()    // emits the way from "surfaces" to the next block
}

func walkBrackets(mayStartAtZero bool) bracketWalk {
	c := loadCarried()
	depth, escaped, inString := clone(c.nesting()), clone(c.escaped()), clone(c.inString())
	f := newQuoteFinder(escaped)
	bit5, isOpen, isClose := inRegister(splat(0x20)), equals(inRegister(splat('{'))), equals(inRegister(splat('}')))

	w := bracketWalk{walk: startWalk(), depth: depth}
	w.resume = func() {
		TESTQ(inString, inString)
		JEQ(LabelRef("next"))
		f.glideInString(w.walk)
	}
	w.inside = stringBytes(f.find(w.b), inString)
	folded := w.b.folded(bit5)
	w.opens, w.closes = without(folded.mask(isOpen), w.inside), without(folded.mask(isClose), w.inside)
	closed := count(w.closes)
	CMPQ(w.depth, closed)
	JLS(LabelRef("shallow"))
	Label("deep")
	SUBQ(closed, w.depth)
	ADDQ(count(w.opens), w.depth)
	Label("next")
	w.advance()
	Label("paused")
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

// walkSeparators looks for separators only in the blocks that reach depth zero, from bracket to
// bracket. visit gets those at depth zero, and either returns from the kernel or lets the walk go on.
func walkSeparators(isSeparator test, visit func(w walk, commas GPVirtual)) {
	w := walkBrackets(true)
	commas, brackets := without(w.b.mask(isSeparator), w.inside), union(w.opens, w.closes)

	Label("span")
	TESTQ(w.depth, w.depth)
	JNE(LabelRef("visited"))
	visit(w.walk, both(upTo(brackets), commas))
	Label("visited")
	span := upTo(brackets)
	ANDNQ(commas, span, commas)
	ANDQ(brackets, span)
	JEQ(LabelRef("spans_done"))
	BLSRQ(brackets, brackets)
	ANDQ(w.opens, span)
	NEGQ(span) // the carry is set for an opener, and is added twice
	ADCQ(U8(0), w.depth)
	NEGQ(span)
	ADCQ(I8(-1), w.depth)
	JPL(LabelRef("span"))
	ANDNQ(w.closes, brackets, brackets)
	BSRQ(brackets, brackets) // the last bracket that was taken
	w.finish(brackets, true)
	Label("spans_done")
	w.resume()
}

func skipElements() {
	kernel("skipElementsKernel", walkSignature)
	walkSeparators(is(','), func(w walk, commas GPVirtual) {
		wanted, n, nth := loadCarried().commas(), count(commas), GP64()
		SUBQ(n, wanted)
		JHI(LabelRef("visited"))
		ADDQ(wanted, n)
		DECQ(n)
		XORL(nth.As32(), nth.As32())
		BTSQ(n, nth)
		PDEPQ(commas, nth, nth)
		w.finish(lowest(nth), true)
	})
}

// skipMembers looks at the key after each comma, which may lie in a later block.
func skipMembers() {
	kernel("skipMembersKernel", "func(c *[7]uint64, b []byte, i int, prefix, mask uint64) (at int, found bool)")
	isSpace := spaceTest()
	walkSeparators(is(','), func(w walk, commas GPVirtual) {
		TESTQ(commas, commas)
		JEQ(LabelRef("visited"))
		Label("comma")
		key, t := lowest(commas), GP64()
		LEAQ(Mem{Base: w.p, Index: key, Scale: 1, Disp: 1}, key)
		need := func(bytes int) {
			LEAQ(Mem{Base: key, Disp: bytes}, t)
			CMPQ(t, w.end)
			JHI(LabelRef("candidate"))
		}
		need(1 + 8)
		CMPB(Mem{Base: key}, U8('"'))
		JEQ(LabelRef("key"))
		need(32 + 1 + 8)
		VPMOVMSKB(isSpace(inRegister(Mem{Base: key})), t.As32())
		NOTQ(t)
		TZCNTQ(t, t)
		ADDQ(t, key)
		CMPB(Mem{Base: key}, U8('"'))
		JNE(LabelRef("candidate"))

		Label("key")
		MOVQ(Mem{Base: key, Disp: 1}, t)
		XORQ(resolve(Param("prefix")), t)
		ANDQ(resolve(Param("mask")), t)
		JEQ(LabelRef("candidate"))
		TZCNTQ(t, t)
		SHRL(U8(3), t.As32())
		CMPB(Mem{Base: key, Index: t, Scale: 1, Disp: 1}, U8('\\'))
		JEQ(LabelRef("candidate"))
		BLSRQ(commas, commas)
		JNE(LabelRef("comma"))
		JMP(LabelRef("visited"))
		Label("candidate")
		w.finish(lowest(commas), true)
	})
}

func split() {
	kernel("splitKernel", "func(c *[7]uint64, b []byte, i int, offsets []uint32) (at int, found bool)")
	walkSeparators(separatorTest(), func(w walk, separators GPVirtual) {
		TESTQ(separators, separators)
		JEQ(LabelRef("visited"))
		filled := clone(loadCarried().commas())
		Label("separator")
		offset := lowest(separators)
		ADDQ(w.p, offset)
		SUBQ(resolve(Param("b").Base()), offset)
		MOVL(offset.As32(), Mem{Base: Load(Param("offsets").Base(), GP64()), Index: filled, Scale: 4})
		INCQ(filled)
		CMPQ(filled, resolve(Param("offsets").Len()))
		JEQ(LabelRef("full"))
		BLSRQ(separators, separators)
		JNE(LabelRef("separator"))
		MOVQ(filled, loadCarried().commas())
		JMP(LabelRef("visited"))
		Label("full")
		MOVQ(filled, loadCarried().commas())
		w.finish(lowest(separators), true)
	})
}

func resolve(c gotypes.Component) Mem {
	p, err := c.Resolve()
	if err != nil {
		panic(err)
	}
	return p.Addr
}
