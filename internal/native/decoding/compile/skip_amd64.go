// This file writes the amd64 routine that passes over a value which nothing wants.

package compile

import "github.com/machjson/machjson/internal/jit/amd64"

// rOpen is a stack of bits, 1 for an open object and 0 for an array, under a leading 1.
const rOpen = amd64.R13

// skipRoutine validates and passes one value. It declines bad syntax, deep
// nesting and a value that crosses the limit, all of which Go's scanner decides.
func (c leafWriter) skipRoutine() {
	c.skip = c.startPiece("skip a value")
	w := skipWriter{leafWriter: c, decline: c.NewLabel()}
	flip, bound := c.stopConstants(false)
	c.Mov(rStart, rCursor)
	c.Mov32(rOpen, amd64.Imm(1))
	c.VLoad(amd64.Y10, flip)
	c.VLoad(amd64.Y11, bound)
	value, key, after, closed := c.Here(), c.NewLabel(), c.NewLabel(), c.NewLabel()
	notText := c.NewLabel()
	c.checkLimit(w.decline)
	c.expectByte('"', notText)
	w.string()

	c.Bind(after)
	c.Cmp(rOpen, amd64.Imm(1))
	inside := c.NewLabel()
	c.J(amd64.NotEqual, inside)
	c.Ret() // the comparison cleared the carry
	c.Bind(inside)
	closer := c.NewLabel()
	c.expectByte(',', closer)
	c.Add(rCursor, amd64.Imm(1))
	c.Test32(rOpen, amd64.Imm(1))
	c.J(amd64.Zero, value)
	c.Bind(key)
	c.expectByte('"', w.spaceThen(key))
	w.key()
	colon := c.Here()
	c.expectByte(':', w.spaceThen(colon))
	c.Add(rCursor, amd64.Imm(1))
	c.Jmp(value)

	c.Bind(closer)
	c.Mov32(ax, rOpen)
	c.And32(ax, amd64.Imm(1))
	c.Shl32(ax, 5)
	c.Add32(ax, amd64.Imm(']')) // or '}', which is 32 on
	c.Cmp8(input(0), ax)
	c.J(amd64.NotEqual, w.spaceThen(inside))
	c.Bind(closed)
	c.Add(rCursor, amd64.Imm(1))
	c.Shr(rOpen, 1)
	c.Jmp(after)

	c.Bind(notText)
	w.other(value, key, after, closed)
	c.declineAt(w.decline)
}

type skipWriter struct {
	leafWriter
	decline amd64.Label
}

// spaceThen returns a path that passes space and goes back to again, or declines.
func (w skipWriter) spaceThen(again amd64.Label) amd64.Label {
	return w.later(func() {
		w.checkLimit(w.decline)
		w.Call(w.space)
		w.J(amd64.Carry, again)
		w.Jmp(w.decline)
	})
}

// other passes what is not a string, or opens it.
func (w skipWriter) other(value, key, after, closed amd64.Label) {
	when := func(first byte, write func()) {
		next := w.NewLabel()
		w.Cmp32(ax, amd64.Imm(first))
		w.J(amd64.NotEqual, next)
		write()
		w.Bind(next)
	}
	number := w.NewLabel()
	w.Movzx8(ax, input(0))
	w.Cmp32(ax, amd64.Imm('9'))
	w.J(amd64.BelowEq, number)
	for _, literal := range []string{"false", "null", "true"} {
		when(literal[0], func() {
			w.Cmp32(input(len(literal)-4), text32(literal[len(literal)-4:]))
			w.J(amd64.NotEqual, w.decline)
			w.Add(rCursor, amd64.Imm(len(literal)))
			w.Jmp(after)
		})
	}
	for bit, item := range []amd64.Label{value, key} {
		bracket := "[{"[bit]
		when(bracket, func() {
			w.Add(rOpen, rOpen)
			w.J(amd64.Carry, w.decline)
			w.Add(rOpen, amd64.Imm(bit))
			w.Add(rCursor, amd64.Imm(1))
			first := w.Here()
			w.Cmp8(input(0), amd64.Imm(bracket+2))
			w.J(amd64.Equal, closed)
			w.Cmp8(input(0), amd64.Imm(' '))
			w.J(amd64.Above, item)
			w.Jmp(w.spaceThen(first))
		})
	}
	w.Jmp(w.decline)

	w.Bind(number)
	w.Cmp32(ax, amd64.Imm(' '))
	w.J(amd64.BelowEq, w.spaceThen(value))
	w.number(after)
}

// key is string for a key. Objects of one kind have the same keys, so the cursor passes a short one
// by a jump to code that adds its length as a constant. The processor predicts that jump, and runs
// ahead without waiting for the search.
func (w skipWriter) key() {
	const strideShift = 4
	strides, passed := w.NewLabel(), w.NewLabel()
	w.findStop(1)
	w.Cmp8(amd64.Indexed(rCursor, ax, 1, 1), amd64.Imm('"'))
	w.J(amd64.NotEqual, w.later(func() { w.string(); w.Jmp(passed) }))
	w.Lea(dx, amd64.AtLabel(strides))
	w.Shl32(ax, strideShift)
	w.Add(dx, ax)
	w.JmpTo(dx)
	w.Align(1 << strideShift)
	w.Bind(strides)
	for length := range 32 + 1 {
		w.Add(rCursor, amd64.Imm(length+len(`""`)))
		w.Jmp(passed)
		w.Align(1 << strideShift)
	}
	w.Bind(passed)
}

// findStop sets AX to how many of the 32 bytes at offset are plain text, and the carry if all are.
func (w skipWriter) findStop(offset int) {
	w.checkLimit(w.decline)
	w.VLoad(amd64.Y0, input(offset))
	w.markStops(amd64.Y10, amd64.Y11)
	w.Tzcnt32(ax, ax)
}

func (w skipWriter) string() {
	w.Add(rCursor, amd64.Imm(1))
	loop, stopped := w.Here(), w.NewLabel()
	w.findStop(0)
	w.J(amd64.Carry, w.later(func() {
		long := w.Here()
		w.Add(rCursor, amd64.Imm(32))
		w.findStop(0)
		w.J(amd64.Carry, long)
		w.Jmp(stopped)
	}))
	w.Bind(stopped)
	w.Lea(rCursor, amd64.Indexed(rCursor, ax, 1, 1))
	w.Cmp8(input(-1), amd64.Imm('"'))
	w.J(amd64.NotEqual, w.later(func() {
		w.Cmp8(input(-1), amd64.Imm('\\'))
		w.J(amd64.NotEqual, w.decline)
		w.Lea(cx, w.Const(escapeTable()))
		w.Movzx8(ax, input(0))
		w.Add(rCursor, amd64.Imm(1))
		w.Cmp8(amd64.Indexed(cx, ax, 1, 0), amd64.Imm(0))
		w.J(amd64.NotEqual, loop)
		w.Cmp32(ax, amd64.Imm('u'))
		w.J(amd64.NotEqual, w.decline)
		w.hex4(ax, input(0))
		w.J(amd64.Sign, w.decline)
		w.Add(rCursor, amd64.Imm(4))
		w.Jmp(loop)
	}))
}

func (w skipWriter) number(after amd64.Label) {
	// digits passes at least one digit and fewer than 32, and leaves their count in AX.
	digits := func() {
		w.loadDigits(ax)
		w.Tzcnt32(ax, ax)
		w.J(amd64.BelowEq, w.decline)
		w.Add(rCursor, ax)
	}
	optional := func(b byte, write func()) {
		absent := w.NewLabel()
		w.expectByte(b, absent)
		w.Add(rCursor, amd64.Imm(1))
		write()
		w.Bind(absent)
	}
	optional('-', func() {})
	whole := w.NewLabel()
	optional('0', func() { w.Jmp(whole) })
	digits()
	w.Bind(whole)
	optional('.', digits)
	w.Movzx8(ax, input(0))
	w.Or32(ax, amd64.Imm('e'-'E'))
	w.Cmp32(ax, amd64.Imm('e'))
	w.J(amd64.NotEqual, after)
	w.Add(rCursor, amd64.Imm(1))
	signed := w.NewLabel()
	optional('-', func() { w.Jmp(signed) })
	optional('+', func() {})
	w.Bind(signed)
	digits()
	w.Jmp(after)
}
