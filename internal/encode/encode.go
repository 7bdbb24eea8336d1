// Package encode turns Go values into JSON. It holds the portable encoder, which defines the
// behaviour, and the loop that drives machine code.
//
// Values are read through unsafe pointers. The invariant throughout is that a pointer p that
// travels with a node n points to a value of type n.Type.
package encode

import (
	"io"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/machjson/machjson/internal/layout"
	"github.com/machjson/machjson/internal/scan"
)

// An encoder is the pooled state of one call. After an error or a panic it is dropped, so that
// nothing has to be unwound.
type encoder struct {
	output
	opts  Options
	quote scan.QuoteFlags
	root  any // gives the argument an address on the heap

	depth    int
	visiting map[reference]struct{} // used only at great depth

	maps     mapStack
	machines machineStack

	text     []byte // lent to AppendText
	indented output
}

var pool sync.Pool

func acquire(opts Options) *encoder {
	e, _ := pool.Get().(*encoder)
	if e == nil {
		if err := layout.Check(); err != nil {
			panic(err) // no value could be read safely
		}
		e = new(encoder)
	}
	e.opts, e.quote = opts, opts.quoteFlags()
	e.standardSizes = opts&exact != 0
	return e
}

// encode appends v to b, which e.output has handed out.
func (e *encoder) encode(b []byte, v any) ([]byte, error) {
	e.root = v
	b, err := e.dynamic(b, v, unsafe.Pointer(&e.root))
	e.root = nil
	if e.maps.used > 0 {
		e.maps.forget()
	}
	return b, err
}

func hintKey(v any) uintptr { return layout.TypeID(reflect.TypeOf(v)) }

// Marshal returns the JSON for v in memory of its own.
func Marshal(v any, opts Options) ([]byte, error) {
	e := acquire(opts)
	hint := e.hintFor(hintKey(v))
	b, err := e.encode(e.beginOwned(hint), v)
	if err != nil {
		return nil, err
	}
	b = e.finishOwned(b, hint)
	pool.Put(e)
	return b, nil
}

// Append appends the JSON for v to dst, and may overwrite all of dst's spare capacity. After an
// error it returns dst.
func Append(dst []byte, v any, opts Options) ([]byte, error) {
	e := acquire(opts)
	b, err := e.encode(e.beginAfter(dst), v)
	if err != nil {
		return dst, err
	}
	dst = e.finishAfter(dst, b)
	pool.Put(e)
	return dst, nil
}

// MarshalIndent is Marshal with indentation.
func MarshalIndent(v any, opts Options, in Indentation) ([]byte, error) {
	e := acquire(opts)
	compact, err := e.transient(v, &in)
	if err != nil {
		return nil, err
	}
	hint := e.indented.hintFor(hintKey(v))
	b := e.indented.beginOwned(hint)
	b = e.indented.finishOwned(e.indent(b, compact, &in), hint)
	pool.Put(e)
	return b, nil
}

// transient returns the JSON for v in memory that is valid until e is used again. If the text is
// to be indented, that is safe to do.
func (e *encoder) transient(v any, in *Indentation) ([]byte, error) {
	hint := e.hintFor(hintKey(v))
	b, err := e.encode(e.beginTransient(hint), v)
	if err != nil {
		return nil, err
	}
	b = e.finishTransient(b, hint)
	if in != nil && e.opts&(NoValidateJSONMarshaler|NoQuoteTextMarshaler) != 0 && !scan.Valid(b) {
		return nil, SyntaxError(b)
	}
	return b, nil
}

func (e *encoder) indent(b, compact []byte, in *Indentation) []byte {
	e.indented.standardSizes = e.standardSizes
	return scan.AppendIndented(b, compact, in.Prefix, in.Indent)
}

// Write writes the JSON for v and, unless opts says otherwise, a newline. It calls w once, or
// not at all if v cannot be encoded. The zero Indentation means none.
func Write(w io.Writer, v any, opts Options, in *Indentation) (valueErr, writeErr error) {
	if in.Prefix == "" && in.Indent == "" {
		in = nil
	}
	e := acquire(opts)
	b, err := e.transient(v, in)
	if err != nil {
		return err, nil
	}
	if in != nil {
		hint := e.indented.hintFor(hintKey(v))
		b = e.indented.finishTransient(e.indent(e.indented.beginTransient(hint), b, in), hint)
	}
	return nil, e.writeLast(w, b)
}

// WriteInPieces is Write without indentation for values of any size: it holds only about
// pieceSize bytes, or the output of one method, at a time. After an error, w may have received
// the start of the value.
func WriteInPieces(w io.Writer, v any, opts Options) error {
	e := acquire(opts)
	b, err := e.encode(e.beginStream(w), v)
	if err == nil {
		err = e.finishStream()
	}
	if err != nil {
		return err
	}
	return e.writeLast(w, b)
}

func (e *encoder) writeLast(w io.Writer, b []byte) error {
	if e.opts&NoEncoderNewline == 0 {
		b = append(b, '\n')
	}
	var err error
	if e.opts&exact != 0 {
		_, err = w.Write(slices.Clip(b))
	} else {
		err = writeAll(w, b)
	}
	pool.Put(e)
	return err
}

func writeAll(w io.Writer, b []byte) error {
	for {
		n, err := w.Write(slices.Clip(b))
		switch {
		case err != nil:
			return err
		case n >= len(b):
			return nil
		case n <= 0:
			return io.ErrShortWrite
		}
		b = b[n:] // the writer breaks its contract, but no data need be lost
	}
}
