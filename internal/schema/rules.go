package schema

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Rules are what a user's rule.Set, or an option of encoding/json/v2, has chosen. The zero value has none.
type Rules struct {
	// Custom says that a user's rules apply. The standard package would ignore them, so it gets no struct whole.
	Custom bool

	TagKeys []string                       // in place of "json"; the first that a field has counts
	Rename  func(string) string            // names the fields that no tag names
	Omit    func(reflect.StructField) bool // leaves a field out

	Conversions map[reflect.Type]*Conversion
	Unions      map[reflect.Type]*Union
	Defaults    map[reflect.Type]func(pointer any) // each sets what its argument points to, if that is zero

	QuoteInt64     bool // int64 and uint64 are written as strings, and read from either form
	LenientNumbers bool // every number is read from either form
	RequireFields  bool // a field with the required option must be present
	UniqueKeys     bool // no key may repeat in an object
	RejectNull     bool // see [Type.RefusesNull]
	KeepUnknown    bool // the tag option embed counts in every dialect, and a key in that map may not repeat a field
	AllErrors      bool // decoding goes on after every problem but bad syntax, and lists them

	QuoteNumbers bool // every number is written and read as a string
	OmitZero     bool // every field has the omitzero option
}

// Replaces reports whether a rule stands in for the usual coding of type t.
func (r *Rules) Replaces(t reflect.Type) bool { return r.Conversions[t] != nil || r.Unions[t] != nil }

// RefusesNull reports whether a rule makes null an error for the type.
func (t *Type) RefusesNull() bool {
	return t.Schema.RejectNull && !CanBeNil(t.Go) && !t.IsOptional && (t.Conversion == nil || t.Schema.Of(t.Conversion.Wire).RefusesNull())
}

// A Conversion has one type written and read as another, its wire type.
type Conversion struct {
	Wire reflect.Type

	// ToWire and FromWire each get a pointer to the value and a pointer to the wire value.
	ToWire, FromWire func(value, wire any) error

	// Layout, if set, says that this is time.Time as a string in that layout. The engines then do
	// the work themselves. The functions serve for map keys and for text in other layouts, and run no user's code.
	Layout string
}

// A Union has an interface hold one of several types, which a member of the object names.
type Union struct {
	Key      string
	Variants []Variant // sorted by name

	// Otherwise, if set, fills the interface that target points to for a name that is not listed.
	Otherwise func(target any, name string, text []byte) error
}

// NamesOf returns the names that lead to the struct t, or to a pointer to it, in sorted order.
func (u *Union) NamesOf(t reflect.Type) (names []string) {
	for _, v := range u.Variants {
		if v.Struct() == (Variant{Type: t}).Struct() {
			names = append(names, v.Name)
		}
	}
	return names
}

// KeyField returns the field of a struct that has the same name as a union's key, or nil.
func (t *Type) KeyField(key string) *Field {
	fields := t.Struct().Fields
	if i := slices.IndexFunc(fields, func(f Field) bool { return strings.EqualFold(f.Name, key) }); i >= 0 {
		return &fields[i]
	}
	return nil
}

// A Variant is one of the types of a [Union]: a struct, or a pointer to one.
type Variant struct {
	Name string
	Type reflect.Type
}

// Struct returns the variant's struct type.
func (v Variant) Struct() reflect.Type {
	if v.Type.Kind() == reflect.Pointer {
		return v.Type.Elem()
	}
	return v.Type
}

// Held says how a type is named where it stands in an interface that has no Union.
type Held struct {
	Union *Union // nil if the type is no variant
	Err   error  // two unions name it differently
}

// Held looks for the type, or what it points to, among the variants of all unions.
func (t *Type) Held() (held Held) {
	for _, union := range t.Schema.Unions {
		switch names := union.NamesOf(t.Go); {
		case names == nil:
		case held.Union != nil && (held.Union.Key != union.Key || !slices.Equal(held.Union.NamesOf(t.Go), names)):
			return Held{Err: fmt.Errorf("machjson: two unions have different names for %v, so it must stand in one of their interfaces", t.Go)}
		default:
			held.Union = union
		}
	}
	return held
}
