//go:build easyjson_nounsafe || appengine

package view

import "reflect"

// Shared reports whether Bytes and String share memory with their argument.
const Shared = false

// Bytes returns the bytes of s. The caller must never write to them.
func Bytes(s string) []byte { return []byte(s) }

// String returns b as a string. Nobody may write to b while the string is in use.
func String(b []byte) string { return string(b) }

// AddressOfType returns a number that only t has, for as long as t is reachable.
func AddressOfType(t reflect.Type) uintptr { return reflect.ValueOf(t).Pointer() }
