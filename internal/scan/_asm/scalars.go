package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// checkScalars checks the runs of bytes that are neither strings, space nor punctuation, and
// returns the first byte of each. A run has a head of digits, '-' and '.', checked on masks, and
// from its first other byte a tail, which must be a literal or an exponent.
func (v validator) checkScalars(scalars GPVirtual) GPVirtual {
	starts := GP64()
	MOVBLZX(v.c.bit(carryScalar), starts.As32())
	ORQ(scalars, starts)
	JEQ(LabelRef("scalars_done"))
	ANDNQ(scalars, v.after(scalars, carryScalar), starts)

	digits, minuses, dots := v.b.mask(isDigit), v.b.mask(is('-')), v.b.mask(is('.'))
	others := without(scalars, union(digits, minuses, dots))
	heads := v.add(others, clone(scalars), carryTail) // the carry clears each tail
	tails := without(others, heads)
	ANDQ(scalars, heads)
	ANDNQ(heads, others, heads)
	ANDQ(heads, minuses)
	ANDQ(heads, dots)

	Comment("A minus comes first, a dot does not, and a digit follows both.")
	v.forbid(without(minuses, starts))
	v.forbid(both(dots, starts))
	v.forbid(without(v.after(union(minuses, dots), carryDigitDue), digits))
	Comment("No digit follows a leading zero.")
	leading := union(v.after(minuses, carryMinus), starts)
	ANDQ(v.b.mask(is('0')), leading)
	v.forbid(both(v.after(leading, carryZero), digits))
	Comment("A second dot would stop the carry that the first one starts.")
	v.forbid(both(v.add(dots, heads, carryDot), dots))

	TESTQ(tails, tails)
	JEQ(LabelRef("scalars_done"))
	Label("tail")
	v.checkTail(lowest(tails), starts)
	BLSRQ(tails, tails)
	JNE(LabelRef("tail"))
	Label("scalars_done")
	return starts
}

// checkTail reads the tail at offset at of the block, which may reach into the next blocks.
func (v validator) checkTail(at, starts GPVirtual) {
	// Bits 3 and 4 of the first letter tell the literals apart. An entry is the first four
	// letters, the last letter and the length. The fourth entry matches nothing.
	literals := constant("literals", []byte("false\x05\x00\x00nulll\x04\x00\x00truee\x04\x00\x00nulll\x04\x00\x00"))
	var delimiters [256]byte
	for _, c := range []byte(" \t\r\n,]}") {
		delimiters[c] = 1
	}
	const maxExponent = 24 // longer ones are declined, to bound the loop

	p, c := address(Mem{Base: v.p, Index: at, Scale: 1}), GP64()
	read := func(limit Op) {
		CMPQ(p, limit)
		JCC(LabelRef("decline"))
		MOVBLZX(Mem{Base: p}, c.As32())
	}
	MOVBLZX(Mem{Base: p}, c.As32())
	BTQ(at, starts)
	JCS(LabelRef("literal"))

	ORL(U8(0x20), c.As32())
	CMPL(c.As32(), U8('e'))
	JNE(LabelRef("decline"))
	limit, digit := address(Mem{Base: p, Disp: maxExponent}), GP32()
	CMPQ(limit, v.end)
	CMOVQHI(v.end, limit)
	INCQ(p)
	read(limit)
	SUBL(U8('+'), c.As32())
	TESTL(I32(^('-' - '+')), c.As32())
	JNE(LabelRef("unsigned"))
	INCQ(p)
	Label("unsigned")
	read(limit)
	SUBL(U8('0'), c.As32())
	CMPL(c.As32(), U8(9))
	JHI(LabelRef("decline"))
	Label("exponent_digit")
	INCQ(p)
	read(limit)
	LEAL(Mem{Base: c, Disp: -'0'}, digit)
	CMPL(digit, U8(9))
	JLS(LabelRef("exponent_digit"))
	JMP(LabelRef("delimiter"))

	Label("literal")
	entry, size, letters := address(literals), GP64(), GP32()
	ANDL(U8(0x18), c.As32())
	ADDQ(c, entry)
	MOVBLZX(Mem{Base: entry, Disp: 5}, size.As32())
	first := clone(p)
	ADDQ(size, p)
	read(v.end)
	MOVL(Mem{Base: first}, letters)
	CMPL(letters, Mem{Base: entry})
	JNE(LabelRef("decline"))
	MOVBLZX(Mem{Base: p, Disp: -1}, letters)
	CMPB(letters.As8(), Mem{Base: entry, Disp: 4})
	JNE(LabelRef("decline"))

	Label("delimiter")
	CMPB(Mem{Base: address(constant("delimiters", delimiters[:])), Index: c, Scale: 1}, U8(0))
	JEQ(LabelRef("decline"))
}
