//go:build amd64 || arm64

// This file writes the code that only a user's rules, or the dialect of encoding/json/v2, need.

package compile

import (
	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/jit/macro"
)

// union has Go choose and allocate the variant, and then decodes into it.
func (c *compiler) union(n *plan.Node, offset int) {
	s := Site{Exit: Choice, Node: n, Offset: uintptr(offset)}
	for range n.Variants {
		s.Targets = append(s.Targets, c.NewLabel())
	}
	w := c.begin(s, nullClears)
	c.Jump(w.odd)
	for i, v := range n.Variants {
		c.Bind(s.Targets[i])
		c.Move(t2, mArg)
		c.within(v.Node, 0)
		c.Jump(w.done)
	}
	c.Bind(w.done)
}

// optional sets the flags of a machjson.Optional, and decodes its value.
func (c *compiler) optional(n *plan.Node, offset int) {
	const present, null = 1, 1 << 8 // as the two bytes lie in memory
	flags := inDst(offset + int(n.ValueOffset))
	w := c.begin(valueSite(n, offset), nullIsForGo)
	c.JumpIfBits(macro.Bits8, mFlags, macro.Imm(CallsOptionals), w.slow)
	c.JumpIf8(input(0), macro.BelowEq, ' ', w.odd)
	c.JumpIf8(input(0), macro.Equal, 'n', c.later(func() {
		c.JumpIf32(input(0), macro.NotEqual, text32("null"), w.slow)
		c.jumpUnlessZero(offset, n.Elem, w.slow)
		c.Store(macro.Bits16, flags, macro.Imm(present|null))
		c.Add(rCursor, macro.Imm(len("null")))
		c.Jump(w.done)
	}))
	c.Store(macro.Bits16, flags, macro.Imm(present))
	c.value(n.Elem, offset)
	c.Bind(w.done)
}

// jumpUnlessZero jumps to l unless it is easy to see that the value of n at the given offset is zero. It uses t0.
func (c *compiler) jumpUnlessZero(offset int, n *plan.Node, l macro.Label) {
	const fewParts = 8
	step := n.Type.Align()
	if int(n.Size) > fewParts*step {
		c.Jump(l)
		return
	}
	for at := 0; at < int(n.Size); at += step {
		c.Load(macro.Size(step), t0, inDst(offset+at))
		c.JumpIfNotZero(t0, l)
	}
}

// defaulted has Go give a value its defaults, and then decodes it.
func (c *compiler) defaulted(n *plan.Node, offset int) {
	preset := c.NewLabel()
	c.leave(c.site(Site{Exit: Preset, Node: n, Offset: uintptr(offset), Done: preset}))
	c.Bind(preset)
	c.value(n.Elem, offset)
}

// seenWord returns a word of the innermost struct in Machine.Seen. It uses t0 and t1.
func (c *compiler) seenWord(o *plan.Object, index int) macro.Mem {
	c.Move(t0, mSeen)
	c.Move(t1, mSeen.Plus(lenOffset))
	return macro.Indexed(t0, t1, 8, 8*(index-o.SeenWords))
}

// openSeen gives the struct that starts at the cursor its words, if it needs any.
func (c *compiler) openSeen(o *plan.Object, w ways) {
	if o.SeenWords == 0 {
		return
	}
	c.program.NotesFields = true
	c.expectByte('{', w.odd)
	c.Move(t1, mSeen.Plus(lenOffset))
	c.Add(t1, macro.Imm(o.SeenWords))
	c.JumpIf(t1, macro.Above, mSeen.Plus(capOffset), w.slow)
	c.Move(mSeen.Plus(lenOffset), t1)
	first := c.seenWord(o, 0)
	for i := range o.SeenWords {
		c.Move(first.Plus(8*i), macro.Imm(0))
	}
}

// noteField sets the bit of a field, whose value is at the cursor.
func (c *compiler) noteField(o *plan.Object, index int) {
	unique := c.plan.Schema.UniqueKeys
	if !unique && !o.Fields[index].Required {
		return
	}
	half, bit := c.seenWord(o, index/64).Plus(index%64/32*4), macro.Imm(int32(1)<<(index%32))
	noted := c.NewLabel()
	if unique {
		c.JumpIfBits(macro.Bits32, half, bit, c.exit(Site{Exit: RepeatedField, Done: noted}))
	}
	c.SetBits32(half, bit)
	c.Bind(noted)
}

// closeSeen checks that the struct n has had its required fields, and drops its words.
func (c *compiler) closeSeen(n *plan.Node) {
	o, checked := n.Object(), c.NewLabel()
	for i, required := range o.Required {
		if required != 0 {
			c.Move(t2, c.seenWord(o, i))
			c.Not(t2)
			c.And(t2, c.Const64(required))
			c.JumpIfNotZero(t2, c.exit(Site{Exit: MissingField, Node: n, Done: checked}))
		}
	}
	c.Bind(checked)
	if o.SeenWords > 0 {
		c.Sub(mSeen.Plus(lenOffset), macro.Imm(o.SeenWords))
	}
}
