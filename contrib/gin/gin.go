// Package machgin makes gin read and write JSON with machjson. Responses and errors stay those
// of gin's default codec.
package machgin

import (
	"io"

	ginjson "github.com/gin-gonic/gin/codec/json"

	"github.com/machjson/machjson/json"
)

// Install sets gin's codec, which all engines of the process share. Call it before serving.
func Install() { ginjson.API = Codec{} }

// Codec is machjson's json package as a [ginjson.Core].
type Codec struct{}

// Marshal calls [json.Marshal].
func (Codec) Marshal(v any) ([]byte, error) { return json.Marshal(v) }

// MarshalIndent calls [json.MarshalIndent].
func (Codec) MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return json.MarshalIndent(v, prefix, indent)
}

// Unmarshal calls [json.Unmarshal].
func (Codec) Unmarshal(data []byte, v any) error { return json.Unmarshal(data, v) }

// NewEncoder calls [json.NewEncoder].
func (Codec) NewEncoder(w io.Writer) ginjson.Encoder { return json.NewEncoder(w) }

// NewDecoder calls [json.NewDecoder].
func (Codec) NewDecoder(r io.Reader) ginjson.Decoder { return json.NewDecoder(r) }
