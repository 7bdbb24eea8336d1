// This file writes the result, with one allocation.

package rewrite

import (
	"slices"

	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/text/scan"
)

// An output is the result so far. Long parts of the document are only noted, to be copied once the
// size of the whole is known.
type output struct {
	out     []byte
	pending []part
	muted   int // if positive, the walk is in a value that will be dropped, and looks only for faults
}

// A part is text of the document that belongs before out[at].
type part struct{ start, end, at int }

const minPending = 128

// cut passes the text up to from on to the result, and drops what lies between from and to.
func (w *walker) cut(from, to int) {
	if from-w.copied >= minPending && w.anchor < 0 && w.muted == 0 {
		w.pending = append(w.pending, part{w.copied, from, len(w.out)})
	} else {
		w.write(w.text[w.copied:from])
	}
	w.copied = to
}

func (o *output) write(text []byte) {
	if o.muted == 0 && len(text) > 0 {
		o.out = appendText(o.out, text)
	}
}

func (o *output) writeByte(c byte) {
	if o.muted == 0 {
		o.out = append(o.out, c)
	}
}

func (o *output) writeKey(key string) {
	if o.muted == 0 {
		o.out = scan.AppendQuoted(o.out, key, 0)
	}
}

// newBuffer returns room for size bytes, which may hold stale memory.
func newBuffer(size int) []byte {
	const short = 512 // up to here, clearing memory costs less than avoiding that
	if size <= short {
		return make([]byte, 0, size)
	}
	return layout.Unzeroed(size)
}

func appendText(dst, text []byte) []byte {
	const maxAtOnce = 4 << 20 // copying in one go is faster, but makes the garbage collector wait
	if len(text) > maxAtOnce {
		return bulk.Append(dst, text)
	}
	return append(dst, text...)
}

// appendTo appends the result to dst, whose spare capacity must not overlap doc.
func (o *output) appendTo(dst, doc []byte) []byte {
	size, done, isNew := len(o.out), 0, cap(dst) == 0
	for _, p := range o.pending {
		size += p.end - p.start
	}
	if isNew {
		dst = newBuffer(size)
	}
	dst = bulk.Grow(dst, size)
	for _, p := range o.pending {
		dst, done = appendText(appendText(dst, o.out[done:p.at]), doc[p.start:p.end]), p.at
	}
	if dst = appendText(dst, o.out[done:]); isNew {
		return slices.Clip(dst)
	}
	return dst
}
