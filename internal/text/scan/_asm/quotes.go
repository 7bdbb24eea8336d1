// This file finds the quotes that are not escaped, and the strings between them.

package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// escapedBytes returns the bytes that follow an odd run of backslashes, and updates carry.
// Subtracting a run from alternating bits leaves a pattern that depends on where the run starts.
func escapedBytes(backslashes Register, carry Op) GPVirtual {
	odd, first := GP64(), clone(carry)
	MOVQ(U64(0xaaaaaaaaaaaaaaaa), odd)
	starts := without(backslashes, first)
	code := address(Mem{Base: starts, Index: starts, Scale: 1})
	ORQ(odd, code)
	SUBQ(starts, code)
	XORQ(odd, code)
	ORQ(backslashes, first)
	XORQ(code, first)
	ANDQ(backslashes, code)
	SHRQ(U8(63), code)
	MOVQ(code, carry)
	return first
}

// stringBytes returns the bytes from each opening quote up to, but without, its closing quote,
// and updates carry.
func stringBytes(quotes Register, carry Op) GPVirtual {
	inside := GP64()
	runningXOR(quotes, inside)
	XORQ(carry, inside)
	if r, ok := carry.(Register); ok {
		MOVQ(inside, r)
		SARQ(U8(63), r)
	} else {
		last := clone(inside)
		SARQ(U8(63), last)
		MOVQ(last, carry)
	}
	return inside
}

// runningXOR sets each bit of dst to the parity of m up to there. That is a carry-less product with all ones.
func runningXOR(m, dst Register) {
	x := XMM()
	VMOVQ(m, x)
	VPCLMULQDQ(U8(0), splat(0xff), x, x)
	VMOVQ(x, dst)
}

// A quoteFinder finds the quotes that are not escaped. Blocks with backslashes take a detour.
type quoteFinder struct {
	quote, backslash    test
	quotes, backslashes Register // the byte in every place
	escaped             Op
	detour              func() // emits the detour; call it where control does not fall through
}

func newQuoteFinder(escaped Op) *quoteFinder {
	f := &quoteFinder{quotes: inRegister(splat('"')), backslashes: inRegister(splat('\\')), escaped: escaped}
	f.quote, f.backslash = equals(f.quotes), equals(f.backslashes)
	return f
}

func (f *quoteFinder) find(b block) GPVirtual {
	return f.findWith(b, f.dropEscaped)
}

// findWith returns the mask of the quotes. If any could be escaped, detour gets it and that of the backslashes.
func (f *quoteFinder) findWith(b block, detour func(quotes, slashes GPVirtual)) GPVirtual {
	quotes, slashes := b.mask(f.quote), b.each(f.backslash)
	ORQ(f.escaped, slashes.some())
	JNE(to("backslashes"))
	label("quotes_known")
	f.detour = func() {
		label("backslashes")
		detour(quotes, slashes.mask(itself))
	}
	return quotes
}

// dropEscaped is the detour for runs of backslashes of any length.
func (f *quoteFinder) dropEscaped(quotes, slashes GPVirtual) {
	ANDNQ(quotes, escapedBytes(slashes, f.escaped), quotes)
	JMP(to("quotes_known"))
}

// noteEscape sets carry if the next block starts escaped. The last byte must not be an escaped backslash.
func noteEscape(last Mem, carry Op) {
	escaped := zero()
	CMPB(last, U8('\\'))
	SETEQ(escaped.As8())
	MOVQ(escaped, carry)
}

// glideInString passes the blocks without a quote. Their last two bytes show whether the next
// block starts escaped, unless both are backslashes.
func (f *quoteFinder) glideInString(w walk) {
	if !wide {
		f.glideAndLookBack(w)
		return
	}
	w.glide(f.quote, func() {
		last, escaped := GP32(), GP64()
		MOVWLZX(Mem{Base: w.p, Disp: 62}, last)
		CMPL(last, U32('\\'<<8|'\\'))
		JEQ(to("loaded"))
		SHRL(U8(8), last)
		XORL(escaped.As32(), escaped.As32())
		CMPL(last, U8('\\'))
		SETEQ(escaped.As8())
		MOVQ(escaped, f.escaped)
	})
}

// glideAndLookBack is glideInString that asks only once whether a block starts escaped. That is so if
// an odd run of backslashes comes before it.
func (f *quoteFinder) glideAndLookBack(w walk) {
	first := address(Mem{Base: w.p, Disp: 64})
	label("glide")
	ADDQ(U8(64), w.p)
	CMPQ(w.p, w.stop)
	JCC(to("glided"))
	w.load()
	some := w.b.each(f.quote).some()
	TESTQ(some, some)
	JEQ(to("glide"))

	label("glided")
	run := clone(w.p)
	label("look_back")
	CMPQ(run, first)
	JEQ(to("looked_back")) // the run is whole blocks, so the carry from before it stands
	DECQ(run)
	CMPB(Mem{Base: run}, U8('\\'))
	JEQ(to("look_back"))
	NOTQ(run) // blocks are aligned, so the run is odd if the byte before it has an even address
	ANDL(U8(1), run.As32())
	MOVQ(run, f.escaped)
	label("looked_back")
	CMPQ(w.p, w.stop)
	JCS(to("loaded"))
	JMP(to("paused"))
}
