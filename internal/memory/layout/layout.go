// Package layout states the little that the engines assume about how Go lays
// out strings, slices and interfaces, and checks it before first use.
package layout

import (
	"errors"
	"reflect"
	"sync"
	"unsafe"
)

// Word is the size of a pointer in bytes.
const Word = unsafe.Sizeof(uintptr(0))

// String is the shape of every string type.
type String struct {
	Data unsafe.Pointer
	Len  int
}

// Slice is the shape of every slice type.
type Slice struct {
	Data     unsafe.Pointer
	Len, Cap int
}

// Interface is the shape of every interface type. Both words are opaque: they
// are compared and copied, and Type is never followed.
type Interface struct {
	Type, Data unsafe.Pointer
}

// Words returns the two words of v.
func Words(v any) Interface {
	return *(*Interface)(unsafe.Pointer(&v)) // Check confirms the shape
}

// Any is the inverse of [Words].
func (i Interface) Any() any {
	return *(*any)(unsafe.Pointer(&i)) // Check confirms the shape
}

// TypeWord returns the first word of an any that holds a value of the
// concrete type t.
func TypeWord(t reflect.Type) unsafe.Pointer {
	return Words(reflect.Zero(t).Interface()).Type
}

// InterfaceWord returns the first word of an interface of type iface that holds
// a value of the concrete type t.
func InterfaceWord(iface, t reflect.Type) unsafe.Pointer {
	v := reflect.New(iface)
	v.Elem().Set(reflect.Zero(t))
	return (*Interface)(v.UnsafePointer()).Type // every interface has this shape
}

// As returns the value of the interface type I that holds the pointer p. word must be what
// [InterfaceWord] gives for I and the type of p.
func As[I any](word, p unsafe.Pointer) I {
	return *(*I)(unsafe.Pointer(&Interface{word, p})) // every interface has this shape, and holds a pointer directly
}

// IsDirect reports whether an interface holds a value of the concrete type t
// in its data word, rather than a pointer to it. That does not follow from the
// type's shape, so the runtime is asked: only a direct zero value is a nil word.
func IsDirect(t reflect.Type) bool {
	return t.Size() == Word && t.Kind() != reflect.Interface &&
		Words(reflect.Zero(t).Interface()).Data == nil
}

// HasPointers reports whether the garbage collector scans values of type t.
func HasPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return t.Len() > 0 && HasPointers(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if HasPointers(t.Field(i).Type) {
				return true
			}
		}
		return false
	default:
		return t.Kind() > reflect.Complex128
	}
}

// Check reports an error if this Go release lays values out in another way
// than this package describes. No engine may run then.
func Check() error { return checked() }

var checked = sync.OnceValue(func() error {
	// Each cast below follows a comparison of the sizes, so it stays in bounds.
	text, list, boxed := "abc", make([]int32, 2, 5), 123456
	var direct, indirect any = &boxed, boxed
	switch {
	case unsafe.Sizeof(text) != unsafe.Sizeof(String{}),
		*(*String)(unsafe.Pointer(&text)) != String{unsafe.Pointer(unsafe.StringData(text)), 3}:
		return errors.New("machjson: this Go release has an unknown string layout")
	case unsafe.Sizeof(list) != unsafe.Sizeof(Slice{}),
		*(*Slice)(unsafe.Pointer(&list)) != Slice{unsafe.Pointer(&list[0]), 2, 5}:
		return errors.New("machjson: this Go release has an unknown slice layout")
	case unsafe.Sizeof(direct) != unsafe.Sizeof(Interface{}),
		Words(direct).Data != unsafe.Pointer(&boxed),
		Words(indirect).Type != Words(0).Type,
		Words(indirect).Type == Words("").Type,
		Words(map[string]any(nil)).Data != nil,
		*(*int)(Words(indirect).Data) != boxed:
		return errors.New("machjson: this Go release has an unknown interface layout")
	}
	return nil
})
