//go:build go1.27 || !goexperiment.jsonv2

package json

import (
	"io"

	"github.com/machjson/machjson/internal/calls"
	"github.com/machjson/machjson/internal/stream/tokens"
)

// Unmarshal stores the JSON in data in what v points to, as [encoding/json.Unmarshal] does.
func Unmarshal(data []byte, v any) error { return calls.Unmarshal(data, v) }

// A Decoder reads values and tokens from a stream, as [encoding/json.Decoder] does.
type Decoder struct{ stream tokens.Decoder }

// NewDecoder returns a decoder for r. It reads ahead, but never waits for more
// than the next value needs.
func NewDecoder(r io.Reader) *Decoder {
	d := new(Decoder)
	d.stream.Attach(r, &calls.StandardDecoding)
	return d
}

// UseNumber makes numbers in an interface a [Number] instead of a float64.
func (d *Decoder) UseNumber() { d.stream.UseNumber() }

// DisallowUnknownFields makes a key that names no field of a struct an error.
func (d *Decoder) DisallowUnknownFields() { d.stream.DisallowUnknownFields() }

// Decode stores the next value in what v points to.
func (d *Decoder) Decode(v any) error { return d.stream.Decode(v) }

// Token returns the next token, as [encoding/json.Decoder.Token] does: a
// [Delim], bool, float64, [Number], string or nil. It returns io.EOF at the end.
func (d *Decoder) Token() (Token, error) { return d.stream.Token() }

// More reports whether the open array or object, or the stream, has another element.
func (d *Decoder) More() bool { return d.stream.More() }

// Buffered returns what has been read but not consumed. It is good until the next call.
func (d *Decoder) Buffered() io.Reader { return d.stream.Buffered() }

// InputOffset returns the offset in the stream that lies between the last token and the next.
func (d *Decoder) InputOffset() int64 { return d.stream.InputOffset() }
