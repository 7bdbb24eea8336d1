// This file writes the arm64 code that resolves the escapes in a string.

package compile

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/jit/arm64"
	"github.com/machjson/machjson/internal/jit/macro"
)

// rEscapes points to the escapeTable.
const rEscapes = t5

const backslashU = '\\' | 'u'<<8

// hex leaves in dst the value of the n digits at digits, or a negative number. It uses t1 and t2.
func (c leafWriter) hex(dst arm64.Reg, digits arm64.Mem, n int) {
	c.Add(t1, rEscapes, arm64.Imm(hexTable))
	for i := range n {
		into := t2
		if i == 0 {
			into = dst
		}
		c.Load(1, into, digits.Plus(i))
		c.LoadSigned(1, into, arm64.Indexed(t1, into, 1, 0))
		if i > 0 {
			c.Orr(dst, t2, dst.Lsl(4))
		}
	}
}

// markedEscapes takes the ASCII escapes of 32 bytes from their marks in t0, so that each need not
// wait for a search from the one before. It follows advanceToMark, and falls through unless that
// has found a backslash.
func (w textWriter) markedEscapes(plain, atStop arm64.Label) {
	const value = t6
	other, known := w.NewLabel(), w.NewLabel()
	w.branch(t2, arm64.NotEqual, arm64.Imm('\\'), other)
	w.Lea(rEscapes, w.Const(escapeTable()))
	one := w.Here()
	w.Lsr(t0, t0, t1)
	w.Load(1, value, arm64.At(rIn, 1))
	w.Load(1, value, arm64.Indexed(rEscapes, value, 1, 0))
	w.Cbz(value, w.later(func() { // encoding/json writes three signs of HTML this way
		w.JumpIf32(arm64.At(rIn, 0), macro.NotEqual, text32(`\u00`), w.escape)
		w.hex(value, arm64.At(rIn, 4), 2)
		w.branch(value, arm64.AboveEq, arm64.Imm(utf8.RuneSelf), w.escape)
		w.Add(rIn, rIn, arm64.Imm(4))
		w.Lsr(t0, t0, arm64.Imm(2*4))
		w.B(known)
	}))
	w.Bind(known)
	w.Store(1, arm64.ThenAdvance(rOut, 1), value)
	w.Add(rIn, rIn, arm64.Imm(2))
	w.Lsr(t0, t0, arm64.Imm(2*2))
	w.Cbz(t0, plain)
	w.load()
	w.advanceToMark()
	w.branch(t2, arm64.Equal, arm64.Imm('\\'), one)
	w.B(atStop)
	w.Bind(other)
}

// escapes decodes the run of escapes at rIn, and goes back to plain.
func (w textWriter) escapes(plain arm64.Label) {
	unicode := w.NewLabel()
	w.Bind(w.escape)
	w.JumpIf8(arm64.At(rIn, 0), macro.NotEqual, '\\', w.decline)
	w.Lea(rEscapes, w.Const(escapeTable()))
	one := w.Here()
	next := func() {
		w.JumpIf8(arm64.At(rIn, 0), macro.Equal, '\\', one)
		w.B(plain)
	}
	w.checkRoom()
	w.Load(1, t0, arm64.At(rIn, 1))
	w.branch(t0, arm64.Equal, arm64.Imm('u'), unicode)
	w.Load(1, t0, arm64.Indexed(rEscapes, t0, 1, 0))
	w.Cbz(t0, w.decline)
	w.Store(1, arm64.ThenAdvance(rOut, 1), t0)
	w.Add(rIn, rIn, arm64.Imm(2))
	next()

	w.Bind(unicode)
	w.hex(t0, arm64.At(rIn, 2), 4)
	w.Tbnz(t0, 63, w.decline)
	single := func(length int) {
		w.Add(rIn, rIn, arm64.Imm(6))
		w.putRune(length)
		next()
	}
	w.branch(t0, arm64.Below, arm64.Imm(0x80), w.later(func() { single(1) }))
	w.branch(t0, arm64.Below, arm64.Imm(0x800), w.later(func() { w.fourEscapes(2, next); single(2) }))
	w.Lsr(t1, t0, arm64.Imm(11))
	w.branch(t1, arm64.Equal, arm64.Imm(firstSurrogate>>11), w.later(func() { w.pair(); single(4) }))
	w.fourEscapes(3, next)
	single(3)
}

// pair joins the surrogate in t0 to the one after it, and moves there. A lone one is for Go.
func (w textWriter) pair() {
	const low = t6
	w.Tbnz(t0, 10, w.decline) // the low one came first
	w.JumpIf16(arm64.At(rIn, 6), macro.NotEqual, backslashU, w.decline)
	w.hex(low, arm64.At(rIn, 8), 4)
	w.Lsr(t1, low, arm64.Imm(10))
	w.branch(t1, arm64.NotEqual, arm64.Imm(firstSurrogate/halfRange+1), w.decline)
	w.Add(rIn, rIn, arm64.Imm(6))
	w.Add(t0, low, t0.Lsl(10))
	const lowest = firstSurrogate<<10 + firstSurrogate + halfRange
	w.Sub(t0, t0, arm64.Imm(lowest-utf16.DecodeRune(firstSurrogate, firstSurrogate+halfRange)))
}

// putRune writes the rune in t0 as the given number of bytes of UTF-8, with one store of four.
func (w textWriter) putRune(length int) {
	marks := 0xFF00 >> length & 0xFF
	if length == 1 {
		w.Store(1, arm64.ThenAdvance(rOut, 1), t0)
		return
	}
	w.Lsr(t1, t0, arm64.Imm(6*(length-1)))
	for i := 1; i < length; i++ {
		w.Ubfx(t2, t0, uint8(6*(length-1-i)), 6)
		w.Orr(t1, t1, t2.Lsl(uint8(8*i)))
		marks |= 0x80 << (8 * i)
	}
	w.Orr(t1, t1, arm64.Imm(marks))
	w.Store(4, arm64.ThenAdvance(rOut, length), t1)
}

// fourEscapes decodes four \u escapes at once if they all give length bytes, 2 or 3, as text in one
// script does. It then runs the code of next; otherwise it falls through, and has kept t0.
func (w textWriter) fourEscapes(length int, next func()) {
	const none = 0xFF
	const digits, runes, wrong = v2, v2, v3
	other := w.NewLabel()
	w.JumpIf16(arm64.At(rIn, 18), macro.NotEqual, backslashU, other)

	// Each constant takes the next register.
	block, free := "", arm64.V4
	constant := func(pattern ...byte) arm64.Vec {
		block += arm64.Splat(pattern...)
		free++
		return free - 1
	}
	digitPlaces := constant(2, 3, 4, 5, 8, 9, 10, 11, 14, 15, 16, 17, 20, 21, 22, 23)
	prefixPlaces, prefix := constant(6, 7, 12, 13), constant('\\', 'u')
	lowerCase, letterA, ten := constant('a'-'A'), constant('a'), constant(10)
	bySixteen, by256, sixBits := constant(16, 1), constant(0, 1, 1, 0), constant(0x3F)
	var marks, order, bound arm64.Vec
	if length == 2 {
		marks, order, bound = constant(0x80, 0xC0, 0, 0), constant(1, 0, 5, 4, 9, 8, 13, 12), constant(0x80, 0, 0, 0)
	} else {
		marks = constant(0x80, 0x80, 0xE0, 0)
		order = constant(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, none, none, none, none)
		bound = constant(firstSurrogate>>11, 0, 0, 0)
	}
	w.Lea(t1, w.Const(block))
	for first := arm64.V4; first < free; first += 4 {
		w.VLoadFour(first, t1)
	}

	w.VLoadPair(v0, v1, arm64.At(rIn, 0))
	w.VLookUp(digits, v0, 2, digitPlaces)
	w.VLookUp(wrong, v0, 2, prefixPlaces)
	w.bytewise(arm64.EOR, wrong, wrong, prefix)

	// Read each byte as a digit, or else as a letter. The result must be below 16.
	w.bytewise(arm64.ORR, v0, digits, lowerCase)
	w.bytewise(arm64.SUB, v0, v0, letterA)
	w.bytewise(arm64.UQADD, v0, v0, ten)
	w.bytewise(arm64.SUB, digits, digits, vZeroDigit)
	w.bytewise(arm64.CMHI, v1, digits, vNine)
	w.bytewise(arm64.BIT, digits, v0, v1)
	w.VShift(arm64.USHR, arm64.B16, v0, digits, 4)
	w.bytewise(arm64.ORR, wrong, wrong, v0)
	w.bytewise(arm64.MUL, digits, digits, bySixteen)
	w.VAddPairs(arm64.B16, digits, digits)
	w.V(arm64.MUL, arm64.H8, digits, digits, by256)
	w.VAddPairs(arm64.H8, runes, digits)

	w.VShift(arm64.USHR, arm64.S4, v0, runes, 11) // zero for two bytes or one
	if length == 2 {
		w.V(arm64.CMHI, arm64.S4, v1, bound, runes)
	} else {
		w.V(arm64.CMEQ, arm64.S4, v1, v0, bound)
		w.VFill(bound, 0)
		w.V(arm64.CMEQ, arm64.S4, v0, v0, bound)
	}
	w.bytewise(arm64.ORR, v0, v0, v1)
	w.bytewise(arm64.ORR, wrong, wrong, v0)
	w.AnySet(t1, wrong, wrong)
	w.Cbnz(t1, other)

	// Spread each rune's groups of six bits over the bytes of its lane, lowest first.
	w.VShift(arm64.USHR, arm64.S4, v0, runes, 6)
	if length == 3 {
		w.VShift(arm64.USHR, arm64.S4, v1, runes, 12)
		w.VShift(arm64.SLI, arm64.S4, v0, v1, 8)
	}
	w.VShift(arm64.SLI, arm64.S4, runes, v0, 8)
	w.bytewise(arm64.AND, runes, runes, sixBits)
	w.bytewise(arm64.ORR, runes, runes, marks)
	w.VLookUp(runes, runes, 1, order)
	w.VStore(16, arm64.ThenAdvance(rOut, 4*length), runes)
	w.Add(rIn, rIn, arm64.Imm(4*6))
	next()
	w.Bind(other)
}
