// This file lets a walk over brackets pass quickly through what is nested below the level that it searches.

package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// glideWhileNested is the walk's own loop in a shorter form, for a depth above zero. It takes two
// blocks at a time from w.p on. It leaves for the label "may_surface" with a block that may reach depth
// zero, and for "block" where it cannot go on. It falls through at the end of the piece.
//
// At the first backslash it changes to a second loop, which drops escaped quotes while they are still
// in the vectors. That is right as long as no backslash is escaped.
func (w bracketWalk) glideWhileNested(f *quoteFinder) {
	CMPB(Mem{Base: w.p, Disp: -1}, U8('\\'))
	JEQ(to("block"))
	w.nestedLoop("nested", "nested_escapes", f, func(text Mem) (quotes, odd Register) {
		return compare(VPCMPEQB, text, f.quotes), compare(VPCMPEQB, text, f.backslashes)
	})
	w.nestedLoop("nested_escapes", "nested_done", f, func(text Mem) (quotes, odd Register) {
		afterBackslash := compare(VPCMPEQB, text.Offset(-1), f.backslashes)
		x := inRegister(text)
		return andNot(f.quote(x), afterBackslash), and(f.backslash(x), afterBackslash)
	})
	label("nested_done")
	noteEscape(Mem{Base: w.p, Disp: -1}, f.escaped)
	CMPQ(w.p, w.stop)
	JCS(to("block"))
}

// nestedLoop emits one of the loops. look marks the quotes in a vector, and the odd bytes, at which
// the loop goes to the label ifOdd.
func (w bracketWalk) nestedLoop(name, ifOdd string, f *quoteFinder, look func(text Mem) (quotes, odd Register)) {
	label(name)
	CMPQ(address(Mem{Base: w.p, Disp: 64}), w.stop)
	JCC(to("nested_done"))
	quotes, odd := make(block, 4), make(block, 4)
	for n := range quotes {
		quotes[n], odd[n] = look(Mem{Base: w.p, Disp: 32 * n})
		if n > 0 {
			odd[n] = or(odd[n-1], odd[n])
		}
	}
	marks := GP32()
	VPMOVMSKB(odd[3], marks)
	TESTL(marks, marks)
	JNE(to(ifOdd))

	for n := range 2 {
		w.passNested(Mem{Base: w.p, Disp: 64 * n}, quotes[2*n:][:2], fmt.Sprint(name, "_shallow_", n))
	}
	SUBQ(I8(-128), w.p)
	JMP(to(name))

	label(name + "_shallow_1")
	ADDQ(U8(64), w.p)
	label(name + "_shallow_0")
	POPCNTQ(w.closes, w.closed)
	noteEscape(Mem{Base: w.p, Disp: 63}, f.escaped)
	w.load()
	JMP(to("may_surface"))
}

// passNested follows the depth through one block, or goes to the label shallow. Moving masks out of the
// vectors is the dearest part, so two do for three: a quote has a bit in both.
func (w bracketWalk) passNested(text Mem, quotes block, shallow string) {
	folded := block{or(text, w.bit5), or(text.Offset(32), w.bit5)}
	withQuotes := func(isBracket test) GPVirtual {
		return block{or(isBracket(folded[0]), quotes[0]), or(isBracket(folded[1]), quotes[1])}.mask(itself)
	}
	opens, closes := withQuotes(w.isOpen), withQuotes(w.isClose)
	hidden := both(opens, closes)
	MOVQ(stringBytes(hidden, w.inString), w.inside)
	ORQ(w.inside, hidden)
	ANDNQ(opens, hidden, w.opens)
	ANDNQ(closes, hidden, w.closes)
	CMPQ(w.depth, count(unpairedClosers(w.opens, w.closes)))
	JLS(to(shallow))
	SUBQ(count(w.closes), w.depth)
	ADDQ(count(w.opens), w.depth)
}
