// This file calls encoding/json's own implementation.

package stdlib

import (
	"bytes"
	"encoding/json"
	"errors"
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

// MarshalIndent is encoding/json's own [json.MarshalIndent].
func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	compact, err := Marshal(v)
	var text bytes.Buffer
	if err == nil {
		err = Indent(&text, compact, prefix, indent)
	}
	if err != nil {
		return nil, err
	}
	return text.Bytes(), nil
}

// MarshalWith is [Marshal] with the option of an encoder.
func MarshalWith(v any, escapeHTML bool) ([]byte, error) {
	if escapeHTML {
		return Marshal(v)
	}
	var text bytes.Buffer
	e := NewEncoder(&text)
	e.SetEscapeHTML(false)
	err := e.Encode(v)
	return bytes.TrimSuffix(text.Bytes(), []byte("\n")), err
}

// Unmarshal is encoding/json's own [json.Unmarshal].
func Unmarshal(data []byte, v any) error {
	if patched != nil {
		return patched.Unmarshal(data, v)
	}
	return json.Unmarshal(data, v)
}

// UnmarshalWith is [Unmarshal] with the two options of a decoder.
func UnmarshalWith(data []byte, v any, useNumber, rejectUnknown bool) error {
	if !useNumber && !rejectUnknown {
		return Unmarshal(data, v)
	}
	d := NewDecoder(bytes.NewReader(data))
	if useNumber {
		d.UseNumber()
	}
	if rejectUnknown {
		d.DisallowUnknownFields()
	}
	return d.Decode(v)
}

// An Unmarshaler is another package than encoding/json, or one with options, for the values that the decoder hands over.
type Unmarshaler interface {
	Unmarshal(text []byte, target any) error
}

// A Marshaler is the same for the encoder.
type Marshaler interface {
	Marshal(v any) ([]byte, error)
	MarshalWrite(w io.Writer, v any) error
}

// ErrChanged stands in when the standard package accepts what we have just refused, or the other way round.
var ErrChanged = errors.New("json: a value or its text was changed while it was being read")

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
