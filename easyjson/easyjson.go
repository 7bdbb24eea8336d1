// Package easyjson encodes and decodes types that have MarshalEasyJSON and UnmarshalEasyJSON
// methods, whether "machjson gen" wrote them or a person did. It has the API of
// github.com/mailru/easyjson, and links neither machjson's engines nor its JIT.
package easyjson

import (
	"io"
	"net/http"
	"reflect"
	"strconv"

	"github.com/machjson/machjson/easyjson/internal/dispatch"
	"github.com/machjson/machjson/easyjson/jlexer"
	"github.com/machjson/machjson/easyjson/jwriter"
)

// A Marshaler writes itself as one JSON value.
type Marshaler interface {
	MarshalEasyJSON(w *jwriter.Writer)
}

// An Unmarshaler reads itself from one JSON value.
type Unmarshaler interface {
	UnmarshalEasyJSON(w *jlexer.Lexer)
}

// A MarshalerUnmarshaler does both.
type MarshalerUnmarshaler interface {
	Marshaler
	Unmarshaler
}

// Optional lets a type decide omitempty: a field that is not defined is left out.
type Optional interface {
	IsDefined() bool
}

// IsZero lets a type decide omitzero.
type IsZero interface {
	IsZero() bool
}

// An UnknownsUnmarshaler is given each key that matches no field, and must consume its value.
type UnknownsUnmarshaler interface {
	UnmarshalUnknown(in *jlexer.Lexer, key string)
}

// An UnknownsMarshaler writes further members after a struct's fields. A comma is due before
// each of them, except before the first if first is true.
type UnknownsMarshaler interface {
	MarshalUnknowns(w *jwriter.Writer, first bool)
}

func write(w *jwriter.Writer, v Marshaler) {
	if value := reflect.ValueOf(v); v == nil || value.Kind() == reflect.Pointer && value.IsNil() {
		w.RawString("null")
		return
	}
	if addsMembers(reflect.TypeOf(v), dispatch.Encoding) {
		w.Buffer.Buf = jwriter.AppendAny(w, w.Buffer.Buf, v)
		return
	}
	start := jwriter.Begin(w)
	v.MarshalEasyJSON(w)
	jwriter.EndMethod(w, start)
}

// addsMembers reports whether t has fields that the method which it inherits would lose.
//
// If t has a MarshalJSON or UnmarshalJSON of its own, the inherited method is used all the same.
// That method may well be the caller, and would then call itself without end.
func addsMembers(t reflect.Type, d dispatch.Direction) bool {
	return dispatch.For(t, d).Way == dispatch.ByMembers
}

// withMembers reads into a value for which addsMembers holds.
type withMembers struct{ target Unmarshaler }

func (m withMembers) UnmarshalEasyJSON(l *jlexer.Lexer) {
	jlexer.Decode(l, &m.target, func(l *jlexer.Lexer, i int, target *Unmarshaler) int {
		return jlexer.ReadInterface(l, i, *target)
	})
}

// Marshal returns the JSON text of v. A nil pointer is null. It fails if what a hand-written method
// writes is not JSON in UTF-8, as the other functions here do.
func Marshal(v Marshaler) ([]byte, error) {
	w := jwriter.Borrow()
	write(w, v)
	return jwriter.Finish(w)
}

// MarshalToWriter writes the JSON text of v to w. It writes nothing if v cannot be encoded.
func MarshalToWriter(v Marshaler, w io.Writer) (written int, err error) {
	var text jwriter.Writer
	write(&text, v)
	return text.DumpTo(w)
}

// MarshalToHTTPResponseWriter sets Content-Type and Content-Length and writes the JSON text of v.
// started is false if v cannot be encoded; w is then untouched and can still send an error.
func MarshalToHTTPResponseWriter(v Marshaler, w http.ResponseWriter) (started bool, written int, err error) {
	var text jwriter.Writer
	if write(&text, v); text.Error != nil {
		return false, 0, text.Error
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(text.Size()))
	written, err = text.DumpTo(w)
	return true, written, err
}

// Unmarshal decodes data, which must be one JSON value, into v.
func Unmarshal(data []byte, v Unmarshaler) error {
	if v != nil && addsMembers(reflect.TypeOf(v), dispatch.Decoding) {
		v = withMembers{v}
	}
	return jlexer.Unmarshal(data, v)
}

// UnmarshalFromReader reads r to its end and decodes what it read into v.
func UnmarshalFromReader(r io.Reader, v Unmarshaler) error {
	data, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	return Unmarshal(data, v)
}
