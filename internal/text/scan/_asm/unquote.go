// This file translates the escapes of a string that is known to be valid.

package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// unquote turns each escaped letter into its byte and squeezes out the backslashes, so its time
// does not depend on how many there are. Only \u escapes are taken one by one.
func unquote() {
	kernel("unquoteKernel", "func(dst, body []byte) (read, written int)")
	src, end, dst, carry := GP64(), GP64(), GP64(), GP64() // carry is 1 after the backslash of an escape
	Load(Param("body").Base(), src)
	Load(Param("body").Len(), end)
	Load(Param("dst").Base(), dst)
	ADDQ(src, end)
	XORL(carry.As32(), carry.As32())
	need := func(bytes int) {
		CMPQ(address(Mem{Base: src, Disp: bytes}), end)
		JHI(to("done"))
	}

	label("vector")
	need(32)
	v := inRegister(Mem{Base: src})
	slashes := vectorMask(is('\\'), v)
	union(slashes, carry)
	JNE(to("escapes"))
	VMOVDQU(v, Mem{Base: dst})
	ADDQ(U8(32), src)
	ADDQ(U8(32), dst)
	JMP(to("vector"))

	label("escapes")
	escaped := escapedBytes(slashes, carry)
	VMOVDQU(translated(v, escaped), Mem{Base: dst})
	u, keep := both(vectorMask(is('u'), v), escaped), without(slashes, escaped)
	NOTQ(keep)
	ANDNQ(both(keep, upTo(u)), u, keep)
	squeeze(dst, clone(dst), 32, keep)
	TESTQ(u, u)
	JNE(to("unicode"))
	SHRQ(U8(32), escaped)
	MOVQ(escaped, carry)
	ADDQ(U8(32), src)
	JMP(to("vector"))

	label("unicode")
	LEAQ(Mem{Base: src, Index: lowest(u), Scale: 1, Disp: -1}, src)
	need(6)
	label("rune")
	putRune(dst, hex4(Mem{Base: src, Disp: 2}))
	ADDQ(U8(6), src)
	need(6)
	CMPW(Mem{Base: src}, U16('\\'|'u'<<8))
	JEQ(to("rune"))
	JMP(to("vector"))

	label("done")
	SUBQ(carry, src)
	SUBQ(Load(Param("body").Base(), GP64()), src)
	SUBQ(Load(Param("dst").Base(), GP64()), dst)
	Store(src, Return("read"))
	Store(dst, Return("written"))
	leave()
}

// translated replaces the letters of v that have a bit in escaped by the bytes that they stand for.
func translated(v Register, escaped GPVirtual) Register {
	var changes [16]byte // by half the letter, since their low nibbles are not all different
	for i, letter := range []byte("bfnrt") {
		changes[letter/2&15] = letter ^ "\b\f\n\r\t"[i]
	}
	var source, bit [32]byte
	for i := range source {
		source[i], bit[i] = byte(i/8), 1<<(i%8)
	}
	x, spread, bits := XMM(), YMM(), constant("bit_of_byte", bit[:])
	VMOVD(escaped.As32(), x)
	VPBROADCASTD(x, spread)
	isEscaped := equals(bits)(and(bits, apply(VPSHUFB, constant("byte_of_bit", source[:]), spread)))
	isLetter := compare(VPCMPGTB, splat('a'), v)
	out := YMM()
	VPXOR(and(and(isLetter, lookUp("letter_changes", changes, apply(VPAVGB, splat(0), v))), isEscaped), v, out)
	return out
}

// hex4 reads four hexadecimal digits. Bit 6 marks the letters.
func hex4(digits Mem) GPVirtual {
	r, letters := GP64(), GP64()
	MOVL(digits, r.As32())
	BSWAPL(r.As32())
	RORXL(U8(6), r.As32(), letters.As32())
	ANDL(U32(0x01010101), letters.As32())
	ADDQ(address(Mem{Base: letters, Index: letters, Scale: 8}), r)
	PEXTL(immediate(0x0f0f0f0f), r.As32(), r.As32())
	return r
}

func immediate(n uint32) Register {
	r := GP32()
	MOVL(U32(n), r)
	return r
}

// putRune writes r as UTF-8 in a store of four bytes. At a surrogate it goes to the label "done".
func putRune(dst, r GPVirtual) {
	put := func(size int, payload, marks uint32) {
		text := GP32()
		PDEPL(immediate(payload), r.As32(), text)
		ORL(U32(marks), text)
		BSWAPL(text)
		MOVL(text, Mem{Base: dst})
		ADDQ(U8(size), dst)
	}
	CMPL(r.As32(), U32(0x80))
	JCC(to("two_bytes"))
	MOVL(r.As32(), Mem{Base: dst})
	INCQ(dst)
	JMP(to("put"))
	label("two_bytes")
	CMPL(r.As32(), U32(0x800))
	JCC(to("three_bytes"))
	put(2, 0x1f3f0000, 0xc0800000)
	JMP(to("put"))
	label("three_bytes")
	CMPQ(address(Mem{Base: r, Disp: -0xd800}), U32(0x800))
	JCS(to("done"))
	put(3, 0x0f3f3f00, 0xe0808000)
	label("put")
}
