// This file builds the nodes of a plan from the schema.

package plan

import (
	"encoding"
	"encoding/json"
	"math"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/machjson/machjson/internal/memory/block"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/schema"
)

// Plan covers one target type and what it reaches. It grows as input reaches
// new structs, so a huge type costs only what is used of it.
type Plan struct {
	Target reflect.Type // the pointer type that the caller passes
	Root   *Node        // what it points to

	Schema *schema.Schema
	// Err says that a rule cannot be followed for some type that the root reaches.
	Err error
	// SharesMemory says that values with pointers may share a block.
	SharesMemory bool

	mu      sync.Mutex
	nodes   map[position]*Node
	stores  map[storeKey]*block.Store
	dynamic atomic.Pointer[Dynamic]
}

// A position is a type, and what else decides how it is decoded there.
type position struct {
	typ      reflect.Type
	methods  bool   // its unmarshal methods count
	plain    bool   // rules do not: it is part of what an empty interface gets
	unionKey string // it is a variant of a union with this key
	preset   bool   // it has been given its defaults
}

type storeKey struct {
	elem reflect.Type
	use  block.Use
}

// New plans for targets of the given pointer type.
func New(target *schema.Type, sharesMemory bool) *Plan {
	p := &Plan{
		Target: target.Go, Schema: target.Schema, SharesMemory: sharesMemory,
		nodes: map[position]*Node{}, stores: map[storeKey]*block.Store{},
	}
	p.Root = p.pointee(target.Go)
	if held := target.Held(); held.Union != nil && target.Elem().KeyField(held.Union.Key) == nil { // as Marshal writes it
		p.Root = p.nodeAt(position{typ: p.Root.Type, methods: true, unionKey: held.Union.Key})
	}
	if p.Schema.Rename != nil || p.Schema.TagKeys != nil || p.Schema.KeepUnknown { // a clash of names must show before any data is touched
		p.Expand(math.MaxInt)
	}
	return p
}

// Dynamic returns the plan for what empty interfaces hold. It exists once the
// plan has such an interface.
func (p *Plan) Dynamic() *Dynamic { return p.dynamic.Load() }

// Expand plans the structs that the root reaches, nearest first, until about
// maxFields fields are planned.
func (p *Plan) Expand(maxFields int) {
	queue, seen := []*Node{p.Root}, map[*Node]bool{nil: true}
	for ; len(queue) > 0 && maxFields > 0; queue = queue[1:] {
		n := queue[0]
		if seen[n] {
			continue
		}
		seen[n] = true
		queue = append(queue, n.Elem)
		for _, v := range n.Variants {
			queue = append(queue, v.Node)
		}
		if n.Op == Struct {
			list := n.Object().Fields
			maxFields -= len(list)
			for i := range list {
				queue = append(queue, list[i].Node)
			}
			if fallback := n.Object().Fallback; fallback != nil {
				queue = append(queue, fallback.Node)
			}
		}
	}
}

// held plans a value that is a field or an element.
func (p *Plan) held(t reflect.Type) *Node {
	return p.nodeAt(position{typ: t, methods: p.Schema.MethodsOfUnnamed || t.Name() != ""})
}

// pointee plans what a pointer points to. A pointer type with a name has no methods of its own.
func (p *Plan) pointee(pointer reflect.Type) *Node {
	return p.nodeAt(position{typ: pointer.Elem(), methods: p.Schema.MethodsOfUnnamed || pointer.Name() == ""})
}

func (p *Plan) nodeAt(at position) *Node {
	t := p.Schema.Of(at.typ)
	at.methods = at.methods && t.Reader != schema.NoMethod
	if n := p.nodes[at]; n != nil {
		return n
	}
	n := &Node{Op: opFor(t, at), Type: t.Go, Size: t.Go.Size(), UnionKey: at.unionKey, RefusesNull: t.RefusesNull(), plan: p}
	p.nodes[at] = n
	if !at.preset && !at.plain {
		n.Presets = p.presetsOf(t.Go, 0)
	}
	switch isNumber := n.IsScalar() && n.Op != Bool; {
	case n.Presets != nil:
		at.preset, n.Op = true, Defaulted
		n.Elem = p.nodeAt(at)
	case isNumber && p.Schema.QuoteNumbers:
		n.Op, n.Elem = Quoted, &Node{Op: n.Op, Type: n.Type, Size: n.Size, Inert: true}
	case isNumber:
		n.Lenient = p.Schema.LenientNumbers || t.IsQuoted()
	default:
		p.link(n, t, at.plain)
	}
	n.Inert = isInert(n, t)
	return n
}

// isInert works out [Node.Inert]. A node that is still being built counts as not inert.
func isInert(n *Node, t *schema.Type) bool {
	switch n.Op {
	case Pointer, Slice, Bytes, Array, Quoted:
		return n.Elem.Inert
	case Map: // each value starts as zero, so an interface there holds no pointer to follow
		return n.Key.IsPrimitive() && (n.Elem.Inert || n.Elem.Op == Any)
	case Number, Time, Raw, BorrowedRaw, Unsupported, Ignored:
		return true
	case Converted:
		return n.Conversion.Layout != ""
	case Foreign:
		return t.Reader == schema.NoMethod && t.HoldsBytes()
	default:
		return n.IsPrimitive()
	}
}

// key plans a map's key.
func (p *Plan) key(t *schema.Type) *Node {
	n := &Node{Op: keyOp(t), Type: t.Go, Size: t.Go.Size()}
	switch n.Op {
	case Unsupported: // the map would not be planned unless its keys are handed over
		n.Op = Foreign
	case Converted:
		n.setConversion(t.Conversion)
		n.Elem = p.key(p.Schema.Of(t.Conversion.Wire))
		return n
	default:
	}
	p.link(n, t, false)
	return n
}

func (n *Node) setConversion(c *schema.Conversion) {
	n.Conversion = c
	n.PointerWord, n.WireWord = layout.TypeWord(reflect.PointerTo(n.Type)), layout.TypeWord(reflect.PointerTo(c.Wire))
}

// link plans what n, a node for t, holds. plain is as in [position].
func (p *Plan) link(n *Node, t *schema.Type, plain bool) {
	elem := func() *Node {
		if plain {
			return p.nodeAt(position{typ: n.Type.Elem(), plain: true})
		}
		return p.held(n.Type.Elem())
	}
	switch n.Op {
	case Pointer:
		n.Elem = p.pointee(n.Type)
		switch {
		case n.Elem.Op == String:
			n.Store = p.boxes(reflect.TypeFor[string]())
		case !n.Elem.IsScalar():
			n.Store = p.store(n.Elem.Type, block.Objects)
		}
	case Slice, Bytes:
		n.Elem = elem()
		if !n.Elem.IsScalar() {
			n.Store = p.elements(n.Elem.Type)
		}
	case Array:
		n.Elem, n.Len = elem(), n.Type.Len()
	case Map:
		p.linkEntries(n, t, plain)
		n.Elem = elem()
	case Any:
		p.planDynamic()
	case JSONMethod:
		n.setMethod(reflect.TypeFor[json.Unmarshaler]())
	case TextMethod:
		n.setMethod(reflect.TypeFor[encoding.TextUnmarshaler]())
	case Foreign:
		n.MayAlias = layout.HasPointers(n.Type)
	case Refused:
		n.Err = t.Hidden().Err
	case Converted:
		n.setConversion(t.Conversion)
		n.Elem = p.pointee(reflect.PointerTo(t.Conversion.Wire))
	case Optional:
		n.Elem, n.ValueOffset = p.held(n.Type.Field(0).Type), n.Type.Field(1).Offset
		n.setMethod(reflect.TypeFor[json.Unmarshaler]())
	case Union:
		p.linkVariants(n, t.Union)
	default:
	}
}

// setMethod readies n for calls of the method that the given interface declares.
func (n *Node) setMethod(declaring reflect.Type) {
	pointer := reflect.PointerTo(n.Type)
	n.PointerWord, n.MethodWord, n.MayAlias = layout.TypeWord(pointer), layout.InterfaceWord(declaring, pointer), layout.HasPointers(n.Type)
}

// linkEntries plans the keys of the map n, and the entries in which its members are collected.
func (p *Plan) linkEntries(n *Node, t *schema.Type, plain bool) {
	key, value := n.Type.Key(), n.Type.Elem()
	parts := []reflect.StructField{{Name: "K", Type: key}, {Name: "V", Type: value}}
	if key.Size()+value.Size() == 0 { // entries are counted by their addresses
		parts = append(parts, reflect.StructField{Name: "Pad", Type: reflect.TypeFor[bool]()})
	}
	entry, use := reflect.StructOf(parts), block.Scratch
	n.Key = &Node{Op: String, Type: key, Size: key.Size()}
	if !plain {
		n.Key = p.key(t.Key())
		if t.Elem().LendsReceiver() {
			use = block.Objects
		}
	}
	n.Store, n.ValueOffset, n.Shape, n.MapWord = p.store(entry, use), entry.Field(1).Offset, layout.ShapeOf(n.Type), layout.TypeWord(n.Type)
	n.KeyLens, n.ValueLens, n.StringKeys = layout.LensFor(key), layout.LensFor(value), key.Kind() == reflect.String
	n.ExtendedKey = n.Key.Op == Bool || n.Key.Op == Float && !p.Schema.MoreKeys
	n.NotesKeys = p.Schema.UniqueKeys && !p.Schema.HandsBackErrors && n.Key.Op != String
}

func (p *Plan) linkVariants(n *Node, union *schema.Union) {
	n.UnionKey, n.Union, n.PointerWord = union.Key, union, layout.TypeWord(reflect.PointerTo(n.Type))
	for _, v := range union.Variants {
		var keyField *Field
		if own := p.Schema.Of(v.Struct()).KeyField(union.Key); own != nil {
			keyField = new(p.placeField(new(own.Followed())))
		}
		n.Variants = append(n.Variants, Variant{
			Name: v.Name, Presets: p.presetsOf(v.Struct(), 0), KeyField: keyField,
			Node:   p.nodeAt(position{typ: v.Struct(), methods: true, unionKey: union.Key, preset: p.Schema.Defaults != nil}),
			Word:   layout.InterfaceWord(n.Type, v.Type),
			Direct: v.Type == v.Struct() && layout.IsDirect(v.Type),
		})
	}
}

func (p *Plan) planDynamic() {
	if p.Dynamic() != nil {
		return
	}
	// Rules for these types do not apply, since an empty interface can get no others.
	plain := func(t reflect.Type) *Node {
		return p.nodeAt(position{typ: t, plain: len(p.Schema.Conversions)+len(p.Schema.Unions)+len(p.Schema.Defaults) > 0})
	}
	p.dynamic.Store(&Dynamic{
		Lists:   p.boxes(reflect.TypeFor[[]any]()),
		Strings: p.boxes(reflect.TypeFor[string]()),
		List:    plain(reflect.TypeFor[[]any]()),
		Object:  plain(reflect.TypeFor[map[string]any]()),
	})
}

// elements returns the store for the arrays of slices.
func (p *Plan) elements(elem reflect.Type) *block.Store {
	if p.SharesMemory {
		return p.store(elem, block.Elements)
	}
	return p.store(elem, block.Arrays)
}

// boxes returns the store for single strings or slice headers.
func (p *Plan) boxes(t reflect.Type) *block.Store {
	if p.SharesMemory {
		return p.store(t, block.Elements)
	}
	return p.store(t, block.Objects)
}

func (p *Plan) store(elem reflect.Type, use block.Use) *block.Store {
	s := p.stores[storeKey{elem, use}]
	if s == nil {
		s = block.NewStore(len(p.stores), use, elem)
		s.Pinned = (use == block.Elements || use == block.Arrays) && p.Schema.Of(elem).LendsReceiver()
		p.stores[storeKey{elem, use}] = s
	}
	return s
}
