// This file assigns the amd64 registers, and fills those that hold constants.

package compile

import (
	"github.com/machjson/machjson/internal/jit/amd64"
	"github.com/machjson/machjson/internal/jit/macro"
)

// The registers that operands.go describes. AX, CX, DX, R12, R13, R15 and Y0 to Y11 are scratch.
const (
	rMachine = macro.State
	rCursor  = amd64.SI
	rDst     = amd64.DI
	rBytes   = amd64.R8 // Arena.Bytes.Cur
	rLimit   = amd64.R9
	rTop     = amd64.R10
	rPools   = amd64.R11

	t0, t1, t2 = macro.Result, amd64.CX, amd64.DX
	ax, cx, dx = t0, t1, t2 // as the leaf routines call them
	rStart     = amd64.R12  // where a routine found the cursor
	rTable     = amd64.R13

	yFlip, yBound = amd64.Y12, amd64.Y13 // see markStops
	yBackslash    = amd64.Y14
	ySpaces       = amd64.Y15 // each space character at the index of its low half
)

// bytesLimit stays in the Machine, for want of a register.
var bytesLimit = mBytesLimit

// resume loads the constants, and goes to Machine.Resume.
func (c leafWriter) resume() {
	c.VLoad(yBackslash, c.Splat('\\'))
	c.VLoad(ySpaces, c.Splat(' ', 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, '\t', '\n', 0xFF, 0xFF, '\r', 0xFF, 0xFF))
	resume := func(stopAtHigh bool) {
		flip, bound := c.stopConstants(stopAtHigh)
		c.VLoad(yFlip, flip)
		c.VLoad(yBound, bound)
		c.JmpTo(mResume)
	}
	lax := c.NewLabel()
	c.Test8(mFlags, amd64.Imm(CheckUTF8))
	c.J(amd64.Zero, lax)
	resume(true)
	c.Bind(lax)
	resume(false)
}

// declineAt writes, at l, the way out of a routine that has saved the cursor in rStart.
func (c leafWriter) declineAt(l amd64.Label) {
	c.Bind(l)
	c.Mov(rCursor, rStart)
	c.Stc()
	c.Ret()
}
