package schema

import (
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/schema/dialect"
)

// A Schema is everything that shapes the JSON of a type, besides the type itself. Its dialect and
// rules must not change once it is in use.
type Schema struct {
	*dialect.Table
	Rules

	// Err says why the rules cannot be followed. Every call returns it at once.
	Err error

	// Planning is held while plans that refer to each other are built.
	Planning sync.Mutex

	types cache
}

// Default is the schema without rules, in the dialect of the encoding/json that is linked.
var Default = &Schema{Table: dialect.Linked}

// A Set holds the schema of a rule.Set, which is defined as this type so that it shows none of it.
type Set struct{ schema Schema }

// Schema returns the schema in s, or Default for a nil s.
func (s *Set) Schema() *Schema {
	if s == nil {
		return Default
	}
	return &s.schema
}

// Of returns what t is under s. The result is shared.
func (s *Schema) Of(t reflect.Type) *Type {
	if known := s.types.get(t); known != nil {
		return known
	}
	return s.types.add(s.describe(t))
}

// A Type is what one Go type is in JSON. Only its plans change once it can be reached.
type Type struct {
	id     uintptr // the address of Go
	Plans  [PlanCount]Slot
	Go     reflect.Type
	Schema *Schema

	// Form is what the type is if no method or rule codes it.
	Form Form
	methods

	// IsOptional says that this is a machjson.Optional, whose first field the engines may code in place of its methods.
	IsOptional bool

	// At most one of these rules is set. It comes before the type's methods.
	Conversion *Conversion
	Union      *Union

	members func() *Struct
	hidden  atomic.Pointer[Hidden]
}

// Inner returns the type that stands for the same JSON value inside a pointer or an Optional, or else nil.
func (t *Type) Inner() *Type {
	switch {
	case t.IsOptional:
		return t.Schema.Of(t.Go.Field(0).Type)
	case t.Form == Pointer:
		return t.Elem()
	}
	return nil
}

// OptionalFlags are the two fields of a machjson.Optional that follow its value.
type OptionalFlags struct{ Present, Null bool }

// A Slot holds what another package has worked out for a type. It is empty at first.
type Slot = atomic.Value

// Kept returns the *T in a slot, after putting a zero one there if it is empty.
func Kept[T any](slot *Slot) *T {
	if kept, ok := slot.Load().(*T); ok {
		return kept
	}
	slot.CompareAndSwap(nil, new(T))
	return slot.Load().(*T)
}

// The places in [Type.Plans]. Each of the first two is followed by those for the variants of its plans.
const (
	DecodingPlans = 0
	EncodingPlans = DecodingPlans + 2
	RuntimePlans  = EncodingPlans + 5 // of generated code, one for each direction
	SetbackCounts = RuntimePlans + 2  // of the calls for encoding/json/v2, likewise
	PlanCount     = SetbackCounts + 2
)

func (s *Schema) describe(t reflect.Type) *Type {
	described := &Type{
		id: view.AddressOfType(t), Go: t, Schema: s, Form: formOf(t), methods: s.methodsOf(t),
		Conversion: s.Conversions[t], Union: s.Unions[t],
	}
	// It is known by its name, since its package lies above this one. The standard package's errors would name its methods.
	described.IsOptional = t.PkgPath() == rootPackage && strings.HasPrefix(t.Name(), "Optional[") && !s.HandsBackErrors
	if described.IsOptional && s.Custom {
		described.methods = methods{}
	}
	if t.Kind() == reflect.Struct {
		described.members = sync.OnceValue(func() *Struct { return s.collect(t) })
	}
	return described
}

// Elem returns what a pointer, slice, array or map holds.
func (t *Type) Elem() *Type { return t.Schema.Of(t.Go.Elem()) }

// Key returns the type of a map's keys.
func (t *Type) Key() *Type { return t.Schema.Of(t.Go.Key()) }

// Struct returns the members of a struct. They are found when they are first asked for.
func (t *Type) Struct() *Struct { return t.members() }

// IsReplaced reports whether a rule stands in for the usual coding of the type.
func (t *Type) IsReplaced() bool { return t.Conversion != nil || t.Union != nil }

// IsQuoted reports whether a rule writes the type, a number without methods, inside a string.
func (t *Type) IsQuoted() bool {
	kind := t.Go.Kind()
	return t.Schema.QuoteInt64 && (kind == reflect.Int64 || kind == reflect.Uint64) || t.Schema.QuoteNumbers && t.Form.IsNumeric()
}

// HoldsBytes reports whether the type is a slice or an array whose elements are bytes, as far as
// base64 is concerned. Whether their methods matter depends on the direction.
func (t *Type) HoldsBytes() bool {
	if t.Form != Slice && (t.Form != Array || !t.Schema.PlainBytesOnly) {
		return false
	}
	elem := t.Go.Elem()
	return elem.Kind() == reflect.Uint8 && !t.Elem().IsReplaced() && (!t.Schema.PlainBytesOnly || elem.PkgPath() == "")
}

// HasIndirectKeys reports whether the type is a map whose keys only encoding/json can code, one at a
// time. It usually gets such a map whole, but would then ignore a user's rules in the values.
func (t *Type) HasIndirectKeys() bool {
	kind := t.Go.Key().Kind()
	return t.Schema.MoreKeys && t.Schema.Custom && (kind == reflect.Pointer || kind == reflect.Interface)
}

// CanBeNil reports whether null has a counterpart in t.
func CanBeNil(t reflect.Type) bool {
	k := t.Kind()
	return k == reflect.Pointer || k == reflect.Map || k == reflect.Slice || k == reflect.Interface
}

// IsPlainKey reports whether the type is a string or an integer that no package treats in a special way.
func (t *Type) IsPlainKey() bool {
	return (t.Form == String || t.Form.IsInteger()) && !t.HasMethods() && t.Go != reflect.TypeFor[time.Duration]()
}
