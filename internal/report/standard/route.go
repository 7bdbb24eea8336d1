// This file works out the way to a problem. The engines keep no path while they decode, because only errors need one.

package standard

import (
	"reflect"
	"slices"
	"strings"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/text/trail"
)

// rootType returns the type of what the caller's pointer points to.
func rootType(p *decode.Problem) reflect.Type { return p.Route[len(p.Route)-1].Plan.Root.Type }

// retrace follows the way to the problem through the plans. It returns the
// innermost struct, the names of the fields with dots between them, and the value's declared type.
func retrace(p *decode.Problem, src []byte) (owner reflect.Type, path string, declared reflect.Type) {
	names := make([]string, 0, 8)
	for index, l := range slices.Backward(p.Route) {
		goal := p.Start
		if index > 0 {
			goal = p.Route[index-1].Start
		}
		if declared == nil {
			declared = l.Plan.Target
		}
		if goal == l.Start {
			continue
		}
		n, text := l.Plan.Root, src[l.Start:]
		for _, level := range trail.LevelsAt(make([]trail.Level, 0, 4), text, goal-l.Start) {
			if !level.InArray && level.KeyEnd == 0 { // a key belongs to its object
				continue
			}
			key := level.Key(text)
			n = holderOf(n, key)
			if n.Op == plan.Struct {
				index := n.Object().Find(key, false)
				if index < 0 { // text that was only bracket-matched has led the path astray
					break
				}
				f := &n.Object().Fields[index]
				for depth := 1; depth < len(f.Index) && !l.Plan.Schema.ShortFieldPaths; depth++ {
					names = append(names, n.Type.FieldByIndex(f.Index[:depth]).Name)
				}
				owner, names, n = n.Type, append(names, f.Name), f.Node
			} else if n.Elem != nil { // not inside an empty interface
				n = n.Elem
			}
			declared = n.Type
		}
	}
	return owner, strings.Join(names, "."), declared
}

// holderOf looks through pointers and rules to the node that has the member named key. Of a
// union's variants it takes the first with such a field, which gives the right names.
func holderOf(n *plan.Node, key []byte) *plan.Node {
	for n.Wraps() {
		n = n.Elem
	}
	for _, v := range n.Variants {
		if v.Node.Op == plan.Struct && v.Node.Object().Find(key, false) >= 0 {
			return v.Node
		}
	}
	return n
}
