// Package canonical writes the one form of a document that RFC 8785 allows.
//
// A draft has every token in that form, but the members in their first order. It is cut into a
// chain of segments, and sorting an object only links those anew. So no text is moved once for
// each level around it.
package canonical

import (
	"bytes"
	"math"
	"strconv"
	"sync"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/number"
	"github.com/machjson/machjson/internal/text/scan"
)

// A Refusal says what has no canonical form, and where.
type Refusal struct {
	Pos   int
	Cause string
}

// Write returns the canonical form of a valid document, unless something in it would be lost.
func Write(doc []byte) ([]byte, *Refusal) {
	if !scan.ValidUTF8(doc) {
		return nil, &Refusal{firstInvalid(doc), "this byte is not UTF-8"}
	}
	w := writers.Get().(*writer)
	defer w.release()
	w.doc, w.draft, w.segments = doc, bulk.Grow(w.draft, len(doc)), append(w.segments, segment{})
	if w.value(scan.SkipSpace(doc, 0)); w.refusal != nil {
		return nil, w.refusal
	}
	w.segments[len(w.segments)-1].end = len(w.draft)
	out := make([]byte, 0, len(w.draft))
	for s := &w.segments[0]; ; s = &w.segments[s.next] {
		if out = bulk.Append(out, w.draft[s.start:s.end]); s.next == 0 {
			return out, nil
		}
	}
}

func firstInvalid(doc []byte) (i int) {
	for {
		r, size := utf8.DecodeRune(doc[i:])
		if r == utf8.RuneError && size <= 1 {
			return i
		}
		i += size
	}
}

// A writer is the pooled memory of one call.
type writer struct {
	doc      []byte
	draft    []byte
	segments []segment // the last one is still growing
	members  []member  // of the open objects
	texts    []byte    // of their keys that have escapes, and of the string at hand
	refusal  *Refusal  // the first in the text
}

// A segment is a part of the draft, and the number of the one that follows it in the result.
type segment struct{ start, end, next int }

var writers = sync.Pool{New: func() any { return new(writer) }}

func (w *writer) release() {
	const maxKept = 4 << 20 // in bytes, roughly
	if cap(w.draft)+cap(w.texts)+32*(cap(w.segments)+cap(w.members)) <= maxKept {
		w.doc, w.draft, w.segments, w.refusal = nil, w.draft[:0], w.segments[:0], nil
		writers.Put(w)
	}
}

func (w *writer) refuse(pos int, cause string) {
	if w.refusal == nil || pos < w.refusal.Pos {
		w.refusal = &Refusal{pos, cause}
	}
}

// value writes the value at doc[i], and returns its end.
func (w *writer) value(i int) (end int) {
	switch w.doc[i] {
	case '"':
		texts := len(w.texts)
		end = w.string(i)
		w.texts = w.texts[:texts]
		return end
	case '{':
		return w.object(i)
	case '[':
		return w.array(i)
	case 't', 'n':
		w.draft = append(w.draft, w.doc[i:i+len("true")]...)
		return i + len("true")
	case 'f':
		w.draft = append(w.draft, "false"...)
		return i + len("false")
	}
	return w.number(i)
}

func (w *writer) array(i int) (end int) {
	w.draft = append(w.draft, '[')
	i, more := scan.Enter(w.doc, i)
	for more {
		if i, more, _ = scan.Next(w.doc, w.value(i), ']'); more {
			w.draft = append(w.draft, ',')
		}
	}
	w.draft = append(w.draft, ']')
	return i + 1
}

// string writes the string at doc[i], and returns its end. If it has escapes, its text is appended to w.texts.
func (w *writer) string(i int) (end int) {
	end, flags, _ := scan.String(w.doc, i)
	if flags&scan.Escaped == 0 {
		w.draft = bulk.Append(w.draft, w.doc[i:end])
		return end
	}
	texts, lone := scan.Unquote(w.texts, w.doc[i+1:end-1], false)
	if lone >= 0 {
		w.refuse(i+1+lone, "this escape is half of a surrogate pair, and no character")
	}
	w.draft, w.texts = scan.AppendQuoted(w.draft, view.String(texts[len(w.texts):]), 0), texts
	return end
}

// number writes the number at doc[i] as ECMAScript does, and returns its end.
func (w *writer) number(i int) (end int) {
	const exactBelow = 1 << 53 // a float64 has every integer up to here
	n, end := number.Parse(w.doc, i)
	text, from := w.doc[i:end], len(w.draft)
	switch {
	case n.IsInt && n.Int != 0 && -exactBelow <= n.Int && n.Int <= exactBelow:
		w.draft = append(w.draft, text...)
	case n.Status != number.OK:
		w.refuse(i, "this number is too large for a float64")
	case n.Float == 0 && n.Int == 0:
		if w.draft = append(w.draft, '0'); len(text) > 1 && !number.Equal(text, w.draft[from:]) {
			w.refuse(i, "this number is too small for a float64")
		}
	default:
		if n.IsInt {
			n.Float = float64(n.Int)
		}
		w.draft = number.AppendFloat(w.draft, n.Float, 64)
		if math.Abs(n.Float) >= exactBelow && isChangedInteger(text, w.draft[from:], n.Float) {
			w.refuse(i, "a float64 would change this integer to "+string(w.draft[from:]))
		}
	}
	return end
}

// isChangedInteger reports whether text is an integer with all its digits, and written is another.
// With an exponent, the exact digits of a float64 are no more than a long way to write it.
func isChangedInteger(text, written []byte, f float64) bool {
	if !number.IsWholeInteger(text) || number.Equal(text, written) {
		return false
	}
	return !bytes.ContainsAny(text, "eE") || !number.Equal(text, strconv.AppendFloat(nil, f, 'f', 0, 64))
}
