package decjit

import "github.com/machjson/machjson/internal/jit/x86"

// measureSpace leaves in AX how many of the 32 bytes at the given offset from
// the cursor are leading space.
func (c *compiler) measureSpace(offset int) {
	c.VLoad(x86.Y0, input(offset))
	c.V(x86.VPSHUFB, x86.Y1, ySpaces, x86.Y0)
	c.V(x86.VPCMPEQB, x86.Y0, x86.Y0, x86.Y1)
	c.VMask(ax, x86.Y0)
	c.Not32(ax)
	c.Tzcnt32(ax, ax)
}

func (c *compiler) spaceRoutine() {
	c.space = c.symbol("space")
	c.Cmp16(input(0), x86.Imm(' '<<8|' '))
	wide := c.NewLabel()
	c.J(x86.BelowEq, wide)
	c.expectByte(' ', wide)
	c.Add(rCursor, x86.Imm(1)) // a single blank is the usual case, and needs no waiting for a vector
	c.Stc()
	c.Ret()
	c.Bind(wide)
	c.measureSpace(0)
	c.Add(rCursor, ax)
	c.Neg(ax) // sets the carry unless AX is zero
	c.Ret()
}

// spaceThen is for where only space can still be valid: it passes some and goes back to again.
func (c *compiler) spaceThen(again x86.Label) {
	c.checkLimit(c.exit(Site{Exit: Yield, Retry: again}))
	c.Call(c.space)
	c.J(x86.Carry, again)
	c.Jmp(c.badSyntax)
}

// widthSlot returns where one place in the code remembers its indentation.
// Places that share a slot only predict less well.
func (c *compiler) widthSlot() x86.Mem {
	c.widths++
	return mWidths.Plus(c.widths % widthSlots)
}

// indentation passes n bytes and then, in the pretty variant, up to 32 of space.
// The cursor moves by the width that was seen here last time. The true width
// only feeds a branch, so the processor can run ahead of it.
func (c *compiler) indentation(n int, width x86.Mem) {
	if c.variant&Pretty == 0 {
		if n > 0 {
			c.Add(rCursor, x86.Imm(n))
		}
		return
	}
	known := c.NewLabel()
	c.measureSpace(n)
	c.Movzx8(cx, width)
	c.Cmp32(ax, cx)
	c.J(x86.NotEqual, c.later(func() {
		c.Mov8(width, ax)
		c.Mov32(cx, ax)
		c.Jmp(known)
	}))
	c.Bind(known)
	c.Lea(rCursor, x86.Indexed(rCursor, cx, 1, n))
}
