package schema

import (
	"fmt"
	"reflect"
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

	QuoteInt64     bool // int64 and uint64 are written as strings, and read from either form
	LenientNumbers bool // every number is read from either form
	RequireFields  bool // a field with the required option must be present
	UniqueKeys     bool // no key may repeat in an object

	QuoteNumbers bool // every number is written and read as a string
	OmitZero     bool // every field has the omitzero option
}

// Replaces reports whether a rule stands in for the usual coding of type t.
func (r *Rules) Replaces(t reflect.Type) bool { return r.Conversions[t] != nil || r.Unions[t] != nil }

// A Conversion has one type written and read as another, its wire type.
type Conversion struct {
	Wire reflect.Type

	// ToWire and FromWire each get a pointer to the value and a pointer to the wire value.
	ToWire, FromWire func(value, wire any) error

	// Layout, if set, says that this is time.Time as a string in that layout. The engines then do
	// the work themselves, and the functions serve only for map keys.
	Layout string
}

// A Union has an interface hold one of several types, which a member of the object names.
type Union struct {
	Key      string
	Variants []Variant // sorted by name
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
	Name  string
	Err   error // two unions name it differently
}

// Held returns the name of the type, or of what it points to, among the variants of all unions.
func (t *Type) Held() (held Held) {
	for _, union := range t.Schema.Unions {
		for _, v := range union.Variants {
			if v.Struct() != (Variant{Type: t.Go}).Struct() {
				continue
			}
			if held.Union != nil && (held.Union.Key != union.Key || held.Name != v.Name) {
				return Held{Err: fmt.Errorf("machjson: two unions have different names for %v, so it must stand in one of their interfaces", t.Go)}
			}
			held = Held{Union: union, Name: v.Name}
		}
	}
	return held
}
