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
