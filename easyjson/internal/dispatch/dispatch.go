// Package dispatch decides how to code a value whose type is known only when the program runs,
// as one in an interface or of a type parameter is.
//
// Asking a value for its methods is right for all types but one kind. A struct that embeds a
// generated type inherits its methods, which know nothing of the struct's other fields, and which
// must not overrule a method that the struct has itself. The generator sees that in the source.
// This package applies the same rules through reflection.
package dispatch

import (
	"reflect"

	"github.com/machjson/machjson/internal/schema"
)

// A Direction is encoding or decoding.
type Direction uint8

// The two directions.
const (
	Encoding Direction = iota
	Decoding
)

// A Plan adds to what the schema says of a type, for one direction.
type Plan struct {
	*schema.Type

	// Route is that of the struct which the type is or points to.
	Route

	// Misleads is set if encoding/json would call a method that Route overrules, somewhere in a
	// value of the type. HasInterfaces is set if that depends on what an interface in the value holds.
	Misleads, HasInterfaces bool
}

// For returns the plan of t, which is shared and must not be changed.
func For(t reflect.Type, d Direction) *Plan {
	described := schema.Default.Of(t)
	slot := &described.Plans[schema.RuntimePlans+d]
	plan, ok := slot.Load().(*Plan)
	if !ok {
		plan = &Plan{Type: described, Route: routeOf(schema.Default.Of(pointee(t)), d)}
		plan.survey(described, d, map[*schema.Type]bool{})
		slot.Store(plan)
	}
	return plan
}

// survey sets Misleads and HasInterfaces for all that encoding/json would reach from t.
func (p *Plan) survey(t *schema.Type, d Direction, seen map[*schema.Type]bool) {
	if seen[t] {
		return
	}
	seen[t] = true
	switch {
	case t.Go.Kind() == reflect.Interface:
		p.HasInterfaces = true
	case routeOf(t, d).Overruled:
		p.Misleads = true
	case codesItself(t, d):
	case t.Form == schema.Object && !t.Struct().Exotic && t.Struct().Fallback == nil:
		for _, f := range t.Struct().Fields {
			p.survey(t.Schema.Of(f.Type), d, seen)
		}
	case t.Form == schema.Pointer, t.Form == schema.Slice, t.Form == schema.Array, t.Form == schema.Map && isKey(t.Key(), d):
		p.survey(t.Elem(), d, seen)
	}
}

// codesItself reports whether encoding/json would call a method for a variable of type t. For a
// pointer that depends on what it points to, which survey looks at next.
func codesItself(t *schema.Type, d Direction) bool {
	return t.Form != schema.Pointer && [...]schema.Method{Encoding: t.AddressWriter, Decoding: t.Reader}[d] != schema.NoMethod
}

func isKey(t *schema.Type, d Direction) bool {
	return t.Form.IsText() || t.Form.IsInteger() || t.Form == schema.Float && t.Schema.MoreKeys || offers(pointee(t.Go), ByText, d)
}

// Quoted returns a new struct whose only field, V, holds a copy of v and has the string option.
// encoding/json offers no other way to apply that option to a value.
func Quoted(v reflect.Value) reflect.Value {
	holder := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "V", Type: v.Type(), Tag: `json:",string"`}})).Elem()
	holder.Field(0).Set(v)
	return holder
}

func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}
