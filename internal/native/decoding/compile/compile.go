//go:build amd64 || arm64

// This file lays out a program: which types get a routine of their own, how routines call each
// other through frames, and how rare paths and exits are set aside.

package compile

import (
	"slices"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/jit/macro"
	"github.com/machjson/machjson/internal/native/decoding/orders"
)

// A compiler writes the code for one plan and variant.
type compiler struct {
	*macro.Assembler
	shared
	leaves leafWriter // writes what differs between instruction sets

	plan    *plan.Plan
	learnt  orders.Orders
	variant Variant
	program Program

	cold     []func() // rarely run code, which goes after the rest
	uses     map[*plan.Node]int
	routines map[*plan.Node]macro.Label
	pending  []*plan.Node // routines still to be written
	inline   int          // levels open in the current routine
	widths   int          // slots of Machine.widths handed out
	lengths  int          // likewise of Machine.lengths

	// frames is how many frames are open in the current routine. mostFrames points to the most
	// so far, which is counted once for the root and once for all routines.
	frames     int
	mostFrames *int
}

// maxSize keeps every offset within an instruction's reach.
const maxSize = 1 << 24

// Worthwhile reports whether machine code could do anything for the plan.
func Worthwhile(p *plan.Plan) bool { return handles(p.Root) }

// handles reports whether there is code for n, other than a return to Go.
func handles(n *plan.Node) bool {
	switch n.Op {
	case plan.Bool, plan.Int, plan.Uint, plan.Float, plan.String, plan.Any, plan.Union, plan.Ignored:
		return true
	case plan.Struct, plan.Optional, plan.Defaulted:
		return n.Size < maxSize
	case plan.Pointer:
		return handles(n.Elem)
	case plan.Slice, plan.Array:
		return n.Size != 0 && n.Size < maxSize && n.Elem.Size != 0 && n.Elem.Size < maxSize
	case plan.Map:
		return n.Store.Size < maxSize/2 && !n.NotesKeys && (n.Key.Op == plan.String || n.Key.IsInteger())
	case plan.Quoted:
		return n.Elem.IsScalar() && n.Elem.Op != plan.Bool
	default:
		return false
	}
}

// Compile writes and installs the code for the structs of p that have been
// planned so far. The others are left to Go. learnt may be nil.
func Compile(p *plan.Plan, variant Variant, learnt orders.Orders) (*Program, error) {
	var inRoot, inRoutines int
	c := &compiler{Assembler: macro.New(), plan: p, learnt: learnt, variant: variant, mostFrames: &inRoot, uses: map[*plan.Node]int{}, routines: map[*plan.Node]macro.Label{}}
	c.leaves = leafWriter{c, c.Native()}
	c.ListIfAsked(listingNames)
	c.count(p.Root)
	c.Grow(4096 + 1024*len(c.uses))
	c.program.Sites = append(make([]Site, 0, 16*len(c.uses)), Site{Exit: Finished}, Site{Exit: BadSyntax})
	c.sharedRoutines()

	c.program.Start = c.startPiece(p.Root.Type.String())
	if p.Root.Op == plan.Any {
		c.dynamic(p.Root, 0)
	} else {
		c.value(p.Root, 0)
	}
	c.leave(FinishedSite)
	for len(c.pending)+len(c.cold) > 0 { // each kind of code may ask for more of both
		for ; len(c.pending) > 0; c.pending = c.pending[1:] {
			c.inline, c.frames, c.mostFrames = 0, 0, &inRoutines
			c.routine(c.pending[0])
		}
		c.startPiece("rare paths")
		for ; len(c.cold) > 0; c.cold = c.cold[1:] {
			c.cold[0]()
		}
	}

	if len(c.routines) > 0 {
		c.program.Headroom = inRoutines + 1 // one more is for a call
	}
	c.program.Frames = inRoot + 1 + c.program.Headroom
	pages, err := c.Install("decode " + p.Root.Type.String())
	if err != nil {
		return nil, err
	}
	program := c.program // a copy, so that the compiler can be collected
	program.Gate, program.pages = pages.Base, pages
	c.resolvePlaces(&program)
	return &program, nil
}

// resolvePlaces turns the labels of the installed program into offsets, which spares each exit a search.
func (c *compiler) resolvePlaces(p *Program) {
	resolved := func(l Place) Place {
		if l == 0 {
			return 0
		}
		return Place(c.Offset(l))
	}
	p.Start = resolved(p.Start)
	for i := range p.Sites {
		s := &p.Sites[i]
		s.Retry, s.Done, s.Other = resolved(s.Retry), resolved(s.Done), resolved(s.Other)
		s.Targets = slices.Clone(s.Targets) // another site may have the same
		for k, l := range s.Targets {
			s.Targets[k] = resolved(l)
		}
	}
}

// count finds how many places each node's code would be needed in.
func (c *compiler) count(n *plan.Node) {
	if !handles(n) {
		return
	}
	if n.Op == plan.Pointer || n.Op == plan.Optional { // always inlined, so each use is a use of what it holds
		c.count(n.Elem)
		return
	}
	c.uses[n]++
	if c.uses[n] > 1 {
		return
	}
	if n.Elem != nil {
		c.count(n.Elem)
	}
	for _, v := range n.Variants {
		c.count(v.Node)
	}
	if n.Op == plan.Struct && n.Reached() {
		for i := range n.Object().Fields {
			c.count(n.Object().Fields[i].Node)
		}
	}
}

// isRoutine reports whether n's code is called, rather than written out here.
func (c *compiler) isRoutine(n *plan.Node) bool {
	const smallStruct, fewSteps = 3, 8
	switch {
	case isFlat(n) || n.Op == plan.Any:
		return false
	case c.inline >= maxInline-1:
		return true
	case n.Op == plan.Pointer || n.Op == plan.Optional || c.uses[n] == 1:
		return false
	case n.Op == plan.Union:
		return true
	case n.Op != plan.Struct:
		return !n.Elem.IsScalar() || n.Op == plan.Map
	case len(c.learnt[n]) > fewSteps: // input decides how many there are, so they must not be written for each use
		return true
	}
	list := n.Object().Fields
	for i := range list {
		if i >= smallStruct || !isFlat(list[i].Node) {
			return true
		}
	}
	return false
}

// isFlat reports whether n's code holds no other node's.
func isFlat(n *plan.Node) bool {
	if (n.Op == plan.Pointer || n.Op == plan.Optional) && n.Elem.Op != plan.Struct {
		n = n.Elem
	}
	return n.IsPrimitive() || n.Op == plan.Quoted || n.Op == plan.Ignored || !handles(n) || n.Op == plan.Struct && !n.Reached()
}

// inFrame counts a frame as open while write runs. The code for what lies in any frame must be written
// in this way, except for that of a call: the driver provides no more frames than are counted.
func (c *compiler) inFrame(write func()) {
	c.frames++
	*c.mostFrames = max(*c.mostFrames, c.frames)
	write()
	c.frames--
}

// call runs the routine for n on the value whose address is in target.
func (c *compiler) call(n *plan.Node, target macro.Reg) {
	entry, ok := c.routines[n]
	if !ok {
		entry = c.NewLabel()
		c.routines[n], c.pending = entry, append(c.pending, n)
	}
	back := c.NewLabel()
	c.Address(t0, macro.AtLabel(back))
	c.Move(macro.At(rTop, frameLink), t0)
	c.push(target)
	c.Jump(entry)
	c.Bind(back)
	c.pop()
}

// routine writes the code that call jumps to.
func (c *compiler) routine(n *plan.Node) {
	c.startPiece(n.Type.String())
	entry, done := c.routines[n], c.NewLabel()
	c.Bind(entry)
	c.JumpIf(rTop, macro.Above, mCeiling, c.exit(Site{Exit: NeedFrames, Node: n, Retry: entry, Done: done}))
	if n.Op == plan.Any {
		c.dynamic(n, 0)
	} else {
		c.inPlace(n, 0)
	}
	c.Bind(done)
	c.JumpTo(top(frameLink))
}

// push opens a frame that is no list, and moves to the value at target.
func (c *compiler) push(target macro.Reg) {
	c.Move(macro.At(rTop, frameSite), macro.Imm(0))
	c.pushFrame(target)
}

// pushFrame opens a frame whose link and site are written already.
func (c *compiler) pushFrame(target macro.Reg) {
	c.Move(macro.At(rTop, frameDst), rDst)
	c.Move(macro.At(rTop, frameStart), target)
	c.Add(rTop, macro.Imm(frameSize))
	c.Move(rDst, target)
}

func (c *compiler) pop() {
	c.Move(rDst, top(frameDst))
	c.Sub(rTop, macro.Imm(frameSize))
}

// startPiece starts a named, aligned piece of code.
func (c *compiler) startPiece(name string) macro.Label {
	c.Align(32)
	c.Symbol(name)
	return c.Here()
}

// later returns the label of code that write will put among the rare paths.
func (c *compiler) later(write func()) macro.Label {
	l := c.NewLabel()
	c.cold = append(c.cold, func() { c.Bind(l); write() })
	return l
}

// laterInPlace is later for the code of a value, which must know what is open around it.
func (c *compiler) laterInPlace(write func()) {
	inline, frames, mostFrames := c.inline, c.frames, c.mostFrames
	c.later(func() {
		c.inline, c.frames, c.mostFrames = inline, frames, mostFrames
		write()
	})
}

// site registers s, and returns its index.
func (c *compiler) site(s Site) int {
	c.program.Sites = append(c.program.Sites, s)
	return len(c.program.Sites) - 1
}

// leave returns to Go with the index of a site.
func (c *compiler) leave(site int) {
	c.Note("exit:", exitNames[c.program.Sites[site].Exit])
	c.Move(t0, macro.Imm(site))
	c.Jump(c.toGo)
}

// exit returns the label of a rare path that returns to Go at a new site.
func (c *compiler) exit(s Site) macro.Label { return c.exitAt(c.site(s)) }

func (c *compiler) exitAt(site int) macro.Label { return c.later(func() { c.leave(site) }) }

// checkLimit jumps to stop if the code must return before it reads on.
func (c *compiler) checkLimit(stop macro.Label) {
	c.JumpIf(rCursor, macro.AboveEq, rLimit, stop)
}

// checkpoint yields if the limit is reached.
func (c *compiler) checkpoint() {
	c.checkLimit(c.exit(Site{Exit: Yield, Retry: c.Here()}))
}

// exitNames are for a listing.
var exitNames = [...]string{
	Finished: "Finished", BadSyntax: "BadSyntax", Yield: "Yield", Value: "Value", Measured: "Measured",
	Unplanned: "Unplanned", Element: "Element", Embedded: "Embedded", Member: "Member", Key: "Key", Skip: "Skip",
	Choice: "Choice", Preset: "Preset", RepeatedField: "RepeatedField", MissingField: "MissingField", Spilled: "Spilled",
	NeedRoom: "NeedRoom", NeedFrames: "NeedFrames", GrowList: "GrowList", CloseList: "CloseList",
	EmptyList: "EmptyList", GrowMap: "GrowMap", CloseMap: "CloseMap", EndArray: "EndArray", EmptyMap: "EmptyMap",
}
