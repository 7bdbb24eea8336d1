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
	setType := func(sample any) {
		c.Move(t0, macro.Imm(uintptr(layout.Words(sample).Type)))
		c.Move(inDst(offset), t0)
	}
	when := func(first byte, write func()) {
		next := c.NewLabel()
		c.JumpIf32(t0, macro.NotEqual, macro.Imm(first), next)
		write()
		c.Jump(w.done)
		c.Bind(next)
	}
	literal := func(text string, v any) func() {
		return func() {
			c.JumpIf32(input(len(text)-4), macro.NotEqual, text32(text[len(text)-4:]), w.slow)
			c.Add(rCursor, macro.Imm(len(text)))
			c.Move(t2, macro.Imm(uintptr(layout.Words(v).Data)))
			c.Move(inDst(offset+dataOffset), t2)
			setType(v)
		}
	}
	c.Move(t0, inDst(offset))
	c.Or(t0, inDst(offset+dataOffset))
	c.JumpIfNotZero(t0, w.slow)
	c.Load(macro.Bits8, t0, input(0))
	when('"', func() {
		c.allocate(d.Strings, w.retry)
		c.Move(inDst(offset+dataOffset), t2)
		setType("")
		boxed := w
		boxed.retry = c.Here() // a new block of bytes needs no new box
		c.string(destination{offset + dataOffset, true}, boxed)
	})
	when('{', func() {
		setType(map[string]any(nil))
		c.Address(t2, inDst(offset+dataOffset))
		c.call(d.Object, t2)
	})
	when('[', func() {
		c.allocate(d.Lists, w.retry)
		c.Move(inDst(offset+dataOffset), t2)
		setType([]any(nil))
		c.call(d.List, t2)
	})
	when('t', literal("true", boxedTrue))
	when('f', literal("false", boxedFalse))
	c.JumpIf32(t0, macro.Equal, 'n', w.odd)
	c.JumpIfBits(macro.Bits8, mFlags, macro.Imm(NumbersAsText|NumbersAsIntegers), c.later(func() {
		c.JumpIfBits(macro.Bits8, mFlags, macro.Imm(NumbersAsIntegers), w.odd)
		c.numberInInterface(offset, w)
	}))
	c.findScalarRoom(w.retry)
	c.Move(rBytes, t2)
	c.Call(c.float)
	c.JumpIfSignal(w.odd)
	c.Move(macro.At(rBytes, 0), t0)
	c.Move(inDst(offset+dataOffset), rBytes)
	c.Add(rBytes, macro.Imm(8))
	setType(0.0)
	c.Bind(w.done)
}

// boxedTrue and boxedFalse keep alive what the code stores for a bool.
var boxedTrue, boxedFalse any = true, false
