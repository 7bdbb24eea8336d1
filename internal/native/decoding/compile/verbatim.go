//go:build amd64 || arm64

// This file writes the code for values that keep their text as it is: raw messages and json.Number.

package compile

import (
	"encoding/json"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/jit/macro"
	"github.com/machjson/machjson/internal/memory/block"
)

// maxVerbatim is the longest text that the code copies, a word at a time. Go copies a longer one faster.
const maxVerbatim = 256

// keepsText reports whether n is such a value. If keys may not repeat, Go must look into a raw message.
func (c *compiler) keepsText(n *plan.Node) bool {
	return n.Op == plan.Number || n.Op == plan.Raw && !c.plan.Schema.UniqueKeys
}

// verbatim fills a raw message or a json.Number that is still nil.
func (c *compiler) verbatim(n *plan.Node, offset int) {
	s := valueSite(n, offset)
	w := c.begin(s, nullIsForGo)
	if n.Op == plan.Number {
		c.expectNumber(w.odd)
	} else {
		c.JumpIf8(input(0), macro.BelowEq, ' ', w.odd)
	}
	c.Call(c.skip)
	c.JumpIfSignal(w.slow)
	s.Exit, s.Done = Measured, w.done
	inGo := c.later(func() {
		c.Move(t1, rStart)
		c.leave(c.site(s))
	})
	c.JumpIfNotZero(inDst(offset), inGo)
	c.copySkipped(inGo, w.retry)
	c.Move(inDst(offset), t2)
	c.Move(inDst(offset+lenOffset), t0)
	if n.Op == plan.Raw {
		c.Move(inDst(offset+capOffset), t0)
	}
	c.Bind(w.done)
}

// numberInInterface makes the nil interface at the given offset hold a json.Number.
func (c *compiler) numberInInterface(offset int, w ways) {
	c.expectNumber(w.odd)
	box := c.Here()
	c.stringBox(json.Number(""), offset, true, box)
	c.Call(c.skip)
	c.JumpIfSignal(w.slow)
	c.copySkipped(c.later(func() {
		c.Move(rCursor, rStart)
		c.Jump(w.slow)
	}), box)
	c.Move(t1, inDst(offset+dataOffset))
	c.Move(macro.At(t1, 0), t2)
	c.Move(macro.At(t1, lenOffset), t0)
	c.Jump(w.done)
}

// expectNumber jumps to otherwise if the byte at the cursor starts some other kind of value, or is space.
func (c *compiler) expectNumber(otherwise macro.Label) {
	c.JumpIf8(input(0), macro.Below, '-', otherwise)
	c.JumpIf8(input(0), macro.Above, '9', otherwise)
}

// copySkipped copies what the skip routine has just passed to the block of bytes, and leaves the
// copy's address in t2 and its length in t0. It jumps to declined, with rStart as it was, if the
// text is long. If a short one needs a new block, the code goes on at retry, with the cursor before the text.
func (c *compiler) copySkipped(declined, retry macro.Label) {
	const word = 8
	c.Move(t0, rCursor)
	c.Sub(t0, rStart)
	c.JumpIf(t0, macro.Above, macro.Imm(maxVerbatim), declined)
	c.Address(t1, macro.Indexed(rBytes, t0, 1, word))
	c.JumpIf(t1, macro.Above, mBytesEnd, c.later(func() {
		c.JumpIf(t0, macro.Above, macro.Imm(block.Slack-word), declined)
		c.Move(rCursor, rStart)
		c.Jump(c.needBlock(retry))
	}))
	c.Move(t2, rBytes)
	next := c.Here()
	c.Move(t1, macro.At(rStart, 0))
	c.Move(macro.At(rBytes, 0), t1)
	c.Add(rStart, macro.Imm(word))
	c.Add(rBytes, macro.Imm(word))
	c.JumpIf(rStart, macro.Below, rCursor, next)
	c.Address(rBytes, macro.Indexed(t2, t0, 1, 0))
}
