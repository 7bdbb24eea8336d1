// This file builds the nodes of a plan from Go types.

package plan

import (
	"encoding"
	"encoding/json"
	"math/bits"
	"reflect"
	"sync"
	"time"

	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/rules"
	"github.com/machjson/machjson/internal/rules/fields"
)

// Variant holds what, besides the type, decides the shape of a plan.
type Variant uint32

// The variants.
const (
	addressable  Variant = 1 << iota
	OnlyOmitNull         // omitempty drops only nil
	asVariant            // the type is a union's variant, and writes the member that names it
)

// A store holds the plans of one profile.
type store struct {
	cache    rules.Cache[Node]
	building sync.Mutex
}

var defaultStore store

// ForHeld returns the plan for a value of type t that an interface holds.
func ForHeld(profile *rules.Profile, t reflect.Type) *Node {
	if profile.Unions != nil {
		return For(profile, t, asVariant)
	}
	return For(profile, t, 0)
}

// For returns the plan for a value of type t.
func For(profile *rules.Profile, t reflect.Type, v Variant) *Node {
	s := &defaultStore
	if profile != rules.Default {
		s = rules.Stored[store](&profile.Encoders)
	}
	if n := s.cache.Get(t, uint32(v)); n != nil {
		return n
	}
	return s.build(profile, t, v)
}

type nodeKey struct {
	typ     reflect.Type
	variant Variant
}

// A builder holds nodes until all that they reach are complete.
type builder struct {
	*store
	profile *rules.Profile
	fresh   map[nodeKey]*Node
}

func (s *store) build(profile *rules.Profile, t reflect.Type, v Variant) *Node {
	s.building.Lock()
	defer s.building.Unlock()
	b := builder{s, profile, map[nodeKey]*Node{}}
	root := b.node(t, v)
	for key, n := range b.fresh {
		s.cache.Add(key.typ, uint32(key.variant), n)
	}
	return root
}

func (b builder) newNode(t reflect.Type, v Variant) *Node {
	n := &Node{Type: t, Size: t.Size(), Profile: b.profile, Direct: layout.IsDirect(t)}
	n.Addressable = v&addressable != 0 || b.profile.Second // that calls a pointer's methods on any value
	if t.Kind() == reflect.Map {
		n.Word = layout.TypeWord(t)
	}
	if t.Kind() == reflect.Interface {
		n.Lens = layout.LensFor(t)
	}
	return n
}

func (b builder) node(t reflect.Type, v Variant) *Node {
	if n := b.cache.Get(t, uint32(v)); n != nil {
		return n
	}
	if n := b.fresh[nodeKey{t, v}]; n != nil {
		return n
	}
	if v&asVariant != 0 {
		b.fresh[nodeKey{t, v}] = b.heldNode(t)
		return b.fresh[nodeKey{t, v}]
	}
	n := b.newNode(t, v)
	b.fresh[nodeKey{t, v}] = n
	if b.profile.Replaces(t) {
		b.byRule(n, v)
		return n
	}
	b.byType(n, v)
	b.adjust(n, v)
	return n
}

// byType plans n as encoding/json would encode it.
func (b builder) byType(n *Node, v Variant) {
	switch t := n.Type; t {
	case reflect.TypeFor[time.Time]():
		n.Kind, n.Blamed = Time, t
	case reflect.TypeFor[json.Number]():
		n.Kind = Number
	case reflect.TypeFor[json.RawMessage]():
		n.setMethod(MarshalJSON)
		n.Kind = Raw
	default:
		// A pointer's methods are found on its target, behind the test for nil.
		if method := methodOf(t, n.Addressable); method != NoMethod && t.Kind() != reflect.Pointer {
			n.setMethod(method)
			b.checkHidden(n, t)
		} else {
			b.byKind(n, v)
		}
	}
}

func (b builder) byKind(n *Node, v Variant) {
	t := n.Type
	switch t.Kind() {
	case reflect.Interface:
		n.Kind = Interface
		if t.NumMethod() == 0 {
			n.Kind = Any
		}
	case reflect.Pointer:
		n.Kind = Pointer
		n.Elem = b.target(t, v|addressable)
	case reflect.Slice:
		n.Kind = Bytes
		if t.Elem().Kind() != reflect.Uint8 || methodOf(t.Elem(), true) != NoMethod ||
			b.profile.Replaces(t.Elem()) || b.profile.Second && t.Elem().PkgPath() != "" {
			n.Kind = Slice
			n.Elem = b.node(t.Elem(), v|addressable)
		}
	case reflect.Array:
		n.Kind, n.Len = Array, t.Len()
		n.Elem = b.node(t.Elem(), v)
	case reflect.Struct:
		n.Kind = Struct
		b.structFields(n, v)
	case reflect.Map:
		n.Kind = Foreign
		n.Key = b.keyNode(t.Key())
		if n.Key.Kind == String {
			n.Shape, n.AsWords = layout.ShapeOf(t), layout.ReadsAsWords(t)
		}
		if n.Key.Kind != Foreign || b.profile.HandsOverKey(t.Key()) {
			n.Kind = Map
			n.Elem = b.node(t.Elem(), v&^addressable)
		}
		if n.Key.Kind == SelfCoded {
			b.checkHidden(n, t.Key())
		}
	default:
		n.Kind = scalarKind(t)
	}
	n.Depth = depthOf(n)
}

// target plans what the pointer type t points to.
func (b builder) target(t reflect.Type, v Variant) *Node {
	elem := b.node(t.Elem(), v)
	if elem.Blamed == nil || t.NumMethod() == 0 || b.profile.Second {
		return elem
	}
	// The method belongs to the pointer, and so does the blame.
	own := b.newNode(elem.Type, v)
	own.Kind, own.Method, own.Receiver, own.Blamed = elem.Kind, elem.Method, elem.Receiver, t
	own.Generated, own.HidesInterfaces = elem.Generated, elem.HidesInterfaces
	return own
}

// depthOf counts references for v1 and brackets for v2. A pointer that leads to no bracket counts
// for both, so that every cycle has some depth.
func depthOf(n *Node) int {
	counts := n.Kind == Slice || n.Kind == Map
	switch n.Kind {
	case Pointer:
		target := n.Type.Elem().Kind()
		counts = !fields.V2 || target == reflect.Pointer || target == reflect.Interface
	case Struct, Array:
		counts = fields.V2
	default:
	}
	if counts {
		return 1
	}
	return 0
}

// scalarKind returns Foreign for a type that is no scalar.
func scalarKind(t reflect.Type) Kind {
	widthStep := Kind(bits.TrailingZeros(uint(t.Size())))
	switch k := t.Kind(); {
	case k == reflect.Bool:
		return Bool
	case reflect.Int <= k && k <= reflect.Int64:
		return Int8 + widthStep
	case reflect.Uint <= k && k <= reflect.Uintptr:
		return Uint8 + widthStep
	case k == reflect.Float32:
		return Float32
	case k == reflect.Float64:
		return Float64
	case k == reflect.String:
		return String
	}
	return Foreign
}

func (b builder) keyNode(t reflect.Type) *Node {
	n := b.newNode(t, 0)
	if c := b.profile.Conversions[t]; c != nil {
		n.setConversion(c)
		n.Elem = b.keyNode(c.Wire)
		if n.Elem.Kind != Foreign {
			return n
		}
	}
	n.Kind = scalarKind(t)
	switch isInteger := n.Kind.IsSigned() || n.Kind.IsUnsigned(); {
	case b.profile.Second:
		if n.Kind != String && !isInteger || methodOf(t, true) != NoMethod || t == durationType {
			n.Kind = Foreign
		}
	case n.Kind == String:
	case fields.V2 && t.Implements(reflect.TypeFor[encoding.TextAppender]()):
		n.setMethod(AppendText)
	case t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		n.setMethod(MarshalText)
	}
	if n.Kind == Interface { // setMethod would have a value go by its dynamic type
		n.Kind, n.Blamed = SelfCoded, t
	}
	return n
}

// methodOf returns the method that encoding/json would call for a value of type t.
func methodOf(t reflect.Type, isAddressable bool) Method {
	isAddressable = isAddressable || t.Name() == "Node" && t.PkgPath() == "github.com/machjson/machjson/ast"
	// Making a pointer type is slow, and only named types and structs can have methods.
	if isAddressable && t.Kind() != reflect.Interface && (t.PkgPath() != "" || t.Kind() == reflect.Struct) {
		if pointer := reflect.PointerTo(t); pointer.NumMethod() > 0 {
			t = pointer
		}
	}
	switch {
	case t.NumMethod() == 0:
		return NoMethod
	case fields.HasStreamMethod(t, "MarshalJSONTo"):
		return MarshalJSONTo
	case t.Implements(reflect.TypeFor[json.Marshaler]()):
		return MarshalJSON
	case (fields.V2 || isAddress(t)) && t.Implements(reflect.TypeFor[encoding.TextAppender]()):
		return AppendText
	case t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return MarshalText
	}
	return NoMethod
}

// isAddress reports whether t is a type of the standard network packages, or points to one. The first
// encoding/json calls only MarshalText, but their AppendText gives the same without an allocation.
func isAddress(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.PkgPath() == "net/netip" || t.PkgPath() == "net"
}

func (n *Node) setMethod(method Method) {
	n.Method = method
	switch {
	case fields.V2 && n.Type.Kind() == reflect.Interface:
		n.Kind = Interface // v2 goes by the dynamic type
	case method == MarshalJSONTo:
		n.Kind = Foreign
	default:
		n.Kind, n.Blamed = SelfCoded, n.Type
		pointer := reflect.PointerTo(n.Type)
		if pointer.NumMethod() > 0 {
			n.Receiver = layout.TypeWord(pointer)
			n.Generated = method == MarshalJSON && fields.IsGenerated(n.Type)
		}
		if fields.V2 {
			n.Blamed = pointer
		}
	}
}
