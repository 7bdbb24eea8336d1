// Package decoder reads JSON into Go values under a set of option bits. It has
// the shape of sonic's package of the same name.
//
// Types, tags and methods mean what they mean to encoding/json. After a
// [SyntaxError] the target is untouched. After a [MismatchTypeError] the rest
// of the input has been decoded, and the error is the first of its kind.
package decoder

import (
	"reflect"

	"github.com/machjson/machjson/internal/calls"
	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/report/sonic"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/option"
)

// SyntaxError reports input that is not JSON, and is returned by value. Pos is
// the offset in Src, from 0. Message gives the cause, Description adds the place
// and an excerpt with a caret, and Error is that text in Go's quotes.
type SyntaxError = sonic.SyntaxError

// MismatchTypeError reports that the value at offset Pos of Src is of the
// wrong kind for Type. It is returned by pointer.
type MismatchTypeError = sonic.MismatchTypeError

// Decoder decodes one value after another from a string.
type Decoder struct {
	settings
	src string
	pos int
}

// NewDecoder returns a decoder for s. Decoded strings point into s, unless
// [OptionCopyString] is set.
func NewDecoder(s string) *Decoder { return &Decoder{src: s} }

// Reset starts on a new string, with the same options.
func (d *Decoder) Reset(s string) { d.src, d.pos = s, 0 }

// Pos returns the offset just past the last value, or that of a syntax error.
func (d *Decoder) Pos() int { return d.pos }

// Decode stores the next value in what v points to. It does not look past that value.
func (d *Decoder) Decode(v any) error {
	from := d.pos
	engine := calls.SonicDecoding(uint64(d.opts)|uint64(decode.ReadOnly), schema.Default)
	end, problem := engine.Decode(view.Bytes(d.src[from:]), v, &decode.Extent{})
	d.pos += end
	if problem != nil {
		return sonic.Translate(problem, d.src, from)
	}
	return nil
}

// CheckTrailings returns a [SyntaxError] if anything but space is left.
func (d *Decoder) CheckTrailings() error {
	if pos := scan.SkipSpace(view.Bytes(d.src), d.pos); pos < len(d.src) {
		return SyntaxError{Pos: pos, Src: d.src, Code: scan.Trailing}
	}
	return nil
}

// Skip validates the first value in data, and returns where it starts and
// ends. For bad syntax, start is the negated Code of a [SyntaxError] and end is
// the offset of the offending byte.
func Skip(data []byte) (start, end int) {
	start = scan.SkipSpace(data, 0)
	end, code := scan.Value(data, start, 0)
	if code != scan.OK {
		return -int(code), end
	}
	return start, end
}

// Pretouch prepares the decoding of t, or of what t points to, so that no
// later call pays for it. No option changes decoding.
func Pretouch(t reflect.Type, opts ...option.CompileOption) error {
	return PretouchMany([]reflect.Type{t}, opts...)
}

// PretouchMany is [Pretouch] for several types.
func PretouchMany(types []reflect.Type, _ ...option.CompileOption) error {
	for _, t := range types {
		if t == nil {
			continue
		}
		if t.Kind() != reflect.Pointer {
			t = reflect.PointerTo(t)
		}
		if err := calls.PrepareDecoding(t); err != nil {
			return err
		}
	}
	return nil
}
