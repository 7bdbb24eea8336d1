// This file changes a node as a user's rules, or the dialect of encoding/json/v2, demand.

package plan

import (
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/rules"
)

// byRule plans a type that a rule replaces.
func (b builder) byRule(n *Node, v Variant) {
	if c := b.profile.Conversions[n.Type]; c != nil {
		n.setConversion(c)
		n.Elem = b.node(c.Wire, v|addressable)
		return
	}
	union := b.profile.Unions[n.Type]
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

func (n *Node) setConversion(c *rules.Conversion) {
	n.Kind, n.Conversion = Converted, c
	n.Receiver, n.WireWord = layout.TypeWord(reflect.PointerTo(n.Type)), layout.TypeWord(reflect.PointerTo(c.Wire))
}

// heldNode plans t for an interface that has no Union, such as the argument of Marshal. A variant
// of a union keeps its name there, or nobody could read it back.
func (b builder) heldNode(t reflect.Type) *Node {
	switch held := b.profile.Held(t); {
	case held.Err != nil:
		n := b.newNode(t, 0)
		n.Kind, n.Err = Refused, held.Err
		return n
	case held.Union != nil:
		return b.variant(held.Union.Key, held.Name, t, 0)
	}
	return b.node(t, 0)
}

// variant plans the struct or pointer t with one more member, which names it. The nodes are its own.
func (b builder) variant(key, name string, t reflect.Type, v Variant) *Node {
	if t.Kind() == reflect.Pointer {
		pointer := b.newNode(t, 0)
		pointer.Kind, pointer.Elem = Pointer, b.variant(key, name, t.Elem(), v|addressable)
		pointer.Depth = depthOf(pointer)
		return pointer
	}
	n := b.newNode(t, v)
	b.byType(n, v)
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

// checkHidden refuses n if the type t in it, which codes itself, keeps a field from the rule Omit.
func (b builder) checkHidden(n *Node, t reflect.Type) {
	hidden := b.profile.Hidden(t)
	n.HidesInterfaces = hidden.HasInterfaces
	if hidden.Err != nil {
		n.Kind, n.Err, n.Blamed = Refused, fmt.Errorf("machjson: %w", hidden.Err), nil
	}
}

var durationType = reflect.TypeFor[time.Duration]()

// adjust applies the rules that go by the kind of a type, and the dialect.
func (b builder) adjust(n *Node, v Variant) {
	kind, profile := n.Type.Kind(), b.profile
	if profile.Second {
		adjustToSecond(n)
	}
	isWide := (n.Kind == Int64 || n.Kind == Uint64) && (kind == reflect.Int64 || kind == reflect.Uint64)
	if profile.QuoteInt64 && isWide || profile.QuoteNumbers && Int8 <= n.Kind && n.Kind <= Float64 {
		n.Elem = b.newNode(n.Type, v)
		n.Kind, n.Elem.Kind = Quoted, n.Kind
	}
}

// adjustToSecond hands to encoding/json/v2 what the engines do not encode as it does. Each handing
// over has a cost, so it gets a container whole if that is mostly made of such values.
func adjustToSecond(n *Node) {
	foreignFields := 0
	for i := range n.Fields {
		if n.Fields[i].Node.Kind == Foreign {
			foreignFields++
		}
	}
	switch {
	case n.Kind == Array && n.Type.Elem() == reflect.TypeFor[byte]():
		n.Kind = ByteArray
	case n.Type == durationType, n.Kind == Number && n.Profile.QuoteNumbers,
		n.Elem != nil && n.Elem.Kind == Foreign, 3*foreignFields > len(n.Fields):
		n.Kind = Foreign
	}
	n.NeedsCopy = !n.Direct && hasPointerMethods(n.Type)
}

// hasPointerMethods reports whether any part of a value of type t has methods that need its address.
func hasPointerMethods(t reflect.Type) bool {
	if (t.PkgPath() != "" || t.Kind() == reflect.Struct) && reflect.PointerTo(t).NumMethod() > t.NumMethod() {
		return true
	}
	switch t.Kind() {
	case reflect.Array:
		return hasPointerMethods(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if hasPointerMethods(t.Field(i).Type) {
				return true
			}
		}
	default:
	}
	return false
}

// setSecondEmptiness is omitempty as encoding/json/v2 has it: what counts is the JSON that comes out.
func (f *Field) setSecondEmptiness(t reflect.Type) {
	hasMethod := t.Kind() != reflect.Pointer && t.Kind() != reflect.Interface && methodOf(t, true) != NoMethod
	if !hasMethod && (scalarKind(t) == String || scalarKind(t) == Foreign) {
		f.Omit = emptyTest(t)
	}
	target := t
	if t.Kind() == reflect.Pointer {
		target = t.Elem()
	}
	switch kind := target.Kind(); {
	case target == reflect.TypeFor[time.Time]():
	case methodOf(target, true) != NoMethod:
		f.DropIfEmpty = true
	case kind <= reflect.Float64: // a number or a boolean is never empty
	default:
		f.DropIfEmpty = target != t || kind == reflect.Struct || kind == reflect.Interface
	}
}
