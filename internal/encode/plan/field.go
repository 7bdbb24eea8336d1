// This file plans the fields of a struct: their keys, and when they are left out.

package plan

import (
	"reflect"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/schema"
)

func (b builder) structFields(n *Node, described *schema.Struct, v Variant) {
	switch {
	case described.Err != nil:
		n.Kind, n.Err = Refused, described.Err
		return
	case described.Exotic:
		n.Kind = Foreign
		return
	case described.Fallback != nil:
		b.fallback(n, described, v)
	}
	n.Fields = make([]Field, len(described.Fields))
	for i := range described.Fields {
		source, f := &described.Fields[i], &n.Fields[i]
		f.Offset, f.Via = source.Offset, source.Hops
		variant := v
		if len(f.Via) > 0 {
			variant |= addressable
		}
		f.Node = b.node(source.Type, variant)
		if source.Quoted {
			f.Node = b.quoted(f.Node, variant)
		}
		f.Kind = f.Node.Kind
		f.setName(source.Name)
		b.setOmission(f, source, variant)
		f.summarize()
	}
	n.chainFields()
}

func (n *Node) chainFields() {
	n.First = nil
	for i := len(n.Fields) - 1; i >= 0; i-- {
		n.Fields[i].Next, n.First = n.First, &n.Fields[i]
	}
}

// summarize sets the fields that let the portable engine decide on f with few tests.
func (f *Field) summarize() {
	f.Unusual = len(f.Via) > 0 || f.ZeroTest != NoZeroTest || f.DropIfEmpty || f.KeyLen == 0
	f.Conditional = f.Unusual || f.Omit != Never
	switch {
	case f.Unusual:
	case f.Omit == IfNil || f.Omit == IfZero64 && layout.Word == 8:
		f.OmittedByWord, f.WordOffset = true, f.Offset
	case f.Omit == IfNoLength:
		f.OmittedByWord, f.WordOffset = true, f.Offset+layout.Word
	}
}

// fallback plans the field for further members. A map is written as one whatever methods it has.
func (b builder) fallback(n *Node, described *schema.Struct, v Variant) {
	from := described.Fallback
	n.Fallback = &Field{Offset: from.Offset, Via: from.Hops, Node: b.newNode(from.Type, v)}
	n.Fallback.Node.Kind = Raw
	if from.Type.Kind() == reflect.Map {
		b.byForm(n.Fallback.Node, b.Of(from.Type), v)
	}
	if b.KeepUnknown {
		n.Taken = map[string]bool{}
		for _, named := range described.Fields {
			n.Taken[named.Name] = true
		}
	}
	if b.FoldsOnRequest {
		n.LooseNames = map[string]bool{}
		for _, named := range described.Fields {
			n.LooseNames[string(schema.AppendLoose(nil, []byte(named.Name)))] = true
		}
	}
}

// quoted applies the string option to a scalar or a pointer to one.
func (b builder) quoted(n *Node, v Variant) *Node {
	outer := b.newNode(n.Type, v)
	switch {
	case n.Kind == Foreign && !b.StrictTags: // its method may ask for the option
		outer.Kind, outer.Wrapper = Foreign, reflect.StructOf([]reflect.StructField{{Name: "V", Type: n.Type, Tag: `json:"v,string"`}})
	case n.Kind == Pointer:
		outer.Kind, outer.Depth, outer.Elem = Pointer, n.Depth, b.quoted(n.Elem, v|addressable)
	case n.Kind.IsQuotable():
		outer.Kind, outer.Elem = Quoted, n
	default:
		return n
	}
	return outer
}

func (f *Field) setName(name string) {
	f.Name = name
	f.Verbatim = !strings.ContainsFunc(name, func(r rune) bool {
		return r < ' ' || r == '"' || r == '\\' || r == utf8.RuneError || r == '<' || r == '>' || r == '&' || r == '\u2028' || r == '\u2029'
	})
	if f.Verbatim && len(name)+len(`"":`) <= KeyRoom {
		f.KeyLen = uint8(len(append(append(append(f.Key[:0], '"'), name...), `":`...)))
	}
}

func (b builder) setOmission(f *Field, source *schema.Field, v Variant) {
	t, described := source.Type, b.Of(source.Type)
	switch {
	case !source.OmitEmpty:
	case b.OmitsEmptyJSON:
		f.omitEmptyJSON(described)
	case v&OnlyOmitNull == 0:
		f.Omit = emptyTest(described)
	case schema.CanBeNil(t):
		f.Omit = IfNil
	}
	if !source.OmitZero && !b.OmitZero {
		return
	}
	zeroer := reflect.TypeFor[schema.IsZeroer]()
	switch pointer := reflect.PointerTo(t); {
	case described.IsOptional && described.Conversion == nil:
		f.Omit = IfAbsent
	case t == reflect.TypeFor[time.Time]():
		f.ZeroTest = ZeroByTime
	case pointer.Implements(zeroer) && (v&addressable != 0 || b.MethodsOfCopies || t.Implements(zeroer)):
		f.ZeroTest, f.Receiver = ZeroByAddress, layout.TypeWord(pointer)
	case pointer.Implements(zeroer):
		f.ZeroTest = ZeroByCopy
	case t.Implements(zeroer):
		f.ZeroTest = ZeroByValue
		if schema.CanBeNil(t) {
			f.Omit = IfNil
		}
	case schema.CanBeNil(t) && f.Omit == Never:
		f.Omit = IfNil
	case schema.CanBeNil(t) && f.Omit != Never: // what is empty includes nil
	case kindOf(described).IsQuotable():
		f.Omit = emptyTest(described)
	default:
		f.ZeroTest, f.Lens = ZeroByReflect, layout.LensFor(t)
	}
}

// omitEmptyJSON is omitempty in a dialect where what counts is the JSON that comes out.
func (f *Field) omitEmptyJSON(t *schema.Type) {
	target := t
	if t.Form == schema.Pointer {
		target = t.Elem()
	}
	isInterface := t.Go.Kind() == reflect.Interface
	if !t.Form.IsScalar() && (t != target || isInterface || t.AddressWriter == schema.NoMethod) && t.Form != schema.Number {
		f.Omit = emptyTest(t)
	}
	switch {
	case target.AddressWriter == schema.OfTime:
	case target.AddressWriter != schema.NoMethod:
		f.DropIfEmpty = true
	case !target.Form.IsScalar(): // a number or a boolean is never empty
		f.DropIfEmpty = target != t || t.Form == schema.Object || isInterface
	}
}

func emptyTest(t *schema.Type) Omit {
	switch t.Form {
	case schema.Pointer, schema.Any, schema.Interface:
		return IfNil
	case schema.String, schema.Number, schema.Slice:
		return IfNoLength
	case schema.Map:
		return IfEmptyMap
	case schema.Array:
		if t.Go.Len() == 0 {
			return Always
		}
		return Never
	default:
		return scalarTests[kindOf(t)]
	}
}

var scalarTests = map[Kind]Omit{
	Bool: IfZero8, Int8: IfZero8, Uint8: IfZero8, Int16: IfZero16, Uint16: IfZero16,
	Int32: IfZero32, Uint32: IfZero32, Int64: IfZero64, Uint64: IfZero64,
	Float32: IfZeroFloat32, Float64: IfZeroFloat64,
}
