// Package encoding runs machine code for the encoder. This file decides when a plan is compiled, and
// whether a value gets its code.
package encoding

import (
	"sync/atomic"
	"unsafe"

	"github.com/machjson/machjson/internal/encode"
	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/native/encoding/compile"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/text/scan"
)

const (
	// hotEnough is the output, in bytes, after which a type has repaid a typical compilation.
	hotEnough = 256 << 10

	// callHeat is what a call counts for beyond its output.
	callHeat = 64

	// machineDepth is the depth below which machine code may start. It goes at most
	// compile.MaxDepth deeper, so the search for cycles is left to the portable engine.
	machineDepth = encode.CycleDepth - compile.MaxDepth
)

// A runner is the state of one call, with what machine code needs besides.
type runner struct {
	encode.State
	flags     compile.Flags
	machines  encode.Stack[compile.Machine]
	inspected layout.Interface // see content
	rootWord  unsafe.Pointer   // gives the data word of a call's value an address
}

// Accelerate is for [encode.Host].
func Accelerate() (*encode.State, encode.Runner) {
	r := new(runner)
	return &r.State, r
}

// Restyle implements [encode.Runner].
func (r *runner) Restyle(style encode.Style) {
	when := func(on bool, flag compile.Flags) compile.Flags {
		if on {
			return flag
		}
		return 0
	}
	r.flags = when(style.Quote&scan.EscapeHTML != 0, compile.EscapeHTML) | when(style.ChecksRunes(), compile.CheckUTF8) |
		when(style.EmptyForNilSlice, compile.EmptyForNilSlice) | when(style.EmptyForNilMap, compile.EmptyForNilMap) |
		when(style.VerbatimKeys, compile.VerbatimKeys) | when(style.CallsOptionals, compile.CallsOptionals)
}

// A program is what is kept for one node: its code, or else the work that has been done without any.
type program struct {
	code atomic.Pointer[compile.Code]
	heat atomic.Int64

	shortcut atomic.Pointer[shortcut]
}

func programOf(n *plan.Node) *program { return schema.Kept[program](&n.Native) }

// isSettled reports whether no more code is to come. If code was refused for lack of room, and
// there is room now, it lets the node earn its code anew.
func (p *program) isSettled() bool {
	code := p.code.Load()
	if code != nil && code.Refusal != nil && !code.Refusal.Holds() && p.code.CompareAndSwap(code, nil) {
		p.heat.Store(0)
		return false
	}
	return code != nil
}

// credit counts work for n, and compiles it once it has done enough.
func (p *program) credit(n *plan.Node, work int) {
	if jit.Current() == jit.Eager {
		work = hotEnough
	}
	// Only the call that crosses the threshold compiles; the others carry on without.
	if heat := p.heat.Add(int64(work)); heat >= hotEnough && heat-int64(work) < hotEnough {
		p.code.Store(compile.Compile(n))
	}
}

// codeFor credits n with the given work, and returns its code if there is some that may run.
func (r *runner) codeFor(n *plan.Node, work int) (code *compile.Code, isSettled bool) {
	if !jit.Supported || jit.Current() == jit.Off {
		return nil, true
	}
	p := programOf(n)
	if isSettled = p.isSettled(); !isSettled {
		p.credit(n, work)
	}
	if code = p.code.Load(); code == nil || code.Entry == 0 || r.Depth >= machineDepth {
		return nil, isSettled
	}
	return code, true
}

// Run appends the value at p with machine code if there is any, or else with the portable engine.
func (r *runner) Run(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	code, isSettled := r.codeFor(n, callHeat)
	switch {
	case code != nil:
		return r.run(b, code, p)
	case isSettled:
		return r.Value(b, n, p)
	}
	before := r.Written(b)
	b, err := r.Value(b, n, p)
	if err == nil {
		r.codeFor(n, r.Written(b)-before)
	}
	return b, err
}

// RunLong implements [encode.Runner]. Such a slice is worth compiling at first sight.
func (r *runner) RunLong(b []byte, n *plan.Node, p unsafe.Pointer) (_ []byte, done bool, err error) {
	code, _ := r.codeFor(n, hotEnough)
	if code != nil {
		b, err = r.run(b, code, p)
	}
	return b, code != nil, err
}

// A shortcut says how to write the value of a call, once no more code is to come for its type.
type shortcut struct {
	code      *compile.Code // as codeForHeld returns it, with the next two
	depth     int
	byAddress bool
	leaf      *plan.Node // if there is no code: what the data word points to
}

// Root implements [encode.Runner].
func (r *runner) Root(b []byte, root *encode.Root, data unsafe.Pointer) (_ []byte, err error) {
	s, _ := root.Shortcut.(*shortcut)
	if s == nil {
		s = shortcutFor(root.Node)
		root.Shortcut = s
	}
	switch {
	case s == nil || data == nil || root.Node.Replacement.Load() != nil || jit.Current() == jit.Off:
		return r.Held(b, root.Node, data)
	case s.code == nil:
		return r.Value(b, s.leaf, data)
	case s.byAddress:
		r.rootWord, data = data, unsafe.Pointer(&r.rootWord)
	}
	r.Depth = s.depth
	b, err = r.run(b, s.code, data)
	r.Depth, r.rootWord = 0, nil
	return b, err
}

// shortcutFor returns the shortcut for an interface that holds n.Type, or nil if there is none yet.
func shortcutFor(n *plan.Node) *shortcut {
	p := programOf(n)
	if s := p.shortcut.Load(); s != nil {
		return s
	}
	leaf := n
	if n.Kind == plan.Pointer && n.Direct {
		leaf = n.Elem
	}
	if code, depth, byAddress := codeForHeld(n); code != nil {
		p.shortcut.Store(&shortcut{code, depth, byAddress, nil})
	} else if leaf.Kind.IsQuotable() { // which is never compiled
		p.shortcut.Store(&shortcut{leaf: leaf})
	}
	return p.shortcut.Load()
}

// codeForHeld returns the machine code that does all the work of Held for an interface that holds
// n.Type and whose data word is not nil, or nil. It runs that much deeper, on the data word or on the
// address of a copy of that word.
func codeForHeld(n *plan.Node) (code *compile.Code, depth int, byAddress bool) {
	switch {
	case n.NeedsCopy:
		return nil, 0, false
	case n.Kind == plan.Pointer && n.Direct:
		code, depth = programOf(n.Elem).code.Load(), n.Depth
	case n.Direct && n.Addressable && n.Kind != plan.Map:
		return nil, 0, false // a method may store to the word, so it must lie where the collector sees it
	default:
		code, byAddress = programOf(n).code.Load(), n.Direct
	}
	if code == nil || code.Entry == 0 {
		return nil, 0, false
	}
	return code, depth, byAddress
}

// Prepare compiles the code for an interface that holds n.Type now.
func Prepare(n *plan.Node) {
	if n.Kind == plan.Pointer {
		n = n.Elem // as Held does
	}
	new(runner).codeFor(n, hotEnough)
}
