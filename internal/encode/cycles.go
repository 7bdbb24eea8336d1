// This file finds values that contain themselves.

package encode

import (
	"reflect"
	"unsafe"

	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/text/scan"
)

// CycleDepth is where the search for cycles begins, as in encoding/json. Shallower values, which
// are nearly all, pay nothing for it.
const CycleDepth = 1000

// A reference identifies a pointer, slice or map that is being encoded.
type reference struct {
	typ    reflect.Type
	target unsafe.Pointer
	length int
}

// guarded is follow for values so deep that they may be part of a cycle.
func (e *State) guarded(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	if e.schema.HandsBackErrors {
		return e.handOverDeep(b, n, p)
	}
	ref := reference{typ: n.Type, target: *(*unsafe.Pointer)(p)}
	if n.Kind == plan.Slice {
		ref.length = (*layout.Slice)(p).Len
	}
	if _, open := e.visiting[ref]; open {
		return nil, e.cycle(b, n, p)
	}
	if e.schema.CountsBrackets && e.Depth >= scan.MaxDepth && opensBracket(n, p) {
		return nil, e.fail(b, Problem{Cause: TooDeep})
	}
	if e.visiting == nil {
		e.visiting = map[reference]struct{}{}
	}
	e.visiting[ref] = struct{}{}
	b, err := e.follow(b, n, p)
	delete(e.visiting, ref)
	if len(e.visiting) == 0 {
		e.visiting = nil
	}
	return b, err
}

// opensBracket reports whether the value at p counts as a level of nesting.
func opensBracket(n *plan.Node, p unsafe.Pointer) bool {
	if n.Kind == plan.Pointer {
		return n.Elem.Kind == plan.Struct || n.Elem.Kind == plan.Array
	}
	return valueAt(n, p).Len() > 0
}

func (e *State) cycle(b []byte, n *plan.Node, p unsafe.Pointer) error {
	return e.fail(b, Problem{Cause: Cycle, Node: n, Value: boxed(n, p)})
}
