package rule

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/machjson/machjson/internal/schema"
)

// Defaults has each T that decoding fills from zero start as a result of the function: the target
// itself, a field, an element, a map's value, or what a pointer points to. A field that the input lacks
// stays as it is.
//
// The function may return the same value each time: the maps, slices and pointers that decoding could
// write to are copied. Only what a type with an unmarshal method keeps in unexported fields, as
// big.Int does, must be new in each result.
func Defaults[T any](fresh func() T) Rule {
	return Rule{func(p *schema.Schema) error {
		t := reflect.TypeFor[T]()
		switch {
		case fresh == nil:
			return fmt.Errorf("the function of Defaults for %v is nil", t)
		case p.Defaults[t] != nil:
			return fmt.Errorf("there are two rules Defaults for %v", t)
		case p.Defaults == nil:
			p.Defaults = map[reflect.Type]func(any){}
		}
		p.Defaults[t] = func(pointer any) {
			if v := reflect.ValueOf(pointer).Elem(); v.IsZero() {
				*pointer.(*T) = fresh()
				(&unsharer{schema: p}).unshare(v)
			}
		}
		return nil
	}}
}

// An unsharer gives a value its own copy of all that decoding could write to. Otherwise one input
// could change the defaults, and so show in the result of the next.
type unsharer struct {
	schema *schema.Schema
	copies map[reference]reflect.Value // so that what was one thing stays one, and a cycle ends
}

// A reference identifies a pointer, a map or a slice.
type reference struct {
	address uintptr
	length  int
	typ     reflect.Type
}

// unshare changes v in place.
func (s *unsharer) unshare(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); mayRefer(field.Kind()) && !field.IsZero() && s.isDecoded(v.Type(), i) {
				s.unshare(field)
			}
		}
	case reflect.Array:
		s.unshareElements(v)
	case reflect.Interface: // decoding replaces what it holds, unless that is a pointer
		if v.CanSet() && v.Elem().Kind() == reflect.Pointer {
			v.Set(s.copyOf(v.Elem()))
		}
	case reflect.Pointer, reflect.Map, reflect.Slice:
		if v.CanSet() {
			v.Set(s.copyOf(v))
		}
	default:
	}
}

func mayRefer(k reflect.Kind) bool { return k >= reflect.Array && k != reflect.String }

// isDecoded reports whether input can reach field i of the struct type t.
func (s *unsharer) isDecoded(t reflect.Type, i int) bool {
	described := s.schema.Of(t)
	if described.Form != schema.Object || described.Reader != schema.NoMethod || described.IsOptional {
		return true
	}
	members := described.Struct()
	return members.Fallback != nil && members.Fallback.Index[0] == i ||
		slices.ContainsFunc(members.Fields, func(f schema.Field) bool { return f.Index[0] == i })
}

func (s *unsharer) unshareElements(list reflect.Value) {
	if !mayRefer(list.Type().Elem().Kind()) {
		return
	}
	for i := range list.Len() {
		s.unshare(list.Index(i))
	}
}

// copyOf takes a pointer, a map or a slice.
func (s *unsharer) copyOf(v reflect.Value) (made reflect.Value) {
	t := v.Type()
	if v.IsNil() || v.Kind() == reflect.Pointer && s.isSealed(t.Elem()) {
		return v
	}
	original := reference{address: v.Pointer(), typ: t}
	if v.Kind() == reflect.Slice {
		original.length = v.Len()
	}
	if known, ok := s.copies[original]; ok {
		return known
	}
	switch v.Kind() {
	case reflect.Pointer:
		made = s.remember(original, reflect.New(t.Elem()))
		made.Elem().Set(v.Elem())
		s.unshare(made.Elem())
	case reflect.Slice:
		made = s.remember(original, reflect.MakeSlice(t, v.Len(), v.Len()))
		reflect.Copy(made, v)
		s.unshareElements(made)
	default: // decoding replaces a map's values whole, so they need no copy
		made = s.remember(original, reflect.MakeMapWithSize(t, v.Len()))
		for key, value := range v.Seq2() {
			made.SetMapIndex(key, value)
		}
	}
	return made
}

func (s *unsharer) remember(original reference, made reflect.Value) reflect.Value {
	if !mayRefer(original.typ.Elem().Kind()) { // it can be part of no cycle, and most defaults then need no map
		return made
	}
	if s.copies == nil {
		s.copies = map[reference]reflect.Value{}
	}
	s.copies[original] = made
	return made
}

// isSealed reports whether t is a struct that decoding cannot change, such as a logger. That is meant to be shared.
func (s *unsharer) isSealed(t reflect.Type) bool {
	if t.Kind() != reflect.Struct || s.schema.Of(t).IsReplaced() {
		return false
	}
	for i := range t.NumField() {
		if s.isDecoded(t, i) {
			return false
		}
	}
	return true
}
