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

// find returns the mask of the quotes.
func (f *quoteFinder) find(b block) GPVirtual {
	quotes, slashes := b.mask(f.quote), b.each(f.backslash)
	ORQ(f.escaped, slashes.some())
	JNE(to("backslashes"))
	label("quotes_known")
	f.detour = func() {
		label("backslashes")
		ANDNQ(quotes, escapedBytes(slashes.mask(itself), f.escaped), quotes)
		JMP(to("quotes_known"))
	}
	return quotes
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
	w.glide(f.quote, func() {
		CMPW(Mem{Base: w.p, Disp: 62}, U16('\\'<<8|'\\'))
		JEQ(to("loaded"))
		noteEscape(Mem{Base: w.p, Disp: 63}, f.escaped)
	})
}
