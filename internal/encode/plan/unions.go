// This file plans the variants of unions, each with the member that names it.

package plan

import (
	"reflect"
	"slices"

	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/schema"
)

func (b builder) union(n *Node, union *schema.Union, v Variant) {
	n.Kind, n.Union = Union, union
	for _, variant := range union.Variants {
		if union.NamesOf(variant.Type)[0] != variant.Name { // the type has been planned
			continue
		}
		// A value and a pointer to it are written alike, whichever of the two is listed.
		for _, t := range []reflect.Type{variant.Struct(), reflect.PointerTo(variant.Struct())} {
			if t.Implements(n.Type) {
				n.Variants = append(n.Variants, Choice{Word: layout.InterfaceWord(n.Type, t), Node: b.variant(union, t, v&^addressable)})
			}
		}
	}
}

// heldNode plans t for an interface that has no Union, such as the argument of Marshal. A variant
// of a union keeps its name there, or nobody could read it back.
func (b builder) heldNode(t *schema.Type) *Node {
	switch held := t.Held(); {
	case held.Err != nil:
		n := b.newNode(t.Go, 0)
		n.Kind, n.Err = Refused, held.Err
		return n
	case held.Union != nil:
		return b.variant(held.Union, t.Go, 0)
	}
	return b.node(t.Go, 0)
}

// variant plans the struct or pointer t with one more member, which names it. The nodes are its own.
func (b builder) variant(union *schema.Union, t reflect.Type, v Variant) *Node {
	n := b.newNode(t, v)
	if t.Kind() == reflect.Pointer {
		n.Kind, n.Elem = Pointer, b.variant(union, t.Elem(), v|addressable)
		n.Depth = depthOf(n)
		return n
	}
	b.byType(n, b.Of(t), v)
	naming := b.newNode(t, v)
	naming.Kind, naming.Names, naming.UnionKey = Naming, union.NamesOf(t), union.Key
	if own := b.Of(t).KeyField(union.Key); own != nil {
		naming.KeyField = &Field{Offset: own.Followed().Offset, Via: own.Followed().Hops}
		n.Fields = slices.DeleteFunc(n.Fields, func(f Field) bool { return f.Name == own.Name })
	}
	switch {
	case n.Kind != Struct:
		naming.Kind, naming.Elem = Spliced, n
		return naming
	case naming.KeyField == nil || len(naming.Names) == 1:
		naming.Kind, naming.Text = Constant, naming.Names[0]
	}
	if n.Taken != nil {
		n.Taken[union.Key] = true
	}
	tag := Field{Kind: naming.Kind, Node: naming}
	tag.setName(union.Key)
	tag.summarize()
	n.Fields = slices.Insert(n.Fields, 0, tag)
	n.chainFields()
	return n
}
