// Package sonic words the engines' problems for the packages that have the shape of sonic's.
package sonic

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/encode"
	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/report"
	"github.com/machjson/machjson/internal/report/excerpt"
	"github.com/machjson/machjson/internal/report/places"
	"github.com/machjson/machjson/internal/report/standard"
	"github.com/machjson/machjson/internal/text/number"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/text/trail"
)

// SyntaxError reports input that is not JSON. It is returned by value.
type SyntaxError struct {
	Pos  int       // the offset in Src, from 0
	Src  string    // the text that was being decoded
	Code scan.Code // the class of error
	Msg  string    // if not empty, replaces the message of Code
}

// Error returns the description in Go's quotes, on one line.
func (e SyntaxError) Error() string { return strconv.Quote(e.Description()) }

// Description returns the position, the message and an excerpt of Src with a caret under it.
func (e SyntaxError) Description() string {
	return "Syntax error " + excerpt.Describe(e.Src, 0, e.Pos, e.Message())
}

// Message says what is wrong, without the place.
func (e SyntaxError) Message() string {
	if e.Msg != "" {
		return e.Msg
	}
	return e.Code.Message()
}

// Is makes the error for text that is cut off match [io.ErrUnexpectedEOF].
func (e SyntaxError) Is(target error) bool { return IsCutOff(e.Code, target) }

// IsCutOff is the Is method of an error with the given code.
func IsCutOff(code scan.Code, target error) bool {
	return code == scan.UnexpectedEnd && target == io.ErrUnexpectedEOF //nolint:errorlint // errors.Is does the unwrapping
}

// MismatchTypeError reports a value of the wrong kind for its Go type. It is
// returned by pointer, after the rest of the input has been decoded.
type MismatchTypeError struct {
	Pos  int          // the offset of the value in Src, from 0
	Src  string       // the text that was being decoded
	Type reflect.Type // what the value does not fit
}

// Error returns the two types and, in Go's quotes, the place.
func (e MismatchTypeError) Error() string { return e.types() + strconv.Quote(e.place()) }

// Description returns the two types, the position and an excerpt of Src with a caret under it.
func (e MismatchTypeError) Description() string { return e.types() + e.place() }

func (e MismatchTypeError) types() string {
	goType, kind := "<nil>", ""
	if e.Type != nil {
		goType = e.Type.String()
	}
	if e.Pos >= 0 && e.Pos < len(e.Src) {
		kind = scan.KindAt(e.Src[e.Pos])
	}
	return "Mismatch type " + goType + " with value " + kind + " "
}

func (e MismatchTypeError) place() string {
	return excerpt.Describe(e.Src, 0, e.Pos, "mismatched type with value")
}

// Translate returns the error for a problem in the text that starts at offset
// from of src. The error keeps src, so src must never change.
// It notes the error's place for Explain, and releases p.
func Translate(p *decode.Problem, src string, from int) error {
	err := places.Note(Error(p, src, from), p, view.Bytes(src[from:]), int64(from))
	p.Release()
	return err
}

// TranslatePart is [Translate] for a value that starts at offset origin of a larger input, and leaves p
// to the caller. The error keeps a copy of the value, and its positions count from there.
func TranslatePart(p *decode.Problem, value []byte, origin int64) error {
	return places.Note(Error(p, bulk.String(value), 0), p, value, origin)
}

// Error is [Translate] without the note, for a caller that explains the error itself.
func Error(p *decode.Problem, src string, from int) error {
	if p.Preserved != nil {
		src = src[:from] + view.String(p.Preserved)
	}
	text := view.Bytes(src[from:])
	if all := report.AllOf(p, text, from); all != nil {
		return all
	}
	mismatch := func() error { return &MismatchTypeError{Pos: from + p.Start, Src: src, Type: widened(p.Type)} }
	switch p.Cause {
	case decode.Syntax:
		return SyntaxError{Pos: from + p.Start, Src: src, Code: p.Code}
	case decode.Mismatch, decode.Fraction, decode.NotNumber:
		return mismatch()
	case decode.Base64, decode.Method, decode.Refused:
		return p.Err
	case decode.BrokenRule:
		return &report.RuleError{Path: trail.Text(trail.Path(text, p.Start)), Offset: from + p.Start, Input: src, Err: report.Breach(p, text)}
	case decode.BadKey:
		if !holdsInteger(text[p.Start:p.End]) {
			return mismatch()
		}
	case decode.Foreign:
		_, outOfRange := errors.AsType[*json.UnmarshalTypeError](p.Err)
		if p.Quoted && text[p.Start] != '"' {
			return mismatch()
		}
		if p.Quoted && (!outOfRange || !holdsInteger(text[p.Start:p.End])) {
			return SyntaxError{Pos: from + p.Start + 1, Src: src, Code: scan.InvalidChar, Msg: "invalid value in a field with the string option"}
		}
	default:
	}
	return standard.Error(p, text)
}

// holdsInteger reports whether a string literal spells an integer, of any size.
func holdsInteger(literal []byte) bool {
	_, end, status := number.ParseInt(literal, 1)
	return end == len(literal)-1 && (status == number.OK || status == number.Range)
}

// widened names int and uint by their width, as sonic does.
func widened(t reflect.Type) reflect.Type {
	switch t {
	case reflect.TypeFor[int]():
		return reflect.TypeFor[int64]()
	case reflect.TypeFor[uint]():
		return reflect.TypeFor[uint64]()
	}
	return t
}

// EncodingError returns sonic's error for p. A method's error is returned as it is.
func EncodingError(p *encode.Problem) error {
	switch {
	case p.Cause == encode.MethodFailed, p.Cause == encode.KeyFailed:
		return p.Err
	case p.Cause == encode.NotFinite:
		return &json.UnsupportedValueError{Value: reflect.ValueOf(p.Value), Str: "NaN or ±Infinite"}
	case p.Cause == encode.BadOutput && !p.Compacting:
		return fmt.Errorf("invalid Marshaler output json syntax at %d: %.200q", p.Pos, p.Text)
	}
	err := standard.EncodingError(p)
	for p.Cause == encode.Foreign {
		wrapper, ok := err.(*json.MarshalerError) //nolint:errorlint // one that a method has wrapped is its own
		if !ok {
			break
		}
		err = wrapper.Err
	}
	return err
}
