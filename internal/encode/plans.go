// This file finds the plan for a call, and decides when a plan is compiled.

package encode

import (
	"reflect"
	"unsafe"

	"github.com/machjson/machjson/internal/encode/compile"
	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/rules"
)

const (
	// hotEnough is the output, in bytes, after which a type has repaid a typical compilation.
	hotEnough = 256 << 10

	// rootBits is the width of the hash by which an encoder files the types that it was called with.
	rootBits = 5

	// callHeat is what a call counts for beyond its output.
	callHeat = 64

	// longSlice is the length at which a slice is worth compiling at first sight.
	longSlice = 8 << 10

	// machineDepth is the depth below which machine code may start. It goes at most
	// compile.MaxDepth deeper, so the search for cycles is left to the portable engine.
	machineDepth = cycleDepth - compile.MaxDepth
)

// A rootType is what an encoder remembers about a type that it was called with.
type rootType struct {
	word              unsafe.Pointer
	profile           *rules.Profile
	node              *plan.Node // nil for the nil interface
	compact, indented sizeHint

	// If code is set, it writes what the data word of an interface of this type points to, at this depth.
	code  *plan.Code
	depth int
}

// rootSlot returns the place for the type of v, which another type may have taken.
func (e *encoder) rootSlot(v any) *rootType {
	key := uintptr(layout.Words(v).Type) + uintptr(unsafe.Pointer(e.profile)) // only hashed
	return &e.roots[uint64(key)*0x9e3779b97f4a7c15>>(64-rootBits)]
}

func (r *rootType) isFor(v any, profile *rules.Profile) bool {
	return r.word == layout.Words(v).Type && r.profile == profile
}

func (r *rootType) reset(v any, profile *rules.Profile) {
	*r = rootType{word: layout.Words(v).Type, profile: profile}
	if v != nil && profile.Err == nil {
		r.node = plan.ForHeld(profile, reflect.TypeOf(v))
	}
}

// findCode sets r.code if the type has suitable code by now.
func (r *rootType) findCode() {
	if code, depth, byAddress := codeForHeld(r.node); code != nil && !byAddress {
		r.code, r.depth = code, depth
	}
}

// codeForHeld returns the machine code that does all of held's work for an interface that holds
// n.Type and whose data word is not nil, or nil. It runs that much deeper, on the data word or on the
// address of a copy of that word.
func codeForHeld(n *plan.Node) (code *plan.Code, depth int, byAddress bool) {
	switch {
	case n.NeedsCopy:
		return nil, 0, false
	case n.Kind == plan.Pointer && n.Direct:
		code, depth = n.Elem.Code.Load(), n.Depth
	case n.Direct && n.Addressable && n.Kind != plan.Map:
		return nil, 0, false // a method may store to the word, so it must lie where the collector sees it
	default:
		code, byAddress = n.Code.Load(), n.Direct
	}
	if code == nil || code.Entry == 0 {
		return nil, 0, false
	}
	return code, depth, byAddress
}

// inForce returns n, or what Pretouch has put in its place.
func (e *encoder) inForce(n *plan.Node) *plan.Node {
	if other := n.Replacement.Load(); other != nil && e.opts&exact == 0 {
		return other
	}
	return n
}

// Pretouch plans and compiles t now. With onlyOmitNull, omitempty drops only nil from then on
// whenever a value of type t is encoded without the Standard options.
func Pretouch(t reflect.Type, onlyOmitNull bool) {
	e := encoder{compiled: jit.Current() != jit.Off}
	n := plan.For(rules.Default, t, 0)
	if onlyOmitNull {
		n.Replacement.Store(plan.For(rules.Default, t, plan.OnlyOmitNull))
	}
	n = e.inForce(n)
	if n.Kind == plan.Pointer {
		n = n.Elem // as held does
	}
	e.codeFor(n, hotEnough)
}

// readyCode returns the machine code for n if there is some and it may run.
func (e *encoder) readyCode(n *plan.Node) *plan.Code {
	if code := n.Code.Load(); code != nil && code.Entry != 0 && e.depth < machineDepth && e.compiled {
		return code
	}
	return nil
}

// isSettled reports whether no more code is to come for n. If code was refused for lack of room, and
// there is room now, it lets n earn its code anew.
func isSettled(n *plan.Node) bool {
	code := n.Code.Load()
	if code != nil && code.Refusal != nil && !code.Refusal.Holds() && n.Code.CompareAndSwap(code, nil) {
		n.Heat.Store(0)
		return false
	}
	return code != nil
}

// codeFor credits n with the given work, compiles it if it has now done enough, and returns what
// readyCode does.
func (e *encoder) codeFor(n *plan.Node, work int) *plan.Code {
	if e.compiled && !isSettled(n) {
		if jit.Current() == jit.Eager {
			work = hotEnough
		}
		// Only the call that crosses the threshold compiles; the others carry on without.
		if heat := n.Heat.Add(int64(work)); heat >= hotEnough && heat-int64(work) < hotEnough {
			n.Code.Store(compile.Compile(n))
		}
	}
	return e.readyCode(n)
}
