// This file writes the arm64 routine that passes over a value which nothing wants.

package compile

import (
	"github.com/machjson/machjson/internal/jit/arm64"
	"github.com/machjson/machjson/internal/jit/macro"
)

// rOpen is a stack of bits, 1 for an open object and 0 for an array, under a leading 1.
const rOpen = t3

// skipRoutine validates and passes one value. It declines bad syntax, deep
// nesting and a value that crosses the limit, all of which Go's scanner decides.
func (c leafWriter) skipRoutine() {
	c.skip = c.startPiece("skip a value")
	w := skipWriter{leafWriter: c, decline: c.NewLabel()}
	c.Mov(rStart, rCursor)
	c.Mov(rOpen, arm64.Imm(1))
	value, key, after, closed := c.Here(), c.NewLabel(), c.NewLabel(), c.NewLabel()
	notText, inside, closer := c.NewLabel(), c.NewLabel(), c.NewLabel()
	c.checkLimit(w.decline)
	c.Load(1, t0, input(0))
	c.branch(t0, arm64.NotEqual, arm64.Imm('"'), notText)
	w.string()

	c.Bind(after)
	c.branch(rOpen, arm64.NotEqual, arm64.Imm(1), inside)
	c.succeed()
	c.Bind(inside)
	c.Load(1, t0, input(0))
	c.branch(t0, arm64.NotEqual, arm64.Imm(','), closer)
	w.pass(1)
	c.Tbz(rOpen, 0, value)
	c.Bind(key)
	c.expectByte('"', w.spaceThen(key))
	w.string()
	colon := c.Here()
	c.expectByte(':', w.spaceThen(colon))
	w.pass(1)
	if c.variant&Pretty != 0 {
		c.expectByte(' ', value)
		w.pass(1)
	}
	c.B(value)

	c.Bind(closer)
	c.And(t1, rOpen, arm64.Imm(1))
	c.Sub(t0, t0, t1.Lsl(5)) // '}' is 32 after ']'
	c.branch(t0, arm64.NotEqual, arm64.Imm(']'), w.spaceThen(inside))
	c.Bind(closed)
	w.pass(1)
	c.Lsr(rOpen, rOpen, arm64.Imm(1))
	c.B(after)

	c.Bind(notText)
	w.other(value, key, after, closed)
	c.declineAt(w.decline)
}

type skipWriter struct {
	leafWriter
	decline arm64.Label
}

func (w skipWriter) pass(n int) { w.Add(rCursor, rCursor, arm64.Imm(n)) }

// spaceThen returns a path that passes space and goes back to again, or declines.
func (w skipWriter) spaceThen(again arm64.Label) arm64.Label {
	return w.later(func() {
		w.checkLimit(w.decline)
		w.measureSpace(input(0))
		w.Add(rCursor, rCursor, t0.Lsr(2))
		w.Cbnz(t0, again)
		w.B(w.decline)
	})
}

// other passes what is not a string, or opens it. Its first byte is in t0.
func (w skipWriter) other(value, key, after, closed arm64.Label) {
	when := func(first byte, write func()) {
		next := w.NewLabel()
		w.branch(t0, arm64.NotEqual, arm64.Imm(first), next)
		write()
		w.Bind(next)
	}
	number := w.NewLabel()
	w.branch(t0, arm64.BelowEq, arm64.Imm('9'), number)
	for _, literal := range []string{"false", "null", "true"} {
		when(literal[0], func() {
			w.JumpIf32(input(len(literal)-4), macro.NotEqual, text32(literal[len(literal)-4:]), w.decline)
			w.pass(len(literal))
			w.B(after)
		})
	}
	for bit, item := range []arm64.Label{value, key} {
		bracket := "[{"[bit]
		when(bracket, func() {
			w.Tbnz(rOpen, 63, w.decline)
			w.Lsl(rOpen, rOpen, arm64.Imm(1))
			w.Add(rOpen, rOpen, arm64.Imm(bit))
			w.pass(1)
			first := w.Here()
			w.JumpIf8(input(0), macro.Equal, macro.Imm(bracket+2), closed)
			w.JumpIf8(input(0), macro.Above, ' ', item)
			w.B(w.spaceThen(first))
		})
	}
	w.B(w.decline)

	w.Bind(number)
	w.branch(t0, arm64.BelowEq, arm64.Imm(' '), w.spaceThen(value))
	w.number(after)
}

func (w skipWriter) string() {
	w.pass(1)
	loop := w.Here()
	w.checkLimit(w.decline)
	w.VLoad(16, v0, input(0))
	w.markStops(v1, v0, laxStops)
	w.NibbleMask(t0, v1)
	w.Cbz(t0, w.later(func() { w.pass(16); w.B(loop) }))
	w.Ctz(t0, t0)
	w.Add(rCursor, rCursor, t0.Lsr(2))
	w.Load(1, t0, arm64.ThenAdvance(rCursor, 1))
	w.branch(t0, arm64.NotEqual, arm64.Imm('"'), w.later(func() {
		w.branch(t0, arm64.NotEqual, arm64.Imm('\\'), w.decline)
		w.Lea(rEscapes, w.Const(escapeTable()))
		w.Load(1, t0, arm64.ThenAdvance(rCursor, 1))
		w.Load(1, t1, arm64.Indexed(rEscapes, t0, 1, 0))
		w.Cbnz(t1, loop)
		w.branch(t0, arm64.NotEqual, arm64.Imm('u'), w.decline)
		w.hex(t0, input(0), 4)
		w.Tbnz(t0, 63, w.decline)
		w.pass(4)
		w.B(loop)
	}))
}

func (w skipWriter) number(after arm64.Label) {
	// digits passes at least one digit and fewer than 32.
	digits := func() {
		count := func() {
			w.loadDigits(v0, input(0))
			w.countDigits()
			w.Add(rCursor, rCursor, t1)
		}
		done := w.NewLabel()
		count()
		w.Cbz(t1, w.decline)
		w.Tbnz(t1, 4, w.later(func() {
			count()
			w.Tbz(t1, 4, done)
			w.B(w.decline)
		}))
		w.Bind(done)
	}
	optional := func(b byte, write func()) {
		absent := w.NewLabel()
		w.expectByte(b, absent)
		w.pass(1)
		write()
		w.Bind(absent)
	}
	optional('-', func() {})
	whole := w.NewLabel()
	optional('0', func() { w.B(whole) })
	digits()
	w.Bind(whole)
	optional('.', digits)
	w.Load(1, t0, input(0))
	w.Orr(t0, t0, arm64.Imm('e'-'E'))
	w.branch(t0, arm64.NotEqual, arm64.Imm('e'), after)
	w.pass(1)
	signed := w.NewLabel()
	optional('-', func() { w.B(signed) })
	optional('+', func() {})
	w.Bind(signed)
	digits()
	w.B(after)
}
