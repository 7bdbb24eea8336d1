package jwriter

// This file writes the values that encoding/json would get wrong, because they hold a struct that
// embeds a generated type; package dispatch explains. It follows encoding/json's rules down to
// each such struct, and leaves every part that holds none to encoding/json.

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"

	"github.com/machjson/machjson/easyjson/internal/dispatch"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/text/scan"
)

// wouldMislead reports whether encoding/json would encode a part of v by a method that is overruled.
// It also says so of a value that is too deep to tell, which may contain itself.
func wouldMislead(v reflect.Value, depth int) bool {
	const deepest = 1000
	if !v.IsValid() {
		return false
	}
	plan := dispatch.For(v.Type(), dispatch.Encoding)
	switch {
	case plan.Misleads || !plan.HasInterfaces || depth > deepest:
		return plan.Misleads || plan.HasInterfaces
	case v.Kind() == reflect.Pointer, v.Kind() == reflect.Interface:
		return wouldMislead(v.Elem(), depth+1)
	case plan.Form == schema.Object:
		return slices.ContainsFunc(plan.Struct().Fields, func(f schema.Field) bool {
			field, _ := v.FieldByIndexErr(f.Index) // it is invalid behind a nil embedded pointer
			return wouldMislead(field, depth+1)
		})
	}
	for _, element := range v.Seq2() {
		if wouldMislead(element, depth+1) {
			return true
		}
	}
	return false
}

func (w *Writer) reflected(v reflect.Value) {
	plan, kind := dispatch.For(v.Type(), dispatch.Encoding), v.Kind()
	switch {
	case v.CanInterface() && !plan.Misleads && !plan.HasInterfaces:
		if v.CanAddr() {
			v = v.Addr() // which may have more methods
		}
		w.Raw(json.Marshal(v.Interface()))
		return
	case schema.CanBeNil(v.Type()) && v.IsNil():
		w.RawString("null")
		return
	case !Enter(w):
		return
	}
	switch {
	case kind == reflect.Pointer, kind == reflect.Interface:
		w.reflected(v.Elem())
	case kind == reflect.Map:
		w.reflectedMap(v)
	case kind != reflect.Struct:
		w.reflectedList(v)
	case plan.Overruled && v.CanInterface():
		w.routed(v, &plan.Route)
	default:
		w.members(v, plan.Struct().Fields, nil)
	}
	Leave(w)
}

func (w *Writer) reflectedList(v reflect.Value) {
	w.RawByte('[')
	for i := range v.Len() {
		w.separate(i > 0)
		w.reflected(v.Index(i))
	}
	w.RawByte(']')
}

func (w *Writer) reflectedMap(v reflect.Value) {
	w.RawByte('{')
	for i, member := range Sorted(w, maps.Collect(v.Seq2()), appendReflectedKey) {
		w.separate(i > 0)
		w.Buffer.AppendBytes(member.Key)
		w.RawByte(':')
		w.reflected(member.Value)
	}
	w.RawByte('}')
}

// appendReflectedKey follows encoding/json, which calls no method of a string or of a nil pointer.
func appendReflectedKey(w *Writer, b []byte, key reflect.Value) []byte {
	if key.Kind() == reflect.Pointer && key.IsNil() {
		return append(b, `""`...)
	}
	method, _ := reflect.TypeAssert[encoding.TextMarshaler](key)
	if key.Kind() == reflect.String {
		method = nil
	}
	return w.appendKey(b, key, method)
}

// separate writes a comma if something has come before.
func (w *Writer) separate(isLater bool) {
	if isLater {
		w.RawByte(',')
	}
}

// routed writes a struct whose way is not the usual one.
func (w *Writer) routed(v reflect.Value, route *dispatch.Route) {
	if !v.CanAddr() { // its own method may want a pointer
		variable := reflect.New(v.Type()).Elem()
		variable.Set(v)
		v = variable
	}
	if route.Way != dispatch.ByMembers {
		w.byMethod(v, route.Way)
		return
	}
	provider, err := v.FieldByIndexErr(route.Provider)
	if route.Inherited == dispatch.Usual || err != nil || provider.Kind() == reflect.Pointer && provider.IsNil() {
		w.members(v, route.Fields, nil)
		return
	}
	inner := Writer{Flags: w.Flags, NoEscapeHTML: w.NoEscapeHTML, depth: w.depth}
	inner.byMethod(v, route.Inherited)
	text, err := inner.BuildBytes()
	switch object := bytes.TrimSpace(text); {
	case len(object) > 0 && object[0] == '{': // byMethod has checked the rest
		w.members(v, route.Fields, object[1:len(object)-1])
	case err == nil && len(route.Fields) > 0:
		w.fail(errors.New("json: " + v.Type().String() + " embeds a type that is not written as an object, " +
			"which leaves no place for its other fields; give the embedded field a name in its tag"))
	default:
		w.Raw(text, err)
	}
}

func (w *Writer) byMethod(v reflect.Value, way dispatch.Way) {
	switch receiver := v.Addr().Interface(); way {
	case dispatch.ByEasyJSON:
		w.byEasyJSON(receiver.(marshaler))
	case dispatch.ByJSON:
		w.Raw(receiver.(json.Marshaler).MarshalJSON())
	default:
		w.RawText(receiver.(encoding.TextMarshaler).MarshalText())
	}
}

// members writes an object of the given fields of v, and then of those inherited members, given
// as text, that no field hides.
func (w *Writer) members(v reflect.Value, list []schema.Field, inherited []byte) {
	w.RawByte('{')
	start := w.Size()
	w.foreign = true
	for _, f := range list {
		field, err := v.FieldByIndexErr(f.Index)
		if err != nil || f.OmitEmpty && isEmpty(field) || f.OmitZero && isZero(field) {
			continue // the error is a nil embedded pointer
		}
		w.separate(w.Size() > start)
		w.Buffer.Buf = append(w.appendPlainString(w.Buffer.Buf, f.Name), ':')
		if f.Quoted {
			text, err := json.Marshal(dispatch.Quoted(field).Addr().Interface())
			w.Raw(bytes.TrimSuffix(bytes.TrimPrefix(text, []byte(`{"V":`)), []byte("}")), err)
		} else {
			w.reflected(field)
		}
	}
	for rest := bytes.TrimSpace(inherited); len(rest) > 0; {
		end, _ := scan.SkipElements(rest, 0, 1)
		member := rest[:end]
		rest = bytes.TrimSpace(rest[min(end+1, len(rest)):])
		name := sortingForm(member)
		if !slices.ContainsFunc(list, func(f schema.Field) bool { return f.Name == name }) {
			w.separate(w.Size() > start)
			w.Buffer.AppendBytes(member)
		}
	}
	w.RawByte('}')
}

// isEmpty decides omitempty as encoding/json does.
func isEmpty(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Slice, reflect.Map, reflect.Array:
		return v.Len() == 0
	case reflect.Struct:
		return false
	default:
		return v.IsZero()
	}
}

type zeroer = interface{ IsZero() bool }

// isZero decides omitzero as encoding/json does: by the IsZero method of v's type, which is
// never called on nil.
func isZero(v reflect.Value) bool {
	t := v.Type()
	switch {
	case !v.CanInterface():
	case t.Implements(reflect.TypeFor[zeroer]()):
		if v.Kind() == reflect.Interface {
			v = v.Elem()
		}
		return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() || v.Interface().(zeroer).IsZero()
	case reflect.PointerTo(t).Implements(reflect.TypeFor[zeroer]()):
		pointer := reflect.New(t)
		pointer.Elem().Set(v)
		return pointer.Interface().(zeroer).IsZero()
	}
	return v.IsZero()
}
