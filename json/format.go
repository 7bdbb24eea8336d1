package json

import (
	"bytes"

	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/stdlib"
	"github.com/machjson/machjson/internal/text/scan"
)

// Valid reports whether data is one JSON value.
func Valid(data []byte) bool { return scan.Valid(data) }

// Compact appends src to dst without its insignificant white space. After an error dst is unchanged.
func Compact(dst *bytes.Buffer, src []byte) error {
	text, _, code := scan.Compact(spareRoom(dst, src, len(src)), src, false)
	if code != scan.OK {
		return stdlib.Compact(dst, src) // for its error, which only it can build
	}
	write(dst, text)
	return nil
}

// Indent appends src to dst with each element on a line of its own, which starts with prefix and
// one indent for each level of nesting. The first line gets no prefix. White space before the value
// is dropped, and white space after it is kept. After an error dst is unchanged.
func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	text, _, code := scan.Indent(spareRoom(dst, src, 2*len(src)+scan.IndentSlack), src, prefix, indent)
	if code != scan.OK {
		return stdlib.Indent(dst, src, "", "") // for its error, which only it can build
	}
	write(dst, text)
	return nil
}

// HTMLEscape appends the JSON text src to dst with <, >, &, U+2028 and U+2029 written as \u
// escapes, so that it is safe inside a script element.
func HTMLEscape(dst *bytes.Buffer, src []byte) {
	write(dst, scan.HTMLEscape(spareRoom(dst, src, len(src)+len(src)/16), src))
}

// spareRoom returns an empty slice in which to build about n bytes for dst. People compact in
// place, with src inside dst's own array; wide stores would then overtake the reads.
func spareRoom(dst *bytes.Buffer, src []byte, n int) []byte {
	if dst.Cap() == 0 { // growing would clear the memory first
		return layout.Unzeroed(n)
	}
	dst.Grow(n)
	room := dst.AvailableBuffer()
	if cap(room) > 0 && cap(src) > 0 && &room[:cap(room)][cap(room)-1] == &src[:cap(src)][cap(src)-1] {
		return make([]byte, 0, n)
	}
	return room
}

// write appends text, which was built in what spareRoom returned. A new Buffer takes that memory
// over, with a little cleared room for a line ending or the like.
func write(dst *bytes.Buffer, text []byte) {
	if dst.Cap() > 0 {
		dst.Write(text)
		return
	}
	const room = 16
	text = text[:len(text):min(cap(text), len(text)+room)]
	clear(text[len(text):cap(text)])
	*dst = *bytes.NewBuffer(text)
}
