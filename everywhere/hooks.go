// This file has the functions to which a patched encoding/json forwards its entry points.

package everywhere

import (
	"bytes"
	"io"

	"github.com/machjson/machjson/internal/calls"
	"github.com/machjson/machjson/internal/encode"
	"github.com/machjson/machjson/internal/stream/tokens"
	"github.com/machjson/machjson/json"
)

// hooksVersion numbers the agreement between these hooks and the patch that calls them. The
// machjson command reads it from this file, and refuses to build if its patch has another number.
// Raise the two together whenever a method here or in package stdlib changes or goes.
const hooksVersion = 1 //nolint:unused // read from the source, as said above

// hooks has a method for each entry point of encoding/json.
type hooks struct{}

// decoder is what a patched json.Decoder forwards to. The patch cannot import our types, so both
// sides spell out the same unnamed interface.
type decoder = interface {
	Buffered() io.Reader
	Decode(v any) error
	DisallowUnknownFields()
	InputOffset() int64
	More() bool
	Token() (json.Token, error)
	UseNumber()
}

func (hooks) Marshal(v any) ([]byte, error) { return calls.Marshal(v) }

func (hooks) MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return json.MarshalIndent(v, prefix, indent)
}

func (hooks) Unmarshal(data []byte, v any) error { return calls.Unmarshal(data, v) }

func (hooks) Valid(data []byte) bool { return json.Valid(data) }

func (hooks) Compact(dst *bytes.Buffer, src []byte) error { return json.Compact(dst, src) }

func (hooks) Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	return json.Indent(dst, src, prefix, indent)
}

func (hooks) NewDecoder(r io.Reader) decoder { return tokens.NewPaced(r, &calls.StandardDecoding) }

// Encode serves json.Encoder, which keeps its own settings so that a copy of one is independent.
func (hooks) Encode(w io.Writer, v any, escapeHTML bool, prefix, indent string) (valueErr, writeErr error) {
	return calls.Encode(w, v, escapeHTML, &encode.Indentation{Prefix: prefix, Indent: indent})
}
