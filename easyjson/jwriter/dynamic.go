package jwriter

import (
	"encoding"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/machjson/machjson/easyjson/internal/dispatch"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/number"
	"github.com/machjson/machjson/internal/text/scan"
)

// A marshaler is easyjson.Marshaler, which this package cannot import.
type marshaler = interface{ MarshalEasyJSON(*Writer) }

// AppendTime appends what t.MarshalJSON returns.
func AppendTime(w *Writer, b []byte, t time.Time) []byte {
	b = Reserve(w, b)
	out, err := t.AppendText(append(b, '"'))
	if err != nil {
		_, err = t.MarshalJSON()
		w.fail(err)
		return b
	}
	return append(out, '"')
}

// AppendAny appends the value of an interface: by its MarshalEasyJSON if it has one, else by its
// MarshalJSON, else as encoding/json does. A nil pointer is null.
//
// A method that a struct inherits from a generated type neither overrules one of its own, nor
// costs it its other fields.
func AppendAny(w *Writer, b []byte, v any) []byte {
	switch v.(type) {
	case nil:
		return append(b, "null"...)
	case string, float64, bool, []any, map[string]any:
		return w.appendPlain(b, v)
	}
	value := reflect.ValueOf(v)
	if value.Kind() == reflect.Pointer && value.IsNil() {
		return append(b, "null"...)
	}
	if !Enter(w) {
		return b
	}
	w.Buffer.Buf = b
	if plan := dispatch.For(value.Type(), dispatch.Encoding); plan.Way != dispatch.Usual {
		w.routed(reflect.Indirect(value), &plan.Route)
	} else if m, ok := v.(marshaler); ok {
		w.byEasyJSON(m)
	} else if m, ok := v.(json.Marshaler); ok {
		w.Raw(m.MarshalJSON())
	} else {
		w.Buffer.Buf = w.appendPlain(b, v)
	}
	Leave(w)
	return Reserve(w, w.Buffer.Buf)
}

func (w *Writer) byEasyJSON(v marshaler) {
	start := Begin(w)
	v.MarshalEasyJSON(w)
	EndMethod(w, start)
}

// appendPlain appends what json.Marshal returns, without calling it for the common types.
func (w *Writer) appendPlain(b []byte, v any) []byte {
	switch b = Reserve(w, b); v := v.(type) {
	case nil:
		return append(b, "null"...)
	case string:
		return w.appendPlainString(b, v)
	case bool:
		return AppendBool(b, v)
	case int:
		return AppendInt(b, int64(v))
	case int64:
		return AppendInt(b, v)
	case float64:
		if w.checkFinite(v) {
			b = number.AppendFloat(b, v, 64)
		}
		return b
	case []any:
		if v != nil {
			return w.appendPlainList(b, v)
		}
	case map[string]any:
		if v != nil {
			return w.appendPlainMap(b, v)
		}
	}
	w.Buffer.Buf = b
	if value := reflect.ValueOf(v); wouldMislead(value, 0) {
		w.reflected(value)
	} else {
		w.Raw(json.Marshal(v))
	}
	return Reserve(w, w.Buffer.Buf)
}

func (w *Writer) appendPlainString(b []byte, s string) []byte {
	return appendQuoted(w.ensure(b, len(s)+headroom), s, alwaysEscaped|scan.EscapeHTML)
}

func (w *Writer) appendPlainList(b []byte, list []any) []byte {
	if !Enter(w) {
		return b
	}
	b = append(b, '[')
	for i, v := range list {
		if i > 0 {
			b = append(b, ',')
		}
		b = w.appendPlain(b, v)
	}
	Leave(w)
	return append(b, ']')
}

func (w *Writer) appendPlainMap(b []byte, m map[string]any) []byte {
	if !Enter(w) {
		return b
	}
	keys := make([]string, 0, 8)
	for key := range m {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	b = append(b, '{')
	for i, key := range keys {
		if i > 0 {
			b = append(b, ',')
		}
		b = w.appendPlain(append(w.appendPlainString(b, key), ':'), m[key])
	}
	Leave(w)
	return append(b, '}')
}

// AppendGeneric appends a value whose type is a type parameter. It uses the type's methods, writes
// the common scalar types itself, and leaves all else to encoding/json.
func AppendGeneric[T any](w *Writer, b []byte, in *T) []byte {
	switch p := any(in).(type) {
	case *string:
		return AppendString(w, b, *p)
	case *bool:
		return AppendBool(Reserve(w, b), *p)
	case *int:
		return AppendInt(Reserve(w, b), int64(*p))
	case *int64:
		return AppendInt(Reserve(w, b), *p)
	case *float64:
		return AppendFloat64(w, Reserve(w, b), *p)
	}
	if kind := reflect.TypeFor[T]().Kind(); kind == reflect.Pointer || kind == reflect.Interface {
		return AppendAny(w, b, *in)
	}
	return AppendAny(w, b, in)
}

// AppendGenericKey appends a map's key whose type is a type parameter: a string, a number or an
// encoding.TextMarshaler.
func AppendGenericKey[K comparable](w *Writer, b []byte, key K) []byte {
	method, _ := any(&key).(encoding.TextMarshaler)
	return w.appendKey(b, reflect.ValueOf(&key).Elem(), method)
}

// appendKey appends a map's key: by the method unless that is nil, and else by its kind.
func (w *Writer) appendKey(b []byte, value reflect.Value, method encoding.TextMarshaler) []byte {
	switch w.Buffer.Buf = b; {
	case method != nil:
		w.RawText(method.MarshalText())
	case value.Kind() == reflect.String:
		w.String(value.String())
	case value.CanInt():
		w.Int64Str(value.Int())
	case value.CanUint():
		w.Uint64Str(value.Uint())
	case value.Kind() == reflect.Float32:
		w.Float32Str(float32(value.Float()))
	case value.Kind() == reflect.Float64:
		w.Float64Str(value.Float())
	default:
		w.fail(errors.New("json: unsupported type of map key: " + value.Type().String()))
	}
	return w.Buffer.Buf
}

// IsEmpty decides omitempty for a value whose type is a type parameter.
func IsEmpty[T any](in *T) bool {
	if optional, ok := any(in).(interface{ IsDefined() bool }); ok {
		return !optional.IsDefined()
	}
	return isEmpty(reflect.ValueOf(in).Elem())
}

// IsZero decides omitzero as encoding/json does, for a value that == cannot decide it for.
func IsZero[T any](in *T) bool {
	if method, ok := any(in).(zeroer); ok {
		return method.IsZero()
	}
	return isZero(reflect.ValueOf(in).Elem())
}

// An Entry is a member of a map, with its key as JSON text.
type Entry[V any] struct {
	Key   []byte
	Value V

	order string
}

// Sorted returns the members of m in the order of their keys' text, which appendKey writes.
func Sorted[K comparable, V any](w *Writer, m map[K]V, appendKey func(*Writer, []byte, K) []byte) []Entry[V] {
	entries := make([]Entry[V], 0, len(m))
	keys := Borrow()
	keys.Flags, keys.NoEscapeHTML = w.Flags, w.NoEscapeHTML
	ends := make([]int, 0, len(m))
	for key, value := range m {
		keys.Buffer.Buf = appendKey(keys, Reserve(keys, keys.Buffer.Buf), key)
		entries, ends = append(entries, Entry[V]{Value: value}), append(ends, keys.Size())
	}
	w.foreign, w.unchecked = w.foreign || keys.foreign, w.unchecked || keys.unchecked
	keys.unchecked = false // the keys in a row are no value, so they are checked as part of w's
	text, err := Finish(keys)
	if err != nil {
		w.fail(err)
		return nil
	}
	start := 0
	for i, end := range ends {
		entries[i].Key, entries[i].order = text[start:end], sortingForm(text[start:end])
		start = end
	}
	slices.SortFunc(entries, func(a, b Entry[V]) int { return strings.Compare(a.order, b.order) })
	return entries
}

// sortingForm undoes the quotes and escapes of the key that a text starts with, so that keys
// compare as in encoding/json.
func sortingForm(key []byte) string {
	if len(key) > 0 && key[0] == '"' {
		if end, _, code := scan.String(key, 0); code == scan.OK {
			key, _ = scan.Unquote(nil, key[1:end-1], false)
		}
	}
	return view.String(key)
}
