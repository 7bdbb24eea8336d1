package jlexer

// This file finds memory for the text of strings.

import (
	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/scan"
)

const (
	// blockBytes is the size of the allocations that small values share. Only data without pointers
	// is put there, so this is all that a kept value can hold of its neighbours.
	blockBytes = 256

	// scratchBytes bounds the text that is unquoted in a workspace, and so what the pool keeps.
	scratchBytes = 64 << 10
)

// A textBlock is the memory that strings are cut from. Bytes before used never change again.
type textBlock struct {
	data []byte
	used int
}

// keep returns a copy of text. Its offset i tells how much input is left to fill a new block with.
func (r *Lexer) keep(text []byte, i int) string {
	t, n := &r.text, len(text)
	if n == 0 || !view.Shared {
		return bulk.String(text)
	}
	if n > len(t.data)-t.used {
		if n > blockBytes/2 {
			return bulk.String(text)
		}
		size := blockBytes
		if !r.pooled { // no later call can use the rest
			size = max(n, min(size, len(r.Data)-i))
		}
		t.data, t.used = make([]byte, size), 0
	}
	space := t.data[t.used : t.used+n]
	t.used += copy(space, text)
	return view.String(space)
}

// isVerbatim reports whether the body of a string is its text: it has no escapes, and is UTF-8.
func isVerbatim(body []byte, flags scan.StringFlags) bool {
	return flags == 0 || flags&scan.Escaped == 0 && scan.ValidUTF8(body)
}

// keepText returns a copy of the text of the string at offset i.
func (r *Lexer) keepText(body []byte, flags scan.StringFlags, i int) string {
	switch {
	case isVerbatim(body, flags):
		return r.keep(body, i)
	case r.work != nil && len(body) <= scratchBytes:
		return r.keep(r.work.unquote(body), i)
	}
	return view.String(unquoted(body))
}

// unquote is unquoted for a text that is needed only until the next call.
func (w *workspace) unquote(body []byte) []byte {
	text, _ := scan.Unquote(w.scratch[:0], body, true)
	if len(body) <= scratchBytes {
		w.scratch = text
	}
	return text
}

// unquoted returns the text of a string's body in memory of its own. As in encoding/json, each
// byte that is not UTF-8 becomes U+FFFD.
func unquoted(body []byte) []byte {
	text, _ := scan.Unquote(make([]byte, 0, len(body)), body, true)
	if cap(text)-len(text) > blockBytes { // escapes take up to six times the room of their text
		return bulk.Clone(text)
	}
	return text
}

// repaired is unquoted for a body whose escapes must stay as they are written.
func repaired(body []byte) []byte {
	if scan.ValidUTF8(body) {
		return body
	}
	return []byte(string([]rune(view.String(body))))
}
