package encode

import (
	"reflect"

	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/jit/encjit"
	"github.com/machjson/machjson/internal/plan"
	"github.com/machjson/machjson/internal/plan/encplan"
)

const (
	// hotEnough is the output, in bytes, after which a type has repaid a typical compilation.
	hotEnough = 256 << 10

	// callHeat is what a call counts for beyond its output.
	callHeat = 64

	// longSlice is the length at which a slice is worth compiling at first sight.
	longSlice = 8 << 10

	// machineDepth is the depth below which machine code may start. It goes at most
	// encjit.MaxDepth deeper, so the search for cycles is left to the portable engine.
	machineDepth = cycleDepth - encjit.MaxDepth
)

// overrides holds the plans that Pretouch has changed.
var overrides plan.Cache[encplan.Node]

func (e *encoder) planFor(t reflect.Type) *encplan.Node {
	if e.opts&exact == 0 {
		if n := overrides.Get(t, 0); n != nil {
			return n
		}
	}
	return encplan.For(t, 0)
}

// Pretouch plans and compiles t now. With onlyOmitNull, omitempty drops only nil from then on
// whenever a value of type t is encoded without the Standard options.
func Pretouch(t reflect.Type, onlyOmitNull bool) {
	if onlyOmitNull {
		overrides.Set(t, 0, encplan.For(t, encplan.OnlyOmitNull))
	}
	var e encoder
	e.codeFor(e.planFor(t), hotEnough)
}

// codeFor returns machine code for n, or nil if none should run. Without code, the node is
// credited with the given work, and compiled if it has done enough.
func (e *encoder) codeFor(n *encplan.Node, work int) *encplan.Code {
	mode := jit.Current()
	if !jit.Supported || mode == jit.Off || e.depth >= machineDepth {
		return nil
	}
	code := n.Code.Load()
	if code == nil {
		if mode == jit.Eager {
			work = hotEnough
		}
		// Only the call that crosses the threshold compiles; the others carry on without.
		if heat := n.Heat.Add(int64(work)); heat < hotEnough || heat-int64(work) >= hotEnough {
			return nil
		}
		code = encjit.Compile(n)
		n.Code.Store(code)
	}
	if code.Entry == 0 {
		return nil
	}
	return code
}
