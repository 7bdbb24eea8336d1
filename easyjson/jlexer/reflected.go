package jlexer

// This file reads the values that encoding/json would get wrong, because they hold a struct that
// embeds a generated type; package dispatch explains. It follows encoding/json's rules down to
// each such struct, and leaves every part that holds none to encoding/json.

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/machjson/machjson/easyjson/internal/dispatch"
	"github.com/machjson/machjson/internal/schema"
)

// readReflected reads into the variable v.
func (r *Lexer) readReflected(i int, v reflect.Value) int {
	switch plan := dispatch.For(v.Type(), dispatch.Decoding); {
	case !v.CanSet() && plan.Form == schema.Object: // it is embedded and not exported, but its fields may be
		return r.readMembers(i, v, &dispatch.Route{Fields: plan.Struct().Fields})
	case !v.CanSet():
		return r.failSealed(i, v.Type().Elem())
	case !plan.Misleads, isNull(r.Data, i) && plan.Form != schema.Object:
		return r.readByStandard(i, v.Addr().Interface(), "", "")
	case plan.Form == schema.Pointer:
		target, _ := indirect(v)
		return r.readReflected(i, target)
	case plan.Form == schema.Map:
		return r.readReflectedMap(i, v)
	case plan.Form != schema.Object:
		return r.readReflectedList(i, v)
	case plan.Overruled:
		return r.readRouted(i, v, &plan.Route)
	default:
		return r.readMembers(i, v, &dispatch.Route{Fields: plan.Struct().Fields})
	}
}

func (r *Lexer) failSealed(i int, t reflect.Type) int {
	return r.fail(i, "cannot set an embedded pointer to an unexported struct, which "+t.String()+" needs")
}

// readByStandard lets encoding/json read the value, with the given text around it, into out.
func (r *Lexer) readByStandard(i int, out any, before, after string) int {
	end := r.skip(i)
	if !r.mayCall() {
		return len(r.Data)
	}
	text := r.Data[i:end]
	if before != "" {
		text = slices.Concat([]byte(before), text, []byte(after))
	}
	return r.blame(json.Unmarshal(text, out), i, end)
}

// blame records an error, if there is one, for the value from start to end. It returns where to go on.
func (r *Lexer) blame(err error, start, end int) int {
	if err != nil {
		r.note(&LexerError{Reason: err.Error(), Offset: start, Data: excerpt(r.Data[start:end])})
	}
	if r.err != nil {
		return len(r.Data)
	}
	return end
}

func (r *Lexer) readReflectedList(i int, v reflect.Value) int {
	i, found := r.open(i, '[')
	if found == foundNothing {
		return i
	}
	isSlice := v.Kind() == reflect.Slice
	if isSlice {
		v.Set(reflect.MakeSlice(v.Type(), 0, 0))
	} else {
		v.SetZero()
	}
	for n, more := 0, found == foundContent; more; n++ {
		if isSlice {
			v.Grow(1)
			v.SetLen(n + 1)
		}
		if n < v.Len() {
			i = r.readReflected(i, v.Index(n))
		} else {
			i = r.skip(i)
		}
		i, more = r.next(i, ']')
	}
	return i
}

func (r *Lexer) readReflectedMap(i int, v reflect.Value) int {
	i, found := r.open(i, '{')
	if found != foundNothing && v.IsNil() {
		v.Set(reflect.MakeMap(v.Type()))
	}
	for more := found == foundContent; more; i, more = r.next(i, '}') {
		key, elem := reflect.New(v.Type().Key()), reflect.New(v.Type().Elem()).Elem()
		i = r.readReflected(r.colon(r.readKey(r.atKey(i), key)), elem)
		if r.err == nil {
			v.SetMapIndex(key.Elem(), elem)
		}
	}
	return i
}

// readRouted reads into a struct whose way is not the usual one.
func (r *Lexer) readRouted(i int, v reflect.Value, route *dispatch.Route) int {
	way := route.Way
	if isNull(r.Data, i) {
		return i + len("null")
	}
	if route.Inherited != dispatch.Usual {
		provider, ok := fieldByIndex(v, route.Provider)
		if _, allocated := indirect(provider); !ok || !allocated {
			return r.failSealed(i, v.Type())
		}
		if i < len(r.Data) && r.Data[i] != '{' { // a hand-written method may read another kind of value
			way = route.Inherited
		}
	}
	switch out := v.Addr().Interface(); way {
	case dispatch.ByEasyJSON:
		return ReadEasyJSON(r, i, out.(unmarshaler))
	case dispatch.ByJSON:
		return ReadJSON(r, i, out.(json.Unmarshaler))
	case dispatch.ByText:
		return ReadText(r, i, out.(encoding.TextUnmarshaler))
	}
	return r.readMembers(i, v, route)
}

// readMembers reads the route's fields, and passes the other members to its inherited method.
func (r *Lexer) readMembers(start int, v reflect.Value, route *dispatch.Route) int {
	i, found := r.open(start, '{')
	if found == foundNothing {
		return i
	}
	inherits, others := route.Inherited != dispatch.Usual, []byte("{")
	settled := make([]bool, len(route.Fields)) // a key has matched the field exactly
	for more := found == foundContent; more; i, more = r.next(i, '}') {
		var key string
		keyStart := i
		i = r.colon(ReadString(r, r.atKey(i), &key))
		n, exact := matchField(route.Fields, key)
		switch {
		case n < 0, !exact && settled[n]: // a key in another case is then meant for the inherited method
			i = r.skip(i)
		default:
			i = r.readField(i, v, route.Fields[n])
			settled[n] = settled[n] || exact && inherits
		}
		if inherits && !exact && r.err == nil {
			if len(others) > 1 {
				others = append(others, ',')
			}
			others = append(others, r.Data[keyStart:i]...)
		}
	}
	if !inherits || !r.mayCall() {
		return i
	}
	others = append(others, '}')
	if route.Inherited == dispatch.ByEasyJSON {
		return r.blame(Unmarshal(others, v.Addr().Interface().(unmarshaler)), start, i)
	}
	return r.blame(v.Addr().Interface().(json.Unmarshaler).UnmarshalJSON(others), start, i)
}

// matchField returns the index of the field for key, or -1. As in encoding/json, case may differ.
func matchField(list []schema.Field, key string) (n int, exact bool) {
	if n := slices.IndexFunc(list, func(f schema.Field) bool { return f.Name == key }); n >= 0 {
		return n, true
	}
	return slices.IndexFunc(list, func(f schema.Field) bool { return !f.CaseStrict && strings.EqualFold(f.Name, key) }), false
}

func (r *Lexer) readField(i int, v reflect.Value, f schema.Field) int {
	field, ok := fieldByIndex(v, f.Index)
	switch {
	case !ok:
		return r.failSealed(i, v.Type())
	case !f.Quoted:
		return r.readReflected(i, field)
	}
	holder := dispatch.Quoted(field)
	i = r.readByStandard(i, holder.Addr().Interface(), `{"V":`, "}")
	field.Set(holder.Field(0))
	return i
}

// fieldByIndex is reflect's FieldByIndex, but allocates the embedded structs on the way.
func fieldByIndex(v reflect.Value, index []int) (field reflect.Value, ok bool) {
	for _, i := range index {
		v, ok = indirect(v)
		if !ok {
			return v, false
		}
		v = v.Field(i)
	}
	return v, true
}

// indirect returns v, or what it points to. A nil pointer is given a new value, if it can be set.
func indirect(v reflect.Value) (target reflect.Value, ok bool) {
	switch {
	case v.Kind() != reflect.Pointer:
		return v, true
	case v.IsNil() && !v.CanSet():
		return v, false
	case v.IsNil():
		v.Set(reflect.New(v.Type().Elem()))
	}
	return v.Elem(), true
}
