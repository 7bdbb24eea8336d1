// This file lets a Go value in the tree be read and edited like the rest.

package ast

import (
	"sync/atomic"

	"github.com/machjson/machjson/encoder"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/equal"
)

// A goValue is the extra of a V_ANY node.
type goValue struct {
	value   any
	encoded atomic.Pointer[encodedValue] // made when a call first looks inside
}

type encodedValue struct {
	text []byte
	tree Node // starts as that text
}

func (n *Node) goValue() *goValue { return n.body.extra.(*goValue) }

// content returns the node that holds the JSON of n, which is n itself unless that is a Go value.
func (n *Node) content() *Node {
	if n != nil && n.kind == kindAny {
		return n.encode()
	}
	return n
}

// encode lets the first of the readers that race win.
func (n *Node) encode() *Node {
	g := n.goValue()
	if g.encoded.Load() == nil {
		text, err := encoder.Encode(g.value, 0)
		if err != nil {
			return errorNode(err)
		}
		g.encoded.CompareAndSwap(nil, &encodedValue{text, NewRaw(view.String(text))})
	}
	return &g.encoded.Load().tree
}

// current is [Node.content] for a Go value that has been encoded already, and otherwise n.
func (n *Node) current() *Node {
	if n.kind == kindAny && n.goValue().encoded.Load() != nil {
		return n.encode()
	}
	return n
}

// isEdited reports whether a V_ANY node differs from its Go value. A child can be changed through a
// pointer, without any call, so only the text can tell.
func (n *Node) isEdited() bool {
	e := n.goValue().encoded.Load()
	if e == nil {
		return false
	}
	text, err := e.tree.Raw()
	return err != nil || !equal.Values(view.Bytes(text), e.text)
}

// heldAs returns the Go value of a V_ANY node, if that is a T and no edit has outdated it.
func heldAs[T any](n *Node) (v T, ok bool) {
	if n.TypeSafe() == V_ANY {
		v, ok = n.goValue().value.(T)
	}
	return v, ok && !n.isEdited()
}
