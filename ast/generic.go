package ast

import (
	"github.com/machjson/machjson/internal/calls"
	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/report/sonic"
	"github.com/machjson/machjson/internal/schema"
)

// Interface returns the value as nil, bool, float64, string, []any or map[string]any.
// Of duplicate keys the last wins. A V_ANY node gives its Go value, until it is edited.
func (n *Node) Interface() (any, error) { return n.generic(false) }

// InterfaceUseNumber is [Node.Interface] with [encoding/json.Number] for numbers.
func (n *Node) InterfaceUseNumber() (any, error) { return n.generic(true) }

// InterfaceUseNode returns []Node for an array, map[string]Node for an object, and otherwise a
// copy of the node.
func (n *Node) InterfaceUseNode() (any, error) {
	if err := n.Check(); err != nil {
		return nil, err
	}
	switch n.content().kind {
	case kindArray:
		return orZero[any](n.ArrayUseNode())
	case kindObject:
		return orZero[any](n.MapUseNode())
	default:
		return n.snapshot(), nil
	}
}

// Array is [Node.Interface] for a node that must be an array.
func (n *Node) Array() ([]any, error) { return genericAs[[]any](n, kindArray, false) }

// ArrayUseNumber is [Node.Array] with [encoding/json.Number] for numbers.
func (n *Node) ArrayUseNumber() ([]any, error) { return genericAs[[]any](n, kindArray, true) }

// ArrayUseNode returns copies of the elements of an array.
func (n *Node) ArrayUseNode() ([]Node, error) {
	if nodes, ok := heldAs[[]Node](n); ok {
		return nodes, nil
	}
	return toSlice(n, copyOf)
}

// Map is [Node.Interface] for a node that must be an object.
func (n *Node) Map() (map[string]any, error) { return genericAs[map[string]any](n, kindObject, false) }

// MapUseNumber is [Node.Map] with [encoding/json.Number] for numbers.
func (n *Node) MapUseNumber() (map[string]any, error) {
	return genericAs[map[string]any](n, kindObject, true)
}

// MapUseNode returns copies of the values of an object. Of duplicate keys the last wins.
func (n *Node) MapUseNode() (map[string]Node, error) {
	if nodes, ok := heldAs[map[string]Node](n); ok {
		return nodes, nil
	}
	if _, err := n.container(kindObject); err != nil {
		return nil, err
	}
	skipped, err := n.outdatedMembers()
	if err != nil {
		return nil, err
	}
	return toMap(n, skipped, copyOf)
}

func copyOf(n *Node) (Node, error) { return n.snapshot(), nil }

func genericAs[T any](n *Node, k kind, useNumber bool) (T, error) {
	if v, ok := heldAs[T](n); ok {
		return v, nil
	}
	if n = n.content(); n.Valid() && n.kind != k {
		return *new(T), ErrUnsupportType
	}
	v, err := n.generic(useNumber)
	t, _ := v.(T) // it fails only beside an error
	return t, err
}

func (n *Node) generic(useNumber bool) (any, error) {
	if err := n.Check(); err != nil {
		return nil, err
	}
	skipped, err := n.outdatedMembers()
	if err != nil {
		return nil, err
	}
	return converter{useNumber, skipped}.convert(n)
}

// A converter makes Go values of a tree that is known not to be too deep.
type converter struct {
	useNumber bool
	skipped   outdated
}

func (c converter) convert(n *Node) (any, error) {
	switch n.kind {
	case kindError:
		return nil, n.Check()
	case kindNull:
		return nil, nil
	case kindTrue, kindFalse:
		return n.kind == kindTrue, nil
	case kindString:
		return orZero[any](n.stringValue())
	case kindNumber:
		if c.useNumber {
			return orZero[any](jsonNumber(n.text, nil))
		}
		return orZero[any](parseFloat(n.text))
	case kindAny:
		if n.isEdited() {
			return c.convert(n.current())
		}
		return n.goValue().value, nil
	case kindArray, kindObject:
		return c.container(n)
	default:
		return nil, ErrUnsupportType
	}
}

func (c converter) container(n *Node) (any, error) {
	switch {
	case n.isRaw():
		return c.decodeText(n)
	case n.kind == kindArray:
		return orZero[any](toSlice(n, c.convert))
	}
	return orZero[any](toMap(n, c.skipped, c.convert))
}

// decodeText converts a raw container without building its tree.
func (c converter) decodeText(n *Node) (any, error) {
	opts := decode.FixUTF8
	if !n.detaches {
		opts |= decode.Borrow
	}
	if c.useNumber {
		opts |= decode.UseNumber
	}
	var v any
	settings := calls.Decoding(opts, schema.Default)
	switch problem := settings.Document(view.Bytes(n.text), &v); {
	case problem == nil:
		return v, nil
	case problem.Cause == decode.Syntax:
		return nil, syntaxError(n.text, problem.Start, problem.Code).detachedIf(n.detaches)
	default:
		return nil, sonic.Translate(problem, n.text, 0)
	}
}

func toSlice[T any](n *Node, convert func(*Node) (T, error)) ([]T, error) {
	b, err := completed(n.container(kindArray))
	if err != nil {
		return nil, err
	}
	out := make([]T, 0, b.len())
	err = b.each(func(p *Pair) error {
		v, err := convert(&p.Value)
		out = append(out, v)
		return err
	})
	return orZero(out, err)
}

func toMap[T any](n *Node, skipped outdated, convert func(*Node) (T, error)) (map[string]T, error) {
	b, err := completed(n.container(kindObject))
	if err != nil {
		return nil, err
	}
	out := make(map[string]T, b.len())
	err = b.each(func(p *Pair) (err error) {
		if !skipped[p] {
			out[p.Key], err = convert(&p.Value)
		}
		return err
	})
	return orZero(out, err)
}
