//go:build amd64 || arm64

// This file writes the code for a struct, and the tests that leave a field out.

package compile

import (
	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/jit/macro"
)

// manyOptional is the number of optional fields from which testing them counts as work towards
// the next yield, since they may write nothing.
const manyOptional = 32

// structure writes a struct. Until a field is sure to have been written, commas follow their
// members, and a last one is taken back. After that, they precede them.
func (c *compiler) structure(n *plan.Node, p source) {
	if p.base != regValue {
		c.push(p)
		c.structure(n, current)
		c.pop()
		return
	}
	c.depth += n.Depth
	c.literal("{")
	before, after, optional := "", ",", 0
	for i := range n.Fields {
		f := &n.Fields[i]
		if f.Omit == plan.Always {
			continue
		}
		c.Note("field", f.Name)
		c.need(min(len(f.Name), maxLiteral) + len(`,"":`) + scalarRoom)
		if f.Omit == plan.Never && f.ZeroTest == plan.NoZeroTest && len(f.Via) == 0 && !f.DropIfEmpty {
			c.key(f, before)
			c.value(f.Node, source{regValue, p.offset + int(f.Offset)})
			before, after = ",", ""
		} else {
			c.promotedField(f, p, before, after)
			optional++
		}
	}
	if optional >= manyOptional {
		c.Sub(regLimit, macro.Imm(optional/4))
	}
	if after != "" && optional > 0 {
		c.dropLast(',')
	}
	if n.Fallback != nil {
		c.flush()
		c.exitAt(NeedFallback, Site{Node: n}, p)
		c.written = 0
	} else {
		c.literal("}")
	}
	c.depth -= n.Depth
}

func hasLiteralKey(f *plan.Field) bool { return f.Verbatim && len(f.Name) <= maxLiteral }

func (c *compiler) key(f *plan.Field, before string) {
	c.literal(before)
	if hasLiteralKey(f) {
		c.literal(`"`)
		c.literal(f.Name)
		c.literal(`":`)
		return
	}
	c.constantString(f.Name)
	c.literal(":")
}

// promotedField writes a field of the struct at p that may be left out, perhaps because an
// embedded pointer on the way to it is nil.
func (c *compiler) promotedField(f *plan.Field, p source, before, after string) {
	c.flush()
	if len(f.Via) == 0 {
		c.optionalField(f, source{regValue, p.offset + int(f.Offset)}, before, after)
		return
	}
	skip, written := c.NewLabel(), c.written
	for _, hop := range f.Via {
		c.Move(regArg, p.at(int(hop.Offset)))
		c.JumpIfZero(regArg, skip)
		p = argument
	}
	c.push(p)
	c.open++
	c.optionalField(f, source{regValue, int(f.Offset)}, before, after)
	c.open--
	c.pop()
	c.join(skip, written)
}

// optionalField writes the field at p, unless its tests omit it.
func (c *compiler) optionalField(f *plan.Field, p source, before, after string) {
	skip, written, n := c.NewLabel(), c.written, f.Node
	// Where the test finds out what the value needs to know, the two are fused.
	fused := f.ZeroTest == plan.NoZeroTest && hasLiteralKey(f) && c.open < maxOpen && !isDeclined(n)
	switch {
	case fused && f.Omit == plan.IfNil && n.Kind == plan.Pointer:
		c.Move(regArg, p.at(0))
		c.JumpIfZero(regArg, skip)
		c.key(f, before)
		c.target(n)
	case fused && f.Omit == plan.IfEmptyMap && n.Kind == plan.Map && n.Key.Kind != plan.SelfCoded:
		c.gather(n, p, skip, skip)
		c.key(f, before)
		c.literal("{")
		c.members(n)
	default:
		c.omitTest(f, p, skip)
		c.key(f, before)
		c.value(n, p)
	}
	if f.DropIfEmpty {
		c.dropIfEmpty(len(before)+len(f.Name)+len(`"":`), skip)
	}
	c.literal(after)
	c.join(skip, written)
}

// dropIfEmpty takes back the member just written and jumps to skip, if its value is empty. The
// last bytes show that, because no other value ends in null, or in a colon and an empty pair.
func (c *compiler) dropIfEmpty(keyLength int, skip macro.Label) {
	drop := func(value string) macro.Label {
		return c.rarely(func() {
			c.Sub(regOut, macro.Imm(keyLength+len(value)))
			c.Jump(skip)
		})
	}
	c.flush()
	c.Load(macro.Bits32, t0, out(-4))
	c.JumpIf32(t0, macro.Equal, macro.Imm(textWord("null")), drop("null"))
	c.ShiftRight(t0, 8)
	dropPair := drop("{}")
	for _, ending := range []string{`:{}`, `:[]`, `:""`} {
		c.JumpIf32(t0, macro.Equal, macro.Imm(textWord(ending)), dropPair)
	}
}

// omitTest jumps to skip if the field at p is to be left out.
func (c *compiler) omitTest(f *plan.Field, p source, skip macro.Label) {
	switch f.Omit {
	case plan.IfZero8:
		c.JumpIf8(p.at(0), macro.Equal, 0, skip)
	case plan.IfAbsent:
		c.JumpIf8(p.at(int(f.Node.FlagsOffset)), macro.Equal, 0, skip)
	case plan.IfZero16:
		c.JumpIf16(p.at(0), macro.Equal, 0, skip)
	case plan.IfZero32:
		c.JumpIf32(p.at(0), macro.Equal, 0, skip)
	case plan.IfZero64, plan.IfNil, plan.IfEmptyMap:
		c.JumpIfZero(p.at(0), skip)
	case plan.IfNoLength:
		c.JumpIfZero(p.at(secondWord), skip)
	case plan.IfZeroFloat32:
		c.JumpIfZeroFloat(macro.Bits32, p.at(0), t0, skip)
	case plan.IfZeroFloat64:
		c.JumpIfZeroFloat(macro.Bits64, p.at(0), t0, skip)
	default:
	}
	if f.ZeroTest != plan.NoZeroTest || f.Omit == plan.IfEmptyMap {
		c.exitAt(NeedOmitTest, Site{Field: f}, p)
		c.JumpIfNotZero(regLength, skip)
	}
}
