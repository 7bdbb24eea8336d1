//go:build go1.27 && goexperiment.jsonv2

package json

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"

	"github.com/machjson/machjson/internal/calls"
)

// Marshal returns the JSON for in. See [json.Marshal] for the rules.
func Marshal(in any, opts ...Options) (out []byte, err error) { return calls.MarshalV2(in, opts) }

// MarshalWrite writes the JSON for in to out, without a newline.
func MarshalWrite(out io.Writer, in any, opts ...Options) (err error) {
	return calls.MarshalWrite(out, in, opts)
}

// MarshalEncode writes in as the next value of out. It is the standard package's.
func MarshalEncode(out *jsontext.Encoder, in any, opts ...Options) (err error) {
	return json.MarshalEncode(out, in, opts...)
}

// Unmarshal decodes the given JSON into what out points to. See [json.Unmarshal] for the rules.
func Unmarshal(in []byte, out any, opts ...Options) (err error) {
	return calls.UnmarshalV2(in, out, opts)
}

// UnmarshalRead is [Unmarshal] for all that a reader has.
func UnmarshalRead(in io.Reader, out any, opts ...Options) (err error) {
	return calls.UnmarshalRead(in, out, opts)
}

// UnmarshalDecode decodes the next value of a decoder into what out points to. It is the standard package's.
func UnmarshalDecode(in *jsontext.Decoder, out any, opts ...Options) (err error) {
	return json.UnmarshalDecode(in, out, opts...)
}

type (
	// Marshaler is a type that returns its own JSON.
	Marshaler = json.Marshaler
	// MarshalerTo is a type that writes its own JSON to an encoder.
	MarshalerTo = json.MarshalerTo
	// Unmarshaler is a type that reads itself from JSON text.
	Unmarshaler = json.Unmarshaler
	// UnmarshalerFrom is a type that reads itself from a decoder.
	UnmarshalerFrom = json.UnmarshalerFrom
	// SemanticError reports JSON and a Go value that do not fit each other.
	SemanticError = json.SemanticError
)

// ErrUnknownName is the cause of the error that [RejectUnknownMembers] gives.
var ErrUnknownName = json.ErrUnknownName
