package rules

import (
	"fmt"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/machjson/machjson/internal/rules/fields"
)

// A Profile is everything that shapes a plan besides the type: a dialect and a set of rules. It
// owns the plans that are built for it, so they go away with it. Its settings must not change once
// it is in use.
type Profile struct {
	fields.Naming

	Conversions map[reflect.Type]*Conversion
	Unions      map[reflect.Type]*Union

	QuoteInt64     bool // int64 and uint64 are written as strings, and read from either form
	LenientNumbers bool // every number is read from either form
	RequireFields  bool // a field with the required option must be present
	UniqueKeys     bool // no key may repeat in an object

	// Two options of encoding/json/v2, for the dialect that Naming.Second chooses.
	QuoteNumbers, OmitZero bool

	// Err says why the rules cannot be followed. Every call returns it at once.
	Err error

	// Each engine keeps its plans here; see [Stored].
	Decoders, Encoders atomic.Value

	hidden sync.Map // reflect.Type to Hidden
}

// Default is the profile without rules, in encoding/json's dialect.
var Default = new(Profile)

// Stored returns the *T in one of a profile's places, after putting a zero one there if it is empty.
func Stored[T any](place *atomic.Value) *T {
	if stored := place.Load(); stored != nil {
		return stored.(*T)
	}
	place.CompareAndSwap(nil, new(T))
	return place.Load().(*T)
}

// Replaces reports whether a rule stands in for the usual coding of type t.
func (p *Profile) Replaces(t reflect.Type) bool { return p.Conversions[t] != nil || p.Unions[t] != nil }

// HandsOverKey reports whether encoding/json is to code single map keys of type t, where the engines
// cannot. From Go 1.27 it takes pointers and interfaces as keys. It usually gets such a map whole,
// but would then ignore a user's rules in the values.
func (p *Profile) HandsOverKey(t reflect.Type) bool {
	return fields.V2 && p.Custom && (t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface)
}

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

// Held returns the name of t, or of what it points to, among the variants of all unions.
func (p *Profile) Held(t reflect.Type) (held Held) {
	for _, union := range p.Unions {
		for _, v := range union.Variants {
			if v.Struct() != (Variant{Type: t}).Struct() {
				continue
			}
			if held.Union != nil && (held.Union.Key != union.Key || held.Name != v.Name) {
				return Held{Err: fmt.Errorf("machjson: two unions have different names for %v, so it must stand in one of their interfaces", t)}
			}
			held = Held{Union: union, Name: v.Name}
		}
	}
	return held
}

// ProfileOf returns the profile of a *rule.Set, or nil for a nil one. Package rule sets this as it
// is initialised, so that a Set needs no exported method for the other packages to use it.
var ProfileOf func(set any) *Profile
