// Package original calls encoding/json's own implementation, and sets the hooks that replace it.
//
// The engine asks encoding/json for errors that only it can build, and hands it a few rare values.
// In a program built by "machjson go", encoding/json's entry points lead back to the engine, so such
// a call would recur until the stack overflows. Everything that the engine or package json asks of
// encoding/json must therefore go through this package.
package original

import (
	"bytes"
	"encoding/json"
	"io"
)

// implementation is how a patched encoding/json offers the code that its entry points used to have.
type implementation interface {
	Marshal(v any) ([]byte, error)
	Unmarshal(data []byte, v any) error
	Compact(dst *bytes.Buffer, src []byte) error
	Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error
	NewDecoder(r io.Reader) *json.Decoder
	NewEncoder(w io.Writer) *json.Encoder
}

// patched is nil in a plain build, where the entry points are the originals.
var patched, _ = patch().(implementation)

// patch returns the value through which a patched encoding/json is reached, or nil in a plain build.
//
// The patch hangs one method on a deprecated type that nothing uses. Looking for that method at run
// time lets the same source compile against both forms of encoding/json, without a build tag.
func patch() any {
	var carrier any = (*json.InvalidUTF8Error)(nil) //nolint:staticcheck // chosen because it is unused
	if door, ok := carrier.(interface{ MachjsonPatch() any }); ok {
		return door.MachjsonPatch()
	}
	return nil
}

// Marshal is encoding/json's own [json.Marshal].
func Marshal(v any) ([]byte, error) {
	if patched != nil {
		return patched.Marshal(v)
	}
	return json.Marshal(v)
}

// Unmarshal is encoding/json's own [json.Unmarshal].
func Unmarshal(data []byte, v any) error {
	if patched != nil {
		return patched.Unmarshal(data, v)
	}
	return json.Unmarshal(data, v)
}

// Compact is encoding/json's own [json.Compact].
func Compact(dst *bytes.Buffer, src []byte) error {
	if patched != nil {
		return patched.Compact(dst, src)
	}
	return json.Compact(dst, src)
}

// Indent is encoding/json's own [json.Indent].
func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	if patched != nil {
		return patched.Indent(dst, src, prefix, indent)
	}
	return json.Indent(dst, src, prefix, indent)
}

// NewDecoder returns a decoder whose methods run encoding/json's own code.
func NewDecoder(r io.Reader) *json.Decoder {
	if patched != nil {
		return patched.NewDecoder(r)
	}
	return json.NewDecoder(r)
}

// NewEncoder returns an encoder whose methods run encoding/json's own code.
func NewEncoder(w io.Writer) *json.Encoder {
	if patched != nil {
		return patched.NewEncoder(w)
	}
	return json.NewEncoder(w)
}

// Habits are those options of a call that encoding/json/v2 can follow by itself.
type Habits struct{ EscapeHTML, EmptyForNil, CaseSensitive, RejectUnknown bool }
