package layout

import (
	"reflect"
	"unsafe"
)

// A Lens shows memory as a reflect.Value of one type. It does what reflect.NewAt does, without the
// search for the pointer type that this makes each time.
type Lens struct {
	pointerWord unsafe.Pointer
	valueWord   unsafe.Pointer // set if an interface holds the type by a pointer to it
}

// LensFor returns the lens for type t.
func LensFor(t reflect.Type) Lens {
	l := Lens{pointerWord: TypeWord(reflect.PointerTo(t))}
	if t.Kind() != reflect.Interface && !IsDirect(t) {
		l.valueWord = TypeWord(t)
	}
	return l
}

// Read is [Lens.At] for a value that is only to be copied from, at once. That is cheaper.
func (l Lens) Read(p unsafe.Pointer) reflect.Value {
	if l.valueWord == nil {
		return l.At(p)
	}
	return reflect.ValueOf(Interface{Type: l.valueWord, Data: p}.Any())
}

// At returns the addressable value at p, which must point to a value of the lens's type.
func (l Lens) At(p unsafe.Pointer) reflect.Value {
	return reflect.ValueOf(Interface{Type: l.pointerWord, Data: p}.Any()).Elem() // pointers are stored directly
}
