// This file copies, compares and prints a node as a whole, by way of its text.

package ast

import (
	"fmt"

	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/equal"
)

// Clone returns a raw node for the JSON of n, which shares nothing with n or with any Go value in
// it. The clone of a zero Node is zero. If n cannot be marshalled, the result carries the error.
func (n *Node) Clone() Node {
	if n != nil && n.kind == kindNone {
		return Node{}
	}
	text, err := n.validText()
	if err != nil {
		return *errorNode(err)
	}
	return copiedNode(text, true)
}

// Equal reports whether two nodes hold the same value, as machjson.Equal does for their JSON.
func (n *Node) Equal(other *Node) (bool, error) {
	a, err := n.validText()
	if err != nil {
		return false, err
	}
	b, err := other.validText()
	return err == nil && equal.Values(a, b), err
}

// validText is [Node.Raw] with a check of the text, which the caller must not change.
func (n *Node) validText() ([]byte, error) {
	text, err := n.Raw()
	if err != nil || n.isRaw() && n.valid {
		return view.Bytes(text), err
	}
	// Parts that are each valid may be too deep together, and a Go value's method may write space.
	whole := NewRaw(text)
	return view.Bytes(whole.text), whole.Check()
}

// Format makes package fmt print the node's JSON as it would a string, or else the node's error.
// It copies the node; beside other readers print the result of [Node.Raw].
func (n Node) Format(f fmt.State, verb rune) {
	text, err := n.Raw()
	if err != nil {
		text = errorNode(err).Error()
	}
	_, _ = fmt.Fprintf(f, fmt.FormatString(f, verb), text) // a State cannot fail
}
