package schema

import (
	"encoding/json"
	"reflect"
)

// Form is the kind of JSON that a type has by its kind alone.
type Form uint8

// The forms.
const (
	Unsupported Form = iota // such as a channel or a complex number
	Bool
	Int
	Uint
	Float
	String
	Number    // json.Number
	Any       // an interface without methods
	Interface // an interface with methods
	Pointer
	Object // a struct
	Slice
	Array
	Map
)

// IsInteger reports whether f is Int or Uint.
func (f Form) IsInteger() bool { return f == Int || f == Uint }

// IsNumeric reports whether f is an integer or a float.
func (f Form) IsNumeric() bool { return f.IsInteger() || f == Float }

// IsScalar reports whether f is a boolean or numeric, and so holds no pointer.
func (f Form) IsScalar() bool { return f == Bool || f.IsNumeric() }

// IsText reports whether f is a string of any kind.
func (f Form) IsText() bool { return f == String || f == Number }

var formsByKind = [reflect.UnsafePointer + 1]Form{
	reflect.Bool: Bool, reflect.String: String, reflect.Float32: Float, reflect.Float64: Float,
	reflect.Int: Int, reflect.Int8: Int, reflect.Int16: Int, reflect.Int32: Int, reflect.Int64: Int,
	reflect.Uint: Uint, reflect.Uint8: Uint, reflect.Uint16: Uint, reflect.Uint32: Uint, reflect.Uint64: Uint, reflect.Uintptr: Uint,
	reflect.Interface: Interface, reflect.Pointer: Pointer, reflect.Struct: Object,
	reflect.Slice: Slice, reflect.Array: Array, reflect.Map: Map,
}

func formOf(t reflect.Type) Form {
	switch {
	case t == reflect.TypeFor[json.Number]():
		return Number
	case t.Kind() == reflect.Interface && t.NumMethod() == 0:
		return Any
	}
	return formsByKind[t.Kind()]
}
