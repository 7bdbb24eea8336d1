//go:build amd64 || arm64

// This file writes the code for values of type any.

package compile

import (
	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/jit/macro"
	"github.com/machjson/machjson/internal/memory/layout"
)

// emptyInterface writes the code for a field of type any, which is mostly null.
func (c *compiler) emptyInterface(n *plan.Node, offset int) {
	w := c.begin(valueSite(n, offset), nullClears)
	c.JumpIfNotZero(inDst(offset), w.slow)
	c.JumpIf32(input(0), macro.NotEqual, text32("null"), c.later(func() {
		c.Address(t2, inDst(offset))
		c.call(n, t2)
		c.Jump(w.done)
	}))
	c.Add(rCursor, macro.Imm(len("null")))
	c.Bind(w.done)
}

// dynamic writes the whole code for a value of type any.
func (c *compiler) dynamic(n *plan.Node, offset int) {
	d := c.plan.Dynamic()
	w := c.begin(valueSite(n, offset), nullClears)
	setType := func(sample any) { c.setType(sample, offset) }
	when := func(first byte, write func()) {
		next := c.NewLabel()
		c.JumpIf32(t0, macro.NotEqual, macro.Imm(first), next)
		write()
		c.Jump(w.done)
		c.Bind(next)
	}
	static := func(text string, v any) {
		c.Add(rCursor, macro.Imm(len(text)))
		c.Move(t2, macro.Imm(uintptr(layout.Words(v).Data)))
		c.Move(inDst(offset+dataOffset), t2)
		setType(v)
	}
	literal := func(text string, v any) func() {
		return func() {
			c.JumpIf32(input(len(text)-4), macro.NotEqual, text32(text[len(text)-4:]), w.slow)
			static(text, v)
		}
	}
	c.Move(t0, inDst(offset))
	c.Or(t0, inDst(offset+dataOffset))
	c.JumpIfNotZero(t0, w.slow)
	c.Load(macro.Bits8, t0, input(0))
	when('"', func() {
		boxed := w
		if c.variant&Borrow == 0 { // a new block needs a new box. The old one needs no write barrier, as it lies in a block that the state has held
			boxed.retry = c.Here()
			c.stringBox("", offset, true, boxed.retry)
		} else {
			c.stringBox("", offset, false, w.retry)
			boxed.retry = c.Here()
		}
		c.string(destination{offset, Interface}, boxed)
	})
	when('{', func() {
		setType(map[string]any(nil))
		c.Address(t2, inDst(offset+dataOffset))
		c.call(d.Object, t2)
	})
	when('[', func() {
		c.JumpIf8(input(1), macro.Equal, ']', c.later(func() {
			static("[]", boxedEmptyList)
			c.Jump(w.done)
		}))
		c.allocate(d.Lists, w.retry)
		c.Move(inDst(offset+dataOffset), t2)
		setType([]any(nil))
		c.call(d.List, t2)
	})
	when('t', literal("true", boxedTrue))
	when('f', literal("false", boxedFalse))
	c.JumpIf32(t0, macro.Equal, 'n', w.odd)
	float := c.NewLabel()
	c.JumpIfBits(macro.Bits8, mFlags, macro.Imm(NumbersAsText|NumbersAsIntegers), c.later(func() {
		integers := c.NewLabel()
		c.JumpIfBits(macro.Bits8, mFlags, macro.Imm(NumbersAsIntegers), integers)
		c.numberInInterface(offset, w)
		c.Bind(integers)
		c.JumpIf32(input(0), macro.Equal, text32("-922"), w.slow) // the least int64 is the one that the routine declines
		c.findScalarRoom(w.retry)
		c.Move(rBytes, t2)
		c.integer(&plan.Node{Op: plan.Int, Size: 8}, float, nil)
		c.boxScalar(int64(0), offset)
		c.Jump(w.done)
	}))
	c.findScalarRoom(w.retry)
	c.Move(rBytes, t2)
	c.Bind(float)
	c.Call(c.float)
	c.JumpIfSignal(w.odd)
	c.boxScalar(0.0, offset)
	c.Bind(w.done)
}

// setType makes the interface at the given offset one of sample's type. It uses t0.
func (c *compiler) setType(sample any, offset int) {
	c.Move(t0, macro.Imm(uintptr(layout.Words(sample).Type)))
	c.Move(inDst(offset), t0)
}

// boxScalar makes the nil interface at the given offset hold the bits in t0. The block of bytes must have an aligned word free.
func (c *compiler) boxScalar(sample any, offset int) {
	c.Move(macro.At(rBytes, 0), t0)
	c.Move(inDst(offset+dataOffset), rBytes)
	c.Add(rBytes, macro.Imm(8))
	c.setType(sample, offset)
}

// stringBox makes the nil interface at the given offset hold an empty string of sample's type.
// inBlock promises that the text will lie in the present block of bytes; see [block.Bytes.Box].
func (c *compiler) stringBox(sample any, offset int, inBlock bool, retry macro.Label) {
	if inBlock {
		c.Address(t2, macro.At(rBytes, 7))
		c.And(t2, macro.Imm(-8))
		c.Address(t1, macro.At(t2, 16))
		c.JumpIf(t1, macro.AboveEq, mBytesEnd, c.needBlock(retry))
		c.Move(rBytes, t1)
		c.Move(macro.At(t2, 0), macro.Imm(0))
		c.Move(macro.At(t2, lenOffset), macro.Imm(0))
	} else {
		c.allocate(c.plan.Dynamic().Strings, retry)
	}
	c.Move(inDst(offset+dataOffset), t2)
	c.setType(sample, offset)
}

// These keep alive what the code stores for values that are always the same. What an interface holds cannot be changed.
var boxedTrue, boxedFalse, boxedEmptyList any = true, false, []any{}
