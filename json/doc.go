// Package json is encoding/json on a faster engine: change the import, and
// nothing else changes. Bytes, values, errors and limits are those of the Go
// release in use, and its data, interface and error types are aliases.
//
// A new slice has no spare capacity, and small strings and numbers may share an
// allocation of up to 256 bytes. The manual's page on migrating lists the rarer
// differences. No setting of the other machjson packages has any effect here.
package json

import "encoding/json"

// These are encoding/json's own types; see there for their documentation.
type (
	// Marshaler is a type that encodes itself.
	Marshaler = json.Marshaler
	// Unmarshaler is a type that decodes itself.
	Unmarshaler = json.Unmarshaler
	// RawMessage is JSON that is kept as text.
	RawMessage = json.RawMessage
	// Number is a JSON number that is kept as text.
	Number = json.Number
	// Token is what [Decoder.Token] returns.
	Token = json.Token
	// Delim is a bracket, as a [Token].
	Delim = json.Delim

	// SyntaxError reports input that is not JSON.
	SyntaxError = json.SyntaxError
	// UnmarshalTypeError reports a value that does not fit its Go type.
	UnmarshalTypeError = json.UnmarshalTypeError
	// InvalidUnmarshalError reports a target that is not a pointer, or is nil.
	InvalidUnmarshalError = json.InvalidUnmarshalError
	// MarshalerError wraps an error from a MarshalJSON or MarshalText method.
	MarshalerError = json.MarshalerError
	// UnsupportedTypeError reports a type that JSON cannot represent.
	UnsupportedTypeError = json.UnsupportedTypeError
	// UnsupportedValueError reports a value that JSON cannot represent.
	UnsupportedValueError = json.UnsupportedValueError

	// InvalidUTF8Error is never returned.
	//
	// Deprecated: It exists only because encoding/json has it.
	InvalidUTF8Error = json.InvalidUTF8Error //nolint:staticcheck // part of the API that we mirror
	// UnmarshalFieldError is never returned.
	//
	// Deprecated: It exists only because encoding/json has it.
	UnmarshalFieldError = json.UnmarshalFieldError //nolint:staticcheck // part of the API that we mirror
)
