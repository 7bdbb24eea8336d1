// Package textfile turns JSON as people save it into JSON as the standard has
// it. Every character stays on its line and in its column, so a position in
// the result is a position in the original.
package textfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// BOM is the byte order mark in UTF-8.
const BOM = "\uFEFF"

// An Encoding is the way in which a file writes Unicode as bytes.
type Encoding struct {
	Name  string            // empty for UTF-8
	bom   int               // the length of the file's byte order mark
	codec encoding.Encoding // nil for UTF-8, whose faults must reach the parser as they are
}

var (
	utf32BE, utf32LE = utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM), utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	utf16BE, utf16LE = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
)

// starts is the table of RFC 4627, section 3, and the byte order marks. An x stands for any ASCII
// character but zero. UTF-32 comes first, because its patterns start as those of UTF-16 do.
var starts = [...]struct {
	pattern string
	Encoding
}{
	{"\x00\x00\x00x", Encoding{"UTF-32", 0, utf32BE}}, {"\x00\x00\xfe\xff", Encoding{"UTF-32", 4, utf32BE}},
	{"x\x00\x00\x00", Encoding{"UTF-32", 0, utf32LE}}, {"\xff\xfe\x00\x00", Encoding{"UTF-32", 4, utf32LE}},
	{"\x00x", Encoding{"UTF-16", 0, utf16BE}}, {"\xfe\xff", Encoding{"UTF-16", 2, utf16BE}},
	{"x\x00", Encoding{"UTF-16", 0, utf16LE}}, {"\xff\xfe", Encoding{"UTF-16", 2, utf16LE}},
	{BOM, Encoding{bom: len(BOM)}},
}

// EncodingOf tells the encoding of a file by its first four bytes. That works without a byte order
// mark too, because JSON starts with ASCII and never holds U+0000.
func EncodingOf(head []byte) Encoding {
	var four [4]byte
	pattern := four[:copy(four[:], head)]
	for i, c := range pattern {
		if c > 0 && c < utf8.RuneSelf {
			pattern[i] = 'x'
		}
	}
	for _, s := range starts {
		if strings.HasPrefix(string(pattern), s.pattern) {
			return s.Encoding
		}
	}
	return Encoding{}
}

// NewReader returns a reader of the text of the file r in UTF-8, without a byte order mark.
// In UTF-16 and UTF-32, what is no character becomes U+FFFD, as a \ud800 in JSON does.
func NewReader(r io.Reader) io.Reader { return &textReader{from: r} }

// NewExactReader is [NewReader], but fails with [ErrNoCharacter] where that would put U+FFFD.
func NewExactReader(r io.Reader) io.Reader { return &textReader{from: r, isExact: true} }

// A textReader reads the start of a file into the caller's buffer, where plain UTF-8 can stay.
type textReader struct {
	from    io.Reader
	isExact bool
	started bool
}

func (r *textReader) Read(p []byte) (int, error) {
	n, err := r.from.Read(p)
	if r.started || n <= 0 || n > len(p) {
		return n, err
	}
	if r.started = true; n >= 2 && isPlain(p) {
		return n, err
	}
	if err != nil {
		r.from = failing{err}
	}
	r.from = decoding(io.MultiReader(strings.NewReader(string(p[:n])), r.from), r.isExact)
	return r.from.Read(p)
}

// isPlain reports whether the first two bytes of a file show it to be UTF-8 without a byte order mark.
func isPlain(head []byte) bool { return head[0] != 0 && head[0] < utf8.RuneSelf && head[1] != 0 }

// decoding is [NewReader] for any start.
func decoding(r io.Reader, isExact bool) io.Reader {
	file := bufio.NewReaderSize(r, 4)
	head, err := file.Peek(2)
	if err == nil && !isPlain(head) {
		head, err = file.Peek(4) // only now, because a live stream may pause after a short line
	}
	e := EncodingOf(head)
	_, _ = file.Discard(e.bom) // those bytes are buffered
	if r = file; err != nil {
		r = io.MultiReader(io.LimitReader(file, int64(file.Buffered())), failing{err})
	}
	switch {
	case e.codec == nil:
		return r
	case isExact:
		return transform.NewReader(r, &exactDecoder{e.codec.NewDecoder(), e, int64(e.bom)})
	}
	return e.codec.NewDecoder().Reader(r)
}

// ErrNoCharacter is what the error of [NewExactReader] wraps.
var ErrNoCharacter = errors.New("no character, such as half of a surrogate pair")

// An exactDecoder fails if what it has decoded does not encode to the same bytes again.
type exactDecoder struct {
	transform.Transformer
	encoding Encoding
	offset   int64 // in the file
}

func (d *exactDecoder) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	written, read, err = d.Transformer.Transform(dst, src, atEOF)
	again, _ := d.encoding.codec.NewEncoder().Bytes(dst[:written]) // every character can be written
	same := 0
	for same < min(read, len(again)) && again[same] == src[same] {
		same++
	}
	if d.offset += int64(same); same < max(read, len(again)) {
		return 0, 0, fmt.Errorf("the %s near byte %d is %w", d.encoding.Name, d.offset, ErrNoCharacter)
	}
	return written, read, err
}

type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

// Decode is [NewReader] for a file in memory. If that is in UTF-8, the text is a part of it.
func (e Encoding) Decode(file []byte) (text []byte) {
	if text = file[e.bom:]; e.codec != nil {
		text, _ = e.codec.NewDecoder().Bytes(text) // it replaces what it cannot read
	}
	return text
}

// OffsetAfter returns the offset in the file that follows text, a prefix of what Decode has returned.
func (e Encoding) OffsetAfter(text []byte) int {
	if e.codec != nil {
		text, _ = e.codec.NewEncoder().Bytes(text) // every character can be written
	}
	return e.bom + len(text)
}
