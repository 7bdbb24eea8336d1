package decjit

import (
	"github.com/machjson/machjson/internal/block"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/jit/x86"
	"github.com/machjson/machjson/internal/plan/decplan"
)

type compiler struct {
	x86.Assembler
	shared

	plan    *decplan.Plan
	variant Variant
	program Program
	symbols []jit.Symbol

	cold     []func() // rarely run code, which goes after the rest
	uses     map[*decplan.Node]int
	routines map[*decplan.Node]x86.Label
	pending  []*decplan.Node // routines still to be written
	inline   int             // levels open in the current routine
	deepest  int             // the most so far
	widths   int
}

// maxSize keeps every offset within an instruction's reach.
const maxSize = 1 << 24

// Worthwhile reports whether machine code could do anything for the plan.
func Worthwhile(p *decplan.Plan) bool { return handles(p.Root) }

// handles reports whether there is code for n, other than a return to Go.
func handles(n *decplan.Node) bool {
	switch n.Op {
	case decplan.Bool, decplan.Int, decplan.Uint, decplan.Float, decplan.String, decplan.Any:
		return true
	case decplan.Struct:
		return n.Size < maxSize
	case decplan.Pointer:
		return handles(n.Elem)
	case decplan.Slice, decplan.Array:
		return n.Size != 0 && n.Size < maxSize && n.Elem.Size != 0 && n.Elem.Size < maxSize
	case decplan.Map:
		return n.Store.Size < maxSize/2 && (n.Key.Op == decplan.String || n.Key.IsScalar())
	case decplan.Quoted:
		return n.Elem.Op == decplan.Int || n.Elem.Op == decplan.Uint
	default:
		return false
	}
}

// Compile writes and installs the code for the structs of p that have been
// planned so far. The others are left to Go.
func Compile(p *decplan.Plan, variant Variant) (*Program, error) {
	c := &compiler{plan: p, variant: variant, uses: map[*decplan.Node]int{}, routines: map[*decplan.Node]x86.Label{}}
	c.count(p.Root)
	c.Grow(4096 + 1024*len(c.uses))
	c.program.Sites = append(make([]Site, 0, 16*len(c.uses)), Site{Exit: Finished}, Site{Exit: BadSyntax})
	c.sharedRoutines()

	c.program.Start = c.symbol(p.Root.Type.String())
	if p.Root.Op == decplan.Any {
		c.dynamic(p.Root, 0)
	} else {
		c.value(p.Root, 0)
	}
	c.leave(0)
	c.program.Frames = c.deepest + 2     // for a call, and for the embedded pointers before it
	for len(c.pending)+len(c.cold) > 0 { // each kind of code may ask for more of both
		for ; len(c.pending) > 0; c.pending = c.pending[1:] {
			c.routine(c.pending[0])
		}
		for c.symbol("rare paths"); len(c.cold) > 0; c.cold = c.cold[1:] {
			c.cold[0]()
		}
	}

	program := c.program
	code := c.Link()
	program.offsets = c.Offsets()
	var err error
	program.Gate, err = jit.Install("decode "+p.Root.Type.String(), code, c.symbols)
	return &program, err
}

// count finds how many places each node's code would be needed in.
func (c *compiler) count(n *decplan.Node) {
	if !handles(n) {
		return
	}
	if n.Op == decplan.Pointer { // always inlined, so each use is a use of its target
		c.count(n.Elem)
		return
	}
	if c.uses[n]++; c.uses[n] > 1 {
		return
	}
	if n.Elem != nil {
		c.count(n.Elem)
	}
	if n.Op == decplan.Struct && n.Reached() {
		for i := range n.Object().Fields {
			c.count(n.Object().Fields[i].Node)
		}
	}
}

// isRoutine reports whether n's code is called, rather than written out here.
func (c *compiler) isRoutine(n *decplan.Node) bool {
	const smallStruct = 3
	switch {
	case isLeaf(n) || n.Op == decplan.Any:
		return false
	case c.inline >= maxInline-1:
		return true
	case n.Op == decplan.Pointer || c.uses[n] == 1:
		return false
	case n.Op != decplan.Struct:
		return !n.Elem.IsScalar() || n.Op == decplan.Map
	}
	list := n.Object().Fields
	for i := range list {
		if i >= smallStruct || !isLeaf(list[i].Node) {
			return true
		}
	}
	return false
}

// isLeaf reports whether n's code holds no other node's.
func isLeaf(n *decplan.Node) bool {
	if n.Op == decplan.Pointer && n.Elem.Op != decplan.Struct {
		n = n.Elem
	}
	return n.Op <= decplan.String || n.Op == decplan.Quoted || !handles(n) || n.Op == decplan.Struct && !n.Reached()
}

// call runs the routine for n on the value whose address is in target.
func (c *compiler) call(n *decplan.Node, target x86.Reg) {
	entry, ok := c.routines[n]
	if !ok {
		entry = c.NewLabel()
		c.routines[n], c.pending = entry, append(c.pending, n)
	}
	back := c.NewLabel()
	c.Lea(ax, x86.AtLabel(back))
	c.Mov(x86.At(rTop, frameLink), ax)
	c.push(target)
	c.Jmp(entry)
	c.Bind(back)
	c.pop()
}

func (c *compiler) routine(n *decplan.Node) {
	c.symbol(n.Type.String())
	entry, done := c.routines[n], c.NewLabel()
	c.Bind(entry)
	c.Cmp(rTop, mCeiling)
	c.J(x86.AboveEq, c.exit(Site{Exit: NeedFrames, Node: n, Retry: entry, Done: done}))
	if n.Op == decplan.Any {
		c.dynamic(n, 0)
	} else {
		c.written(n, 0)
	}
	c.Bind(done)
	c.JmpTo(top(frameLink))
}

// push opens a frame that is no list, and moves to the value at target.
func (c *compiler) push(target x86.Reg) {
	c.Mov(x86.At(rTop, frameSite), x86.Imm(0))
	c.pushFrame(target)
}

func (c *compiler) pushFrame(target x86.Reg) {
	c.Mov(x86.At(rTop, frameDst), rDst)
	c.Add(rTop, x86.Imm(frameSize))
	c.Mov(rDst, target)
}

func (c *compiler) pop() {
	c.Mov(rDst, top(frameDst))
	c.Sub(rTop, x86.Imm(frameSize))
}

// top addresses a field of the innermost frame.
func top(offset int) x86.Mem { return x86.At(rTop, offset-frameSize) }

func input(offset int) x86.Mem  { return x86.At(rCursor, offset) }
func target(offset int) x86.Mem { return x86.At(rDst, offset) }

// symbol starts a named, aligned piece of code.
func (c *compiler) symbol(name string) x86.Label {
	c.Align(32)
	c.symbols = append(c.symbols, jit.Symbol{Name: name, Offset: c.Len()})
	return c.Here()
}

// later returns the label of code that write will put among the rare paths.
func (c *compiler) later(write func()) x86.Label {
	l := c.NewLabel()
	c.cold = append(c.cold, func() { c.Bind(l); write() })
	return l
}

func (c *compiler) site(s Site) int {
	c.program.Sites = append(c.program.Sites, s)
	return len(c.program.Sites) - 1
}

// leave returns to Go with the index of a site.
func (c *compiler) leave(site int) {
	c.Mov32(ax, x86.Imm(site))
	c.Jmp(c.toGo)
}

// exit returns the label of a rare path that returns to Go at a new site.
func (c *compiler) exit(s Site) x86.Label { return c.exitAt(c.site(s)) }

func (c *compiler) exitAt(site int) x86.Label { return c.later(func() { c.leave(site) }) }

// checkLimit jumps to stop if the code must return before it reads on.
func (c *compiler) checkLimit(stop x86.Label) {
	c.Cmp(rCursor, rLimit)
	c.J(x86.AboveEq, stop)
}

// checkpoint yields if the limit is reached.
func (c *compiler) checkpoint() {
	c.checkLimit(c.exit(Site{Exit: Yield, Retry: c.Here()}))
}

func (c *compiler) pool(s *block.Store, offset int) x86.Mem {
	c.program.Pools = max(c.program.Pools, s.Index+1)
	return x86.At(rPools, s.Index*poolSize+offset)
}

// findRoom leaves the free span of s in AX and its first free byte in DX. If
// the span is empty, Go refills it and the code goes on at retry.
func (c *compiler) findRoom(s *block.Store, retry x86.Label) {
	c.Mov(ax, c.pool(s, poolLevels))
	c.Add(ax, c.pool(s, poolOpen))
	c.Mov(dx, x86.At(ax, int(spanCur)))
	c.Cmp(dx, x86.At(ax, int(spanEnd)))
	c.J(x86.AboveEq, c.exit(Site{Exit: NeedRoom, Store: s, Retry: retry}))
}

// findScalarRoom is findRoom for the block of bytes. DX is aligned, with room for a word.
func (c *compiler) findScalarRoom(retry x86.Label) {
	c.Lea(dx, x86.At(rBytes, 7))
	c.And(dx, x86.Imm(-8))
	c.Cmp(dx, mBytesEnd)
	c.J(x86.AboveEq, c.exit(Site{Exit: NeedRoom, Retry: retry}))
}

// allocate leaves in DX the address of a zero value from s, or of a zero scalar if s is nil.
func (c *compiler) allocate(s *block.Store, retry x86.Label) {
	if s == nil {
		c.findScalarRoom(retry)
		c.Lea(rBytes, x86.At(dx, 8))
		c.Mov(x86.At(dx, 0), x86.Imm(0))
		return
	}
	c.findRoom(s, retry)
	if s.Use == block.Objects {
		c.Add(x86.At(ax, int(spanCur)), x86.Imm(8))
		c.Mov(dx, x86.At(dx, 0))
		return
	}
	c.Lea(cx, x86.At(dx, int(s.Size)))
	c.Mov(x86.At(ax, int(spanCur)), cx)
}
