//go:build amd64 || arm64

// This file writes the code for interfaces.

package compile

import (
	"encoding/json"
	"unsafe"

	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/jit/macro"
	"github.com/machjson/machjson/internal/memory/layout"
)

// anyRoutine writes the interface at regValue. It has code of its own for the types that decoding into
// any can produce, and for int.
func (c *compiler) anyRoutine(n *plan.Node) {
	c.switchOnType(func() { c.content(n) }, inAny(
		planOf[map[string]any](c), planOf[[]any](c), planOf[string](c), planOf[float64](c),
		planOf[bool](c), planOf[int](c), planOf[int64](c), planOf[json.Number](c)))
}

// inAny returns the given types as an empty interface holds them.
func inAny(nodes ...*plan.Node) (cases []plan.Choice) {
	for _, n := range nodes {
		cases = append(cases, plan.Choice{Word: layout.TypeWord(n.Type), Node: n})
	}
	return cases
}

// unionRoutine writes the interface at regValue, which a rule has made a union.
func (c *compiler) unionRoutine(n *plan.Node) {
	c.switchOnType(func() { c.inGo(n, current) }, n.Variants)
}

// element writes the value at regValue inside a loop, where scalars in an any are worth inlining.
func (c *compiler) element(n *plan.Node) {
	c.need(scalarRoom)
	if n.Kind != plan.Any {
		c.value(n, current)
		return
	}
	c.switchOnType(func() { c.call(planOf[any](c), current) }, inAny(planOf[string](c), planOf[float64](c), planOf[bool](c)))
}

// switchOnType writes the interface at regValue if it is nil or holds one of the cases.
func (c *compiler) switchOnType(otherwise func(), cases []plan.Choice) {
	c.unlessNil(current, t0, func() {
		done, other := c.NewLabel(), c.NewLabel()
		before, most := c.written, 0
		c.Move(regArg, current.at(secondWord))
		c.JumpIfZero(regArg, other) // a nil map, or an interface torn by a data race
		for _, held := range cases {
			n, next := held.Node, c.NewLabel()
			c.JumpIf(t0, macro.NotEqual, c.Const64(uint64(uintptr(held.Word))), next)
			c.heldValue(n)
			c.flush()
			c.Jump(done)
			c.Bind(next)
			c.written, most = before, max(most, c.written)
		}
		c.Bind(other)
		otherwise()
		c.join(done, most)
	})
}

// heldValue writes the value of type n in the interface at regValue, whose data word is in regArg.
func (c *compiler) heldValue(n *plan.Node) {
	switch {
	case !n.Direct:
		c.value(n, argument)
	case n.Kind == plan.Pointer || n.Kind == plan.Map: // these are read before any method can run
		c.value(n, source{regValue, secondWord})
	default:
		c.push(argument)
		c.pushAddressOfValue()
		c.open += 2
		c.value(n, current)
		c.open -= 2
		c.pop()
		c.pop()
	}
}

// pushAddressOfValue opens a frame, and makes regValue point to the copy of itself in that frame.
//
// That gives an address to a value that lies in the data word of an interface. The interface's own
// would not do: code may read the word again after an exit, and a method may by then have put a
// value of another type there.
func (c *compiler) pushAddressOfValue() {
	c.push(source{regTop, int(unsafe.Offsetof(frame{}.outer)) - frameSize})
}

// content writes what the interface at regValue holds, and must stand at the top level of a routine.
// If the Machine has a Target for the type, the code goes straight on in that type's routine.
// Otherwise it asks Go.
func (c *compiler) content(n *plan.Node) {
	const target, node = t2, t3
	inTarget := func(offset uintptr) macro.Mem { return macro.At(target, int(offset)) }
	inNode := func(offset uintptr) macro.Mem { return macro.At(node, int(offset)) }
	c.prepareHandover()
	done := c.NewLabel()
	toGo := c.rarely(func() {
		c.exitAt(NeedContent, Site{Node: n}, current)
		c.Jump(done)
	})
	c.Move(t0, current.at(0))
	c.Move(regArg, current.at(secondWord))
	c.JumpIfZero(regArg, toGo)
	c.Move(t1, stateTargets)
	c.JumpIfZero(t1, toGo)
	c.Multiply(target, t0, macro.Imm(targetFactor))
	c.ShiftRight(target, targetShift)
	c.And(target, macro.Imm(1<<targetBits-1))
	c.Multiply(target, target, macro.Imm(unsafe.Sizeof(Target{})))
	c.Add(target, t1)
	c.JumpIf(t0, macro.NotEqual, inTarget(unsafe.Offsetof(Target{}.Word)), toGo)
	c.JumpIfZero(inTarget(unsafe.Offsetof(Target{}.Routine)), toGo)

	// The Target may be from a call with other rules, or from before a Pretouch.
	c.Move(node, inTarget(unsafe.Offsetof(Target{}.Node)))
	c.Move(t0, inNode(unsafe.Offsetof(plan.Node{}.Schema)))
	c.JumpIf(t0, macro.NotEqual, c.Const64(uint64(uintptr(unsafe.Pointer(c.schema)))), toGo)
	c.JumpIfNotZero(inNode(unsafe.Offsetof(plan.Node{}.Replacement)), toGo)

	callTarget := func() {
		back := c.NewLabel()
		c.Load(macro.Bits32, t0, inTarget(unsafe.Offsetof(Target{}.Depth)))
		c.Move(frameCount, t0)
		c.Add(stateDepth, t0)
		c.Address(t0, macro.AtLabel(back))
		c.Move(frameCursor, t0)
		c.JumpTo(inTarget(unsafe.Offsetof(Target{}.Routine)))
		c.Bind(back)
		c.Move(t0, frameCount)
		c.Sub(stateDepth, t0)
		c.pop()
	}
	c.push(argument)
	c.JumpIf8(inTarget(unsafe.Offsetof(Target{}.ByAddress)), macro.NotEqual, 0, c.rarely(func() {
		c.pushAddressOfValue()
		callTarget()
		c.pop()
		c.Jump(done)
	}))
	callTarget()
	c.join(done, handover)
}
