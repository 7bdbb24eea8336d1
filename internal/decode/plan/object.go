// This file plans the fields of a struct.

package plan

import (
	"encoding/binary"
	"reflect"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/memory/block"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/text/scan"
)

// Object is the plan for a struct's fields.
type Object struct {
	Node   *Node // the struct
	Fields []Field

	// First starts the chain of [Field.Next].
	First *Field

	// Intricate says that a key's match cannot be decided by ASCII case alone.
	Intricate bool

	// HasLoose says that some field is [Field.Loose], in a dialect that folds only on request.
	HasLoose bool

	// Fallback takes the members that no field names. Its node is a Map or a Raw.
	Fallback *Field
	Omitted  []string // as in schema.Struct

	// SeenWords is how many words it takes to note which fields an object has had:
	// a bit for each, and one more for unknown keys. It is 0 unless a rule needs that.
	SeenWords int
	Required  []uint64 // the bits that must be set at the end, or nil

	slots []int32 // by hash: one more than a field's index

	// For FindLoosely.
	byLooseName map[string][]int
}

// Field is one member of a struct.
type Field struct {
	Node   *Node
	Offset uintptr // from the struct, or from where the last hop leads
	Hops   []Hop

	// Label is the key as it is usually written, `"name":`, or empty if the
	// name needs escapes.
	Label string

	// Head and HeadMask are the start of Label as words. No input matches them if the
	// field needs more than storing at its offset: hops, or a note that it has been seen.
	Head, HeadMask [2]uint64

	// Next is the field after this one. After the last comes one without a label, which is in no list.
	Next     *Field
	Owner    *Object
	Position int // in its fields

	Name     string
	Optional bool // often absent, going by its tag
	Strict   bool // matches only in exact case
	Loose    bool // matches in any case, even in a dialect that folds only on request
	Required bool
	Index    []int
}

// HeadSize is the size of [Field.Head] in bytes.
const HeadSize = 16

// Hop is an embedded pointer on the way to a field.
type Hop struct {
	schema.Hop
	Store   *block.Store
	Presets []Preset
}

func (p *Plan) planObject(n *Node) *Object {
	p.mu.Lock()
	defer p.mu.Unlock()
	if o := n.object.Load(); o != nil {
		return o
	}
	described, o := p.Schema.Of(n.Type).Struct(), &Object{Node: n}
	if described.Err != nil && p.Err == nil {
		p.Err = described.Err
	}
	o.Fields = make([]Field, 0, len(described.Fields)+1)
	if n.UnionKey != "" {
		o.Fields = append(o.Fields, Field{Name: n.UnionKey, Node: &Node{Op: Ignored, Type: n.Type, Inert: true}})
	}
	for i := range described.Fields {
		if n.UnionKey == "" || !strings.EqualFold(described.Fields[i].Name, n.UnionKey) { // choosing the variant fills that one
			o.Fields = append(o.Fields, p.planField(described.Fields[i]))
		}
	}
	for i := range o.Fields {
		f := &o.Fields[i]
		o.Intricate = o.Intricate || f.Strict && !p.Schema.FoldsOnRequest || !scan.IsASCII(view.Bytes(f.Name))
	}
	if described.Fallback != nil {
		o.Fallback, o.Omitted = p.planFallback(described.Fallback), described.Omitted
	}
	p.planSeenBits(o)
	o.chain()
	o.index()
	if p.Schema.FoldsOnRequest {
		o.indexLoosely()
	}
	n.object.Store(o)
	return o
}

func (p *Plan) planSeenBits(o *Object) {
	words := len(o.Fields)/64 + 1
	for i := range o.Fields {
		if !o.Fields[i].Required {
			continue
		}
		if o.Required == nil {
			o.Required = make([]uint64, words)
		}
		o.Required[i/64] |= 1 << (i % 64)
	}
	if o.Required != nil || p.Schema.UniqueKeys {
		o.SeenWords = words
	}
}

// planFallback plans the field for unknown members. A map is filled as one whatever methods it has.
func (p *Plan) planFallback(from *schema.Field) *Field {
	f := p.placeField(from)
	f.Node = &Node{Op: Raw, Type: from.Type, Size: from.Type.Size()}
	if from.Type.Kind() == reflect.Map {
		f.Node.Op, f.Node.Elem = Map, p.held(from.Type.Elem())
	}
	return &f
}

// placeField returns a field without its node.
func (p *Plan) placeField(from *schema.Field) Field {
	f := Field{
		Name: from.Name, Index: from.Index, Offset: from.Offset, Optional: from.OmitEmpty || from.OmitZero,
		Strict: from.CaseStrict, Loose: from.CaseIgnore, Required: from.Required && p.Schema.RequireFields,
	}
	for _, hop := range from.Hops {
		f.Hops = append(f.Hops, Hop{hop, p.store(hop.Type, block.Objects), p.presetsOf(hop.Type, 0)})
	}
	return f
}

func (p *Plan) planField(from schema.Field) Field {
	if from.Unexported {
		from = from.Followed()
	}
	f, t := p.placeField(&from), from.Type
	if from.Unexported {
		f.Node = p.nodeAt(position{typ: t})
	} else {
		f.Node = p.held(t)
	}
	leaf := f.Node
	if leaf.Op == Pointer {
		leaf = leaf.Elem
	}
	if from.Quoted && !leaf.Lenient && leaf.Op != Converted && leaf.Op != Quoted { // otherwise a rule has decided
		f.Node = &Node{Op: Quoted, Type: t, Size: t.Size(), Elem: f.Node, Inert: f.Node.Inert, RefusesNull: f.Node.RefusesNull, Wrapper: wrapperFor(t)}
	}
	return f
}

func wrapperFor(t reflect.Type) func() reflect.Type {
	return sync.OnceValue(func() reflect.Type {
		return reflect.StructOf([]reflect.StructField{
			{Name: "V", Type: t, Tag: `json:"v,string"`},
			{Name: "On", Type: reflect.TypeFor[bool](), Tag: `json:"on"`},
		})
	})
}

// chain links the fields, and gives them their labels.
func (o *Object) chain() {
	unmatched := [2]uint64{1} // under an empty mask
	o.First = &Field{Owner: o, Head: unmatched}
	for i := len(o.Fields) - 1; i >= 0; i-- {
		f := &o.Fields[i]
		f.Next, f.Owner, f.Position, f.Head = o.First, o, i, unmatched
		o.First = f
		if !strings.ContainsFunc(f.Name, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' || r == utf8.RuneError }) {
			f.Label = `"` + f.Name + `":`
		}
		if f.Label != "" && f.Hops == nil && o.SeenWords == 0 {
			f.setHead()
		}
	}
}

func (f *Field) setHead() {
	var head, mask [HeadSize]byte
	for i := range copy(head[:], f.Label) {
		mask[i] = 0xFF
	}
	for i := range f.Head {
		f.Head[i], f.HeadMask[i] = binary.LittleEndian.Uint64(head[8*i:]), binary.LittleEndian.Uint64(mask[8*i:])
	}
}
