// This file finds the methods by which a type codes itself.

package schema

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"time"
)

// Method says how a type codes itself, in one direction.
type Method uint8

// The methods, in the order in which they are preferred. The engines do the work of the first three themselves.
const (
	NoMethod      Method = iota
	OfTime               // the type is time.Time
	OfRaw                // it is json.RawMessage
	OfBorrowedRaw        // it is machjson.NoCopyRawMessage, when reading
	ByStream             // MarshalJSONTo or UnmarshalJSONFrom
	ByJSON               // MarshalJSON or UnmarshalJSON
	ByAppendText         // AppendText
	ByText               // MarshalText or UnmarshalText
)

// IsUsers reports whether m runs code that the engines know nothing of.
func (m Method) IsUsers() bool {
	return m == ByStream || m == ByJSON || m == ByAppendText || m == ByText
}

// methods is the part of a Type that says how it codes itself.
type methods struct {
	// Writer is the method of a value that has no address, and AddressWriter that of one that has.
	Writer, AddressWriter Method
	// Reader is the method of a pointer to the type.
	Reader Method
	// KeyWriter and KeyReader are the methods for a map's key.
	KeyWriter, KeyReader Method
}

// HasMethods reports whether the type codes itself in either direction.
func (t *Type) HasMethods() bool { return t.AddressWriter != NoMethod || t.Reader != NoMethod }

func (s *Schema) methodsOf(t reflect.Type) (m methods) {
	if t == reflect.TypeFor[json.Number]() { // from Go 1.27 it has methods, which do what its form does
		return m
	}
	m.Writer, m.KeyWriter = s.writerOf(t), s.textWriterOf(t)
	m.AddressWriter = m.Writer
	// Making a pointer type is slow, and only a declared type, or a struct that embeds one, can have methods.
	if k := t.Kind(); k != reflect.Pointer && k != reflect.Interface && (t.PkgPath() != "" || k == reflect.Struct) {
		pointer := reflect.PointerTo(t)
		m.AddressWriter, m.Reader = s.writerOf(pointer), s.readerOf(pointer)
		if implements[encoding.TextUnmarshaler](pointer) {
			m.KeyReader = ByText
		}
		if m.KeyReader == ByText && !s.TextMethodForKeys && implements[json.Unmarshaler](pointer) {
			m.KeyReader = ByJSON
		}
	}
	switch {
	case t == reflect.TypeFor[time.Time]():
		m.Writer, m.AddressWriter, m.Reader = OfTime, OfTime, OfTime
	case t == rawType:
		m.Writer, m.AddressWriter, m.Reader = OfRaw, OfRaw, OfRaw
	case t.Name() == "NoCopyRawMessage" && t.PkgPath() == rootPackage: // by name, since those packages lie above this one
		m.Reader = OfBorrowedRaw
	case t.Name() == "Node" && t.PkgPath() == rootPackage+"/ast": // its method changes nothing, so it may have any address
		m.Writer = m.AddressWriter
	}
	return m
}

var (
	rawType        = reflect.TypeFor[json.RawMessage]()
	rootPackage, _ = strings.CutSuffix(reflect.TypeFor[Method]().PkgPath(), "/internal/schema")
)

func implements[I any](t reflect.Type) bool { return t.Implements(reflect.TypeFor[I]()) }

func (s *Schema) writerOf(t reflect.Type) Method {
	if t.NumMethod() == 0 {
		return NoMethod
	}
	switch method, ok := t.MethodByName("MarshalJSONTo"); { // a constant name lets the linker go on dropping unused methods
	case ok && s.StreamMethods && takesCoder(t, method, "Encoder"):
		return ByStream
	case implements[json.Marshaler](t):
		return ByJSON
	}
	return s.textWriterOf(t)
}

func (s *Schema) textWriterOf(t reflect.Type) Method {
	switch {
	case (s.StreamMethods || isAddress(t)) && implements[encoding.TextAppender](t):
		return ByAppendText
	case implements[encoding.TextMarshaler](t):
		return ByText
	}
	return NoMethod
}

// isAddress reports whether t is a type of the standard network packages, or points to one. Their
// AppendText gives the same as their MarshalText without an allocation, so it serves in every dialect.
func isAddress(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.PkgPath() == "net/netip" || t.PkgPath() == "net"
}

func (s *Schema) readerOf(pointer reflect.Type) Method {
	switch method, ok := pointer.MethodByName("UnmarshalJSONFrom"); {
	case ok && s.StreamMethods && takesCoder(pointer, method, "Decoder"):
		return ByStream
	case implements[json.Unmarshaler](pointer):
		return ByJSON
	case implements[encoding.TextUnmarshaler](pointer):
		return ByText
	}
	return NoMethod
}

// takesCoder reports whether a method of t takes the named type of package jsontext, and returns an
// error. It goes by the signature, because a module for Go 1.26 may not name that package.
func takesCoder(t reflect.Type, method reflect.Method, coder string) bool {
	params := slices.Collect(method.Type.Ins())
	if t.Kind() != reflect.Interface {
		params = params[1:] // the receiver
	}
	return len(params) == 1 && params[0].Kind() == reflect.Pointer &&
		params[0].Elem().PkgPath() == "encoding/json/jsontext" && params[0].Elem().Name() == coder &&
		method.Type.NumOut() == 1 && method.Type.Out(0) == reflect.TypeFor[error]()
}

// Contains reports whether is holds for the type, or for a field or element that lies in its own
// memory. A type that a rule replaces counts as a whole.
func (t *Type) Contains(is func(*Type) bool) bool {
	switch {
	case is(t):
		return true
	case t.IsReplaced():
	case t.Form == Array:
		return t.Elem().Contains(is)
	case t.Form == Object:
		for f := range t.Go.Fields() {
			if t.Schema.Of(f.Type).Contains(is) {
				return true
			}
		}
	}
	return false
}

// LendsReceiver reports whether decoding may give a user's method the address of a part of the
// value, which the method may keep. A union does, since a small struct lies in the interface itself.
func (t *Type) LendsReceiver() bool {
	return t.Contains(func(part *Type) bool {
		return part.Union != nil || part.Conversion == nil && part.Reader.IsUsers() && !part.IsOptional
	})
}
