//go:build amd64 || arm64

// This file chooses the code for a value, and writes that for scalars, strings and pointers.

package compile

import (
	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/jit/macro"
)

// value writes the code for the value at p. The caller has made sure of scalarRoom.
func (c *compiler) value(n *plan.Node, p source) {
	c.values++
	switch {
	case n.Kind == plan.Bool:
		c.boolean(p)
	case n.Kind.IsSigned() || n.Kind.IsUnsigned():
		c.integer(n, p)
	case n.Kind.IsFloat():
		c.float(n, p)
	case n.Kind == plan.String:
		c.quotedString(p)
	case n.Kind == plan.Number:
		c.number(n, p)
	case n.Kind == plan.Bytes:
		c.bytes(p)
	case n.Kind == plan.Quoted && (n.Elem.Kind == plan.Bool || n.Elem.Kind.IsSigned() || n.Elem.Kind.IsUnsigned()):
		c.literal(`"`)
		c.value(n.Elem, p)
		c.literal(`"`)
	case n.Kind == plan.Any:
		c.unlessNil(p, t0, func() { c.call(planOf[any](c), p) })
	case n.Kind == plan.Union || n.Kind == plan.Interface:
		c.call(n, p)
	case n.Kind == plan.Constant:
		c.constantString(n.Text)
	case n.Kind == plan.Quoted && n.Elem.Kind.IsFloat():
		c.literal(`"`)
		c.float(n, p)
	case !n.Kind.IsContainer() || isDeclined(n):
		c.inGo(n, p)
	case c.open >= maxOpen || n.Kind == plan.Struct && remainingAfter(n, maxInlineCost) < 0:
		c.call(n, p)
	default:
		c.container(n, p)
	}
}

// inGo leaves the value to the portable engine.
func (c *compiler) inGo(n *plan.Node, p source) {
	c.flush()
	reason := NeedValue
	if n.Kind == plan.Time {
		reason = NeedTime
	}
	c.exitAt(reason, Site{Node: n}, p)
	c.written = 0
}

func (c *compiler) container(n *plan.Node, p source) {
	switch n.Kind {
	case plan.Pointer:
		c.unlessNil(p, regArg, func() { c.target(n) })
	case plan.Slice:
		c.slice(n, p)
	case plan.Array:
		c.array(n, p)
	case plan.Map:
		c.mapValue(n, p)
	case plan.Struct:
		c.structure(n, p)
	case plan.Optional:
		c.optional(n, p)
	default:
		c.value(n, p)
	}
}

func (c *compiler) optional(n *plan.Node, p source) {
	const presentAndNotNull = 1 // as the two flags lie in memory
	c.flush()
	done, written := c.NewLabel(), c.written+len("null")
	c.JumpIf16(p.at(int(n.FlagsOffset)), macro.NotEqual, presentAndNotNull, c.rarely(func() { c.insteadJump(0, "null", done) }))
	c.JumpIfBits(macro.Bits8, stateFlags, macro.Imm(CallsOptionals), c.rarely(func() {
		c.exitAt(NeedValue, Site{Node: n}, p)
		c.Jump(done)
	}))
	c.inside(n, func() { c.value(n.Elem, p) })
	c.join(done, written)
}

// inside writes the content of n, a pointer or a loop.
func (c *compiler) inside(n *plan.Node, emit func()) {
	c.open, c.depth = c.open+1, c.depth+n.Depth
	emit()
	c.open, c.depth = c.open-1, c.depth-n.Depth
}

// target writes what the pointer n in regArg points to.
func (c *compiler) target(n *plan.Node) {
	c.inside(n, func() { c.value(n.Elem, argument) })
}

// unlessNil loads the word at p into r, and writes null or else what emit does. Like all code
// here it reads the word once, so that a data race cannot slip a nil past the test.
func (c *compiler) unlessNil(p source, r macro.Reg, emit func()) {
	c.flush()
	done, written := c.NewLabel(), c.written+len("null")
	c.Move(r, p.at(0))
	c.JumpIfZero(r, c.rarely(func() { c.insteadJump(0, "null", done) }))
	emit()
	c.join(done, written)
}

func (c *compiler) boolean(p source) {
	c.flush()
	c.Inline("write true or false")
	c.leaves.putBool(p.at(0))
	c.written += len("false")
}

func (c *compiler) integer(n *plan.Node, p source) {
	c.flush()
	if n.Kind.IsSigned() {
		c.LoadSigned(macro.Size(n.Size), regLength, p.at(0))
		c.Call(c.helper(writeSigned))
	} else {
		c.Load(macro.Size(n.Size), regLength, p.at(0))
		c.Call(c.helper(writeUnsigned))
	}
	c.written += len("-9223372036854775808")
}

// float writes a float. If n is Quoted, the opening quote has been written, and this closes it.
func (c *compiler) float(n *plan.Node, p source) {
	c.flush()
	c.pointAt(p)
	if n.Size == 4 {
		c.Call(c.helper(writeFloat32))
	} else {
		c.Call(c.helper(writeFloat64))
	}
	done := c.NewLabel()
	c.JumpIfSignal(c.rarely(func() {
		if n.Kind == plan.Quoted {
			c.Sub(regOut, macro.Imm(1))
		}
		c.exitAt(NeedValue, Site{Node: n}, argument)
		c.Jump(done)
	}))
	if n.Kind == plan.Quoted {
		c.literal(`"`)
		c.flush()
	}
	c.Bind(done)
	c.written += len("-0.0000012345678901234567")
}

// constantString writes a text that is known now, but that options may have escaped.
func (c *compiler) constantString(text string) {
	c.Address(regArg, c.Const(text+" ")) // an empty constant would have no address
	c.Move(regLength, macro.Imm(len(text)))
	c.loadedString()
}

// loadHeader loads the string or slice at p into regArg and regLength.
func (c *compiler) loadHeader(p source) {
	c.Move(regLength, p.at(secondWord))
	c.Move(regArg, p.at(0))
}

func (c *compiler) quotedString(p source) {
	c.loadHeader(p)
	c.loadedString()
}

func (c *compiler) loadedString() {
	c.literal(`"`)
	c.flush()
	c.Call(c.helper(writeString))
	c.written = len(`\u0000`) // the helper checks for room, on arm64 except after a last escape
	c.literal(`"`)
}

// nilAndEmpty returns rare code that finishes a nil or an empty slice or map, whose first byte is
// written, and jumps to done.
func (c *compiler) nilAndEmpty(empty string, forNil Flags, done macro.Label) (ifNil, ifEmpty macro.Label) {
	ifEmpty = c.rarely(func() { c.insteadJump(1, empty, done) })
	return c.rarely(func() {
		c.JumpIfBits(macro.Bits8, stateFlags, macro.Imm(forNil), ifEmpty)
		c.insteadJump(1, "null", done)
	}), ifEmpty
}

func (c *compiler) bytes(p source) {
	c.literal(`"`)
	c.flush()
	done, written := c.NewLabel(), c.written+len("null")
	empty := "[]"
	if c.schema.PlainBytesOnly {
		empty = `""`
	}
	ifNil, _ := c.nilAndEmpty(empty, EmptyForNilSlice, done)
	c.loadHeader(p)
	c.JumpIfZero(regArg, ifNil)
	again := c.Here()
	c.Call(c.helper(writeBase64))
	c.JumpIfSignal(c.rarely(func() { c.exit(NeedRoomForBytes, again) }))
	c.written = max(c.written, scalarRoom)
	c.literal(`"`)
	c.join(done, written)
}
