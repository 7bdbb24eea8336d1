// This file builds the nodes of a plan from the schema.

package plan

import (
	"fmt"
	"math/bits"
	"reflect"
	"time"

	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/schema"
)

// Variant holds what, besides the type, decides the shape of a plan.
type Variant uint32

// The variants. Each combination has a slot in the schema's entry for a type.
const (
	addressable  Variant = 1 << iota
	OnlyOmitNull         // omitempty drops only nil
	asVariant            // the type is held by an interface, and may be a union's variant; this one stands alone
)

// ForHeld returns the plan for a value of type t that an interface holds.
func ForHeld(s *schema.Schema, t reflect.Type) *Node {
	if s.Unions != nil {
		return For(s, t, asVariant)
	}
	return For(s, t, 0)
}

// For returns the plan for a value of type t.
func For(s *schema.Schema, t reflect.Type, v Variant) *Node {
	key := nodeKey{s.Of(t), v}
	if n, ok := key.slot().Load().(*Node); ok {
		return n
	}
	s.Planning.Lock()
	defer s.Planning.Unlock()
	b := builder{s, map[nodeKey]*Node{}}
	root := b.node(t, v)
	for key, n := range b.fresh {
		key.slot().Store(n)
	}
	return root
}

type nodeKey struct {
	typ     *schema.Type
	variant Variant
}

func (k nodeKey) slot() *schema.Slot { return &k.typ.Plans[schema.EncodingPlans+k.variant] }

// A builder holds nodes until all that they reach are complete.
type builder struct {
	*schema.Schema
	fresh map[nodeKey]*Node
}

func (b builder) newNode(t reflect.Type, v Variant) *Node {
	n := &Node{Type: t, Size: t.Size(), Schema: b.Schema, Direct: layout.IsDirect(t), Addressable: v&addressable != 0 || b.MethodsOfCopies}
	if t.Kind() == reflect.Map {
		n.Word = layout.TypeWord(t)
	}
	if t.Kind() == reflect.Interface {
		n.Lens = layout.LensFor(t)
	}
	return n
}

func (b builder) node(goType reflect.Type, v Variant) *Node {
	t := b.Of(goType)
	key := nodeKey{t, v}
	if n, ok := key.slot().Load().(*Node); ok {
		return n
	}
	if n := b.fresh[key]; n != nil {
		return n
	}
	if v == asVariant {
		b.fresh[key] = b.heldNode(t)
		return b.fresh[key]
	}
	n := b.newNode(goType, v)
	b.fresh[key] = n
	switch {
	case t.Conversion != nil:
		n.setConversion(t.Conversion)
		n.Elem = b.node(t.Conversion.Wire, v|addressable)
	case t.Union != nil:
		b.union(n, t.Union, v)
	case t.IsOptional:
		b.setMethod(n, schema.ByJSON) // for the calls that must do just what encoding/json does
		b.optional(n, v)
	default:
		b.byType(n, t, v)
		b.adjust(n, t, v)
	}
	return n
}

// byType plans n, a node for t, as encoding/json would encode it.
func (b builder) byType(n *Node, t *schema.Type, v Variant) {
	method := t.Writer
	if n.Addressable {
		method = t.AddressWriter
	}
	switch {
	case method == schema.OfTime:
		n.Kind, n.Blamed = Time, n.Type
	case method == schema.OfRaw:
		b.setMethod(n, schema.ByJSON)
		n.Kind = Raw
	case method == schema.NoMethod || t.Form == schema.Pointer: // a pointer's methods are found on its target, behind the test for nil
		b.byForm(n, t, v)
	default:
		b.setMethod(n, method)
		n.checkHidden(t)
	}
}

func (b builder) byForm(n *Node, t *schema.Type, v Variant) {
	switch n.Kind = kindOf(t); n.Kind {
	case Pointer:
		n.Elem = b.target(n.Type, v|addressable)
	case Slice:
		if t.HoldsBytes() && t.Elem().AddressWriter == schema.NoMethod {
			n.Kind = Bytes
		} else {
			n.Elem = b.node(n.Type.Elem(), v|addressable)
		}
	case Array:
		n.Len, n.Elem = n.Type.Len(), b.node(n.Type.Elem(), v)
	case Struct:
		b.structFields(n, t.Struct(), v)
	case Map:
		b.mapParts(n, t, v)
	default:
	}
	n.Depth = depthOf(n)
}

// kindsByForm has the narrowest kind for each form.
var kindsByForm = map[schema.Form]Kind{
	schema.Unsupported: Foreign, schema.Bool: Bool, schema.Int: Int8, schema.Uint: Uint8, schema.Float: Float32,
	schema.String: String, schema.Number: Number, schema.Any: Any, schema.Interface: Interface,
	schema.Pointer: Pointer, schema.Object: Struct, schema.Slice: Slice, schema.Array: Array, schema.Map: Map,
}

// kindOf returns the kind of a type whose methods do not count.
func kindOf(t *schema.Type) Kind {
	switch size := t.Go.Size(); {
	case t.Form.IsInteger():
		return kindsByForm[t.Form].widenedTo(size)
	case t.Form == schema.Float && size == 8:
		return Float64
	}
	return kindsByForm[t.Form]
}

// widenedTo returns the kind of integer that has the given size, for Int8 or Uint8.
func (k Kind) widenedTo(size uintptr) Kind { return k + Kind(bits.TrailingZeros(uint(size))) }

func (b builder) mapParts(n *Node, t *schema.Type, v Variant) {
	n.Key = b.keyNode(t.Key())
	if n.Key.Kind == Foreign && !t.HasIndirectKeys() {
		n.Kind = Foreign
		return
	}
	n.Elem = b.node(n.Type.Elem(), v&^addressable)
	if n.Key.Kind == String || n.Key.Kind == Int64 || n.Key.Kind == Uint64 {
		n.Shape, n.AsWords = layout.ShapeOf(n.Type), layout.ReadsAsWords(n.Type)
	}
	if n.Key.Kind == SelfCoded {
		n.checkHidden(t.Key())
	}
	form := t.Key().Form
	isIndirect := form == schema.Pointer || form == schema.Any || form == schema.Interface
	n.ExtendedKey = b.MoreKeys && isIndirect && n.Key.Kind != Converted || n.Key.Kind == Bool || n.Key.Kind.IsFloat()
}

// optional plans the value in an Optional. Its pointer's methods always count, as they do in the Optional's own method.
func (b builder) optional(n *Node, v Variant) {
	value := b.Of(n.Type).Inner()
	n.Kind, n.FlagsOffset = Optional, n.Type.Field(1).Offset
	n.NeedsCopy = !n.Addressable && value.Contains(func(part *schema.Type) bool { return part.AddressWriter != part.Writer })
	if n.NeedsCopy {
		v |= addressable
	}
	n.Elem = b.node(value.Go, v)
}

// target plans what the pointer type t points to.
func (b builder) target(t reflect.Type, v Variant) *Node {
	elem := b.node(t.Elem(), v)
	if elem.Blamed == nil || t.NumMethod() == 0 || b.MethodsOfCopies {
		return elem
	}
	// The method belongs to the pointer, and so does the blame.
	own := b.newNode(elem.Type, v)
	own.Kind, own.Method, own.Receiver, own.Blamed = elem.Kind, elem.Method, elem.Receiver, t
	own.Generated, own.HidesInterfaces = elem.Generated, elem.HidesInterfaces
	if elem.Kind == Optional {
		b.optional(own, v)
	}
	return own
}

// depthOf counts references or brackets, as the dialect does. A pointer that leads to no bracket
// counts either way, so that every cycle has some depth.
func depthOf(n *Node) int {
	counts := n.Kind == Slice || n.Kind == Map
	switch n.Kind {
	case Pointer:
		target := n.Schema.Of(n.Type.Elem())
		counts = !n.Schema.CountsBrackets || target.Inner() != nil || target.IsReplaced() || target.Go.Kind() == reflect.Interface
	case Struct, Array:
		counts = n.Schema.CountsBrackets
	default:
	}
	if counts {
		return 1
	}
	return 0
}

func (b builder) keyNode(t *schema.Type) *Node {
	n := b.newNode(t.Go, 0)
	if t.Conversion != nil {
		n.setConversion(t.Conversion)
		n.Elem = b.keyNode(b.Of(t.Conversion.Wire))
		if n.Elem.Kind != Foreign {
			return n
		}
	}
	switch n.Kind = Foreign; {
	case b.PlainKeysOnly && !t.IsPlainKey():
	case t.Form.IsText():
		n.Kind = String
	case t.KeyWriter != schema.NoMethod:
		b.setMethod(n, t.KeyWriter)
		if n.Kind == Interface { // a value would go by what the interface holds, but a key does not
			n.Kind, n.Blamed = SelfCoded, t.Go
		}
	case t.Form.IsScalar():
		n.Kind = kindOf(t)
	}
	return n
}

func (b builder) setMethod(n *Node, method schema.Method) {
	n.Method = method
	switch {
	case b.MethodsOfContent && n.Type.Kind() == reflect.Interface:
		n.Kind = Interface
	case method == schema.ByStream:
		n.Kind = Foreign
	default:
		n.Kind, n.Blamed = SelfCoded, n.Type
		pointer := reflect.PointerTo(n.Type)
		if pointer.NumMethod() > 0 {
			n.Receiver = layout.TypeWord(pointer)
			n.Generated = method == schema.ByJSON && b.Of(n.Type).IsGenerated()
		}
		if b.PathsFromRoot {
			n.Blamed = pointer
		}
	}
}

// checkHidden refuses n if the type t in it, which codes itself, keeps a field from the rule Omit.
func (n *Node) checkHidden(t *schema.Type) {
	if n.Kind == Interface { // what it holds is checked when it is planned
		return
	}
	hidden := t.Hidden()
	n.HidesInterfaces = hidden.HasInterfaces
	if hidden.Err != nil {
		n.Kind, n.Err, n.Blamed = Refused, fmt.Errorf("machjson: %w", hidden.Err), nil
	}
}

// adjust applies the rules that go by the form of a type, and the dialect.
func (b builder) adjust(n *Node, t *schema.Type, v Variant) {
	switch {
	case n.Kind == Array && t.HoldsBytes():
		n.Kind = ByteArray
	case b.HandsBackErrors && isHandedOver(n):
		n.Kind = Foreign
	case n.Kind.IsNumeric() && t.IsQuoted():
		n.Elem = b.newNode(n.Type, v)
		n.Kind, n.Elem.Kind = Quoted, n.Kind
	}
	n.NeedsCopy = b.MethodsOfCopies && !n.Direct && t.Contains(hasPointerMethods)
}

// isHandedOver reports whether the standard package is to encode n, in a dialect that hands errors
// back. Each handing over has a cost, so it gets a container whole if that is mostly made of such values.
func isHandedOver(n *Node) bool {
	foreignFields := 0
	for i := range n.Fields {
		if n.Fields[i].Node.Kind == Foreign {
			foreignFields++
		}
	}
	return n.Type == reflect.TypeFor[time.Duration]() || n.Kind == Number && n.Schema.QuoteNumbers ||
		n.Elem != nil && n.Elem.Kind == Foreign || 3*foreignFields > len(n.Fields)
}

// hasPointerMethods reports whether t has methods that need its address.
func hasPointerMethods(t *schema.Type) bool {
	return (t.Go.PkgPath() != "" || t.Form == schema.Object) && reflect.PointerTo(t.Go).NumMethod() > t.Go.NumMethod()
}

func (n *Node) setConversion(c *schema.Conversion) {
	n.Kind, n.Conversion = Converted, c
	n.Receiver, n.WireWord = layout.TypeWord(reflect.PointerTo(n.Type)), layout.TypeWord(reflect.PointerTo(c.Wire))
}
