// This file builds the nodes of a plan from Go types.

package plan

import (
	"math"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/machjson/machjson/internal/memory/block"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/rules"
	"github.com/machjson/machjson/internal/rules/fields"
)

// Plan covers one target type and what it reaches. It grows as input reaches
// new structs, so a huge type costs only what is used of it.
type Plan struct {
	Target reflect.Type // the pointer type that the caller passes
	Root   *Node        // what it points to

	Profile *rules.Profile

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
}

type storeKey struct {
	elem reflect.Type
	use  block.Use
}

// New plans for targets of the given pointer type.
func New(target reflect.Type, profile *rules.Profile, sharesMemory bool) *Plan {
	p := &Plan{
		Target: target, Profile: profile, SharesMemory: sharesMemory,
		nodes: map[position]*Node{}, stores: map[storeKey]*block.Store{},
	}
	p.Root = p.pointee(target)
	if held := profile.Held(target.Elem()); held.Union != nil && p.Root.Op == Struct { // as Marshal writes it
		p.Root = p.nodeAt(position{typ: target.Elem(), unionKey: held.Union.Key})
	}
	if profile.Rename != nil || profile.TagKeys != nil { // a clash of names must show before any data is touched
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

// held plans a value that is a field or an element. The first encoding/json
// looks for methods there only if the type has a name.
func (p *Plan) held(t reflect.Type) *Node { return p.node(t, fields.V2 || t.Name() != "") }

// pointee plans what a pointer points to. The first encoding/json asks the
// pointer type for methods, and a named pointer type has none.
func (p *Plan) pointee(pointer reflect.Type) *Node {
	return p.node(pointer.Elem(), fields.V2 || pointer.Name() == "")
}

func (p *Plan) node(t reflect.Type, methods bool) *Node {
	return p.nodeAt(position{typ: t, methods: methods})
}

func (p *Plan) nodeAt(at position) *Node {
	t := at.typ
	op, hasMethod := methodOp(t)
	at.methods = at.methods && hasMethod
	if n := p.nodes[at]; n != nil {
		return n
	}
	if !at.methods {
		op = p.kindOp(t)
	}
	n := &Node{Op: op, Type: t, Size: t.Size(), UnionKey: at.unionKey, plan: p}
	p.nodes[at] = n
	if !at.plain {
		p.applyRules(n)
	}
	if p.Profile.Second {
		p.applySecondDialect(n)
	}
	p.link(n, at.plain)
	n.Inert = n.Inert || isInert(n)
	return n
}

// isInert works out [Node.Inert]. A node that is still being built counts as not inert.
func isInert(n *Node) bool {
	switch n.Op {
	case Pointer, Slice, Bytes, Array, Quoted:
		return n.Elem.Inert
	case Map: // each value starts as zero, so an interface there holds no pointer to follow
		return (n.Key.Op == String || n.Key.IsScalar()) && (n.Elem.Inert || n.Elem.Op == Any)
	case Time, Raw, BorrowedRaw, Unsupported, Ignored:
		return true
	case Converted:
		return n.Conversion.Layout != ""
	default:
		return n.Op <= Number
	}
}

// key plans a map's key.
func (p *Plan) key(t reflect.Type) *Node {
	n := &Node{Op: p.keyOp(t), Type: t, Size: t.Size()}
	if n.Op == Unsupported { // the map would not be planned unless its keys are handed over
		n.Op = Foreign
	}
	if n.Op == Converted {
		n.setConversion(p.Profile.Conversions[t])
		n.Elem = p.key(n.Conversion.Wire)
	} else {
		p.link(n, false)
	}
	return n
}

// link plans what n holds. plain is as in [position].
func (p *Plan) link(n *Node, plain bool) {
	elem := func() *Node {
		if plain {
			return p.nodeAt(position{typ: n.Type.Elem(), plain: true})
		}
		return p.held(n.Type.Elem())
	}
	switch t := n.Type; n.Op {
	case Pointer:
		n.Elem = p.pointee(t)
		switch {
		case n.Elem.Op == String:
			n.Store = p.boxes(reflect.TypeFor[string]())
		case !n.Elem.IsScalar():
			n.Store = p.objects(t.Elem())
		}
	case Slice, Bytes:
		n.Elem = elem()
		if !n.Elem.IsScalar() {
			n.Store = p.elements(t.Elem())
		}
	case Array:
		n.Elem, n.Len = p.held(t.Elem()), t.Len()
	case Map:
		parts := []reflect.StructField{{Name: "K", Type: t.Key()}, {Name: "V", Type: t.Elem()}}
		if t.Key().Size()+t.Elem().Size() == 0 { // entries are counted by their addresses
			parts = append(parts, reflect.StructField{Name: "Pad", Type: reflect.TypeFor[bool]()})
		}
		entry := reflect.StructOf(parts)
		n.Key, n.MapWord = p.key(t.Key()), layout.TypeWord(t)
		if plain {
			n.Key = &Node{Op: String, Type: t.Key(), Size: t.Key().Size()}
		}
		n.Elem, n.ValueOffset, n.Shape = elem(), entry.Field(1).Offset, layout.ShapeOf(t)
		n.ExtendedKey = n.Key.Op == Bool || n.Key.Op == Float && !fields.V2
		n.NotesKeys = p.Profile.UniqueKeys && !p.Profile.Second && n.Key.Op != String
		n.KeyLens, n.ValueLens = layout.LensFor(t.Key()), layout.LensFor(t.Elem())
		if !plain && p.holdsReceiver(t.Elem()) {
			n.Store = p.objects(entry)
		} else {
			n.Store = p.store(entry, block.Scratch)
		}
	case Any:
		p.planDynamic()
	case JSONMethod, TextMethod:
		n.PointerWord, n.MayAlias = layout.TypeWord(reflect.PointerTo(t)), layout.HasPointers(t)
		n.MethodWord = layout.InterfaceWord(interfaceFor(n.Op), reflect.PointerTo(t))
	case Converted:
		n.Elem = p.pointee(reflect.PointerTo(n.Conversion.Wire))
	case Union:
		p.linkVariants(n)
	case Foreign:
		n.MayAlias = layout.HasPointers(t)
	default:
	}
}

func (p *Plan) planDynamic() {
	if p.Dynamic() != nil {
		return
	}
	// Rules for these types do not apply, since an empty interface can get no others.
	plain := func(t reflect.Type) *Node {
		return p.nodeAt(position{typ: t, plain: len(p.Profile.Conversions)+len(p.Profile.Unions) > 0})
	}
	p.dynamic.Store(&Dynamic{
		Lists:   p.boxes(reflect.TypeFor[[]any]()),
		Strings: p.boxes(reflect.TypeFor[string]()),
		List:    plain(reflect.TypeFor[[]any]()),
		Object:  plain(reflect.TypeFor[map[string]any]()),
	})
}

// holdsReceiver reports whether a user's method may get the address of a part of a value of type t.
func (p *Plan) holdsReceiver(t reflect.Type) bool {
	if p.Profile.Replaces(t) {
		return p.Profile.Unions[t] != nil // a small struct lies in the interface itself
	}
	if op, ok := methodOp(t); ok {
		return op != Time && op != Raw && op != BorrowedRaw
	}
	switch t.Kind() {
	case reflect.Array:
		return p.holdsReceiver(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if p.holdsReceiver(t.Field(i).Type) {
				return true
			}
		}
	default:
	}
	return false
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
	return p.objects(t)
}

func (p *Plan) objects(t reflect.Type) *block.Store { return p.store(t, block.Objects) }

func (p *Plan) store(elem reflect.Type, use block.Use) *block.Store {
	s := p.stores[storeKey{elem, use}]
	if s == nil {
		s = block.NewStore(len(p.stores), use, elem)
		s.Pinned = (use == block.Elements || use == block.Arrays) && p.holdsReceiver(elem)
		p.stores[storeKey{elem, use}] = s
	}
	return s
}
