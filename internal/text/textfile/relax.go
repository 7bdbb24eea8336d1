package textfile

import (
	"errors"

	"github.com/machjson/machjson/internal/text/scan"

	"io"
	"unicode/utf8"
)

// Relaxer turns each character of a comment, and each trailing comma, into a space.
// A byte that is not UTF-8 stays even in a comment, so that the parser stops at it.
type Relaxer struct {
	// SawComment reports whether any comment has been dropped so far.
	SawComment bool

	// Hurried lets a comma pass before it is known whether it is a trailing one. That is for a
	// caller who only wants to see a number end, and must not wait for a live source.
	Hurried bool

	state    state
	last     byte   // the last byte that was neither space nor comment
	held     []byte // output from a comma or an open /* on, until it is clear what that is
	holding  bool
	comma    bool // held starts with a comma that may be trailing
	openedAt int  // where in held the open /* is
	tries    int  // how many more containers of this step may be read in vain
}

type state uint8

const (
	between state = iota
	inString
	inLineComment
	inBlockComment
)

// ErrOpenComment ends the text at the start of a comment that has no end.
var ErrOpenComment = errors.New("this /* comment is never closed")

// Reader returns a reader that applies x to the UTF-8 text of r.
func (x *Relaxer) Reader(r io.Reader) io.Reader {
	return &relaxedReader{relaxer: x, from: r, in: make([]byte, 0, 64<<10)}
}

type relaxedReader struct {
	relaxer *Relaxer
	from    io.Reader
	in, out []byte
	sent    int // of out
	err     error
}

func (r *relaxedReader) Read(p []byte) (int, error) {
	x := r.relaxer
	if x.Hurried && x.comma && x.state != inBlockComment && r.sent == len(r.out) {
		r.out, r.sent = x.release(r.out[:0]), 0
	}
	for r.sent == len(r.out) {
		if r.err != nil {
			return 0, r.err
		}
		n, readErr := r.from.Read(r.in[len(r.in):cap(r.in)])
		if n == 0 && readErr == nil {
			return 0, nil
		}
		r.in = r.in[:len(r.in)+n]
		var used int
		r.out, used, r.err = x.step(r.out[:0], r.in, readErr != nil)
		r.in, r.sent = r.in[:copy(r.in, r.in[used:])], 0
		if r.err == nil || readErr != nil && readErr != io.EOF {
			r.err = readErr // it explains whatever the step made of an early end
		}
	}
	n := copy(p, r.out[r.sent:])
	r.sent += n
	return n, nil
}

// Append applies x to a whole text, on which no earlier text has any effect. With
// [ErrOpenComment], the result ends where that comment starts.
func (x *Relaxer) Append(dst, text []byte) ([]byte, error) {
	*x = Relaxer{SawComment: x.SawComment, held: x.held[:0]}
	dst, _, err := x.step(dst, text, true)
	return dst, err
}

// step appends to dst what it makes of src, and says how much of src it used.
// It may leave a few bytes for the next call, except at the end of the file.
func (x *Relaxer) step(dst, src []byte, atEOF bool) (out []byte, used int, err error) {
	x.tries = 8
	for used < len(src) {
		// What a slash, star or backslash means depends on the next byte.
		c, next := src[used], byte(0)
		if used+1 < len(src) {
			next = src[used+1]
		} else if !atEOF && (c == '/' || c == '*' || c == '\\') {
			break
		}
		if c >= utf8.RuneSelf && !atEOF && !utf8.FullRune(src[used:]) {
			break
		}
		var n int
		switch x.state {
		case between:
			if n = x.plain(src[used:]); n > 0 {
				dst = append(dst, src[used:used+n]...)
			} else {
				dst, n = x.between(dst, c, next)
			}
		case inString:
			n = x.string(src[used:])
			dst = append(dst, src[used:used+n]...)
		default:
			dst, n = x.comment(dst, src[used:])
		}
		used += n
	}
	if atEOF && x.state == inBlockComment {
		return append(dst, x.held[:x.openedAt]...), used, ErrOpenComment
	}
	if atEOF {
		dst = x.release(dst)
	}
	return dst, used, nil
}

func (x *Relaxer) emit(dst []byte, c byte) []byte {
	if x.holding {
		x.held = append(x.held, c)
		return dst
	}
	return append(dst, c)
}

func (x *Relaxer) release(dst []byte) []byte {
	dst = append(dst, x.held...)
	x.held, x.holding, x.comma = x.held[:0], false, false
	return dst
}

// plain passes the whole tokens at the start of src that surely stay as they are, and returns their length.
func (x *Relaxer) plain(src []byte) (n int) {
	for !x.holding && n < len(src) {
		c, end := src[n], n+1
		switch {
		case c == '"':
			var code scan.Code
			if end = scan.PlainEnd(src, end) + 1; end == 1 {
				end, _, code = scan.String(src, n)
			}
			if code != scan.OK {
				return n
			}
		case c == ',':
			if end = scan.SkipSpace(src, end); end == len(src) || src[end] == ']' || src[end] == '}' || src[end] == '/' {
				return n
			}
		case c|0x20 == '{' && x.tries > 0:
			end = n + x.container(src[n:])
			c = src[end-1]
		case c == '/':
			return n
		case scan.IsSpace(c):
			n = scan.SkipSpace(src, n)
			continue
		}
		n, x.last = end, c
	}
	return n
}

// container returns the length of the container that src starts with if that is whole and strict JSON,
// which the kernels see several times as fast as a loop over its tokens. Otherwise it returns 1.
func (x *Relaxer) container(src []byte) int {
	if end, code := scan.SkipLoose(src, 0); code == scan.OK && scan.Valid(src[:end]) {
		return end
	}
	x.tries--
	return 1
}

func (x *Relaxer) between(dst []byte, c, next byte) (out []byte, used int) {
	switch {
	case scan.IsSpace(c):
		return x.emit(dst, c), 1
	case c == '/' && (next == '/' || next == '*'):
		x.state, x.SawComment = inLineComment, true
		if next == '*' {
			x.state, x.holding, x.openedAt = inBlockComment, true, len(x.held)
		}
		return x.emit(x.emit(dst, ' '), ' '), 2
	case x.comma && (c == ']' || c == '}'):
		x.held[0] = ' '
	case c == '"':
		x.state = inString
	}
	if x.holding {
		dst = x.release(dst)
	}
	// A comma after no value is left for the parser to refuse.
	x.comma = c == ',' && x.last != '[' && x.last != '{' && x.last != ',' && x.last != ':'
	x.holding, x.last = x.comma, c
	return x.emit(dst, c), 1
}

// string returns how many bytes of src, at least one, belong to the open string.
func (x *Relaxer) string(src []byte) int {
	for i, c := range src {
		switch {
		case c == '"' || c == '\n' || c == '\r': // a broken string must not swallow later lines
			x.state = between
			return i + 1
		case c == '\\' && i > 0:
			return i
		case c == '\\' && len(src) > 1 && (src[1] == '"' || src[1] == '\\'):
			return 2
		}
	}
	return len(src)
}

func (x *Relaxer) comment(dst, src []byte) (out []byte, used int) {
	switch c := src[0]; {
	case c == '\n' || c == '\r':
		if x.state == inLineComment {
			x.state = between
		}
		return x.emit(dst, c), 1
	case x.state == inBlockComment && c == '*' && len(src) > 1 && src[1] == '/':
		x.state, x.held = between, append(x.held, ' ', ' ')
		if !x.comma {
			dst = x.release(dst)
		}
		return dst, 2
	}
	r, size := utf8.DecodeRune(src)
	if r == utf8.RuneError && size == 1 {
		return x.emit(dst, src[0]), 1
	}
	return x.emit(dst, ' '), size
}
