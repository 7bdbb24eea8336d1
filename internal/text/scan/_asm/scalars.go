// This file checks numbers and literals: the runs of bytes that are neither strings, space nor punctuation.

package main

import (
	"encoding/binary"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The carries from one block to the next. Each is a byte that says how the block ended.
const (
	carryTail     = iota // in a literal or an exponent
	carryMinus           // with a minus
	carryFraction        // in a fraction
)

// checkScalars checks the runs in scalars. It returns a function that emits the detour for a block in
// which they are not all digits.
//
// A run has a head of digits, '-' and '.', which is checked on masks. From its first other byte on it
// has a tail, which must be a literal or an exponent. Tails are read one by one.
func (v *validator) checkScalars(scalars, afterScalars GPVirtual, classes classMasks[Mem]) (detour func()) {
	starts := without(scalars, afterScalars)
	ORQ(scalars, afterScalars)
	JEQ(to("scalars_done"))
	numeric := both(scalars, classes.trail)
	signs := both(numeric, classes.lead)
	digits := without(numeric, signs)

	beforeDigits, next := clone(digits), GP32()
	MOVBLZX(Mem{Base: v.p, Disp: 64}, next)
	SUBL(U8('0'), next)
	CMPL(next, U8(10))
	RCRQ(U8(1), beforeDigits)
	zerosBeforeDigits := both(digits, classes.variant)
	ANDQ(beforeDigits, zerosBeforeDigits)

	v.testWithCarries(without(scalars, digits), carryTail, carryMinus, carryFraction)
	JNE(to("not_only_digits"))
	label("first_digits")
	Comment("No digit follows a leading zero.")
	TESTQ(zerosBeforeDigits, starts)
	JNE(to("decline"))
	label("scalars_done")

	return func() {
		label("not_only_digits")
		others := without(scalars, numeric)
		heads := numeric
		sum := v.add(others, scalars, carryTail) // the carry clears each tail
		ANDQ(sum, heads)
		ANDQ(heads, signs)
		tails := without(others, sum)
		JEQ(to("tails_done"))
		savedHeads, savedBefore := spill(heads), spill(beforeDigits)
		v.checkTails(tails, starts)
		MOVQ(savedHeads, heads)
		MOVQ(savedBefore, beforeDigits)
		label("tails_done")
		v.testWithCarries(signs, carryMinus, carryFraction)
		JEQ(to("first_digits"))

		Comment("A digit follows a minus and a dot. A minus comes first, and a dot does not.")
		without(signs, beforeDigits)
		JNE(to("decline"))
		minuses := both(signs, classes.variant)
		CMPQ(both(starts, signs), minuses)
		JNE(to("decline"))
		dots := without(signs, minuses)
		ORQ(v.add(minuses, minuses, carryMinus), starts)

		Comment("A second dot would stop the carry that the first one starts.")
		TESTQ(v.add(dots, heads, carryFraction), dots)
		JEQ(to("first_digits"))
		JMP(to("decline"))
	}
}

// testWithCarries sets the zero flag if m and all the given carries are zero.
func (v *validator) testWithCarries(m GPVirtual, first int, rest ...int) {
	some := GP64()
	MOVBLZX(v.c.bit(first), some.As32())
	for _, carry := range rest {
		ORB(v.c.bit(carry), some.As8())
	}
	ORQ(m, some)
}

// add adds x to sum as parts of numbers that are as long as the input.
func (v *validator) add(x Op, sum GPVirtual, carry int) GPVirtual {
	flag := GP32()
	MOVBLZX(v.c.bit(carry), flag)
	NEGL(flag)
	ADCQ(x, sum)
	SETCS(v.c.bit(carry))
	return sum
}

// The parts of tailTable. Bits 3 and 4 of a literal's first letter are the offset of its entry in each
// of the first three.
const (
	literalTexts = 32 * iota
	literalMasks
	literalLengths
	delimiters // 1 for each byte that may follow a scalar
)

func tailTable() Mem {
	table := make([]byte, delimiters+256)
	for n, literal := range []string{"false", "null", "true", "null"} { // no text matches the fourth
		copy(table[literalTexts+8*n:], literal)
		binary.LittleEndian.PutUint64(table[literalMasks+8*n:], 1<<(8*len(literal))-1)
		table[literalLengths+8*n] = byte(len(literal))
	}
	for _, c := range []byte(" \t\r\n,]}") {
		table[delimiters+int(c)] = 1
	}
	return constant("tails", table)
}

// checkTails reads each tail from its first byte, and past the block's end if need be.
func (v *validator) checkTails(tails, starts GPVirtual) {
	part := func(table, index Register, offset int) Mem {
		return Mem{Base: table, Index: index, Scale: 1, Disp: offset}
	}
	label("tail")
	at, text := lowest(tails), GP64()
	MOVQ(part(v.p, at, 0), text)
	BTQ(at, starts)
	JCS(to("literal"))

	ORL(U8(0x20), text.As32())
	CMPB(text.As8(), U8('e'))
	JNE(to("decline"))
	SHRL(U8(8), text.As32())
	SUBL(U8('+'), text.As32())
	ANDL(U32(0xff&^('-'-'+')), text.As32())
	CMPL(text.As32(), U8(1)) // the carry flag says that there is a sign
	ADCQ(U8(1), at)
	VPMOVMSKB(isDigit(inRegister(part(v.p, at, 0))), text.As32())
	NOTQ(text)
	TZCNTQ(text, text)
	JEQ(to("decline"))
	table := GP64()
	LEAQ(tailTable(), table)
	JMP(to("tail_measured"))

	label("literal")
	LEAQ(tailTable(), table)
	entry := clone(text)
	ANDL(U8(0x18), entry.As32())
	XORQ(part(table, entry, literalTexts), text)
	TESTQ(text, part(table, entry, literalMasks))
	JNE(to("decline"))
	MOVQ(part(table, entry, literalLengths), text)

	label("tail_measured")
	ADDQ(text, at)
	MOVBLZX(part(v.p, at, 0), text.As32())
	CMPB(part(table, text, delimiters), U8(0))
	JEQ(to("decline"))
	BLSRQ(tails, tails)
	JNE(to("tail"))
}
