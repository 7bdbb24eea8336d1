// This file writes the amd64 code that measures space.

package compile

import "github.com/machjson/machjson/internal/jit/amd64"

// measureSpace leaves in AX how many of the 32 bytes at the given offset from
// the cursor are leading space.
func (c leafWriter) measureSpace(offset int) {
	c.VLoad(amd64.Y0, input(offset))
	c.V(amd64.VPSHUFB, amd64.Y1, ySpaces, amd64.Y0)
	c.V(amd64.VPCMPEQB, amd64.Y0, amd64.Y0, amd64.Y1)
	c.VMask(ax, amd64.Y0)
	c.Not32(ax)
	c.Tzcnt32(ax, ax)
}

func (c leafWriter) spaceRoutine() {
	c.space = c.startPiece("space")
	c.Cmp16(input(0), amd64.Imm(' '<<8|' '))
	wide := c.NewLabel()
	c.J(amd64.BelowEq, wide)
	c.expectByte(' ', wide)
	c.Add(rCursor, amd64.Imm(1)) // a single blank is the usual case, and needs no waiting for a vector
	c.Stc()
	c.Ret()
	c.Bind(wide)
	c.measureSpace(0)
	c.Add(rCursor, ax)
	c.Neg(ax) // sets the carry unless AX is zero
	c.Ret()
}

// passIndentation is the pretty variant's part of compiler.indentation.
func (c leafWriter) passIndentation(n int, width amd64.Mem) {
	known := c.NewLabel()
	c.measureSpace(n)
	c.Movzx8(cx, width)
	c.Cmp32(ax, cx)
	c.J(amd64.NotEqual, c.later(func() {
		c.Mov8(width, ax)
		c.Mov32(cx, ax)
		c.Jmp(known)
	}))
	c.Bind(known)
	c.Lea(rCursor, amd64.Indexed(rCursor, cx, 1, n))
}
