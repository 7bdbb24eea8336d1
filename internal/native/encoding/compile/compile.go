//go:build amd64 || arm64

// This file lays out a program: which types are compiled, which get a routine of their own, and how
// routines call each other through frames.

package compile

import (
	"reflect"
	"slices"

	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/jit/macro"
	"github.com/machjson/machjson/internal/schema"
)

const (
	// maxOpen is how many pointers and loops a routine nests before it calls another. An embedded
	// pointer and the call itself take a frame each on top of these.
	maxOpen = routineFrames - 2

	// maxValues bounds the time that one compilation takes. The routines beyond it are left to
	// Go, which compiles them apart if they prove hot.
	maxValues = 2500

	// maxSize keeps every offset within an instruction's 32 bits.
	maxSize = 1 << 30
)

// A compiler translates one root node and what it reaches.
type compiler struct {
	*macro.Assembler
	leaves leafWriter // writes what differs between instruction sets

	code     *Code // the result
	schema   *schema.Schema
	routines map[*plan.Node]macro.Label
	queue    []*plan.Node
	helpers  [helperCount]macro.Label
	leave    macro.Label
	sites    []Site
	values   int // how many have been compiled

	// The state of the routine being written.
	rare    []func() // code for unusual cases, placed after it
	pending []byte   // literal text that is not stored yet
	written int      // at most this many bytes, pending included, lie beyond the limit
	open    int      // pointers and loops
	depth   int      // the sum of Node.Depth over the open values
}

// Compile returns the code for n. It has no entry if machine code would gain nothing, or if the
// system refuses it.
func Compile(n *plan.Node) *Code {
	if !jit.Supported || !isWorthCompiling(n) {
		return new(Code)
	}
	c := &compiler{Assembler: macro.New(), code: new(Code), schema: n.Schema, routines: map[*plan.Node]macro.Label{}}
	c.leaves = leafWriter{c, c.Native()}
	c.ListIfAsked(listingNames)
	c.Grow(8 << 10)
	c.Symbol("entry")
	resume := c.resumeAndLeave()
	entry := c.entry()
	root := c.routineFor(n) // the first routine follows the entry, which runs into it
	for i := 0; i < len(c.queue); i++ {
		c.routine(c.queue[i])
	}
	var piece macro.Label
	if c.helpers[writeString] != 0 {
		piece = c.pieceRoutine()
	}
	c.usedHelpers()
	pages, err := c.Install("encode " + n.Type.String())
	if err != nil {
		return &Code{Refusal: jit.RefusalIn(err)} // jit.Status tells why
	}
	base := pages.Base
	*c.code = Code{
		Routine: base + uintptr(c.Offset(root)),
		Pages:   pages,
		Entry:   base + uintptr(c.Offset(entry)),
		Resume:  base + uintptr(c.Offset(resume)),
		Sites:   c.sites,
	}
	if piece != 0 {
		c.code.Piece = base + uintptr(c.Offset(piece))
	}
	return c.code
}

// isWorthCompiling reports whether the code for n would do more than hand n back to Go.
func isWorthCompiling(n *plan.Node) bool {
	if n.Kind == plan.Pointer {
		n = n.Elem
	}
	return !isDeclined(n) && (n.Kind.IsInterface() || n.Kind.IsContainer() || n.Kind == plan.Bytes)
}

// isDeclined reports whether a value that holds others is left to the portable engine.
func isDeclined(n *plan.Node) bool {
	for i := range n.Fields {
		// An embedded pointer can lead to a struct of any size.
		if f := &n.Fields[i]; slices.ContainsFunc(f.Via, func(hop schema.Hop) bool { return hop.Type.Size() >= maxSize }) {
			return true
		}
		if f := &n.Fields[i]; f.DropIfEmpty && !hasLiteralKey(f) { // the key's length would not be known
			return true
		}
	}
	if n.LooseNames != nil { // Go must first look for a clash between the fields and the fallback
		return true
	}
	return n.Size >= maxSize || n.Elem != nil && n.Elem.Size >= maxSize ||
		n.ExtendedKey || n.Kind == plan.Optional && n.NeedsCopy || isListOfMethods(n)
}

// isListOfMethods reports whether n is a list in which at least half of the values encode
// themselves. Leaving machine code for each of them would cost more than the others gain.
func isListOfMethods(n *plan.Node) bool {
	if n.Kind != plan.Slice && n.Kind != plan.Array {
		return false
	}
	n = n.Elem
	if n.Kind == plan.Pointer {
		n = n.Elem
	}
	calls := 0
	for i := range n.Fields {
		switch f := &n.Fields[i]; {
		case !f.Node.Kind.IsLeaf(): // may hold any number of values
			return false
		case f.Node.Kind == plan.SelfCoded && f.Omit == plan.Never:
			calls++
		}
	}
	return n.Kind == plan.SelfCoded || calls > 0 && 2*calls >= len(n.Fields)
}

// routineFor returns the label of n's routine, which is written later if it is new.
func (c *compiler) routineFor(n *plan.Node) macro.Label {
	label, ok := c.routines[n]
	if !ok {
		label = c.NewLabel()
		c.routines[n], c.queue = label, append(c.queue, n)
	}
	return label
}

// routine writes the code that call jumps to: it encodes the value at regValue.
func (c *compiler) routine(n *plan.Node) {
	c.Align(16)
	c.Symbol(n.Type.String())
	c.Bind(c.routines[n])
	c.written = handover
	handBack := func() {
		c.exitAt(NeedSubtree, Site{Node: n}, current)
		c.JumpTo(frameCursor)
	}
	if c.values >= maxValues {
		handBack()
		return
	}
	c.JumpIf(regTop, macro.Above, stateTopLimit, c.rarely(handBack))
	switch n.Kind {
	case plan.Any:
		c.anyRoutine(n)
	case plan.Interface:
		c.unlessNil(current, t0, func() { c.content(n) })
	case plan.Union:
		c.unionRoutine(n)
	default:
		c.container(n, current)
	}
	c.prepareHandover()
	c.JumpTo(frameCursor)
	c.rareCode()
}

// rareCode writes what rarely has set aside.
func (c *compiler) rareCode() {
	for i := 0; i < len(c.rare); i++ {
		c.rare[i]()
	}
	c.rare = c.rare[:0]
}

// call encodes the value at p with n's routine. It jumps there and back, because the goroutine's
// stack does not survive an exit.
func (c *compiler) call(n *plan.Node, p source) {
	c.flush()
	c.push(p)
	c.prepareHandover()
	back := c.NewLabel()
	c.Address(t0, macro.AtLabel(back))
	c.Move(frameCursor, t0)
	if c.depth > 0 {
		c.Add(stateDepth, macro.Imm(c.depth))
	}
	c.Jump(c.routineFor(n))
	c.Bind(back)
	if c.depth > 0 {
		c.Sub(stateDepth, macro.Imm(c.depth))
	}
	c.pop()
	c.written = handover
}

// push opens a frame and makes p the current value.
func (c *compiler) push(p source) {
	c.Move(frameOuter.Plus(frameSize), regValue)
	c.Add(regTop, macro.Imm(frameSize))
	if p != current {
		c.Address(regValue, p.at(0))
	}
}

func (c *compiler) pop() {
	c.Move(regValue, frameOuter)
	c.Sub(regTop, macro.Imm(frameSize))
}

// rarely returns the label of code that is written after the routine, out of the usual path.
func (c *compiler) rarely(emit func()) macro.Label {
	label, depth := c.NewLabel(), c.depth
	c.rare = append(c.rare, func() {
		c.Bind(label)
		c.depth = depth
		emit()
		c.depth = 0
	})
	return label
}

// remainingAfter subtracts from budget the number of values in n, and stops once it is negative.
func remainingAfter(n *plan.Node, budget int) int {
	budget--
	if budget >= 0 && n.Elem != nil {
		return remainingAfter(n.Elem, budget)
	}
	for i := 0; i < len(n.Fields) && budget >= 0; i++ {
		budget = remainingAfter(n.Fields[i].Node, budget)
	}
	return budget
}

func planOf[T any](c *compiler) *plan.Node { return plan.For(c.schema, reflect.TypeFor[T](), 0) }
