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

// list adds the bytes that have a bit in tokens to the window. It returns a function
// that emits the detour for a full window, around which the registers in live are saved.
func (v *validator) list(kinds planes, tokens GPVirtual, live ...GPVirtual) (detour func()) {
	added := count(tokens)
	pack("pack_tokens", tokens, kinds, append(live, added)...)
	label("list")
	for n, plane := range kinds {
		placed := GP64()
		SHLXQ(v.listed, plane, placed)
		ORQ(placed, v.c.window(n))
	}
	ADDQ(added, v.listed)
	CMPQ(v.listed, U8(64))
	JCC(to("window_full"))
	label("listed")

	return func() {
		label("window_full")
		Comment("The tokens that did not fit are listed afterwards.")
		SUBQ(v.listed, added) // how many did fit, modulo 64
		for _, plane := range kinds {
			SHRXQ(added, plane, plane)
		}
		restore := save(append(live, kinds[:]...)...)
		v.checkWindow("full_", strideMask())
		v.slideWindow()
		restore()
		LEAQ(Mem{Base: v.listed, Disp: -64}, added)
		MOVL(U32(64-stride), v.listed.As32())
		JMP(to("list"))
	}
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

	ANDQ(opens, atStart)
	ANDQ(closes, atEnd)
	ORQ(atEnd, atStart)
	Comment("The outermost pair is left out, so a closer that would end the value early finds no opener.")
	brackets := union(opens, closes)
	XORQ(v.c.outermost(), brackets)
	ANDQ(own, brackets)
	v.matchBrackets(prefix, brackets, opens, closes, atStart)
}

// ahead has a bit for each token from which the nth next one has a bit in m.
func ahead(m GPVirtual, n uint8) GPVirtual {
	r := clone(m)
	SHRQ(U8(n), r)
	return r
}

// matchBrackets checks that each closer has the context of its opener. A round takes out all the
// pairs that have no bracket between them, so it takes as many rounds as the window's containers nest.
func (v *validator) matchBrackets(prefix string, keep, opens, closes, contexts GPVirtual) {
	TESTQ(keep, keep)
	JEQ(to(prefix + "matched"))
	label(prefix + "round")
	pack(prefix+"pack_brackets", keep, [...]GPVirtual{opens, closes, contexts})
	pairs, differs := ahead(closes, 1), ahead(contexts, 1)
	XORQ(contexts, differs)
	ANDQ(opens, pairs)
	JEQ(to(prefix + "unpaired"))
	TESTQ(pairs, differs)
	JNE(to("decline"))
	LEAQ(Mem{Base: pairs, Index: pairs, Scale: 2}, keep)
	XORQ(union(opens, closes), keep)
	JNE(to(prefix + "round"))
	JMP(to(prefix + "matched"))

	label(prefix + "unpaired")
	v.popAndPush(count(closes), count(opens), contexts)
	label(prefix + "matched")
}

// popAndPush takes the brackets whose partners lie in other windows: first some closers, then some
// openers. The kernel's parameter holds the context of each open level, the outermost in the lowest bit.
func (v *validator) popAndPush(closed, opened, contexts GPVirtual) {
	level := clone(v.c.levels())
	SUBQ(closed, level)
	JCS(to("decline"))
	ADDQ(level, opened)
	MOVQ(opened, v.c.levels())
	at := clone(level)
	SHRQ(U8(3), at)
	ANDL(U8(7), level.As32())
	CMPQ(address(Mem{Base: at, Disp: 8}), resolve(Param("contexts").Len()))
	SETHI(v.c.outOfRoom())
	JHI(to("decline"))
	ADDQ(resolve(Param("contexts").Base()), at)

	popped, differs := reversed(contexts), clone(closed)
	NEGQ(differs)
	SHRXQ(differs, popped, popped)
	SHRXQ(level, Mem{Base: at}, differs)
	XORQ(popped, differs)
	BZHIQ(closed, differs, differs)
	JNE(to("decline"))

	SHRXQ(closed, contexts, contexts)
	SHLXQ(level, contexts, contexts)
	BZHIQ(level, Mem{Base: at}, level)
	ORQ(level, contexts)
	MOVQ(contexts, Mem{Base: at})
}

// reversed returns the bits of m in the opposite order.
func reversed(m GPVirtual) GPVirtual {
	r := clone(m)
	BSWAPQ(r)
	for n, lower := range []Mem{
		quadword("low_nibbles", 0x0f0f0f0f0f0f0f0f), quadword("low_pairs", 0x3333333333333333), quadword("even_bits", 0x5555555555555555),
	} {
		width, low := uint8(4>>n), both(lower, r)
		XORQ(low, r)
		SHRQ(U8(width), r)
		SHLQ(U8(width), low)
		ORQ(low, r)
	}
	return r
}
