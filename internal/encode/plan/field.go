// This file plans the fields of a struct: their keys, and when they are left out.

package plan

import (
	"reflect"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/rules/fields"
)

// IsZeroer is the method that omitzero prefers.
type IsZeroer interface{ IsZero() bool }

func (b builder) structFields(n *Node, v Variant) {
	described := b.profile.Of(n.Type)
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
		f.locate(n.Type, source.Index)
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

// fallback plans the field for further members. A pointer in it becomes the last of Via, and a
// map is written as one whatever methods it has.
func (b builder) fallback(n *Node, described *fields.Struct, v Variant) {
	f, t := new(Field), described.Fallback.Type
	f.locate(n.Type, described.Fallback.Index)
	if t.Kind() == reflect.Pointer {
		f.Via, f.Offset, t = append(f.Via, f.Offset), 0, t.Elem()
	}
	f.Node, n.Fallback = b.newNode(t, v), f
	f.Node.Kind = Raw
	if t.Kind() == reflect.Map {
		b.byKind(f.Node, v)
	}
	if b.profile.Second {
		n.LooseNames = map[string]bool{}
		for _, named := range described.Fields {
			n.LooseNames[string(fields.AppendLoose(nil, []byte(named.Name)))] = true
		}
	}
}

func (f *Field) locate(t reflect.Type, index []int) {
	for _, i := range index {
		if t.Kind() == reflect.Pointer {
			f.Via, f.Offset, t = append(f.Via, f.Offset), 0, t.Elem()
		}
		step := t.Field(i)
		f.Offset, t = f.Offset+step.Offset, step.Type
	}
}

// quoted applies the string option to a scalar or a pointer to one.
func (b builder) quoted(n *Node, v Variant) *Node {
	outer := b.newNode(n.Type, v)
	switch {
	case n.Kind == Foreign && !b.profile.Second: // its method may ask for the option
		outer.Kind, outer.Wrapper = Foreign, reflect.StructOf([]reflect.StructField{{Name: "V", Type: n.Type, Tag: `json:"v,string"`}})
	case n.Kind == Pointer:
		outer.Kind, outer.Depth, outer.Elem = Pointer, n.Depth, b.quoted(n.Elem, v|addressable)
	case n.Kind <= Number:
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

func (b builder) setOmission(f *Field, source *fields.Field, v Variant) {
	t := source.Type
	switch {
	case !source.OmitEmpty:
	case b.profile.Second:
		f.setSecondEmptiness(t)
	case v&OnlyOmitNull == 0:
		f.Omit = emptyTest(t)
	case isNillable(t):
		f.Omit = IfNil
	}
	if !source.OmitZero && !b.profile.OmitZero {
		return
	}
	zeroer := reflect.TypeFor[IsZeroer]()
	switch pointer := reflect.PointerTo(t); {
	case t == reflect.TypeFor[time.Time]():
		f.ZeroTest = ZeroByTime
	case pointer.Implements(zeroer) && (v&addressable != 0 || b.profile.Second || t.Implements(zeroer)):
		f.ZeroTest, f.Receiver = ZeroByAddress, layout.TypeWord(pointer)
	case pointer.Implements(zeroer):
		f.ZeroTest = ZeroByCopy
	case t.Implements(zeroer):
		f.ZeroTest = ZeroByValue
		if isNillable(t) {
			f.Omit = IfNil
		}
	case isNillable(t) && f.Omit == Never:
		f.Omit = IfNil
	case isNillable(t) && f.Omit != Never: // what is empty includes nil
	case scalarKind(t) != Foreign:
		f.Omit = emptyTest(t)
	default:
		f.ZeroTest, f.Lens = ZeroByReflect, layout.LensFor(t)
	}
}

func isNillable(t reflect.Type) bool {
	k := t.Kind()
	return k == reflect.Pointer || k == reflect.Interface || k == reflect.Slice || k == reflect.Map
}

func emptyTest(t reflect.Type) Omit {
	switch t.Kind() {
	case reflect.Pointer, reflect.Interface:
		return IfNil
	case reflect.String, reflect.Slice:
		return IfNoLength
	case reflect.Map:
		return IfEmptyMap
	case reflect.Array:
		if t.Len() == 0 {
			return Always
		}
		return Never
	default:
		return scalarTests[scalarKind(t)]
	}
}

var scalarTests = [Foreign + 1]Omit{
	Bool: IfZero8, Int8: IfZero8, Uint8: IfZero8, Int16: IfZero16, Uint16: IfZero16,
	Int32: IfZero32, Uint32: IfZero32, Int64: IfZero64, Uint64: IfZero64,
	Float32: IfZeroFloat32, Float64: IfZeroFloat64,
}
