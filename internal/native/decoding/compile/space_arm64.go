// This file writes the arm64 code that measures space.

package compile

import (
	"github.com/machjson/machjson/internal/jit/arm64"
	"github.com/machjson/machjson/internal/jit/macro"
)

// measureSpace leaves in t0 four times the number of the 16 bytes at from that are leading space.
func (c leafWriter) measureSpace(from arm64.Mem) {
	c.VLoad(16, v0, from)
	c.VLookUp(v0, vSpaces, 3, v0)
	c.NibbleMask(t0, v0)
	c.Mvn(t0, t0)
	c.Ctz(t0, t0)
}

func (c leafWriter) spaceRoutine() {
	c.space = c.startPiece("space")
	wide := c.NewLabel()
	c.JumpIf8(input(1), macro.BelowEq, ' ', wide)
	c.expectByte(' ', wide)
	c.Add(rCursor, rCursor, arm64.Imm(1)) // a single blank is the usual case, and needs no waiting for a vector
	c.signal()
	c.Bind(wide)
	c.measureSpace(input(0))
	c.Add(rCursor, rCursor, t0.Lsr(2))
	c.Mov(macro.Signal, t0)
	c.Ret()
}

// passIndentation is the pretty variant's part of compiler.indentation. A width that needs the
// second vector is remembered as one more than it is, so that the first vector never matches it.
func (c leafWriter) passIndentation(n int, width arm64.Mem) {
	known := c.NewLabel()
	c.Load(1, t1, width)
	if n == 0 {
		c.measureSpace(input(0))
	} else {
		c.measureSpace(arm64.Advanced(rCursor, n))
	}
	c.branch(t0, arm64.NotEqual, t1.Lsl(2), c.later(func() {
		remember := func(extra arm64.Imm) {
			c.Lsr(t1, t0, arm64.Imm(2))
			c.Add(t0, t1, extra)
			c.Store(1, width, t0)
			c.B(known)
		}
		narrow := c.NewLabel()
		c.Tbz(t0, 6, narrow)
		c.measureSpace(arm64.Advanced(rCursor, 16))
		c.Sub(t1, t1, arm64.Imm(17))
		c.branch(t0, arm64.Equal, t1.Lsl(2), known)
		remember(17)
		c.Bind(narrow)
		remember(0)
	}))
	c.Bind(known)
	c.Add(rCursor, rCursor, t1)
}
