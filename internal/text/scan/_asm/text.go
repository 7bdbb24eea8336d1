package main

import (
	"bytes"
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/machjson/machjson/internal/text/utf8pairs"
)

func utf8Table(part int) Register {
	return inRegister(nibbleTable(fmt.Sprint("utf8_", part), utf8pairs.Tables()[part]))
}

// checkUTF8 reads aligned vectors and zeroes their bytes outside the text. The last vector
// always has such a zero, which exposes a rune that is cut off.
func checkUTF8() {
	kernel("checkUTF8Kernel", "func(s string) (valid, separators bool)")
	masks := address(ramp().Offset(32))
	tables := [3]Register{utf8Table(0), utf8Table(1), utf8Table(2)}
	v, previous, faults, separators := YMM(), YMM(), YMM(), YMM()
	for _, r := range []Register{previous, faults, separators} {
		VPXOR(r, r, r)
	}
	p, left := GP64(), GP64()
	Load(Param("s").Base(), p)
	Load(Param("s").Len(), left)
	skew := clone(p)
	ANDL(U8(31), skew.As32())
	SUBQ(skew, p)
	ADDQ(skew, left)
	NEGQ(skew)
	VMOVDQU(Mem{Base: p}, v)
	VPAND(Mem{Base: masks, Index: skew, Scale: 1, Disp: 32}, v, v)

	label("vector")
	SUBQ(U8(32), left)
	JGE(to("check"))
	past := clone(left)
	NEGQ(past)
	VPANDN(v, inRegister(Mem{Base: masks, Index: past, Scale: 1}), v)
	label("check")
	high := GP32()
	VPMOVMSKB(or(v, previous), high)
	TESTL(high, high)
	JEQ(to("ascii"))
	joined := YMM()
	VPERM2I128(U8(0x21), v, previous, joined)
	back := func(n int) Register {
		r := YMM()
		VPALIGNR(U8(16-n), joined, v, r)
		return r
	}
	back1, back2 := back(1), back(2)
	pairs := and(apply(VPSHUFB, highNibbles(back1), tables[0]), apply(VPSHUFB, and(splat(0x0f), back1), tables[1]))
	pairs = and(pairs, apply(VPSHUFB, highNibbles(v), tables[2]))
	due := or(apply(VPSUBUSB, splat(0xe0-0x80), back2), apply(VPSUBUSB, splat(0xf0-0x80), back(3)))
	VPXOR(and(splat(0x80), due), pairs, pairs)
	VPOR(pairs, faults, faults)
	VPOR(and(and(is(0xe2)(back2), is(0x80)(back1)), is(0xa9)(or(splat(1), v))), separators, separators)
	label("checked")
	VMOVDQA(v, previous)
	ADDQ(U8(32), p)
	VPXOR(v, v, v)
	TESTQ(left, left)
	JEQ(to("vector"))
	JMI(to("done"))
	VMOVDQU(Mem{Base: p}, v)
	JMP(to("vector"))

	Comment("After ASCII, more of it is passed four vectors at a time. v stands in for the last of them.")
	label("ascii")
	CMPQ(left, I8(127))
	JLE(to("checked"))
	four := inRegister(Mem{Base: p, Disp: 32})
	for offset := 64; offset <= 128; offset += 32 {
		VPOR(Mem{Base: p, Disp: offset}, four, four)
	}
	VPMOVMSKB(four, high)
	TESTL(high, high)
	JNE(to("checked"))
	SUBQ(I8(-128), p)
	ADDQ(I8(-128), left)
	JMP(to("ascii"))

	label("done")
	flag := GP8()
	VPTEST(faults, faults)
	SETEQ(flag)
	Store(flag, Return("valid"))
	VPTEST(separators, separators)
	SETNE(flag)
	Store(flag, Return("separators"))
	leave()
}

// escapeTable has eight bytes for each ASCII byte: its escape, and the escape's length last.
func escapeTable() Mem {
	var table []byte
	for c := range byte(0x80) {
		text := fmt.Sprintf(`\u%04x`, c)
		if i := bytes.IndexByte([]byte("\"\\\b\f\n\r\t"), c); i >= 0 {
			text = `\` + `"\bfnrt`[i:i+1]
		}
		entry := [8]byte{7: byte(len(text))}
		copy(entry[:], text)
		table = append(table, entry[:]...)
	}
	return constant("escapes", table[:8*('\\'+1)])
}

// escapeWholeVector writes all the escapes of a vector that has been copied, and goes on to the next,
// whose address does not depend on them. It falls through if the kernel must halt inside the vector,
// or is near the end of either side.
func escapeWholeVector(src, end, dst, limit, stops, halts GPVirtual) {
	const mostWritten = 32*len(`\u0000`) + 32
	TESTQ(halts, halts)
	JNE(to("one"))
	CMPQ(address(Mem{Base: src, Disp: 2 * 32}), end)
	JHI(to("one"))
	CMPQ(address(Mem{Base: dst, Disp: mostWritten}), limit)
	JHI(to("one"))
	table := address(escapeTable())

	// Each escape moves dst on, so that the same offset still serves both sides.
	label("each")
	at, entry := lowest(stops), GP64()
	MOVBQZX(Mem{Base: src, Index: at, Scale: 1}, entry)
	rest := inRegister(Mem{Base: src, Index: at, Scale: 1, Disp: 1})
	MOVQ(Mem{Base: table, Index: entry, Scale: 8}, entry)
	MOVQ(entry, Mem{Base: dst, Index: at, Scale: 1})
	SHRQ(U8(56), entry)
	LEAQ(Mem{Base: dst, Index: entry, Scale: 1, Disp: -1}, dst)
	VMOVDQU(rest, Mem{Base: dst, Index: at, Scale: 1, Disp: 1})
	BLSRQ(stops, stops)
	JNE(to("each"))
	ADDQ(U8(32), src)
	ADDQ(U8(32), dst)
	JMP(to("vector"))
	label("one")
}

// escape stores each vector before it knows how much of it is plain.
func escape() {
	kernel("escapeKernel", "func(dst []byte, s string, html, stopAtRunes bool) (read, written int)")
	const slack = 32 + 8
	src, end, dst, limit, flag := GP64(), GP64(), GP64(), GP64(), GP64()
	Load(Param("s").Base(), src)
	Load(Param("s").Len(), end)
	Load(Param("dst").Base(), dst)
	Load(Param("dst").Len(), limit)
	ADDQ(src, end)
	ADDQ(dst, limit)

	table := address(setTable("quote", `"`))
	Load(Param("html"), flag.As32())
	TESTL(flag.As32(), flag.As32())
	CMOVQNE(address(setTable("quote_html", `"<>&`)), table)
	isStop := anyOf(memberOf(inRegister(Mem{Base: table})), is('\\'), isControl)
	runes := GP64()
	Load(Param("stopAtRunes"), runes.As32())
	NEGL(runes.As32())

	label("vector")
	CMPQ(address(Mem{Base: dst, Disp: slack}), limit)
	JHI(to("done"))
	left, past := clone(end), GP64()
	XORL(past.As32(), past.As32())
	SUBQ(src, left)
	JEQ(to("done"))
	CMPQ(left, U8(32))
	JHI(to("load"))
	BTSQ(left, past)
	offset := clone(src)
	ANDL(U32(pageSize-1), offset.As32())
	CMPL(offset.As32(), U32(pageSize-32))
	JHI(to("done"))
	label("load")
	v, stops, high := inRegister(Mem{Base: src}), GP64(), GP64()
	VMOVDQU(v, Mem{Base: dst})
	VPMOVMSKB(isStop(v), stops.As32())
	VPMOVMSKB(v, high.As32())
	ANDL(runes.As32(), high.As32())
	ORQ(high, past)
	ORQ(past, stops)
	JNE(to("stop"))
	ADDQ(U8(32), src)
	ADDQ(U8(32), dst)
	JMP(to("vector"))

	label("stop")
	escapeWholeVector(src, end, dst, limit, stops, past)
	plain, entry := lowest(stops), GP64()
	ADDQ(plain, src)
	ADDQ(plain, dst)
	CMPQ(src, end)
	JEQ(to("done"))
	MOVBQSX(Mem{Base: src}, entry)
	TESTQ(entry, entry)
	JMI(to("done"))
	MOVQ(Mem{Base: address(escapeTable()), Index: entry, Scale: 8}, entry)
	MOVQ(entry, Mem{Base: dst})
	SHRQ(U8(56), entry)
	ADDQ(entry, dst)
	INCQ(src)
	JMP(to("vector"))

	label("done")
	SUBQ(Load(Param("s").Base(), GP64()), src)
	SUBQ(Load(Param("dst").Base(), GP64()), dst)
	Store(src, Return("read"))
	Store(dst, Return("written"))
	leave()
}
