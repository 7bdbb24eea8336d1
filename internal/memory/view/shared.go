//go:build !easyjson_nounsafe && !appengine

package view

import (
	"reflect"
	"unsafe"
)

// Shared reports whether Bytes and String share memory with their argument.
const Shared = true

// Bytes returns the bytes of s. The caller must never write to them.
//
// A data race can leave a string with a length and no address. That must be a panic that can be
// recovered, and the checks of a build with -race would make it fatal.
//
//go:nocheckptr
func Bytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// String returns b as a string. Nobody may write to b while the string is in use.
func String(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// AddressOfType returns a number that only t has, for as long as t is reachable.
func AddressOfType(t reflect.Type) uintptr {
	return (*[2]uintptr)(unsafe.Pointer(&t))[1] // a reflect.Type is comparable and holds a pointer, so that pointer names it
}
