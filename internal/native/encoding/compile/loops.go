//go:build amd64 || arm64

// This file writes the loops over slices, arrays and maps.

package compile

import (
	"unsafe"

	"github.com/machjson/machjson/internal/encode"
	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/jit/macro"
)

func (c *compiler) slice(n *plan.Node, p source) {
	c.literal("[]") // many slices are empty, and this way one jump finishes them
	c.flush()
	done, written := c.NewLabel(), c.written+len("null")
	c.loadHeader(p)
	c.JumpIfZero(regArg, c.rarely(func() {
		c.JumpIfBits(macro.Bits8, stateFlags, macro.Imm(EmptyForNilSlice), done)
		c.insteadJump(len("[]"), "null", done)
	}))
	c.JumpIf(regLength, macro.LessEq, macro.Imm(0), done)
	c.Sub(regOut, macro.Imm(len("]")))
	c.elements(n, argument, regLength)
	c.join(done, written)
}

func (c *compiler) array(n *plan.Node, p source) {
	c.literal("[")
	if n.Len == 0 {
		c.literal("]")
		return
	}
	c.flush()
	c.Move(regLength, macro.Imm(n.Len))
	c.elements(n, p, regLength)
}

// elements writes count values, at least one, and the closing bracket.
func (c *compiler) elements(n *plan.Node, first source, count macro.Reg) {
	c.push(first)
	c.Move(frameCount, count)
	loop := c.Here()
	c.checkRoom()
	c.inside(n, func() { c.element(n.Elem) })
	// This points past the last element at the end, but Go cannot see it before the pop.
	c.Add(regValue, macro.Imm(n.Elem.Size))
	c.repeat(loop, ']')
}

// repeat ends a loop's body with a comma, which after the last round becomes the closer.
func (c *compiler) repeat(loop macro.Label, closer byte) {
	c.literal(",")
	c.flush()
	c.Sub(frameCount, macro.Imm(1))
	c.JumpIfNotZero(frameCount, loop)
	c.Store(macro.Bits8, out(-1), macro.Imm(closer))
	c.pop()
}

func (c *compiler) mapValue(n *plan.Node, p source) {
	c.literal("{")
	c.flush()
	done, written := c.NewLabel(), c.written+len("null")
	if n.Key.Kind == plan.SelfCoded {
		c.JumpIfBits(macro.Bits8, stateFlags, macro.Imm(VerbatimKeys), c.rarely(func() {
			c.Sub(regOut, macro.Imm(len("{")))
			c.exitAt(NeedValue, Site{Node: n}, p)
			c.Jump(done)
		}))
	}
	ifNil, ifEmpty := c.nilAndEmpty("{}", EmptyForNilMap, done)
	c.gather(n, p, ifNil, ifEmpty)
	c.members(n)
	c.join(done, written)
}

// gather has Go list the members of the map at p, in regArg and regLength.
func (c *compiler) gather(n *plan.Node, p source, ifNil, ifEmpty macro.Label) {
	c.JumpIfZero(p.at(0), ifNil)
	c.exitAt(NeedMembers, Site{Node: n}, p)
	c.JumpIfZero(regLength, ifEmpty)
}

// members writes the members that gather has listed, and the closing brace.
func (c *compiler) members(n *plan.Node) {
	c.flush()
	c.push(current)
	c.Move(frameCount, regLength)
	c.Move(frameCursor, regArg)
	c.Move(t0, stateValues)
	c.Move(frameValues, t0)
	loop := c.Here()
	c.checkRoom()
	c.Move(regArg, frameCursor)
	c.Add(frameCursor, macro.Imm(memberSize))
	c.Load(macro.Bits16, t0, argument.at(int(unsafe.Offsetof(encode.Member{}.Place))))
	c.Store(macro.Bits16, statePlace, t0)
	c.Load(macro.Bits32, t0, argument.at(int(unsafe.Offsetof(encode.Member{}.Index))))
	c.Multiply(regValue, t0, macro.Imm(n.Elem.Size))
	c.Add(regValue, frameValues)
	c.memberKey()
	c.inside(n, func() { c.element(n.Elem) })
	c.repeat(loop, '}')
	c.Sub(stateOpenMaps, macro.Imm(1))
}

// memberKey writes the key of the Member at regArg, and a colon.
func (c *compiler) memberKey() {
	key, done := source{regArg, int(unsafe.Offsetof(encode.Member{}.Key))}, c.NewLabel()
	c.Load(macro.Bits16, regLength, argument.at(int(unsafe.Offsetof(encode.Member{}.LiteralLen))))
	c.JumpIfZero(regLength, c.rarely(func() {
		c.quotedString(key)
		c.literal(":")
		c.flush()
		c.Jump(done)
	}))
	c.Move(regArg, key.at(0))
	c.Inline("copy the key")
	c.leaves.copyKey(argument.at(-len(`"`)))
	c.Add(regOut, regLength)
	c.join(done, plan.KeyRoom)
}
