//go:build amd64 || arm64

// This file writes the code that takes memory from the arena's blocks.

package compile

import (
	"github.com/machjson/machjson/internal/jit/macro"
	"github.com/machjson/machjson/internal/memory/block"
)

// pool addresses a field of the block.Pool that serves s.
func (c *compiler) pool(s *block.Store, offset int) macro.Mem {
	c.program.Pools = max(c.program.Pools, s.Index+1)
	return macro.At(rPools, s.Index*poolSize+offset)
}

// findRoom leaves the free span of s in t0 and its first free byte in t2. If
// the span is empty, Go refills it and the code goes on at retry.
func (c *compiler) findRoom(s *block.Store, retry macro.Label) {
	c.Move(t0, c.pool(s, poolLevels))
	c.Add(t0, c.pool(s, poolOpen))
	c.Move(t2, macro.At(t0, int(spanCur)))
	c.JumpIf(t2, macro.AboveEq, macro.At(t0, int(spanEnd)), c.exit(Site{Exit: NeedRoom, Store: s, Retry: retry}))
}

// findScalarRoom is findRoom for the block of bytes. t2 is aligned, with room for a word.
func (c *compiler) findScalarRoom(retry macro.Label) {
	c.Address(t2, macro.At(rBytes, 7))
	c.And(t2, macro.Imm(-8))
	c.JumpIf(t2, macro.AboveEq, mBytesEnd, c.needBlock(retry))
}

// needBlock returns the label of a rare path that starts a new block of bytes, and goes on at retry.
func (c *compiler) needBlock(retry macro.Label) macro.Label {
	return c.later(func() { c.leaveThrough(c.nextBlock, c.site(Site{Exit: NeedRoom, Retry: retry}), retry) })
}

// leaveThrough is leave by way of a routine that may find a new block of bytes, and then goes on at retry.
func (c *compiler) leaveThrough(routine macro.Label, site int, retry macro.Label) {
	c.Note("exit:", exitNames[c.program.Sites[site].Exit])
	c.Move(t0, macro.Imm(site))
	c.Address(t2, macro.AtLabel(retry))
	c.Jump(routine)
}

// allocate leaves in t2 the address of a zero value from s, or of a zero scalar if s is nil.
func (c *compiler) allocate(s *block.Store, retry macro.Label) {
	if s == nil {
		c.findScalarRoom(retry)
		c.Address(rBytes, macro.At(t2, 8))
		c.Move(macro.At(t2, 0), macro.Imm(0))
		return
	}
	c.findRoom(s, retry)
	if s.ListsPointers() {
		c.Add(macro.At(t0, int(spanCur)), macro.Imm(8))
		c.Move(t2, macro.At(t2, 0))
		return
	}
	c.Address(t1, macro.At(t2, int(s.Size)))
	c.Move(macro.At(t0, int(spanCur)), t1)
}
