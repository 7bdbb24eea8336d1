// This file plans the variants of unions, each with the member that names it.

package plan

import (
	"reflect"
	"slices"

	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/schema"
)

func (b builder) union(n *Node, union *schema.Union, v Variant) {
	n.Kind = Union
	for _, variant := range union.Variants {
		// A value and a pointer to it are written alike, whichever of the two is listed.
		for _, t := range []reflect.Type{variant.Struct(), reflect.PointerTo(variant.Struct())} {
			if t.Implements(n.Type) {
				n.Variants = append(n.Variants, Choice{Word: layout.InterfaceWord(n.Type, t), Node: b.variant(union.Key, variant.Name, t, v&^addressable)})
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
		return b.variant(held.Union.Key, held.Name, t.Go, 0)
	}
	return b.node(t.Go, 0)
}

// variant plans the struct or pointer t with one more member, which names it. The nodes are its own.
func (b builder) variant(key, name string, t reflect.Type, v Variant) *Node {
	n := b.newNode(t, v)
	if t.Kind() == reflect.Pointer {
		n.Kind, n.Elem = Pointer, b.variant(key, name, t.Elem(), v|addressable)
		n.Depth = depthOf(n)
		return n
	}
	b.byType(n, b.Of(t), v)
	if n.Kind != Struct {
		spliced := b.newNode(t, v)
		spliced.Kind, spliced.Elem, spliced.UnionKey, spliced.Text = Spliced, n, key, name
		return spliced
	}
	tag := Field{Kind: Constant, Node: &Node{Kind: Constant, Text: name}}
	tag.setName(key)
	tag.summarize()
	n.Fields = slices.Insert(n.Fields, 0, tag)
	n.chainFields()
	return n
}
