// This file validates a short container token by token. The validator of validate.go takes longer to
// start and to finish than this takes for a dozen tokens.

package main

import (
	"encoding/binary"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A shortValidator goes to the label "decline" at anything that it does not know to be valid.
//
// It compares p with end before each value, each closer and each block, and reads less than
// shortReach bytes from there. So text after the end can at most make it decline later.
type shortValidator struct {
	p, end GPVirtual

	depth, objects GPVirtual // objects has a bit for each open level, the innermost lowest

	// The masks are for the 64 bytes at block.
	block, stringStops, nonDigits GPVirtual

	detours []func()
}

// shortReach is a block, and room for the few bytes that are looked at after it.
const shortReach = 72

func validateShort() {
	TEXT("validateShortKernel", NOSPLIT, "func(b []byte, i int) (end int)")
	v := &shortValidator{p: clone(resolve(Param("i"))), end: clone(resolve(Param("b").Len()))}
	base := clone(resolve(Param("b").Base()))
	ADDQ(base, v.p)
	ADDQ(base, v.end)
	inPage := address(Mem{Base: v.end, Disp: -1})
	ANDL(U32(pageSize-1), inPage.As32())
	CMPL(inPage.As32(), U32(pageSize-shortReach))
	JCC(to("decline"))
	v.depth, v.objects, v.block, v.stringStops, v.nonDigits = zero(), zero(), GP64(), GP64(), GP64()
	v.declineManyTokens()
	v.markBlock()
	v.value()
	v.afterValue()
	SUBQ(resolve(Param("b").Base()), v.p)
	Store(v.p, Return("end"))
	leave()

	v.key()
	v.number()
	v.literals()
	for _, detour := range v.detours {
		detour()
	}
	label("decline")
	Store(zero(), Return("end"))
	leave()
}

func (v *shortValidator) at(offset int) Mem { return Mem{Base: v.p, Disp: offset} }

func (v *shortValidator) needMore() {
	CMPQ(v.p, v.end)
	JCC(to("decline"))
}

// declineManyTokens leaves to the other validator what it does faster. It also counts the commas and
// colons in strings, which can only cost time.
func (v *shortValidator) declineManyTokens() {
	left := clone(v.end)
	SUBQ(v.p, left)
	CMPQ(left, U8(16))
	JLS(to("few_tokens"))
	p, total, isSeparator := clone(v.p), zero(), separatorTest()
	label("count")
	separators := vectorMask(isSeparator, inRegister(Mem{Base: p}))
	BZHIQ(left, separators, separators)
	ADDQ(count(separators), total)
	ADDQ(U8(32), p)
	SUBQ(U8(32), left)
	JHI(to("count"))
	CMPQ(total, NewDataAddr(Symbol{Name: "·shortSeparators"}, 0))
	JHI(to("decline"))
	label("few_tokens")
}

func (v *shortValidator) markBlock() {
	MOVQ(v.p, v.block)
	b := loadBlock(v.p)
	MOVQ(b.mask(stringStopTest()), v.stringStops)
	MOVQ(b.mask(isDigit), v.nonDigits)
	NOTQ(v.nonDigits)
}

// skipTo moves p on to the next byte that has a bit in marks, which is one of the block's masks.
func (v *shortValidator) skipTo(name string, marks GPVirtual) {
	label(name)
	offset := clone(v.p)
	SUBQ(v.block, offset)
	CMPQ(offset, U8(64))
	JCC(to(name + "_past_block"))
	SHRXQ(offset, marks, offset)
	TZCNTQ(offset, offset)
	JCS(to(name + "_not_in_block"))
	ADDQ(offset, v.p)

	v.detours = append(v.detours, func() {
		label(name + "_not_in_block")
		LEAQ(Mem{Base: v.block, Disp: 64}, v.p)
		label(name + "_past_block")
		v.needMore()
		v.markBlock()
		JMP(to(name))
	})
}

// space passes some of the space that must be at p, and goes to the label back.
func (v *shortValidator) space(back string) {
	v.needMore()
	CMPB(v.at(1), U8(' '))
	JLS(to(back + "_after_run"))
	CMPB(v.at(0), U8(' '))
	JNE(to(back + "_after_run"))
	INCQ(v.p)
	JMP(to(back))
	label(back + "_after_run")
	others := vectorMask(spaceTest(), inRegister(v.at(0)))
	NOTQ(others)
	TZCNTQ(others, others)
	JEQ(to("decline"))
	ADDQ(others, v.p)
	JMP(to(back))
}

// value starts at a container, and falls through after a string. Other values go to the labels of afterValue.
func (v *shortValidator) value() {
	label("opener")
	opener := GP64()
	MOVBLZX(v.at(0), opener.As32())
	INCQ(v.p)
	ADDL(U8('}'-'{'), opener.As32())
	CMPB(v.at(0), opener.As8())
	JEQ(to("empty"))
	INCQ(v.depth)
	BTL(U8(5), opener.As32()) // the bit that makes a bracket curly
	ADCQ(v.objects, v.objects)
	TESTB(U8(1), v.objects.As8())
	JNE(to("key"))

	label("value")
	v.needMore()
	CMPB(v.at(0), U8('"'))
	JNE(to("not_string"))
	INCQ(v.p)
	v.skipTo("text", v.stringStops)
	CMPB(v.at(0), U8('"'))
	JNE(to("decline"))
	INCQ(v.p)

	v.detours = append(v.detours, func() {
		label("empty")
		v.needMore()
		INCQ(v.p)
		JMP(to("closed"))

		label("not_string")
		first := GP32()
		MOVBLZX(v.at(0), first)
		CMPL(first, U8(' '))
		JLS(to("space_before_value"))
		CMPL(first, U8('9'))
		JLS(to("number"))
		ORL(U8(0x20), first)
		CMPL(first, U8('{'))
		JEQ(to("opener"))
		JMP(to("literal"))
		label("space_before_value")
		v.space("value")
	})
}

// afterValue falls through when the outermost container has been closed.
func (v *shortValidator) afterValue() {
	label("after_value")
	v.needMore()
	next := GP32()
	MOVBLZX(v.at(0), next)
	INCQ(v.p)
	CMPL(next, U8(','))
	JEQ(to("comma"))
	closer := clone(v.objects)
	ANDL(U8(1), closer.As32())
	SHLL(U8(5), closer.As32())
	XORL(closer.As32(), next)
	CMPL(next, U8(']'))
	JNE(to("not_closer"))
	SHRQ(U8(1), v.objects)
	DECQ(v.depth)
	label("closed")
	TESTQ(v.depth, v.depth)
	JNE(to("after_value"))

	v.detours = append(v.detours, func() {
		label("not_closer")
		DECQ(v.p)
		v.space("after_value")
	})
}

func (v *shortValidator) key() {
	label("comma")
	TESTB(U8(1), v.objects.As8())
	JEQ(to("value"))
	label("key")
	INCQ(v.p)
	CMPB(v.at(-1), U8('"'))
	JNE(to("not_key"))
	v.skipTo("key_text", v.stringStops)
	CMPW(v.at(0), U16('"'|':'<<8))
	JNE(to("decline"))
	ADDQ(U8(2), v.p)
	JMP(to("value"))

	label("not_key")
	DECQ(v.p)
	v.space("key")
}

// number leaves an exponent, or a digit after a leading zero, for afterValue to decline.
func (v *shortValidator) number() {
	digits := func(name string) {
		digit := GP32()
		MOVBLZX(v.at(0), digit)
		SUBL(U8('0'), digit)
		CMPL(digit, U8(9))
		JHI(to("decline"))
		v.skipTo(name, v.nonDigits)
	}
	label("number")
	CMPB(v.at(0), U8('-'))
	JNE(to("unsigned"))
	INCQ(v.p)
	label("unsigned")
	CMPB(v.at(0), U8('0'))
	JEQ(to("zero"))
	digits("integer")
	label("after_integer")
	CMPB(v.at(0), U8('.'))
	JNE(to("after_value"))
	INCQ(v.p)
	digits("fraction")
	JMP(to("after_value"))
	label("zero")
	INCQ(v.p)
	JMP(to("after_integer"))
}

func (v *shortValidator) literals() {
	isAt := func(offset int, text string) { CMPL(v.at(offset), U32(binary.LittleEndian.Uint32([]byte(text)))) }
	label("literal")
	ADDQ(U8(4), v.p)
	for _, literal := range []string{"true", "null"} {
		isAt(-4, literal)
		JEQ(to("after_value"))
	}
	isAt(-4, "fals")
	JNE(to("decline"))
	INCQ(v.p)
	CMPB(v.at(-1), U8('e'))
	JEQ(to("after_value"))
	JMP(to("decline"))
}
