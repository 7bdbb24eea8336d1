// This file holds the entry points.

package encode

import (
	"io"
	"slices"

	"github.com/machjson/machjson/internal/text/scan"
)

// Marshal returns the JSON for v in memory of its own.
func (c Settings) Marshal(v any) ([]byte, error) {
	e, root := c.acquire(v)
	b, err := e.encode(e.beginOwned(&root.compact), root, v)
	if err != nil {
		return nil, e.abandon(err)
	}
	var result []byte
	if e.isSmall(b, &root.compact) {
		result = make([]byte, len(b)) // a call would cost a tiny value a tenth of its time
		copy(result, b)
	} else {
		result = e.finishOwned(b, &root.compact)
	}
	pool.Put(e)
	return result, nil
}

// Append appends the JSON for v to dst, and may overwrite dst's spare capacity with parts of that
// and with zeros. After an error it returns dst.
func (c Settings) Append(dst []byte, v any) ([]byte, error) {
	e, root := c.acquire(v)
	b := e.beginAfter(dst)
	var soiled []byte
	if e.borrowed { // the engines write straight into the spare capacity
		soiled = b[:cap(b)]
		defer func() { scrub(soiled) }()
	}
	b, err := e.encode(b, root, v)
	if err != nil {
		return dst, e.abandon(err)
	}
	before := len(dst)
	dst = e.finishAfter(dst, b)
	if size := len(dst) - before; size <= len(soiled) {
		soiled = soiled[size:min(size+maxOvershoot, len(soiled))]
	}
	pool.Put(e)
	return dst, nil
}

// MarshalIndent is Marshal with indentation.
func (c Settings) MarshalIndent(v any, in Indentation) ([]byte, error) {
	e, root := c.acquire(v)
	compact, err := e.indentable(root, v)
	if err != nil {
		return nil, err
	}
	b, err := e.layOut(compact, root, in)
	if err != nil {
		return nil, err
	}
	pool.Put(e)
	return b, nil
}

// layOut returns compact indented, in memory that the caller owns.
func (e *State) layOut(compact []byte, root *Root, in Indentation) ([]byte, error) {
	b, err := e.indent(e.indented.beginOwned(&root.indented), compact, in)
	if err != nil {
		return nil, err
	}
	return e.indented.finishOwned(b, &root.indented), nil
}

// indent appends compact to b, which e.indented has handed out. Indentation grows with the square
// of the depth, so it keeps to the limit on nesting, as it does in encoding/json.
func (e *State) indent(b, compact []byte, in Indentation) ([]byte, error) {
	b, code := scan.AppendIndented(e.indented.forIndenting(b, len(compact)), compact, in.Prefix, in.Indent)
	if code != scan.OK {
		return nil, e.fail(nil, Problem{Cause: NotJSON, Text: compact})
	}
	return b, nil
}

// indentable returns valid JSON for v, in memory that is valid until e is used again.
func (e *State) indentable(root *Root, v any) ([]byte, error) {
	b, err := e.encode(e.beginTransient(&root.compact), root, v)
	if err != nil {
		return nil, err
	}
	b = e.finishTransient(b, &root.compact)
	if e.opts&NoValidateJSONMarshaler != 0 && !scan.Valid(b) {
		return nil, e.fail(nil, Problem{Cause: NotJSON, Text: b})
	}
	return b, nil
}

// Write writes the JSON for v and, unless an option says otherwise, a newline. It calls w once, or
// not at all if v cannot be encoded. The zero Indentation means none. With FlushInPieces it
// is writeInPieces, and every error is the first result.
func (c Settings) Write(w io.Writer, v any, in *Indentation) (valueErr, writeErr error) {
	if c.Options&CompactMarshaler == 0 {
		c.Options |= oneLine
	}
	if c.Options&FlushInPieces != 0 {
		if *in != (Indentation{}) {
			w = scan.NewIndenter(w, in.Prefix, in.Indent)
		}
		return c.writeInPieces(w, v), nil
	}
	e, root := c.acquire(v)
	if in.Prefix == "" && in.Indent == "" {
		b, err := e.encode(e.beginTransient(&root.compact), root, v)
		if err != nil {
			return e.abandon(err), nil
		}
		if !e.isSmall(b, &root.compact) {
			b = e.finishTransient(b, &root.compact)
		}
		return nil, e.writeLast(w, b)
	}
	compact, err := e.indentable(root, v)
	if err != nil {
		return err, nil
	}
	b, err := e.indent(e.indented.beginTransient(&root.indented), compact, *in)
	if err != nil {
		return err, nil
	}
	return nil, e.writeLast(w, e.indented.finishTransient(b, &root.indented))
}

// writeInPieces is Write without indentation for values of any size: it holds only about
// pieceSize bytes, or the output of one method, at a time. After an error, w may have received
// the start of the value.
func (c Settings) writeInPieces(w io.Writer, v any) error {
	e, root := c.acquire(v)
	b, err := e.encode(e.beginStream(w), root, v)
	if err == nil {
		err = e.finishStream()
	}
	if err != nil {
		return err
	}
	return e.writeLast(w, b)
}

func (e *State) writeLast(w io.Writer, b []byte) error {
	if e.opts&NoEncoderNewline == 0 {
		b = append(b, '\n')
	}
	n, err := w.Write(slices.Clip(b))
	if err == nil && n < len(b) && e.opts&RetryShortWrites != 0 {
		err = writeRest(w, b, n)
	}
	pool.Put(e)
	return err
}

func writeAll(w io.Writer, b []byte) error {
	n, err := w.Write(slices.Clip(b))
	if err == nil && n < len(b) {
		err = writeRest(w, b, n)
	}
	return err
}

// writeRest goes on after w has taken only n bytes of b. Such a writer breaks its contract, but no
// data need be lost.
func writeRest(w io.Writer, b []byte, n int) (err error) {
	for err == nil && n < len(b) {
		if n <= 0 {
			return io.ErrShortWrite
		}
		b = b[n:]
		n, err = w.Write(slices.Clip(b))
	}
	return err
}
