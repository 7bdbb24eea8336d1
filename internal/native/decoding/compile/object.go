//go:build amd64 || arm64

// This file writes the code for a struct.

package compile

import (
	"unsafe"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/jit/macro"
	"github.com/machjson/machjson/internal/native/decoding/orders"
)

const (
	// maxPredicted is the longest text that is compared in place.
	maxPredicted = 1 + orders.MaxStepText

	// maxChain is how many absent optional fields are passed one by one before a lookup is cheaper.
	maxChain = 6

	// keyExtra is what a predicted key has besides its name: two quotes, the
	// colon, and the comma before it or the space after it.
	keyExtra = 4
)

// An objectWriter writes the code for one struct at one offset.
type objectWriter struct {
	*compiler
	node   *plan.Node
	fields []plan.Field
	offset int
	steps  []orders.Step
	ways   ways
	width  macro.Mem

	// The places that the parts of the code jump between.
	guess   []macro.Label // tests for the key of step i; the last tests for the end
	matched []macro.Label // passes field i's key
	values  []macro.Label // decodes field i
	opening macro.Label   // before the opening brace, when the first key is not as predicted
	first   macro.Label   // after that brace, likewise
	next    macro.Label   // after a value, likewise
	lookup  macro.Label   // at a key, likewise
	closing macro.Label   // at the closing brace
}

// object predicts the order of the keys, and looks up those that do not keep to it.
func (c *compiler) object(n *plan.Node, offset int) {
	o := &objectWriter{compiler: c, node: n, fields: n.Object().Fields, offset: offset, steps: c.stepsFor(n), width: c.widthSlot()}
	null := nullIsIgnored
	if n.Object().Required != nil {
		null = nullIsForGo
	}
	o.ways = c.begin(valueSite(n, offset), null)
	o.first, o.next, o.lookup, o.closing = c.NewLabel(), c.NewLabel(), c.NewLabel(), c.NewLabel()
	o.guess, o.matched, o.values = c.newLabels(len(o.steps)+1), c.newLabels(len(o.fields)), c.newLabels(len(o.fields))
	c.openSeen(n.Object(), o.ways)
	o.opening = c.later(o.unpredicted)
	if len(o.steps) == 0 {
		c.Jump(o.opening)
	}
	hasStep := make([]bool, len(o.fields))
	for i, step := range o.steps {
		o.step(i)
		if step.Field >= 0 {
			hasStep[step.Field] = true
		}
	}
	for i := range o.fields {
		if !hasStep[i] {
			c.laterInPlace(func() {
				o.member(i)
				c.Jump(o.next)
			})
		}
	}
	c.Note("end of the struct")
	c.Bind(o.guess[len(o.steps)])
	c.closer('}', o.next)
	c.Bind(o.closing)
	c.closeSeen(n)
	c.closed(o.ways)
}

// stepsFor returns the keys to expect for n: those that input has shown, or else those of its fields.
func (c *compiler) stepsFor(n *plan.Node) []orders.Step {
	if steps, ok := c.learnt[n]; ok {
		return steps
	}
	fields := n.Object().Fields
	steps := make([]orders.Step, len(fields))
	for i := range fields {
		steps[i] = orders.Step{Text: c.usualText(&fields[i]), Field: i, Optional: fields[i].Optional}
	}
	return steps
}

// usualText returns how this variant expects the key of f to be written, up to the value.
func (c *compiler) usualText(f *plan.Field) string {
	if c.variant&Pretty != 0 {
		return f.Label + " "
	}
	return f.Label
}

func (c *compiler) newLabels(n int) []macro.Label {
	labels := make([]macro.Label, n)
	for i := range labels {
		labels[i] = c.NewLabel()
	}
	return labels
}

// step tests for the key of step i, and deals with its value.
func (o *objectWriter) step(i int) {
	step := o.steps[i]
	before, miss := o.approach(i)
	text := before + step.Text
	o.Bind(o.guess[i])
	if step.Field < 0 {
		o.Note("an unknown key")
		o.JumpIfBits(macro.Bits8, mFlags, macro.Imm(ReportUnknown), miss)
		o.expectForeign(text, miss)
		o.Add(rCursor, macro.Imm(len(text)))
		if step.Long {
			retry, after := o.Here(), o.NewLabel()
			o.leave(o.site(Site{Exit: Skip, Retry: retry, Done: after}))
			o.Bind(after)
			return
		}
		o.skipValue(0)
		return
	}
	f := &o.fields[step.Field]
	o.Note("field", f.Name)
	if step.Text == o.usualText(f) {
		o.expect(text, miss)
	} else {
		o.expectForeign(text, miss)
		if excess := len(text) - (len(f.Name) + keyExtra); excess != 0 {
			o.Add(rCursor, macro.Imm(excess))
		}
	}
	o.member(step.Field)
}

// approach writes what comes before the test for the key of step i. It returns what that test must
// find before the key, and where it goes after a miss.
func (o *objectWriter) approach(i int) (before string, miss macro.Label) {
	if o.variant&Pretty == 0 {
		if i == 0 {
			return "{", o.opening
		}
		before, miss = ",", o.next
	} else {
		if i == 0 {
			o.expectByte('{', o.ways.odd)
			o.indentation(1, o.width)
			return "", o.first
		}
		o.expectByte(',', o.guess[len(o.steps)])
		o.indentation(1, o.width)
		miss = o.lookup
	}
	if o.steps[i].Optional && i+1 < len(o.steps) && (i+1)%maxChain != 0 {
		miss = o.guess[i+1]
	}
	return before, miss
}

// member passes the key of field i, and decodes its value.
func (o *objectWriter) member(i int) {
	o.Bind(o.matched[i])
	o.Add(rCursor, macro.Imm(len(o.fields[i].Name)+keyExtra))
	o.Bind(o.values[i])
	o.noteField(o.node.Object(), i)
	o.field(o.node, &o.fields[i], o.offset)
}

// expect jumps to miss unless the input goes on with text. It does not move the cursor.
func (c *compiler) expect(text string, miss macro.Label) {
	if len(text) < keyExtra || len(text) > maxPredicted { // the field has no label, or a very long one
		c.Jump(miss)
		return
	}
	c.Inline("compare with", text)
	c.leaves.compareText(text, miss)
}

// expectForeign is expect for text that came from input. Such text must not get into executable
// memory, where a sender could make instructions of it. So the code reads it from the heap.
func (c *compiler) expectForeign(text string, miss macro.Label) {
	const word = 8
	padded := new([maxPredicted]byte)
	copy(padded[:], text)
	c.program.foreignTexts = append(c.program.foreignTexts, padded)
	c.Move(t1, macro.Imm(uintptr(unsafe.Pointer(padded)))) // the program keeps it alive, and the heap never moves
	for at := 0; at < len(text); at += word {
		start := max(min(at, len(text)-word), 0) // the last word overlaps the one before
		c.Move(t0, input(start))
		if len(text) < word {
			c.And(t0, c.Const64(1<<(8*len(text))-1))
		}
		c.JumpIf(t0, macro.NotEqual, macro.At(t1, start), miss)
	}
}

// unpredicted writes the paths for keys in another order, with other spacing, or unknown.
func (o *objectWriter) unpredicted() {
	o.expectByte('{', o.ways.odd)
	o.Add(rCursor, macro.Imm(1))
	o.Bind(o.first)
	o.JumpIf8(input(0), macro.Equal, '"', o.lookup)
	o.JumpIf8(input(0), macro.Equal, '}', o.closing)
	o.spaceThen(o.first)

	unknown := o.Here()
	o.skipValue(0)
	o.Bind(o.next)
	o.expectByte(',', o.guess[len(o.steps)])
	o.indentation(1, o.width)
	o.Bind(o.lookup)
	inGo := o.exit(Site{Exit: Key, Node: o.node, Offset: uintptr(o.offset), Retry: o.lookup, Done: o.next, Targets: o.values})
	o.checkLimit(inGo)
	o.expectByte('"', o.later(func() { o.spaceThen(o.lookup) }))
	o.Add(mLookups, macro.Imm(1))
	o.Address(rTable, macro.AtLabel(o.later(func() { o.keyTable(o.node.Object(), o.matched, unknown, inGo) })))
	o.Jump(o.findKey)
}

// skipValue passes over a value, and goes on at done. With no label it falls through.
func (c *compiler) skipValue(done macro.Label) {
	retry, after := c.Here(), c.NewLabel()
	inGo := c.exit(Site{Exit: Skip, Retry: retry, Done: after})
	if c.plan.Schema.UniqueKeys { // Go looks for repeated keys inside, unless it knows that there are none
		c.JumpIfBits(macro.Bits8, mFlags, macro.Imm(ReportUnknown), inGo)
	}
	c.Call(c.skip)
	c.JumpIfSignal(inGo)
	c.Bind(after)
	if done != 0 {
		c.Jump(done)
	}
}

// field decodes one field, after making the embedded structs on the way to it.
func (c *compiler) field(owner *plan.Node, f *plan.Field, offset int) {
	if len(f.Hops) == 0 {
		c.value(f.Node, offset+int(f.Offset))
		return
	}
	retry, done := c.Here(), c.NewLabel()
	inGo := c.exit(Site{Exit: Embedded, Node: owner, Field: f, Offset: uintptr(offset), Retry: retry, Done: done})
	c.Address(t2, inDst(offset))
	for _, hop := range f.Hops {
		if hop.Store.Size >= maxSize {
			c.Jump(inGo)
			c.Bind(done)
			return
		}
		c.Move(rStart, t2)
		c.ensure(macro.At(rStart, int(hop.Offset)), func() {
			if hop.Sealed || hop.Presets != nil {
				c.Jump(inGo)
			} else {
				c.allocate(hop.Store, retry)
			}
		})
	}
	c.within(f.Node, int(f.Offset))
	c.Bind(done)
}
