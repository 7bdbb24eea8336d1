// This file says which members a struct has in JSON.

package schema

import (
	"reflect"
	"slices"
)

// A Field is one member of a struct's JSON form.
type Field struct {
	Name  string
	Index []int        // as for reflect.Type.FieldByIndex
	Type  reflect.Type // the declared type
	// Offset is where the field lies in the struct, or in the target of the last of Hops.
	Offset uintptr
	Hops   []Hop
	// Unexported marks an embedded struct with a name in its tag, whose methods are out of reach.
	Unexported bool

	OmitEmpty  bool
	OmitZero   bool
	Required   bool
	Quoted     bool // has the string option, and a type to which it applies
	CaseStrict bool // keys must match without case folding
	CaseIgnore bool // keys match under folding even where that is not the rule
}

// A Hop is an embedded pointer on the way to a field.
type Hop struct {
	Offset uintptr      // in the struct, or in the target of the hop before
	Type   reflect.Type // what it points to
	Sealed bool         // unexported, so it may be followed but not set
}

// locate works out where the field lies in a struct of type t.
func (f *Field) locate(t reflect.Type) {
	for _, i := range f.Index {
		if t.Kind() == reflect.Pointer {
			t = f.follow(t)
		}
		step := t.Field(i)
		t, f.Offset, f.Unexported = step.Type, f.Offset+step.Offset, !step.IsExported()
	}
}

// follow makes a hop of the pointer that the field has come to, and returns what that points to.
func (f *Field) follow(pointer reflect.Type) reflect.Type {
	f.Hops, f.Offset = append(slices.Clip(f.Hops), Hop{f.Offset, pointer.Elem(), f.Unexported}), 0
	return pointer.Elem()
}

// Followed returns the field as it is behind its own pointer, if it has one.
func (f Field) Followed() Field {
	if f.Type.Kind() == reflect.Pointer {
		f.Type = f.follow(f.Type)
	}
	return f
}

// A Struct is the JSON form of a struct type.
type Struct struct {
	Fields []Field // in output order

	// Fallback, if set, holds the members that no field names: a map with string keys or a raw
	// value. A pointer to that is its last hop. Only a tag's option makes one.
	Fallback *Field

	// Omitted holds the names of the fields that a rule leaves out. Their members do not go to the fallback either.
	Omitted []string

	// Exotic marks a struct that the engines hand to the standard package, which mostly has an
	// error for it. Fields may then be incomplete.
	Exotic bool

	// Err says that a rule gives two fields one name, or cannot inline a field.
	Err error
}

// tagOf returns the tag that counts for a field.
func (r *Rules) tagOf(sf reflect.StructField) (key, text string, ok bool) {
	keys := r.TagKeys
	if keys == nil {
		keys = []string{"json"}
	}
	for _, key := range keys {
		if text, ok := sf.Tag.Lookup(key); ok {
			return key, text, true
		}
	}
	return "json", "", false
}

// Ignores reports whether a tag or a rule leaves the field out.
func (r *Rules) Ignores(sf reflect.StructField) bool {
	_, text, _ := r.tagOf(sf)
	return text == "-" || r.Omit != nil && r.Omit(sf)
}
