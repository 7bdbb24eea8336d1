// This file chooses the operation for a type, as encoding/json would.

package plan

import (
	"encoding"
	"encoding/json"
	"reflect"
	"time"

	"github.com/machjson/machjson/internal/rules/fields"
)

// BorrowedRawType is the type that [BorrowedRaw] stands for. The package that
// declares the type sets this as it is initialised.
var BorrowedRawType reflect.Type

var (
	jsonUnmarshaler = reflect.TypeFor[json.Unmarshaler]()
	textUnmarshaler = reflect.TypeFor[encoding.TextUnmarshaler]()
	numberType      = reflect.TypeFor[json.Number]()
)

// interfaceFor returns the interface that declares the method of a JSONMethod or a TextMethod.
func interfaceFor(op Op) reflect.Type {
	if op == JSONMethod {
		return jsonUnmarshaler
	}
	return textUnmarshaler
}

// methodOp returns the operation for a type that decodes itself.
func methodOp(t reflect.Type) (op Op, ok bool) {
	// Only a declared type, or a struct that embeds one, can have methods.
	if k := t.Kind(); k == reflect.Pointer || k == reflect.Interface || t == numberType || t.PkgPath() == "" && k != reflect.Struct {
		return 0, false
	}
	switch pointer := reflect.PointerTo(t); {
	case t == reflect.TypeFor[time.Time]():
		return Time, true
	case t == reflect.TypeFor[json.RawMessage]():
		return Raw, true
	case t == BorrowedRawType:
		return BorrowedRaw, true
	case fields.HasStreamMethod(pointer, "UnmarshalJSONFrom"):
		return Foreign, true
	case pointer.Implements(jsonUnmarshaler):
		return JSONMethod, true
	default:
		return TextMethod, pointer.Implements(textUnmarshaler)
	}
}

func (p *Plan) kindOp(t reflect.Type) Op {
	switch k := t.Kind(); {
	case k == reflect.Bool:
		return Bool
	case k >= reflect.Int && k <= reflect.Int64:
		return Int
	case k >= reflect.Uint && k <= reflect.Uintptr:
		return Uint
	case k == reflect.Float32 || k == reflect.Float64:
		return Float
	case t == numberType:
		return Number
	case k == reflect.String:
		return String
	case k == reflect.Interface && t.NumMethod() == 0:
		return Any
	case k == reflect.Interface:
		return Interface
	default:
		return p.compositeOp(t)
	}
}

func (p *Plan) compositeOp(t reflect.Type) Op {
	switch k := t.Kind(); {
	case k == reflect.Pointer && !pointsToItself(t):
		return Pointer
	case k == reflect.Struct && fields.V2 && p.Profile.Of(t).Exotic:
		return Foreign
	case k == reflect.Struct:
		return Struct
	case k == reflect.Slice && t.Elem().Kind() == reflect.Uint8 && !p.Profile.Replaces(t.Elem()):
		return Bytes
	case k == reflect.Slice:
		return Slice
	case k == reflect.Array:
		return Array
	case k == reflect.Map && (p.keyOp(t.Key()) != Unsupported || p.Profile.HandsOverKey(t.Key())):
		return Map
	case k == reflect.Map && fields.V2:
		return Foreign
	default:
		return Unsupported
	}
}

// pointsToItself finds types like "type P *P", which no value could ever fill.
func pointsToItself(t reflect.Type) bool {
	slow := t
	for step := 0; t.Kind() == reflect.Pointer; step++ {
		t = t.Elem()
		if t == slow {
			return true
		}
		if step%2 == 1 {
			slow = slow.Elem()
		}
	}
	return false
}

// keyOp returns how a map key is made from a member's name.
func (p *Plan) keyOp(t reflect.Type) Op {
	if c := p.Profile.Conversions[t]; c != nil && p.keyOp(c.Wire) != Unsupported {
		return Converted
	}
	if _, ok := methodOp(t); ok && reflect.PointerTo(t).Implements(textUnmarshaler) {
		if !fields.V2 && reflect.PointerTo(t).Implements(jsonUnmarshaler) {
			return JSONMethod
		}
		return TextMethod
	}
	switch k := t.Kind(); {
	case k == reflect.String:
		return String
	case k <= reflect.Float64:
		return p.kindOp(t)
	default:
		return Unsupported
	}
}
