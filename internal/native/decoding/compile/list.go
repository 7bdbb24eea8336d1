//go:build amd64 || arm64

// This file writes the code for slices, arrays and maps. All three fill a list of elements in
// place, with Dst as the pointer to the next one.

package compile

import (
	"math/bits"
	"unsafe"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/jit/macro"
	"github.com/machjson/machjson/internal/memory/block"
)

// opening passes the bracket at the cursor and the space after it. It jumps to
// empty at the closing bracket, and otherwise falls through at the first item.
// The label that it returns repeats that last test.
func (c *compiler) opening(bracket byte, w ways, width macro.Mem, empty macro.Label) (first macro.Label) {
	closer := macro.Imm(bracket + 2) // in ASCII, for both kinds
	c.expectByte(bracket, w.odd)
	c.Add(rCursor, macro.Imm(1))
	if c.variant&Pretty != 0 {
		c.JumpIf8(input(0), macro.Equal, closer, empty)
		c.indentation(0, width)
	}
	first = c.Here()
	c.JumpIf8(input(0), macro.Equal, closer, empty)
	c.JumpIf8(input(0), macro.BelowEq, ' ', c.later(func() { c.spaceThen(first) }))
	return first
}

// separator follows an item. At a comma it jumps to item if the list has room,
// and to full if not. It falls through at the closing bracket.
func (c *compiler) separator(closer byte, width macro.Mem, item, full macro.Label) {
	again, closing := c.Here(), c.NewLabel()
	c.expectByte(',', closing)
	c.indentation(1, width)
	c.JumpIf(rDst, macro.Below, top(frameLink), item)
	c.Jump(full)
	c.Bind(closing)
	c.closer(closer, again)
}

// closer falls through at the closing bracket. After anything else that may
// follow an item, it goes back to again.
func (c *compiler) closer(bracket byte, again macro.Label) {
	c.indentation(0, c.widthSlot())
	c.expectByte(bracket, c.later(func() {
		c.JumpIf8(input(0), macro.Equal, ',', again)
		c.spaceThen(again)
	}))
}

// closed passes the closing bracket, and ends the value.
func (c *compiler) closed(w ways) {
	c.Add(rCursor, macro.Imm(1))
	c.checkpoint()
	c.Bind(w.done)
}

// pushList opens the frame of a list that starts at t2 and has room up to t1.
func (c *compiler) pushList() {
	c.Move(macro.At(rTop, frameLink), t1)
	c.pushFrame(t2)
}

// claim takes the free span of s for a list: t2 is its start and t1 its end.
func (c *compiler) claim(s *block.Store, retry macro.Label) {
	if s == nil {
		c.findScalarRoom(retry)
		c.Move(rBytes, t2)
		c.Move(t1, mBytesEnd)
		return
	}
	c.findRoom(s, retry)
	c.Move(t1, macro.At(t0, int(spanEnd)))
	c.Add(c.pool(s, poolOpen), macro.Imm(block.SpanSize))
}

// takeArray is claim for a store of Arrays, and goes on at opened. The arena may let go of the array
// before the list closes, and the code could then no longer store its address. So it does that at once.
func (c *compiler) takeArray(s *block.Store, header macro.Mem, retry, opened macro.Label) {
	c.allocate(s, retry)
	c.Move(t1, c.pool(s, poolArraySize))
	c.Add(t1, t2)
	c.JumpIfNotZero(header, opened) // Go will close the list then
	c.Move(header, t2)
}

// item writes the code for an element or a map's value. Those of []any and
// map[string]any hold every kind of value, so they get the whole code inline.
func (c *compiler) item(n *plan.Node, offset int) {
	if d := c.plan.Dynamic(); d != nil && (n == d.List || n == d.Object) {
		c.dynamic(n.Elem, offset)
		return
	}
	c.value(n.Elem, offset)
}

// slice builds the elements in place, and writes the header at the end.
func (c *compiler) slice(n *plan.Node, offset int) {
	w := c.begin(valueSite(n, offset), nullClears)
	width, opened, published := c.widthSlot(), c.NewLabel(), c.NewLabel()
	closeSite := c.site(Site{Exit: CloseList, Node: n, Offset: uintptr(offset), Done: published})
	first := c.opening('[', w, width, c.later(func() { c.emptySlice(n, offset, published) }))
	c.Move(macro.At(rTop, frameSite), macro.Imm(closeSite)) // and InBlock
	c.JumpIfNotZero(inDst(offset+capOffset), c.later(func() {
		c.Store(macro.Bits32, macro.At(rTop, frameOrigin), macro.Imm(decode.Supplied))
		c.Move(t2, inDst(offset))
		c.Multiply(t1, inDst(offset+capOffset), macro.Imm(n.Elem.Size))
		c.Add(t1, t2)
		c.Jump(opened)
	}))
	if n.HasOwnArrays() {
		c.takeArray(n.Store, inDst(offset), first, opened)
	} else {
		c.claim(n.Store, first)
	}
	c.Bind(opened)
	c.pushList()

	item := c.Here()
	if n.Elem.IsScalar() {
		element := c.begin(Site{Exit: Element, Node: n.Elem}, nullIsForGo)
		c.primitive(n.Elem, destination{}, element)
		c.Bind(element.done)
	} else {
		c.item(n, 0)
	}
	c.Add(rDst, macro.Imm(n.Elem.Size))
	c.separator(']', width, item, c.exit(Site{Exit: GrowList, Node: n, Offset: uintptr(offset), Done: item}))
	c.publish(n, offset, closeSite)
	c.Bind(published)
	c.closed(w)
}

func (c *compiler) emptySlice(n *plan.Node, offset int, done macro.Label) {
	old := c.NewLabel()
	c.JumpIfNotZero(inDst(offset), old)
	c.Move(t2, macro.Imm(uintptr(unsafe.Pointer(&decode.Nothing)))) // static, so it never moves
	c.Move(inDst(offset), t2)
	c.Jump(done)
	c.Bind(old)
	c.JumpIfZero(inDst(offset+capOffset), done)
	c.leave(c.site(Site{Exit: EmptyList, Node: n, Offset: uintptr(offset), Done: done}))
}

// publish writes the header of the finished list, and pops its frame.
func (c *compiler) publish(n *plan.Node, offset, closeSite int) {
	header, inBlock, counted := macro.At(t1, offset), c.NewLabel(), c.NewLabel()
	c.Move(t1, top(frameDst))
	c.Move(t2, top(frameStart))
	// The header may already point to the array: Go has published the list for a method, or
	// the array is the target's own, or takeArray has stored it. No pointer changes then.
	inGo := c.exitAt(closeSite)
	notInBlock := func() {
		c.JumpIf32(top(frameOrigin), macro.NotEqual, macro.Imm(decode.Supplied), inGo)
		c.Move(t0, top(frameLink)) // a method may have cut the capacity meanwhile
		c.countElements(t0, n.Elem.Size)
		c.Move(header.Plus(capOffset), t0)
		c.countElements(rDst, n.Elem.Size)
		c.Jump(counted)
	}
	if n.HasOwnArrays() {
		c.JumpIf(t2, macro.NotEqual, header, inGo)
		c.JumpIf32(top(frameOrigin), macro.NotEqual, macro.Imm(decode.InBlock), c.later(notInBlock))
		c.Move(t0, top(frameLink))
		c.Sub(t0, rDst)
		c.JumpIf(t0, macro.Above, macro.Imm(block.SmallSize), inGo) // the array may be too large to keep
	} else {
		c.Load(macro.Bits32, t0, top(frameOrigin))
		c.Or(t0, header)
		c.JumpIfNotZero(t0, c.later(func() {
			c.JumpIf(t2, macro.NotEqual, header, inGo)
			c.JumpIf32(top(frameOrigin), macro.Equal, macro.Imm(decode.InBlock), inBlock)
			notInBlock()
		}))
		c.Bind(inBlock)
		c.Move(header, t2)
	}
	c.noteTaken(n)
	c.countElements(rDst, n.Elem.Size)
	c.Move(header.Plus(capOffset), rDst)
	c.Bind(counted)
	c.Move(header.Plus(lenOffset), rDst)
	c.Move(rDst, t1)
	c.Sub(rTop, macro.Imm(frameSize))
}

// noteTaken tells the arena that the list of n, which starts at t2, ends at Dst. It uses t0.
func (c *compiler) noteTaken(n *plan.Node) {
	switch {
	case n.Store == nil:
		c.Move(rBytes, rDst)
	case n.HasOwnArrays(): // as block.Pool.NoteUsed does
		c.Move(t0, c.pool(n.Store, poolUsed))
		c.Move(c.pool(n.Store, poolUsed+8), t0)
		c.Move(t0, rDst)
		c.Sub(t0, t2)
		c.Move(c.pool(n.Store, poolUsed), t0)
		c.Add(t0, c.pool(n.Store, poolFilled))
		c.Move(c.pool(n.Store, poolFilled), t0)
	default:
		c.Move(t0, c.pool(n.Store, poolOpen))
		c.Sub(t0, macro.Imm(block.SpanSize))
		c.Move(c.pool(n.Store, poolOpen), t0)
		c.Add(t0, c.pool(n.Store, poolLevels))
		c.Move(macro.At(t0, int(spanCur)), rDst)
	}
}

// countElements turns the address in end into the number of elements since t2. The division is
// exact, so it is a shift and a multiplication by the inverse modulo 2^64.
func (c *compiler) countElements(end macro.Reg, size uintptr) {
	c.Sub(end, t2)
	shift := bits.TrailingZeros64(uint64(size))
	c.ShiftRight(end, uint8(shift))
	if odd := uint64(size) >> shift; odd > 1 {
		inverse := odd
		for odd*inverse != 1 { // Newton's step doubles the correct bits
			inverse *= 2 - odd*inverse
		}
		c.Multiply(end, end, c.Const64(inverse))
	}
}

func (c *compiler) array(n *plan.Node, offset int) {
	w := c.begin(valueSite(n, offset), nullIsIgnored)
	width, popped := c.widthSlot(), c.NewLabel()
	open := func() {
		c.Address(t2, inDst(offset))
		c.Address(t1, inDst(offset+int(n.Size)))
		c.Move(macro.At(rTop, frameSite), macro.Imm(0))
		c.pushList()
	}
	short := c.exit(Site{Exit: EndArray, Node: n, Done: popped})
	if c.plan.Schema.StrictForms { // the lengths must agree
		short = c.badSyntax
	}
	c.opening('[', w, width, c.later(func() { open(); c.Jump(short) }))
	open()
	item, after := c.Here(), c.NewLabel()
	c.item(n, 0)
	c.Add(rDst, macro.Imm(n.Elem.Size))
	c.Bind(after)
	long := c.badSyntax
	if !c.plan.Schema.StrictForms {
		long = c.later(func() { c.skipValue(after) })
	}
	c.separator(']', width, item, long)
	c.JumpIf(rDst, macro.NotEqual, top(frameLink), short)
	c.pop()
	c.Bind(popped)
	c.closed(w)
}

// mapping collects entries, which Go moves into the map.
func (c *compiler) mapping(n *plan.Node, offset int) {
	w := c.begin(valueSite(n, offset), nullClears)
	if c.plan.Schema.UniqueKeys { // only a new map shows a repeated key by not growing
		c.JumpIfNotZero(inDst(offset), w.slow)
	}
	width, popped := c.widthSlot(), c.NewLabel()
	closeSite := c.site(Site{Exit: CloseMap, Node: n, Offset: uintptr(offset), Done: popped})
	c.opening('{', w, width, c.exit(Site{Exit: EmptyMap, Node: n, Offset: uintptr(offset), Done: popped}))
	if n.Store.Use == block.Objects {
		c.allocate(n.Store, c.Here())
		c.Address(t1, macro.At(t2, int(n.Store.Size)))
	} else {
		c.claim(n.Store, c.Here())
	}
	c.Move(macro.At(rTop, frameSite), macro.Imm(closeSite))
	c.pushList()

	item, kept, after := c.Here(), c.NewLabel(), c.NewLabel()
	key := ways{retry: item, site: c.site(Site{Exit: Member, Node: n, Retry: item, Done: kept, Other: after})}
	key.slow, key.odd = c.exitAt(key.site), c.later(func() { c.spaceThen(item) })
	c.checkLimit(key.slow)
	if n.Key.Op == plan.String {
		c.expectByte('"', key.odd)
		c.string(destination{}, key)
	} else {
		c.quotedNumber(n.Key, destination{}, key.odd, key.slow)
	}
	c.colon()
	c.item(n, int(n.ValueOffset))
	c.Bind(kept)
	c.Add(rDst, macro.Imm(n.Store.Size))
	c.Bind(after)
	c.separator('}', width, item, c.exit(Site{Exit: GrowMap, Node: n, Offset: uintptr(offset), Done: item}))
	c.leave(closeSite)
	c.Bind(popped)
	c.closed(w)
}

func (c *compiler) colon() {
	again := c.Here()
	c.expectByte(':', c.later(func() { c.spaceThen(again) }))
	c.Add(rCursor, macro.Imm(1))
	if c.variant&Pretty != 0 {
		tight := c.NewLabel()
		c.expectByte(' ', tight)
		c.Add(rCursor, macro.Imm(1))
		c.Bind(tight)
	}
}
