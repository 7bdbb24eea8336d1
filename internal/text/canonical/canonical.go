// Package canonical writes the one form of a document that RFC 8785 allows.
//
// A draft has every token in that form, but the members in their first order. It is cut into a
// chain of segments, and sorting an object only links those anew. So no text is moved once for
// each level around it.
package canonical

import (
	"bytes"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/memory/view"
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
	w.doc, w.copied = doc, scan.SkipSpace(doc, 0)
	w.draft, w.segments = bulk.Grow(w.draft, len(doc)), append(w.segments, segment{})
	end := w.value(w.copied)
	if w.refusal != nil {
		return nil, w.refusal
	}
	w.cut(end, end)
	w.segments[len(w.segments)-1].end = len(w.draft)
	out := layout.Unzeroed(len(w.draft))
	for s := &w.segments[0]; ; s = &w.segments[s.next] {
		if out = appendPart(out, w.draft, s.start, s.end); s.final != 0 {
			out[len(out)-1] = s.final
		}
		if s.next == 0 {
			return slices.Clip(out), nil // the rest holds stale memory
		}
	}
}

// appendPart appends text[start:end]. Most parts are short, and are copied without a call.
func appendPart(dst, text []byte, start, end int) []byte {
	const short = 32
	if n := len(dst); end-start <= short && len(text)-start >= short && cap(dst)-n >= short {
		part := [short]byte(text[start:])
		*(*[short]byte)(dst[n : n+short]) = part
		return dst[:n+end-start]
	}
	return bulk.Append(dst, text[start:end])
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
	copied   int // how much of doc has gone to the draft, or been dropped
	draft    []byte
	segments []segment // the last one is still growing
	members  []member  // of the open objects
	texts    []byte    // of their keys that have escapes
	refusal  *Refusal  // the first in the text
}

// A segment is a part of the draft.
type segment struct {
	start, end int
	next       int  // the number of the one that follows it in the result
	final      byte // if it ends a member, the comma or the brace that takes the place of its last byte
}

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

// cut passes the text up to from on to the draft, and drops what lies between from and to.
func (w *writer) cut(from, to int) {
	w.draft, w.copied = appendPart(w.draft, w.doc, w.copied, from), to
}

// dropSpace returns the offset of the next token.
func (w *writer) dropSpace(i int) int {
	if w.doc[i] <= ' ' {
		return w.dropRun(i)
	}
	return i
}

func (w *writer) dropRun(i int) int {
	w.cut(i, scan.SkipSpace(w.doc, i))
	return w.copied
}

// value passes the value at doc[i], and returns its end.
func (w *writer) value(i int) (end int) {
	switch w.doc[i] {
	case '"':
		end, _ = w.string(i, false)
		return end
	case '{':
		return w.object(i)
	case '[':
		for i = w.dropSpace(i + 1); w.doc[i] != ']'; {
			if i = w.dropSpace(w.value(i)); w.doc[i] == ',' {
				i = w.dropSpace(i + 1)
			}
		}
		return i + 1
	case 't', 'n':
		return i + len("true")
	case 'f':
		return i + len("false")
	}
	return w.number(i)
}

// string passes the string at doc[i], and returns its end. For a key it also returns its text.
func (w *writer) string(i int, isKey bool) (end int, text span) {
	end, flags, _ := scan.String(w.doc, i)
	if flags&scan.Escaped == 0 || !isKey && hasOnlyShortEscapes(w.doc[i:end]) {
		return end, span{i + 1, end - 1}
	}
	from := len(w.texts)
	texts, lone := scan.Unquote(w.texts, w.doc[i+1:end-1], false)
	if lone >= 0 {
		w.refuse(i+1+lone, "this escape is half of a surrogate pair, and no character")
	}
	w.cut(i, end)
	if w.draft, w.texts = scan.AppendQuoted(w.draft, view.String(texts[from:]), 0), texts; !isKey {
		w.texts = texts[:from]
	}
	return end, span{^from, len(texts)}
}

// hasOnlyShortEscapes reports whether a string has none but those that the RFC writes, such as \n.
func hasOnlyShortEscapes(literal []byte) bool {
	for {
		i := bytes.IndexByte(literal, '\\')
		if i < 0 || literal[i+1] == 'u' || literal[i+1] == '/' {
			return i < 0
		}
		literal = literal[i+2:]
	}
}
