//go:build go1.27 || !goexperiment.jsonv2

package json

import (
	"io"

	"github.com/machjson/machjson/internal/calls"
	"github.com/machjson/machjson/internal/encode"
)

// Marshal returns the JSON for v. See [encoding/json.Marshal] for the rules.
func Marshal(v any) ([]byte, error) { return calls.Marshal(v) }

// MarshalIndent is [Marshal] with the layout of [Indent].
func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return calls.MarshalIndent(v, prefix, indent)
}

// An Encoder writes a sequence of values to a writer.
type Encoder struct {
	w           io.Writer
	writeErr    error
	escapeHTML  bool
	indentation encode.Indentation
}

// NewEncoder returns an encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder { return &Encoder{w: w, escapeHTML: true} }

// Encode writes the JSON for v and a newline. If v cannot be encoded, nothing is written. Once the
// writer has failed, every call returns its error.
func (e *Encoder) Encode(v any) error {
	if e.writeErr != nil {
		return e.writeErr
	}
	valueErr, writeErr := calls.Encode(e.w, v, e.escapeHTML, &e.indentation)
	if valueErr != nil {
		return valueErr
	}
	e.writeErr = writeErr
	return writeErr
}

// SetIndent gives later values the layout of [Indent]. Two empty strings switch that off.
func (e *Encoder) SetIndent(prefix, indent string) {
	e.indentation = encode.Indentation{Prefix: prefix, Indent: indent}
}

// SetEscapeHTML says whether <, > and & in strings are written as \u escapes. At first they are.
func (e *Encoder) SetEscapeHTML(on bool) { e.escapeHTML = on }
