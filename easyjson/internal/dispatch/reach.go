package dispatch

import (
	"reflect"

	"github.com/machjson/machjson/internal/schema"
)

// survey sets Misleads and Open for all that encoding/json would reach from t.
func (p *Plan) survey(t reflect.Type, d Direction, seen map[reflect.Type]bool) {
	if seen[t] {
		return
	}
	seen[t] = true
	switch kind := t.Kind(); {
	case kind == reflect.Interface:
		p.Open = true
	case routeOf(t, d).Overruled:
		p.Misleads = true
	case codesItself(t, d):
	case kind == reflect.Struct && !schema.Default.Of(t).Struct().Exotic && schema.Default.Of(t).Struct().Fallback == nil:
		for _, f := range schema.Default.Of(t).Struct().Fields {
			p.survey(f.Type, d, seen)
		}
	case kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Array, kind == reflect.Map && isKey(t.Key(), d):
		p.survey(t.Elem(), d, seen)
	}
}

func codesItself(t reflect.Type, d Direction) bool {
	described := schema.Default.Of(t)
	method := [...]schema.Method{Encoding: described.AddressWriter, Decoding: described.Reader}[d]
	return offers(t, ByJSON, d) || offers(t, ByText, d) || method == schema.ByStream
}

func isKey(t reflect.Type, d Direction) bool {
	kind := t.Kind()
	return kind == reflect.String || kind >= reflect.Int && kind <= reflect.Uintptr || offers(pointee(t), ByText, d)
}

// WouldMislead reports whether encoding/json would encode a part of v by a method that is overruled.
// It also says so of a value that is too deep to tell, which may contain itself.
func WouldMislead(v reflect.Value) bool { return wouldMislead(v, 0) }

func wouldMislead(v reflect.Value, depth int) bool {
	const deepest = 1000
	if !v.IsValid() {
		return false
	}
	plan := For(v.Type(), Encoding)
	if plan.Misleads || !plan.Open || depth > deepest {
		return plan.Misleads || plan.Open
	}
	switch v.Kind() {
	case reflect.Struct:
		for _, f := range schema.Default.Of(v.Type()).Struct().Fields {
			field, err := v.FieldByIndexErr(f.Index)
			if err == nil && wouldMislead(field, depth+1) {
				return true
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			if wouldMislead(v.Index(i), depth+1) {
				return true
			}
		}
	case reflect.Map:
		for entries := v.MapRange(); entries.Next(); {
			if wouldMislead(entries.Value(), depth+1) {
				return true
			}
		}
	default:
		return wouldMislead(v.Elem(), depth+1)
	}
	return false
}

// Quoted returns a new struct whose only field, V, holds a copy of v and has the string option.
// encoding/json offers no other way to apply that option to a value.
func Quoted(v reflect.Value) reflect.Value {
	holder := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "V", Type: v.Type(), Tag: `json:",string"`}})).Elem()
	holder.Field(0).Set(v)
	return holder
}
