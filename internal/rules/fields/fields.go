// Package fields decides which JSON names a struct has, by the rules of the encoding/json in use.
package fields

import (
	"reflect"
	"sync"
)

// A Field is one member of a struct's JSON form.
type Field struct {
	Name  string
	Index []int        // as for reflect.Type.FieldByIndex
	Type  reflect.Type // the declared type

	OmitEmpty  bool
	OmitZero   bool
	Required   bool
	Quoted     bool // has the string option, and a type to which it applies
	CaseStrict bool // keys must match without case folding
	CaseIgnore bool // keys match under folding even where that is not the rule
}

// A Struct is the JSON form of a struct type.
type Struct struct {
	Fields []Field // in output order

	// Fallback, if set, holds the members that no field names: a map with string keys or a raw
	// value, perhaps behind a pointer. Only the embed option of Go 1.27 makes one.
	Fallback *Field

	// Exotic marks a struct that the engines hand to the standard package, which mostly has an
	// error for it. Fields may then be incomplete.
	Exotic bool

	// Err says that a rule gives two fields one name, or cannot inline a field.
	Err error
}

// Naming is a way to find the fields of structs. The zero value is encoding/json's. It must not
// change once it is in use.
type Naming struct {
	// Second chooses the stricter rules of encoding/json/v2.
	Second bool

	// Custom says that a user's rules apply. The standard package would ignore them, so no struct is Exotic.
	Custom bool

	TagKeys []string                       // in place of "json"; the first that a field has counts
	Rename  func(string) string            // names the fields that no tag names
	Omit    func(reflect.StructField) bool // leaves a field out
	Opaque  func(reflect.Type) bool        // keeps an embedded struct from giving up its fields

	cache sync.Map // reflect.Type to *Struct
}

var standard Naming

// Of returns the JSON form of the struct type t under encoding/json's naming.
func Of(t reflect.Type) *Struct { return standard.Of(t) }

// Of returns the JSON form of the struct type t. The result is shared and must not be changed.
func (n *Naming) Of(t reflect.Type) *Struct {
	s, ok := n.cache.Load(t)
	if !ok {
		s, _ = n.cache.LoadOrStore(t, n.collect(t))
	}
	return s.(*Struct)
}

// tagOf returns the tag that counts for a field.
func (n *Naming) tagOf(sf reflect.StructField) (key, text string, ok bool) {
	keys := n.TagKeys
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
func (n *Naming) Ignores(sf reflect.StructField) bool {
	_, text, _ := n.tagOf(sf)
	return text == "-" || n.Omit != nil && n.Omit(sf)
}
