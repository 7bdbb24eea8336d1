//go:build amd64 || arm64

// This file writes the code for space between tokens.

package compile

import "github.com/machjson/machjson/internal/jit/macro"

// spaceThen is for where only space can still be valid: it passes some and goes back to again.
func (c *compiler) spaceThen(again macro.Label) {
	c.checkLimit(c.exit(Site{Exit: Yield, Retry: again}))
	c.Call(c.space)
	c.JumpIfSignal(again)
	c.Jump(c.badSyntax)
}

// widthSlot returns where one place in the code remembers its indentation.
// Places that share a slot only predict less well.
func (c *compiler) widthSlot() macro.Mem {
	c.widths++
	return mWidths.Plus(c.widths % widthSlots)
}

// indentation passes n bytes and then, in the pretty variant, up to 32 of space.
// The cursor moves by the width that was seen here last time. The true width
// only feeds a branch, so the processor can run ahead of it.
func (c *compiler) indentation(n int, width macro.Mem) {
	if c.variant&Pretty == 0 {
		if n > 0 {
			c.Add(rCursor, macro.Imm(n))
		}
		return
	}
	c.Inline("pass indentation")
	c.leaves.passIndentation(n, width)
}
