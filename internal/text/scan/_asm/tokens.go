// This file checks the order of tokens.
//
// A block holds five to twenty tokens in most documents. The validator packs their kinds side by side
// into a window of 64, and checks the window when it is full. There the next token is the next bit,
// so the grammar is a few shifts, whatever the length of the strings and the space.

package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// planes holds the kinds of up to 64 bytes or tokens, in three masks:
//
//	          scalar  string  [  {  ]  }  ,  :
//	leads                     x  x        x  x    a key or a value may follow it
//	trails                          x  x  x  x    it may follow a key or a value
//	variants          x          x     x     x
//
// Among bytes, space has the same kind as a quote.
type planes [3]GPVirtual

// stride is how many tokens of a window are checked. A rule looks one token back and three ahead,
// so the windows overlap, and the first token of each is there only to be looked at. It is also
// the most bits that one load of eight bytes can take from any place in the contexts.
const stride = 56

// checkFullWindow checks the window and slides it. It saves the registers in live meanwhile.
func (v *validator) checkFullWindow(prefix string, live ...GPVirtual) {
	restore := save(live...)
	v.checkWindow(prefix+"full_", strideMask())
	v.slideWindow()
	restore()
}

func strideMask() Mem { return quadword("stride_mask", (1<<stride-1)<<1) }

func (v *validator) slideWindow() {
	for n := range len(planes{}) {
		SHRQ(U8(stride), v.c.window(n))
	}
	MOVQ(I32(0), v.c.outermost())
}

// checkLastWindows checks the tokens that are left at the value's end, up to its last bracket.
func (v *validator) checkLastWindows() {
	DECQ(v.listed)
	label("last_window")
	own := GP64()
	BZHIQ(v.listed, strideMask(), own)
	v.checkWindow("last_", spill(own))
	SUBQ(U8(stride), v.listed)
	CMPQ(v.listed, U8(1))
	JLE(to("all_checked"))
	v.slideWindow()
	JMP(to("last_window"))
	label("all_checked")
	CMPQ(v.c.levels(), U8(0))
	JNE(to("decline"))
}

// checkWindow checks the tokens that have a bit in own. Its labels start with prefix.
//
// No rule needs to know which container a token is in, because both ends of a value show that: in an
// object a colon comes before the value, and after it a '}' or a comma, a key and a colon. That is the
// value's context, and it must be the same at both ends.
func (v *validator) checkWindow(prefix string, own Mem) {
	leads, trails, variants := clone(v.c.window(0)), clone(v.c.window(1)), v.c.window(2)
	opens, closes := without(leads, trails), without(trails, leads)

	Comment("Of two neighbours, either the first leads or the second trails. Both hold only in [] and {}.")
	bad := ahead(trails, 1)
	XORQ(leads, bad)
	empty := ahead(closes, 1)
	ANDQ(opens, empty)
	ORQ(empty, bad)
	NOTQ(bad)
	colons := both(leads, trails)
	ANDQ(variants, colons)
	ORQ(trails, leads)
	punctuation := leads

	Comment("A string comes before each colon.")
	ORQ(without(ahead(colons, 1), without(variants, punctuation)), bad)

	Comment("A key or a '}' follows '{', and neither follows '['.")
	beforeBrace := ahead(both(closes, variants), 1)
	opensObject := ahead(colons, 2)
	ORQ(beforeBrace, opensObject)
	XORQ(variants, opensObject)
	ANDQ(opens, opensObject)
	ORQ(opensObject, bad)

	Comment("A string or a scalar has the same context at both ends. For a key, that rules out a second key beside it.")
	atEnd := ahead(colons, 3)
	ORQ(beforeBrace, atEnd)
	atStart := address(Mem{Base: colons, Index: colons, Scale: 1})
	differs := clone(atStart)
	XORQ(atEnd, differs)
	ORQ(without(differs, punctuation), bad)
	TESTQ(bad, own)
	JNE(to("decline"))

	Comment("The outermost pair is left out, so a closer that would end the value early finds no opener.")
	XORQ(v.c.outermost(), opens)
	ANDQ(own, opens)
	ANDQ(own, closes)
	v.matchBrackets(prefix, brackets{opens, atStart}, brackets{closes, atEnd})
}

// ahead has a bit for each token from which the nth next one has a bit in m.
func ahead(m GPVirtual, n uint8) GPVirtual {
	r := clone(m)
	SHRQ(U8(n), r)
	return r
}
