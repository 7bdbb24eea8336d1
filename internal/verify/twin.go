// This file copies a target, so that both sides can decode into what the caller had put there.

package verify

import (
	"reflect"
	"time"

	"github.com/machjson/machjson/internal/schema"
)

// maxDepth is beyond the nesting of any input. Only a cycle leads so deep.
const maxDepth = 40_000

// twinOf returns a target that shares no memory with v which decoding could write. It reports false
// if v is no target, or holds something that cannot be copied.
func twinOf(v any) (twin any, ok bool) {
	from := reflect.ValueOf(v)
	if from.Kind() != reflect.Pointer || from.IsNil() {
		return nil, false
	}
	to := reflect.New(from.Type()).Elem()
	ok = copier{}.copy(to, from, 0)
	return to.Interface(), ok
}

// A reference is a pointer or a map that has been met.
type reference struct {
	address uintptr
	typ     reflect.Type
}

func referenceTo(v reflect.Value) reference { return reference{v.Pointer(), v.Type()} }

// A copier remembers its copies, so that what is one thing in the target is one in the twin.
type copier map[reference]reflect.Value

// codesItself reports whether a method of t decodes it, and so may use all of its fields.
func codesItself(t reflect.Type) bool { return schema.Default.Of(t).Reader != schema.NoMethod }

// isOutOfReach reports whether decoding leaves the field alone, in a struct without methods.
func isOutOfReach(f reflect.StructField) bool {
	return !f.IsExported() && !f.Anonymous || f.Tag.Get("json") == "-"
}

// copy fills to, which is zero.
func (c copier) copy(to, from reflect.Value, depth int) bool {
	switch {
	case from.Kind() == reflect.Struct && !codesItself(from.Type()):
		return c.copyFields(to, from, depth, false)
	case !to.CanSet() || depth > maxDepth:
		return from.IsZero()
	case schema.CanBeNil(from.Type()) && from.IsNil():
		return true
	}
	switch from.Kind() {
	case reflect.Pointer, reflect.Map:
		return c.copyReference(to, from, depth)
	case reflect.Interface:
		held := reflect.New(from.Elem().Type()).Elem()
		defer to.Set(held)
		return c.copy(held, from.Elem(), depth+1)
	case reflect.Slice: // decoding may use the spare capacity, and what it holds
		to.Set(reflect.MakeSlice(from.Type(), from.Len(), from.Cap()))
		return c.copyElements(to.Slice(0, to.Cap()), from.Slice(0, from.Cap()), depth)
	case reflect.Struct:
		if when, isTime := reflect.TypeAssert[time.Time](from); isTime {
			to.Set(reflect.ValueOf(when))
			return true
		}
		return c.copyFields(to, from, depth, true)
	case reflect.Array:
		return c.copyElements(to, from, depth)
	default:
		to.Set(from)
		return true
	}
}

// copyFields leaves out what decoding does not touch, which other goroutines may be using. A method may
// touch all. A struct that has one and unexported fields in use cannot be copied: one may be a mutex that is locked.
func (c copier) copyFields(to, from reflect.Value, depth int, all bool) bool {
	for f, field := range from.Fields() {
		if (all || !isOutOfReach(f)) && !c.copy(to.Field(f.Index[0]), field, depth+1) {
			return false
		}
	}
	return true
}

func (c copier) copyElements(to, from reflect.Value, depth int) bool {
	for i := range from.Len() {
		if !c.copy(to.Index(i), from.Index(i), depth+1) {
			return false
		}
	}
	return true
}

func (c copier) copyReference(to, from reflect.Value, depth int) bool {
	if known, ok := c[referenceTo(from)]; ok {
		to.Set(known)
		return true
	}
	if from.Kind() == reflect.Pointer {
		made := reflect.New(from.Type().Elem())
		c[referenceTo(from)] = made
		to.Set(made)
		return c.copy(made.Elem(), from.Elem(), depth+1)
	}
	made := reflect.MakeMap(from.Type())
	c[referenceTo(from)] = made
	to.Set(made)
	for key, value := range from.Seq2() {
		own := reflect.New(value.Type()).Elem()
		if !c.copy(own, value, depth+1) {
			return false
		}
		made.SetMapIndex(key, own)
	}
	return true
}
