//go:build !go1.27 && goexperiment.jsonv2

// Go 1.26 with GOEXPERIMENT=jsonv2 has an encoding/json that behaves like no release. The engines
// know no such dialect, so this file leaves that build to the standard package.

package json

import (
	"encoding/json"
	"io"
)

type (
	// A Decoder reads values and tokens from a stream.
	Decoder = json.Decoder
	// An Encoder writes a sequence of values to a writer.
	Encoder = json.Encoder
)

// Marshal is [encoding/json.Marshal].
func Marshal(v any) ([]byte, error) { return json.Marshal(v) }

// MarshalIndent is [encoding/json.MarshalIndent].
func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return json.MarshalIndent(v, prefix, indent)
}

// Unmarshal is [encoding/json.Unmarshal].
func Unmarshal(data []byte, v any) error { return json.Unmarshal(data, v) }

// NewDecoder is [encoding/json.NewDecoder].
func NewDecoder(r io.Reader) *Decoder { return json.NewDecoder(r) }

// NewEncoder is [encoding/json.NewEncoder].
func NewEncoder(w io.Writer) *Encoder { return json.NewEncoder(w) }
