package encoder

import (
	"io"

	"github.com/machjson/machjson/rule"

	"github.com/machjson/machjson/internal/calls"
	"github.com/machjson/machjson/internal/encode"
	"github.com/machjson/machjson/internal/schema"
)

// An Encoder holds options and an indentation. The zero value is ready for use.
type Encoder struct {
	Opts Options

	indentation encode.Indentation
	rules       *schema.Set
}

func (e *Encoder) settings() encode.Settings {
	return calls.SonicEncoding(uint64(e.Opts), e.rules.Schema(), host)
}

// SetRules makes later values follow the given rules, or none if that is nil.
func (e *Encoder) SetRules(set *rule.Set) { e.rules = (*schema.Set)(set) }

// Encode returns the JSON for v.
func (e *Encoder) Encode(v any) ([]byte, error) {
	if e.indentation != (encode.Indentation{}) {
		return e.settings().MarshalIndent(v, e.indentation)
	}
	return e.settings().Marshal(v)
}

func (e *Encoder) set(opt Options, on bool) {
	if e.Opts &^= opt; on {
		e.Opts |= opt
	}
}

// SortKeys switches [SortMapKeys] on and returns e.
func (e *Encoder) SortKeys() *Encoder {
	e.set(SortMapKeys, true)
	return e
}

// SetEscapeHTML switches [EscapeHTML].
func (e *Encoder) SetEscapeHTML(on bool) { e.set(EscapeHTML, on) }

// SetValidateString switches [ValidateString].
func (e *Encoder) SetValidateString(on bool) { e.set(ValidateString, on) }

// SetNoValidateJSONMarshaler switches [NoValidateJSONMarshaler].
func (e *Encoder) SetNoValidateJSONMarshaler(on bool) { e.set(NoValidateJSONMarshaler, on) }

// SetNoEncoderNewline switches [NoEncoderNewline].
func (e *Encoder) SetNoEncoderNewline(on bool) { e.set(NoEncoderNewline, on) }

// SetCompactMarshaler switches [CompactMarshaler].
func (e *Encoder) SetCompactMarshaler(on bool) { e.set(CompactMarshaler, on) }

// SetNoQuoteTextMarshaler switches [NoQuoteTextMarshaler].
func (e *Encoder) SetNoQuoteTextMarshaler(on bool) { e.set(NoQuoteTextMarshaler, on) }

// SetIndent indents later values as [EncodeIndented] does. Two empty strings switch that off.
func (e *Encoder) SetIndent(prefix, indent string) {
	e.indentation = encode.Indentation{Prefix: prefix, Indent: indent}
}

// A StreamEncoder writes a sequence of values to a writer.
type StreamEncoder struct {
	Encoder

	w io.Writer
}

// NewStreamEncoder returns an encoder that writes to w, with no option set.
func NewStreamEncoder(w io.Writer) *StreamEncoder { return &StreamEncoder{w: w} }

// Encode writes the JSON for v and a newline in one call of the writer, whose error is returned
// unchanged. If v cannot be encoded, nothing is written. [FlushInPieces] changes both.
func (e *StreamEncoder) Encode(v any) error {
	valueErr, writeErr := e.settings().Write(e.w, v, &e.indentation)
	if valueErr != nil {
		return valueErr
	}
	return writeErr
}
