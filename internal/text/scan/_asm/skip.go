// This file skips and splits values by their quotes and brackets, without validating them.

package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A bracketWalk follows the depth of nesting. Its loop falls through at a block in which the depth
// is zero, or may fall to zero. From there the label "deep" passes the block after all.
type bracketWalk struct {
	walk
	bit5            Register // for folding
	isOpen, isClose test     // of folded bytes

	depth, inString       GPVirtual
	opens, closes, inside GPVirtual
	closed                GPVirtual // the number of closes
	resume                func()    // emits the way on to the next block, once depth has been brought up to date
}

func walkBrackets() bracketWalk {
	c := loadCarried()
	depth, escaped, inString := clone(c.nesting()), clone(c.escaped()), clone(c.inString())
	f := newQuoteFinder(escaped)
	bit5, isOpen, isClose := inRegister(splat(0x20)), equals(inRegister(splat('{'))), equals(inRegister(splat('}')))
	credit := clone(U32(firstCredit))

	w := bracketWalk{walk: startWalk(), depth: depth, inString: inString, bit5: bit5, isOpen: isOpen, isClose: isClose}
	w.resume = func() {
		TESTQ(inString, inString)
		JEQ(to("next"))
		f.glideInString(w.walk)
	}
	w.inside = stringBytes(f.find(w.b), inString)
	folded := w.b.folded(bit5)
	w.opens, w.closes = without(folded.mask(isOpen), w.inside), without(folded.mask(isClose), w.inside)
	w.closed = count(w.closes)
	CMPQ(w.depth, w.closed)
	JLS(to("shallow"))
	label("deep")
	SUBQ(w.closed, w.depth)
	ADDQ(count(w.opens), w.depth)
	label("next")
	w.glideWhileFlat(f, credit)
	label("paused")
	c = loadCarried()
	MOVQ(w.depth, c.nesting())
	MOVQ(escaped, c.escaped())
	MOVQ(inString, c.inString())
	w.finish(nil, false)
	f.detour()

	label("shallow")
	CMPQ(w.depth, count(unpairedClosers(w.opens, w.closes)))
	JHI(to("deep"))
	label("may_surface")
	return w
}

// unpairedClosers returns the closers that can lower the depth: those that follow another closer, or
// come first. The borrow from an opener clears the next closer.
func unpairedClosers(opens, closes GPVirtual) GPVirtual {
	r := clone(closes)
	SUBQ(opens, r)
	ANDQ(closes, r)
	return r
}

// peel pairs off the brackets of a block that starts within up to 64 containers. It uses up opens,
// and leaves in closes those that have no opener. It returns the bytes within containers, but is
// not exact about the brackets themselves.
//
// A round subtracts the openers from the closers. That sets the bits from the first of each run of
// openers up to the next closer, which takes one level off every container at once. The two need not
// be partners for that. A container that is open already is a borrow into the first bit.
func peel(opens, closes, containers GPVirtual) (nested GPVirtual) {
	nested, left := zero(), GP64()
	MOVQ(I32(-1), left)
	BZHIQ(containers, left, left)
	label("peel")
	spans := clone(closes)
	SHRQ(U8(1), left)
	SBBQ(opens, spans)
	ORQ(spans, nested)
	ANDQ(spans, closes)
	ANDNQ(opens, spans, opens)
	union(opens, left)
	JNE(to("peel"))
	return nested
}

func skipContainer() {
	w := walkBrackets()
	outside := clone(w.closes)
	peel(clone(w.opens), outside, address(Mem{Base: w.depth, Disp: -1}))
	TESTQ(outside, outside)
	JEQ(to("deep"))
	w.finish(lowest(outside), true)
}

// walkSeparators looks for separators only in the blocks that may reach depth zero. visit gets those
// at depth zero, and either returns from the kernel or goes to the label "visited".
func walkSeparators(isSeparator test, visit func(w walk, commas GPVirtual)) {
	w := walkBrackets()
	commas, before := without(w.b.mask(isSeparator), w.inside), clone(w.depth)
	union(w.opens, w.closes)
	JEQ(to("visit"))
	SUBQ(w.closed, w.depth)
	ADDQ(count(w.opens), w.depth)
	ANDNQ(commas, peel(w.opens, w.closes, before), commas)
	ANDQ(upTo(w.closes), commas)
	label("visit")
	visit(w.walk, commas)

	label("visited")
	TESTQ(w.closes, w.closes)
	JNE(to("closed"))
	w.resume()
	label("closed")
	w.finish(lowest(w.closes), true)
}

func skipElements() {
	walkSeparators(is(','), func(w walk, commas GPVirtual) {
		wanted, n, nth := loadCarried().commas(), count(commas), GP64()
		SUBQ(n, wanted)
		JHI(to("visited"))
		ADDQ(wanted, n)
		DECQ(n)
		XORL(nth.As32(), nth.As32())
		BTSQ(n, nth)
		PDEPQ(commas, nth, nth)
		w.finish(lowest(nth), true)
	})
}

func split() {
	walkSeparators(separatorTest(), func(w walk, separators GPVirtual) {
		TESTQ(separators, separators)
		JEQ(to("visited"))
		filled, offsets, start := clone(loadCarried().commas()), clone(resolve(Param("offsets").Base())), clone(w.p)
		SUBQ(resolve(Param("b").Base()), start)
		label("separator")
		offset := lowest(separators)
		ADDL(start.As32(), offset.As32())
		MOVL(offset.As32(), Mem{Base: offsets, Index: filled, Scale: 4})
		INCQ(filled)
		CMPQ(filled, resolve(Param("offsets").Len()))
		JEQ(to("full"))
		BLSRQ(separators, separators)
		JNE(to("separator"))
		MOVQ(filled, loadCarried().commas())
		JMP(to("visited"))
		label("full")
		MOVQ(filled, loadCarried().commas())
		w.finish(lowest(separators), true)
	})
}
