package jlexer

import (
	"encoding"
	"encoding/json"
	"reflect"
	"time"

	"github.com/machjson/machjson/easyjson/internal/dispatch"
	"github.com/machjson/machjson/internal/schema"
)

// The functions in this file never pass null to a method, but for that of a machjson.Optional.

// ReadEasyJSON lets out read the value.
func ReadEasyJSON(l *Lexer, i int, out interface{ UnmarshalEasyJSON(*Lexer) }) int {
	if l.mayCall() && l.seek(i) {
		depth := l.depth
		if out.UnmarshalEasyJSON(l); l.depth != depth {
			return l.fail(l.pos, notConsumed)
		}
	}
	return l.resume()
}

// ReadJSON passes the text of the value to out.
func ReadJSON(l *Lexer, i int, out json.Unmarshaler) int {
	if isNull(l.Data, i) && !isHarmless(out) && isOptional(reflect.TypeOf(out)) {
		return l.readByStandard(i, out, "", "")
	}
	if (isHarmless(out) || l.mayCall()) && l.seek(i) {
		if raw := l.Raw(); l.err == nil {
			l.AddError(out.UnmarshalJSON(raw))
		}
	}
	return l.resume()
}

// isHarmless reports whether out has one of the standard library's most used methods, which are known
// to do nothing but store a value.
func isHarmless(out json.Unmarshaler) bool {
	switch out.(type) {
	case *time.Time, *json.RawMessage:
		return true
	}
	return false
}

// isOptional reports whether t points to a machjson.Optional, or to a struct that embeds one.
func isOptional(t reflect.Type) bool {
	if t.Kind() != reflect.Pointer || t.Elem().Kind() != reflect.Struct {
		return false
	}
	for f := range t.Elem().Fields() {
		if f.Anonymous && isOptional(reflect.PointerTo(f.Type)) {
			return true
		}
	}
	return schema.Default.Of(t.Elem()).IsOptional
}

// ReadInterface reads into what an interface holds, by the first that fits of ReadEasyJSON,
// ReadJSON and ReadText. A method that a struct inherits from a generated type neither overrules
// one of its own, nor costs it its other fields.
func ReadInterface(l *Lexer, i int, held any) int {
	switch {
	case isNull(l.Data, i) && (isNil(held) || !isOptional(reflect.TypeOf(held))):
		return i + len("null")
	case isNil(held):
		return l.fail(i, "cannot decode into a nil interface or pointer")
	}
	if value := reflect.ValueOf(held); value.Kind() == reflect.Pointer {
		if plan := dispatch.For(value.Type(), dispatch.Decoding); plan.Way != dispatch.Usual {
			return l.readRouted(i, value.Elem(), &plan.Route)
		}
	}
	switch out := held.(type) {
	case unmarshaler:
		return ReadEasyJSON(l, i, out)
	case json.Unmarshaler:
		return ReadJSON(l, i, out)
	case encoding.TextUnmarshaler:
		return ReadText(l, i, out)
	}
	return l.fail(i, reflect.TypeOf(held).String()+" has no method to decode with")
}

// ReadText passes the text of a string to out, whatever other methods that has.
func ReadText(l *Lexer, i int, out encoding.TextUnmarshaler) int {
	if l.mayCall() && l.seek(i) {
		if text := l.UnsafeBytes(); text != nil {
			l.AddError(out.UnmarshalText(text))
		}
	}
	return l.resume()
}

func isNil(v any) bool {
	value := reflect.ValueOf(v)
	return v == nil || value.Kind() == reflect.Pointer && value.IsNil()
}

// ReadAny reads into an empty interface. If that holds an easyjson.Unmarshaler or a
// json.Unmarshaler, it is asked. If it holds another pointer, the value is stored there, as by
// encoding/json. Anything else is replaced as by [Lexer.Interface].
func ReadAny[T any](l *Lexer, i int, out *T) int {
	if held := any(*out); held != nil {
		switch held.(type) {
		case unmarshaler, json.Unmarshaler:
			if !isNil(held) {
				return ReadInterface(l, i, held)
			}
		}
		// An interface that points to itself is replaced, because encoding/json may follow it without end.
		if p := reflect.ValueOf(held); p.Kind() == reflect.Pointer && !p.IsNil() && held != any(out) && !isNull(l.Data, i) {
			return l.readReflected(i, p.Elem())
		}
	} else if isNull(l.Data, i) {
		return i + len("null")
	}
	v, end := l.anyValue(i)
	*out, _ = v.(T)
	return end
}

func (r *Lexer) anyValue(i int) (v any, end int) {
	if i >= len(r.Data) {
		return nil, r.failSyntax(i)
	}
	switch r.Data[i] {
	case '"':
		var s string
		end = ReadString(r, i, &s)
		return s, end
	case '{':
		return r.anyObject(i)
	case '[':
		var list []any
		if end = ReadSlice(r, i, &list, readFreshAny); len(list) == 0 {
			return emptyList, end
		}
		return list, end
	case 't', 'f':
		var b bool
		end = ReadBool(r, i, &b)
		return b, end
	case 'n':
		return nil, r.skip(i)
	}
	var f float64
	end = ReadFloat64(r, i, &f)
	return f, end
}

// emptyList has no element that anyone could change, so all can share it.
var emptyList any = []any{}

func readFreshAny(l *Lexer, i int, out *any) int {
	*out, i = l.anyValue(i)
	return i
}

func (r *Lexer) anyObject(i int) (v any, end int) {
	i, found := r.open(i, '{')
	m := map[string]any{}
	for more := found == foundContent; more; i, more = r.next(i, '}') {
		var key string
		v, i = r.anyValue(r.colon(ReadString(r, r.atKey(i), &key)))
		m[key] = v
	}
	return m, i
}

// ReadGeneric reads into a value whose type is a type parameter. It uses the type's methods, reads
// the common scalar types itself, and leaves all else to encoding/json.
func ReadGeneric[T any](l *Lexer, i int, out *T) int { return l.readDynamic(i, out) }

func (r *Lexer) readDynamic(i int, out any) int {
	switch out := out.(type) {
	case *string:
		return ReadString(r, i, out)
	case *bool:
		return ReadBool(r, i, out)
	case *int:
		return ReadInt(r, i, out)
	case *int64:
		return ReadInt(r, i, out)
	case *float64:
		return ReadFloat64(r, i, out)
	case *any:
		return ReadAny(r, i, out)
	case unmarshaler, json.Unmarshaler, encoding.TextUnmarshaler:
		return ReadInterface(r, i, out)
	}
	if p := reflect.ValueOf(out).Elem(); p.Kind() == reflect.Pointer && p.Type().Name() == "" && !isNull(r.Data, i) {
		target, _ := indirect(p)
		return r.readDynamic(i, target.Addr().Interface())
	}
	return r.readReflected(i, reflect.ValueOf(out).Elem())
}

// ReadGenericKey reads a map's key whose type is a type parameter: a string, a number or an
// encoding.TextUnmarshaler.
func ReadGenericKey[K comparable](l *Lexer, i int, out *K) int {
	return l.readKey(i, reflect.ValueOf(out))
}

func (r *Lexer) readKey(i int, out reflect.Value) int {
	if text, ok := reflect.TypeAssert[encoding.TextUnmarshaler](out); ok {
		return ReadText(r, i, text)
	}
	switch key := out.Elem(); {
	case !r.seek(i):
	case key.Kind() == reflect.String:
		key.SetString(r.String())
	case key.CanInt():
		key.SetInt(r.signed(key.Type().Bits(), true))
	case key.CanUint():
		key.SetUint(r.unsigned(key.Type().Bits(), true))
	case key.CanFloat():
		key.SetFloat(r.float(key.Type().Bits(), true))
	default:
		r.fail(i, "unsupported type of map key: "+key.Type().String())
	}
	return r.resume()
}
