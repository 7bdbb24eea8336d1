// Package jwriter writes JSON for MarshalEasyJSON methods.
//
// Hand-written methods use the methods of [Writer], which are those of easyjson.
//
// The package's functions are what "machjson gen" calls. They pass the buffer's last chunk along
// as b and return it, as append does; the Writer's own copy is out of date meanwhile. Their
// signatures and purpose never change, so that generated files outlive the release that wrote them.
package jwriter

import (
	"io"

	"github.com/machjson/machjson/easyjson/buffer"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/number"
)

// Flags are the options that generated code looks up while it runs.
type Flags int

// The flags.
const (
	NilMapAsEmpty   Flags = 1 << iota // a nil map is {} and not null
	NilSliceAsEmpty                   // a nil slice is [] and not null
)

// A Writer collects JSON text. The zero value is ready for use.
type Writer struct {
	Flags Flags

	// Error is the first failure. The text is then of no use.
	Error error

	Buffer buffer.Buffer

	// NoEscapeHTML leaves <, > and & in strings as they are.
	NoEscapeHTML bool

	foreign   bool  // some of the text does not come from generated code, or is deeply nested
	unchecked bool  // some of it may not be JSON; see check.go
	unended   int32 // the values that have begun and not ended
	generated span  // the latest value that has ended
	depth     int32
	home      []byte // the first chunk of a Writer from Borrow
}

func (w *Writer) fail(err error) {
	if w.Error == nil {
		w.Error = err
	}
}

// Size returns the number of bytes written.
func (w *Writer) Size() int { return w.Buffer.Size() }

// DumpTo writes the text to out and empties the Writer, or returns the Writer's Error.
func (w *Writer) DumpTo(out io.Writer) (written int, err error) {
	if w.Error != nil {
		return 0, w.Error
	}
	return w.Buffer.DumpTo(out)
}

// BuildBytes returns the text and empties the Writer, or returns the Writer's Error.
// It may put the text into one slice given as reuse.
func (w *Writer) BuildBytes(reuse ...[]byte) ([]byte, error) {
	if w.Error != nil {
		return nil, w.Error
	}
	return w.Buffer.BuildBytes(reuse...), nil
}

// ReadCloser moves the text to a reader, or returns the Writer's Error.
func (w *Writer) ReadCloser() (io.ReadCloser, error) {
	if w.Error != nil {
		return nil, w.Error
	}
	return w.Buffer.ReadCloser(), nil
}

// RawByte writes c as it is.
func (w *Writer) RawByte(c byte) { w.Buffer.AppendByte(c) }

// RawString writes s as it is.
func (w *Writer) RawString(s string) { w.Buffer.AppendString(s) }

// RawText takes the results of a MarshalText method, and writes data as a string.
func (w *Writer) RawText(data []byte, err error) {
	if w.fail(err); w.Error == nil {
		w.String(view.String(data))
	}
}

// String writes s as a string. Each byte of invalid UTF-8 becomes \ufffd.
func (w *Writer) String(s string) {
	w.Buffer.Buf = w.appendString(w.Buffer.Buf, s, shortString+len(`""`))
}

// Base64Bytes writes data as a string in base64, or null if it is nil.
func (w *Writer) Base64Bytes(data []byte) { w.Buffer.Buf = AppendBase64(w, w.Buffer.Buf, data) }

// Bool writes true or false.
func (w *Writer) Bool(v bool) { w.Buffer.Buf = AppendBool(w.numberRoom(), v) }

// numberRoom returns the last chunk, with room for a number in quotes.
func (w *Writer) numberRoom() []byte {
	w.Buffer.EnsureSpace(number.Room + len(`""`))
	return w.Buffer.Buf
}

func (w *Writer) openQuote() []byte { return append(w.numberRoom(), '"') }

func (w *Writer) closeQuote(b []byte) {
	b = append(b, '"')
	w.Buffer.Buf = b
}

// Int writes n.
func (w *Writer) Int(n int) { w.Int64(int64(n)) }

// Int8 writes n.
func (w *Writer) Int8(n int8) { w.Int64(int64(n)) }

// Int16 writes n.
func (w *Writer) Int16(n int16) { w.Int64(int64(n)) }

// Int32 writes n.
func (w *Writer) Int32(n int32) { w.Int64(int64(n)) }

// Int64 writes n.
func (w *Writer) Int64(n int64) { w.Buffer.Buf = AppendInt(w.numberRoom(), n) }

// Uint writes n.
func (w *Writer) Uint(n uint) { w.Uint64(uint64(n)) }

// Uint8 writes n.
func (w *Writer) Uint8(n uint8) { w.Uint64(uint64(n)) }

// Uint16 writes n.
func (w *Writer) Uint16(n uint16) { w.Uint64(uint64(n)) }

// Uint32 writes n.
func (w *Writer) Uint32(n uint32) { w.Uint64(uint64(n)) }

// Uint64 writes n.
func (w *Writer) Uint64(n uint64) { w.Buffer.Buf = AppendUint(w.numberRoom(), n) }

// Float32 writes n in the shortest form of %g. NaN and the infinities are errors.
func (w *Writer) Float32(n float32) { w.Buffer.Buf = AppendFloat32(w, w.numberRoom(), n) }

// Float64 writes n in the shortest form of %g. NaN and the infinities are errors.
func (w *Writer) Float64(n float64) { w.Buffer.Buf = AppendFloat64(w, w.numberRoom(), n) }

// IntStr writes n in quotes.
func (w *Writer) IntStr(n int) { w.Int64Str(int64(n)) }

// Int8Str writes n in quotes.
func (w *Writer) Int8Str(n int8) { w.Int64Str(int64(n)) }

// Int16Str writes n in quotes.
func (w *Writer) Int16Str(n int16) { w.Int64Str(int64(n)) }

// Int32Str writes n in quotes.
func (w *Writer) Int32Str(n int32) { w.Int64Str(int64(n)) }

// Int64Str writes n in quotes.
func (w *Writer) Int64Str(n int64) { w.closeQuote(AppendInt(w.openQuote(), n)) }

// UintStr writes n in quotes.
func (w *Writer) UintStr(n uint) { w.Uint64Str(uint64(n)) }

// Uint8Str writes n in quotes.
func (w *Writer) Uint8Str(n uint8) { w.Uint64Str(uint64(n)) }

// Uint16Str writes n in quotes.
func (w *Writer) Uint16Str(n uint16) { w.Uint64Str(uint64(n)) }

// Uint32Str writes n in quotes.
func (w *Writer) Uint32Str(n uint32) { w.Uint64Str(uint64(n)) }

// Uint64Str writes n in quotes.
func (w *Writer) Uint64Str(n uint64) { w.closeQuote(AppendUint(w.openQuote(), n)) }

// UintptrStr writes n in quotes.
func (w *Writer) UintptrStr(n uintptr) { w.Uint64Str(uint64(n)) }

// Float32Str writes n in quotes, in the shortest form of %g. NaN and the infinities are errors.
func (w *Writer) Float32Str(n float32) { w.closeQuote(AppendFloat32(w, w.openQuote(), n)) }

// Float64Str writes n in quotes, in the shortest form of %g. NaN and the infinities are errors.
func (w *Writer) Float64Str(n float64) { w.closeQuote(AppendFloat64(w, w.openQuote(), n)) }
