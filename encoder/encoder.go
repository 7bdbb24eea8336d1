// Package encoder writes Go values as JSON under a set of option bits. It has the shape of
// sonic's package of the same name.
//
// Types, tags and methods mean what they mean to encoding/json. Beyond that, maps may have boolean
// and float keys, and an error from a value's own method is returned unwrapped.
package encoder

import (
	"errors"
	"reflect"

	"github.com/machjson/machjson/internal/calls"
	"github.com/machjson/machjson/internal/encode"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/option"
)

// Options is a set of switches, combined with |.
type Options uint64

const (
	// SortMapKeys writes map members in the order of their keys. Without it the order is unspecified.
	SortMapKeys = Options(encode.SortMapKeys)

	// EscapeHTML writes <, >, &, U+2028 and U+2029 as \u escapes, in the output of methods too.
	EscapeHTML = Options(encode.EscapeHTML)

	// CompactMarshaler checks the output of MarshalJSON and strips its white space.
	CompactMarshaler = Options(encode.CompactMarshaler)

	// NoQuoteTextMarshaler treats the output of MarshalText as JSON, so it must supply its own quotes.
	NoQuoteTextMarshaler = Options(encode.NoQuoteTextMarshaler)

	// NoNullSliceOrMap writes a nil slice as [] and a nil map as {}.
	NoNullSliceOrMap = Options(encode.NoNullSliceOrMap)

	// TrustUTF8 writes invalid UTF-8 as it is. Otherwise it becomes U+FFFD.
	TrustUTF8 = Options(encode.TrustUTF8)
	// ValidateString overrides TrustUTF8. It is sonic's name for what is the default here.
	ValidateString = Options(encode.ValidateString)

	// NoValidateJSONMarshaler copies the output of MarshalJSON unchecked. CompactMarshaler overrides it.
	NoValidateJSONMarshaler = Options(encode.NoValidateJSONMarshaler)

	// NoEncoderNewline stops a [StreamEncoder] from ending each value with a newline.
	NoEncoderNewline = Options(encode.NoEncoderNewline)

	// EncodeNullForInfOrNan writes NaN and the infinities as null instead of failing.
	EncodeNullForInfOrNan = Options(encode.EncodeNullForInfOrNan)

	// FlushInPieces makes a [StreamEncoder] write a large value as it goes, in constant memory.
	// After an error, the writer may then have received the start of the value.
	FlushInPieces = Options(encode.FlushInPieces)

	// CompatibleWithStd gives encoding/json's output.
	CompatibleWithStd = SortMapKeys | EscapeHTML | CompactMarshaler
)

var host = calls.SonicHost(&option.DefaultEncoderBufferSize, &option.LimitBufferSize)

func (o Options) engine() encode.Settings {
	return calls.SonicEncoding(uint64(o), schema.Default, host)
}

// Encode returns the JSON for v.
func Encode(v any, opts Options) ([]byte, error) {
	return opts.engine().Marshal(v)
}

// EncodeIndented is [Encode] with each element on a line of its own, which starts with prefix and
// one indent for each level of nesting.
func EncodeIndented(v any, prefix, indent string, opts Options) ([]byte, error) {
	return opts.engine().MarshalIndent(v, encode.Indentation{Prefix: prefix, Indent: indent})
}

// EncodeInto appends the JSON for v to *buf, and may overwrite all of its spare capacity. After an
// error *buf has its old length.
func EncodeInto(buf *[]byte, v any, opts Options) (err error) {
	if buf == nil {
		return errors.New("encoder: EncodeInto needs a buffer, not a nil pointer")
	}
	*buf, err = opts.engine().Append(*buf, v)
	return err
}

// Quote returns s as a JSON string, with only the escapes that JSON requires. Invalid UTF-8 becomes U+FFFD.
func Quote(s string) string {
	const slack = 48 // which the vector kernel needs to reach the end of the text
	room := len(s) + len(s)/16 + slack
	return view.String(scan.AppendQuoted(layout.Unzeroed(room), s, scan.ReplaceInvalid)) // a string shows no spare capacity
}

// HTMLEscape appends the JSON text src to dst with <, >, &, U+2028 and U+2029 written as \u escapes.
func HTMLEscape(dst, src []byte) []byte { return scan.HTMLEscape(dst, src) }

// Valid reports whether data is one JSON value. If so, start is the offset at which the value
// begins. If not, it is the offset of the offending byte: the last one if data ends too soon, and
// -1 if there is none.
func Valid(data []byte) (ok bool, start int) {
	if pos, code := scan.Document(data); code != scan.OK {
		return false, min(pos, len(data)-1)
	}
	return true, scan.SkipSpace(data, 0)
}

// Pretouch compiles the encoders for t and for a pointer to it now, rather than once they have
// been used enough. A type that cannot be encoded is no error until a value of it is.
func Pretouch(t reflect.Type, opts ...option.CompileOption) error {
	return PretouchMany([]reflect.Type{t}, opts...)
}

// PretouchMany is [Pretouch] for several types.
func PretouchMany(types []reflect.Type, opts ...option.CompileOption) error {
	settings := option.DefaultCompileOptions()
	for _, apply := range opts {
		apply(&settings)
	}
	for _, t := range types {
		if t == nil {
			return errors.New("encoder: Pretouch needs a type, not nil")
		}
		calls.PrepareEncoding(t, settings.EncOnlyOmitNull)
		if t.Kind() != reflect.Pointer {
			calls.PrepareEncoding(reflect.PointerTo(t), settings.EncOnlyOmitNull)
		}
	}
	return nil
}
