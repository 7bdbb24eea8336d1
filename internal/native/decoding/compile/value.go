//go:build amd64 || arm64

// This file chooses the code for a value, and writes that for scalars, strings and pointers.

package compile

import (
	"encoding/binary"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/jit/macro"
)

// ways are the labels around the code for one value.
type ways struct {
	retry, done macro.Label
	odd         macro.Label // for an unexpected first byte: space, null or a mismatch
	slow        macro.Label // lets Go decode the value
	site        int         // of slow
}

// A nullRule says what null does to a value.
type nullRule uint8

const (
	nullIsIgnored nullRule = iota
	nullClears             // so it is ignored if the first word is nil
	nullIsForGo
)

// begin starts the code for a value, which must end by binding done.
func (c *compiler) begin(s Site, rule nullRule) ways {
	w := ways{retry: c.Here(), done: c.NewLabel(), slow: c.NewLabel()}
	s.Retry, s.Done = w.retry, w.done
	if s.Node.RefusesNull {
		rule = nullIsForGo
	}
	w.site = c.site(s)
	offset := int(s.Offset)
	w.odd = c.later(func() {
		spaced := c.NewLabel()
		c.JumpIf32(input(0), macro.NotEqual, text32("null"), spaced)
		if rule == nullClears {
			c.JumpIfNotZero(inDst(offset), w.slow)
		}
		if rule != nullIsForGo {
			c.Add(rCursor, macro.Imm(len("null")))
			c.Jump(w.done)
		}
		c.Bind(spaced)
		c.Call(c.space)
		c.JumpIfSignal(w.retry)
		c.Bind(w.slow)
		c.leave(w.site)
	})
	c.checkLimit(w.slow)
	return w
}

func valueSite(n *plan.Node, offset int) Site {
	return Site{Exit: Value, Node: n, Offset: uintptr(offset)}
}

// text32 returns the first four bytes of s as a load would read them.
func text32(s string) macro.Imm { return macro.Imm(int32(binary.LittleEndian.Uint32([]byte(s)))) }

func (c *compiler) expectByte(b byte, otherwise macro.Label) {
	c.JumpIf8(input(0), macro.NotEqual, macro.Imm(b), otherwise)
}

// value writes the code for a value of n at the given offset from Dst.
func (c *compiler) value(n *plan.Node, offset int) {
	if c.isRoutine(n) {
		c.Address(t2, inDst(offset))
		c.call(n, t2)
		return
	}
	c.inPlace(n, offset)
}

// inPlace is value without the choice of calling a routine.
func (c *compiler) inPlace(n *plan.Node, offset int) {
	c.inline++
	defer func() { c.inline-- }()
	switch {
	case c.keepsText(n):
		c.verbatim(n, offset)
	case !handles(n) || n.Op == plan.Struct && !n.Reached():
		c.declined(n, offset)
	case n.IsPrimitive():
		w := c.begin(valueSite(n, offset), nullIsIgnored)
		c.primitive(n, destination{offset: offset}, w)
		c.Bind(w.done)
	case n.Op == plan.Quoted:
		w := c.begin(valueSite(n, offset), nullIsIgnored)
		c.quotedNumber(n.Elem, destination{offset: offset}, w.odd, w.slow)
		c.Bind(w.done)
	case n.Op == plan.Any:
		c.emptyInterface(n, offset)
	case n.Op == plan.Union:
		c.union(n, offset)
	case n.Op == plan.Optional:
		c.optional(n, offset)
	case n.Op == plan.Defaulted:
		c.defaulted(n, offset)
	case n.Op == plan.Ignored:
		c.skipValue(0)
	case n.Op == plan.Pointer:
		c.pointer(n, offset)
	case n.Op == plan.Struct:
		c.object(n, offset)
	case n.Op == plan.Slice:
		c.inFrame(func() { c.slice(n, offset) })
	case n.Op == plan.Array:
		c.inFrame(func() { c.array(n, offset) })
	default:
		c.inFrame(func() { c.mapping(n, offset) })
	}
}

// declined leaves a value to Go.
func (c *compiler) declined(n *plan.Node, offset int) {
	s, rule, content := valueSite(n, offset), nullIsForGo, n
	if handles(n) {
		s.Exit = Unplanned
	}
	if n.Op == plan.Pointer { // null is common there, and needs nothing of Go
		rule, content = nullClears, n.Elem
	}
	w := c.begin(s, rule)
	switch {
	case content.Op == plan.Time || content.Op == plan.Raw || content.Op == plan.JSONMethod || content.Op == plan.TextMethod:
		c.measure(content, rule, w)
	case n.Op == plan.Bytes: // Go finds the end of the string as it reads it
		c.expectByte('"', w.odd)
		c.Move(t1, rCursor)
	default:
		c.Jump(w.odd)
		c.Bind(w.done)
		return
	}
	s.Exit, s.Done = Measured, w.done
	c.leave(c.site(s))
	c.Bind(w.done)
}

// measure passes a value whose text Go wants, and leaves its start in t1. Such text is mostly short,
// and its end is found faster here.
func (c *compiler) measure(n *plan.Node, rule nullRule, w ways) {
	c.JumpIf8(input(0), macro.BelowEq, ' ', w.odd)
	if rule == nullClears || n.RefusesNull {
		c.JumpIf8(input(0), macro.Equal, 'n', w.odd)
	}
	unmeasured := c.NewLabel()
	if n.Op == plan.JSONMethod { // Go validates all input before a method, and then finds a closer faster
		c.Move(t1, rCursor)
		c.JumpIf8(input(0), macro.Equal, '{', unmeasured)
		c.JumpIf8(input(0), macro.Equal, '[', unmeasured)
	}
	c.Call(c.skip)
	c.JumpIfSignal(w.slow)
	c.Move(t1, rStart)
	c.Bind(unmeasured)
}

// A destination is where a primitive goes: the value at an offset from Dst, or what that points to or holds.
type destination struct {
	offset int
	holder Holder
}

// address returns the destination as an operand. It may use t1.
func (c *compiler) address(p destination) macro.Mem {
	switch p.holder {
	case Itself:
		return inDst(p.offset)
	case Pointer:
		c.Move(t1, inDst(p.offset))
	case Interface:
		c.Move(t1, inDst(p.offset+dataOffset))
	}
	return macro.At(t1, 0)
}

// primitive decodes a scalar or a string, and falls through when done.
func (c *compiler) primitive(n *plan.Node, p destination, w ways) {
	if n.Lenient {
		stored := c.NewLabel()
		c.JumpIf8(input(0), macro.Equal, '"', c.later(func() {
			c.quotedNumber(n, p, w.slow, w.slow)
			c.Jump(stored)
		}))
		defer c.Bind(stored)
	}
	switch n.Op {
	case plan.Bool:
		c.boolean(p, w)
	case plan.String:
		c.expectByte('"', w.odd)
		c.string(p, w)
	case plan.Float:
		c.Call(c.float)
		c.JumpIfSignal(w.odd)
		if n.Size == 4 {
			c.Call(c.narrowFloat)
			c.JumpIfSignal(w.slow)
		}
		c.Store(macro.Size(n.Size), c.address(p), t0)
	default:
		c.integer(n, w.odd, func() macro.Label { return c.later(func() { c.Move(rCursor, rStart); c.Jump(w.slow) }) })
		c.Store(macro.Size(n.Size), c.address(p), t0)
	}
}

// integer leaves an integer that fits n in t0. The label that tooLarge makes is
// reached with the cursor past the number.
func (c *compiler) integer(n *plan.Node, noInteger macro.Label, tooLarge func() macro.Label) {
	if guessesLengths {
		c.lengths++
		c.Move(rTable, macro.Imm(c.lengths%lengthSlots))
	}
	if n.Op == plan.Int {
		c.Call(c.signed)
	} else {
		c.Call(c.unsigned)
	}
	c.JumpIfSignal(noInteger)
	if n.Size == 8 {
		return
	}
	bits := uint8(8 * n.Size)
	c.Move(t1, t0)
	if n.Op == plan.Int { // move the range to start at zero
		c.Sub(t1, macro.Imm(-1)<<(bits-1))
	}
	c.ShiftRight(t1, bits)
	c.JumpIfNotZero(t1, tooLarge())
}

// quotedNumber decodes a number in quotes. It moves the cursor only if it succeeds.
func (c *compiler) quotedNumber(n *plan.Node, p destination, noQuote, slow macro.Label) {
	back := c.later(func() { c.Address(rCursor, macro.At(rStart, -1)); c.Jump(slow) })
	c.expectByte('"', noQuote)
	c.Add(rCursor, macro.Imm(1))
	if n.Op == plan.Float {
		c.Call(c.float)
		c.JumpIfSignal(back)
		if n.Size == 4 {
			c.Call(c.narrowFloat)
			c.JumpIfSignal(back)
		}
	} else {
		c.integer(n, back, func() macro.Label { return back })
	}
	c.expectByte('"', back)
	c.Add(rCursor, macro.Imm(1))
	c.Store(macro.Size(n.Size), c.address(p), t0)
}

func (c *compiler) boolean(p destination, w ways) {
	store := func(literal string, v macro.Imm) {
		c.Store(macro.Bits8, c.address(p), v)
		c.Add(rCursor, macro.Imm(len(literal)))
	}
	c.JumpIf32(input(0), macro.NotEqual, text32("fals"), c.later(func() {
		c.JumpIf32(input(0), macro.NotEqual, text32("true"), w.odd)
		store("true", 1)
		c.Jump(w.done)
	}))
	c.JumpIf8(input(4), macro.NotEqual, 'e', w.slow)
	store("false", 0)
}

// string decodes the string at the cursor. One that is short and plain needs no call.
func (c *compiler) string(p destination, w ways) {
	have, stored := c.NewLabel(), c.NewLabel()
	trouble := c.site(Site{Exit: Spilled, Holder: p.holder, Offset: uintptr(p.offset), Retry: w.retry, Done: stored, Fallback: int32(w.site)})
	general := c.later(func() {
		c.Call(c.text)
		c.JumpIfNoSignal(have)
		c.leaveThrough(c.spill, trouble, w.retry)
	})
	c.Inline("take a short, plain string")
	c.leaves.shortString(general)
	c.Bind(have)
	dst := c.address(p)
	c.JumpIfNotZero(dst, c.later(func() {
		c.Address(t1, dst)
		c.Call(c.logStore)
		c.Jump(stored)
	}))
	c.Move(dst, t2)
	c.Move(dst.Plus(lenOffset), t0)
	c.Bind(stored)
}

// ensure leaves in t2 the pointer that is at slot, after making it point to a
// new value if it is nil. slot must not use t0, t1 or t2.
func (c *compiler) ensure(slot macro.Mem, allocate func()) {
	have := c.NewLabel()
	c.Move(t2, slot)
	c.JumpIfNotZero(t2, have)
	allocate()
	c.Move(slot, t2)
	c.Bind(have)
}

func (c *compiler) pointer(n *plan.Node, offset int) {
	if n.Elem.Op == plan.Struct && !n.Elem.Reached() {
		c.declined(n, offset)
		return
	}
	w := c.begin(valueSite(n, offset), nullClears)
	c.Load(macro.Bits8, t0, input(0))
	c.JumpIf32(t0, macro.Equal, 'n', w.odd)
	c.JumpIf32(t0, macro.BelowEq, ' ', w.odd)
	c.ensure(inDst(offset), func() { c.allocate(n.Store, w.retry) })
	if n.Elem.IsPrimitive() {
		c.primitive(n.Elem, destination{offset, Pointer}, w)
	} else {
		c.within(n.Elem, 0)
	}
	c.Bind(w.done)
}

// within decodes the value of n at the given offset from the address in t2.
func (c *compiler) within(n *plan.Node, offset int) {
	if c.isRoutine(n) {
		c.Add(t2, macro.Imm(offset))
		c.call(n, t2)
		return
	}
	c.push(t2)
	c.inFrame(func() { c.inPlace(n, offset) })
	c.pop()
}
