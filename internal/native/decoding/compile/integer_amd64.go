// This file writes the amd64 code that parses integers.

package compile

import (
	"github.com/machjson/machjson/internal/jit/amd64"
)

func (c leafWriter) integerRoutines() {
	decline, negative := c.NewLabel(), c.NewLabel()
	c.unsigned = c.startPiece("unsigned integer")
	c.Mov(rStart, rCursor)
	c.magnitude(false, decline, decline)

	c.signed = c.startPiece("signed integer")
	c.Mov(rStart, rCursor)
	positive := c.Here()
	c.magnitude(true, negative, decline)
	c.Bind(negative)
	c.Cmp(rCursor, rStart) // a second minus
	c.J(amd64.NotEqual, decline)
	c.expectByte('-', decline)
	c.Add(rCursor, amd64.Imm(1))
	c.Call(positive)
	c.J(amd64.Carry, decline)
	c.Neg(ax)
	c.Clc()
	c.Ret()
	c.declineAt(decline)
}

// magnitude writes the body of an integer routine, return included.
func (c leafWriter) magnitude(signed bool, noDigit, decline amd64.Label) {
	// A fraction or an exponent is for Go to refuse. The test goes by six
	// bits of the byte in DX, and what else it catches is invalid anyway.
	checkEnd := func() {
		c.Mov(cx, amd64.Imm(1<<('.'%64)|1<<('e'%64)|1<<('E'%64)))
		c.Bt(cx, dx)
		c.J(amd64.Carry, decline)
	}
	several, summed := c.NewLabel(), c.NewLabel()
	c.Movzx8(ax, input(0))
	c.Sub32(ax, amd64.Imm('0'))
	c.Cmp32(ax, amd64.Imm(9))
	c.J(amd64.Above, noDigit)
	c.Movzx8(dx, input(1))
	c.Lea32(cx, amd64.At(dx, -'0'))
	c.Cmp32(cx, amd64.Imm(9))
	c.J(amd64.BelowEq, several)
	checkEnd()
	c.Add(rCursor, amd64.Imm(1))
	c.Ret()

	c.Bind(several)
	c.Test32(ax, ax)
	c.J(amd64.Zero, decline)
	c.loadDigits(cx)
	c.Tzcnt32(cx, cx)
	c.Mov32(rLength, cx)
	c.Cmp32(cx, amd64.Imm(halfDigits))
	c.J(amd64.Above, c.later(func() {
		c.mantissa(decline)
		if signed {
			c.J(amd64.Sign, decline)
		}
		c.Jmp(summed)
	}))
	c.shortMantissa()
	c.Bind(summed)
	c.Movzx8(dx, amd64.Indexed(rCursor, rLength, 1, 0))
	checkEnd()
	c.passDigits()
}

// guessesLengths says that the integer routines want a slot of Machine.lengths in rTable.
const guessesLengths = true

// rLength is how many digits an integer has.
const rLength = amd64.R15

// passDigits moves the cursor past an integer, and returns.
//
// Identifiers and times mostly have as many digits as the last one at the same place. The cursor
// then moves by that remembered count, and the true one only feeds a branch, so the processor can
// run ahead. A wrong guess costs more than a right one gains. So after one, the place's byte holds
// no count, but counts down until it is time to guess again.
func (c leafWriter) passDigits() {
	const longestPause = 0xFF
	remembered, other, store := amd64.Indexed(rMachine, rTable, 1, lengthsOffset), c.NewLabel(), c.NewLabel()
	c.Movzx8(cx, remembered)
	c.Cmp32(cx, rLength)
	c.J(amd64.NotEqual, other)
	c.Add(rCursor, cx) // clears the carry
	c.Ret()

	c.Bind(other)
	c.Sub32(cx, amd64.Imm(1))
	c.Cmp32(cx, amd64.Imm(maxDigits))
	c.J(amd64.LessEq, c.later(func() { // the guess was wrong, the pause is over, or there has been no guess yet
		c.Cmp32(cx, amd64.Imm(maxDigits))
		c.Mov32(cx, rLength)
		c.J(amd64.AboveEq, store)
		c.Mov32(cx, amd64.Imm(longestPause))
		c.Jmp(store)
	}))
	c.Bind(store)
	c.Mov8(remembered, cx)
	c.Add(rCursor, rLength)
	c.Ret()
}
