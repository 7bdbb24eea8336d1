package encjit

import (
	"unsafe"

	"github.com/machjson/machjson/internal/jit/x86"
	"github.com/machjson/machjson/internal/plan/encplan"
)

func (c *compiler) slice(n *encplan.Node, p place) {
	c.literal("[")
	c.flush()
	done, written := c.NewLabel(), c.written+len("null")
	ifNil, ifEmpty := c.nilAndEmpty("[]", done)
	c.loadHeader(p)
	c.Test(regArg, regArg)
	c.J(x86.Zero, ifNil)
	c.Test(regLength, regLength)
	c.J(x86.LessEq, ifEmpty)
	c.elements(n, argument, regLength)
	c.join(done, written)
}

func (c *compiler) array(n *encplan.Node, p place) {
	c.literal("[")
	if n.Len == 0 {
		c.literal("]")
		return
	}
	c.flush()
	c.Mov(regLength, x86.Imm(n.Len))
	c.elements(n, p, regLength)
}

// elements writes count values, at least one, and the closing bracket.
func (c *compiler) elements(n *encplan.Node, first place, count x86.Reg) {
	c.push(first)
	c.Mov(frameCount, count)
	loop := c.Here()
	c.checkRoom()
	c.inside(n, func() { c.element(n.Elem) })
	// This points past the last element at the end, but Go cannot see it before the pop.
	c.Add(regValue, x86.Imm(n.Elem.Size))
	c.repeat(loop, ']')
}

// repeat ends a loop's body with a comma, which after the last round becomes the closer.
func (c *compiler) repeat(loop x86.Label, closer byte) {
	c.literal(",")
	c.flush()
	c.Sub(frameCount, x86.Imm(1))
	c.J(x86.NotZero, loop)
	c.Mov8(out(-1), x86.Imm(closer))
	c.pop()
}

func (c *compiler) mapValue(n *encplan.Node, p place) {
	c.literal("{")
	c.flush()
	done, written := c.NewLabel(), c.written+len("null")
	ifNil, ifEmpty := c.nilAndEmpty("{}", done)
	c.gather(n, p, ifNil, ifEmpty)
	c.members(n)
	c.join(done, written)
}

// gather has Go list the members of the map at p, in regArg and regLength.
func (c *compiler) gather(n *encplan.Node, p place, ifNil, ifEmpty x86.Label) {
	c.Cmp(p.at(0), x86.Imm(0))
	c.J(x86.Equal, ifNil)
	c.exitAt(NeedMembers, encplan.Site{Node: n}, p)
	c.Test(regLength, regLength)
	c.J(x86.Zero, ifEmpty)
}

// members writes the members that gather has listed, and the closing brace.
func (c *compiler) members(n *encplan.Node) {
	c.flush()
	c.push(current)
	c.Mov(frameCount, regLength)
	c.Mov(frameCursor, regArg)
	c.Mov(x86.AX, stateValues)
	c.Mov(frameValues, x86.AX)
	loop := c.Here()
	c.Mov(regArg, frameCursor)
	c.Add(frameCursor, x86.Imm(memberSize))
	c.Mov32(x86.AX, argument.at(int(unsafe.Offsetof(Member{}.Place))))
	c.Mov32(statePlace, x86.AX)
	c.Mov32(x86.AX, argument.at(int(unsafe.Offsetof(Member{}.Index))))
	c.ImulImm(regValue, x86.AX, x86.Imm(n.Elem.Size))
	c.Add(regValue, frameValues)
	c.quotedString(place{regArg, int(unsafe.Offsetof(Member{}.Key))}) // also the check for room
	c.literal(":")
	c.inside(n, func() { c.element(n.Elem) })
	c.repeat(loop, '}')
	c.Sub(stateOpenMaps, x86.Imm(1))
}
