// This file finds the fields that the rule Omit names but cannot reach, because a type around them
// codes itself. Its method might write or read such a field, so the call has to fail.

package schema

import (
	"fmt"
	"reflect"
)

// Hidden says what a type that codes itself keeps from the rule Omit.
type Hidden struct {
	// Err names a field that the rule would omit, if the type reaches one.
	Err error
	// HasInterfaces says that only a value can show all that the type reaches; see [Schema.HiddenIn].
	HasInterfaces bool
}

// Hidden looks into a type that codes itself.
func (t *Type) Hidden() (h Hidden) {
	if known := t.hidden.Load(); known != nil {
		return *known
	}
	if t.Schema.Omit != nil {
		t.Schema.searchType(t.Go, &h, map[reflect.Type]bool{})
		if h.Err != nil {
			h.Err = fmt.Errorf("the rule Omit cannot be followed inside %v, which has methods for its own JSON: %w", t.Go, h.Err)
		}
		t.hidden.Store(new(h))
	}
	return h
}

// searchType goes through unexported fields too, since a wrapper often keeps its content in one.
func (r *Rules) searchType(t reflect.Type, h *Hidden, seen map[reflect.Type]bool) {
	if seen[t] || h.Err != nil {
		return
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Interface:
		h.HasInterfaces = true
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		r.searchType(t.Elem(), h, seen)
	case reflect.Struct:
		for f := range t.Fields() {
			switch {
			case f.Tag.Get("json") == "-":
			case (f.IsExported() || f.Anonymous) && r.Omit(f):
				h.Err = fmt.Errorf("it holds the field %s of %v", f.Name, t)
			default:
				r.searchType(f.Type, h, seen)
			}
		}
	default:
	}
}

// HiddenIn is [Type.Hidden] for what the interfaces in v hold.
func (s *Schema) HiddenIn(v reflect.Value) error {
	return valueSearch{s, map[reference]bool{}}.in(v)
}

type valueSearch struct {
	*Schema
	seen map[reference]bool
}

// A reference identifies a pointer, slice or map.
type reference struct {
	typ     reflect.Type
	address uintptr
	length  int
}

func (s valueSearch) in(v reflect.Value) (err error) {
	if !v.IsValid() {
		return nil
	}
	if h := s.Of(v.Type()).Hidden(); h.Err != nil || !h.HasInterfaces || s.isRepeat(v) {
		return h.Err
	}
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer:
		return s.in(v.Elem())
	case reflect.Struct:
		for i := 0; i < v.NumField() && err == nil && !hasLock(v.Type()); i++ {
			if v.Type().Field(i).Tag.Get("json") != "-" {
				err = s.in(v.Field(i))
			}
		}
	case reflect.Map:
		for members := v.MapRange(); err == nil && members.Next(); {
			err = s.in(members.Value())
		}
	default:
		for i := 0; i < v.Len() && err == nil; i++ {
			err = s.in(v.Index(i))
		}
	}
	return err
}

func (s valueSearch) isRepeat(v reflect.Value) bool {
	ref := reference{typ: v.Type()}
	switch v.Kind() {
	case reflect.Slice:
		ref.length = v.Len()
	case reflect.Pointer, reflect.Map:
	default:
		return false
	}
	ref.address = v.Pointer()
	wasSeen := s.seen[ref]
	s.seen[ref] = true
	return wasSeen
}

// hasLock reports whether other goroutines may be changing a struct, so that only its methods may read it.
func hasLock(t reflect.Type) bool {
	for f := range t.Fields() {
		if f.Type.Kind() == reflect.Pointer {
			f.Type = f.Type.Elem()
		}
		if path := f.Type.PkgPath(); path == "sync" || path == "sync/atomic" {
			return true
		}
	}
	return false
}
