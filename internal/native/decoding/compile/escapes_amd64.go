// This file writes the amd64 code that resolves the escapes in a string.

package compile

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/jit/amd64"
)

// hex4 leaves in dst the value of the four digits at digits, or a negative
// number. CX must point to the escape table. It uses DX.
func (c leafWriter) hex4(dst amd64.Reg, digits amd64.Mem) {
	for i := range 4 {
		into := dx
		if i == 0 {
			into = dst
		}
		c.Movzx8(into, digits.Plus(i))
		c.Movsx8(into, amd64.Indexed(cx, into, 1, hexTable))
		if i > 0 {
			c.Shl(dst, 4)
			c.Or(dst, dx)
		}
	}
}

// markedEscapes takes the ASCII escapes of one vector from its marks in AX, so that each need
// not wait for a search from the one before. rIn is at mark CX. If that is no backslash, it falls through.
func (w textWriter) markedEscapes(plain, atStop amd64.Label) {
	const table = rStart
	other, known := w.NewLabel(), w.NewLabel()
	w.Cmp8(amd64.At(rIn, 0), amd64.Imm('\\'))
	w.J(amd64.NotEqual, other)
	w.Mov(dx, amd64.Imm(1<<32)) // marks the vector's end
	w.Or(ax, dx)
	w.Shrx(ax, ax, cx)
	w.Lea(table, w.Const(escapeTable()))
	one := w.Here()
	w.Movzx8(dx, amd64.At(rIn, 1))
	w.Movzx8(dx, amd64.Indexed(table, dx, 1, 0))
	w.Test32(dx, dx)
	w.J(amd64.Zero, w.later(func() { // encoding/json writes three signs of HTML this way
		w.Cmp32(amd64.At(rIn, 0), amd64.Imm('\\'|'u'<<8|'0'<<16|'0'<<24))
		w.J(amd64.NotEqual, w.escape)
		for i, digit := range []amd64.Reg{dx, cx} {
			w.Movzx8(digit, amd64.At(rIn, 4+i))
			w.Movsx8(digit, amd64.Indexed(table, digit, 1, hexTable))
		}
		w.Shl(dx, 4)
		w.Or(dx, cx)
		w.Cmp(dx, amd64.Imm(utf8.RuneSelf))
		w.J(amd64.AboveEq, w.escape)
		w.Add(rIn, amd64.Imm(4))
		w.Shr(ax, 4)
		w.Jmp(known)
	}))
	w.Bind(known)
	w.Mov8(amd64.At(rOut, 0), dx)
	w.Add(rIn, amd64.Imm(2))
	w.Add(rOut, amd64.Imm(1))
	w.Shr(ax, 2)
	w.J(amd64.Zero, plain)
	w.load()
	w.Tzcnt(cx, ax)
	w.advance(cx)
	w.Shrx(ax, ax, cx)
	w.Cmp(ax, amd64.Imm(1))
	w.J(amd64.Equal, plain)
	w.Cmp8(amd64.At(rIn, 0), amd64.Imm('\\'))
	w.J(amd64.Equal, one)
	w.Jmp(atStop)
	w.Bind(other)
}

// escapes decodes the run of escapes at rIn, and goes back to plain.
func (w textWriter) escapes(plain amd64.Label) {
	next, unicode := w.NewLabel(), w.NewLabel()
	w.Bind(w.escape)
	w.Cmp8(amd64.At(rIn, 0), amd64.Imm('\\'))
	w.J(amd64.NotEqual, w.decline)
	w.Lea(cx, w.Const(escapeTable()))
	one := w.Here()
	w.checkRoom()
	w.Movzx8(ax, amd64.At(rIn, 1))
	w.Cmp32(ax, amd64.Imm('u'))
	w.J(amd64.Equal, unicode)
	w.Movzx8(ax, amd64.Indexed(cx, ax, 1, 0))
	w.Test32(ax, ax)
	w.J(amd64.Zero, w.decline)
	w.Mov8(amd64.At(rOut, 0), ax)
	w.Add(rIn, amd64.Imm(2))
	w.Add(rOut, amd64.Imm(1))
	w.Bind(next)
	w.Cmp8(amd64.At(rIn, 0), amd64.Imm('\\'))
	w.J(amd64.Equal, one)
	w.Jmp(plain)

	w.Bind(unicode)
	w.escapeRun(next)
	w.hex4(ax, amd64.At(rIn, 2))
	w.J(amd64.Sign, w.decline)
	w.Add(rIn, amd64.Imm(6))
	for i, limit := range []amd64.Imm{0x80, 0x800} {
		w.Cmp32(ax, limit)
		w.J(amd64.Below, w.later(func() { w.putRune(i + 1); w.Jmp(next) }))
	}
	w.Lea32(dx, amd64.At(ax, -firstSurrogate))
	w.Cmp32(dx, amd64.Imm(2*halfRange))
	w.J(amd64.Below, w.later(func() { w.pair(); w.putRune(4); w.Jmp(next) }))
	w.putRune(3)
	w.Jmp(next)
}

// pair joins the surrogate in AX to the one at rIn. A lone one is for Go.
func (w textWriter) pair() {
	w.Cmp32(ax, amd64.Imm(firstSurrogate+halfRange))
	w.J(amd64.AboveEq, w.decline)
	w.jumpAtEscape(0, amd64.NotEqual, w.decline)
	w.hex4(rStart, amd64.At(rIn, 2))
	w.Sub(rStart, amd64.Imm(firstSurrogate+halfRange))
	w.Cmp(rStart, amd64.Imm(halfRange))
	w.J(amd64.AboveEq, w.decline)
	w.Add(rIn, amd64.Imm(6))
	w.Shl32(ax, 10)
	w.Lea32(ax, amd64.Indexed(ax, rStart, 1, int(utf16.DecodeRune(firstSurrogate, firstSurrogate+halfRange))-firstSurrogate<<10))
}

// putRune writes the rune in AX as the given number of bytes of UTF-8.
func (w textWriter) putRune(length int) {
	for i := length - 1; i > 0; i-- {
		w.Mov32(dx, ax)
		w.And32(dx, amd64.Imm(0x3F))
		w.Or32(dx, amd64.Imm(0x80))
		w.Mov8(amd64.At(rOut, i), dx)
		w.Shr32(ax, 6)
	}
	if length > 1 {
		w.Or32(ax, amd64.Imm(0xFF00>>length&0xFF))
	}
	w.Mov8(amd64.At(rOut, 0), ax)
	w.Add(rOut, amd64.Imm(length))
}
