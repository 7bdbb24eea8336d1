package scan

import (
	"math/bits"

	"github.com/machjson/machjson/internal/memory/bulk"
)

// Indent appends src laid out as encoding/json.Indent does: space before the value is dropped,
// and space after it is kept. If src is not a valid document, dst is returned as it was.
func Indent(dst, src []byte, prefix, indent string) (out []byte, pos int, code Code) {
	if pos, code = Document(src); code != OK {
		return dst, pos, code
	}
	out, code = AppendIndented(dst, src, prefix, indent)
	return out, pos, code
}

// AppendIndented is Indent for text that is trusted to be valid. Other text gives other
// garbage, but no panic. It checks only the depth, and stops with TooDeep at the limit. It may
// scribble on the spare capacity of dst.
func AppendIndented(dst, src []byte, prefix, indent string) ([]byte, Code) {
	if cap(dst)-len(dst) < len(src) {
		dst = bulk.Grow(dst, len(src)+len(src)/2)
	}
	var room [4 * shortRun]byte
	start := indentation{margin: append(append(room[:0], '\n'), prefix...), unit: indent}
	dst, end := start.append(dst, src[SkipSpace(src, 0):])
	return dst, end.code
}

// An indentation is all that the layout of a text depends on, of the text that came before it.
type indentation struct {
	margin []byte // a line break, the prefix, and a unit for each level of depth
	unit   string
	depth  int

	// opened is set if the text ended with an opening bracket. That is not yet counted in depth,
	// because an empty container stays on its line.
	opened bool
	code   Code // TooDeep once the text has been given up
}

// append lays out src, which must not start inside a string, and returns the state after it.
// The state is passed by value so that a caller's margin can stay on its stack.
func (in indentation) append(dst, src []byte) ([]byte, indentation) {
	var (
		margin = in.margin
		words  [16]uint64
		marker layoutMarker
		copied int
	)
	src = src[:len(src):len(src)]
	if in.opened {
		copied = SkipSpace(src, 0)
		if copied == len(src) {
			return dst, in
		}
		in.opened = false
		if c := src[copied]; c == ']' || c == '}' {
			dst = append(dst, c)
			copied++
		} else {
			in.depth++
			margin = append(margin, in.unit...)
			dst = append(dst, margin...)
		}
	}
	for base := 0; base < len(src); {
		for _, word := range marker.next(words[:], src, base) {
			for ; word != 0; word &= word - 1 {
				i := base + bits.TrailingZeros64(word)
				if i < copied {
					continue
				}
				if i-copied > pieceSize {
					dst, copied = bulk.Append(dst, src[copied:i]), i
				}
				c := src[i]
				dst = appendRun(dst, src[copied:i+1])
				copied = i + 1
				switch c {
				case ':':
					dst = append(dst, ' ')
				case ',':
					dst = appendRun(dst, margin)
				case '[', '{':
					if in.depth >= MaxDepth {
						return dst, indentation{code: TooDeep}
					}
					copied = SkipSpace(src, copied)
					if copied == len(src) {
						in.opened = true
						continue
					}
					if src[copied] == c+2 { // the closing bracket, for both kinds
						dst = append(dst, c+2)
						copied++
						continue
					}
					in.depth++
					margin = append(margin, in.unit...)
					dst = appendRun(dst, margin)
				case ']', '}':
					if in.depth > 0 {
						in.depth--
						margin = margin[:len(margin)-len(in.unit)]
					}
					dst = append(appendRun(dst[:len(dst)-1], margin), c)
				default:
					if in.depth > 0 { // space after the whole value is kept
						dst = dst[:len(dst)-1]
						copied = SkipSpace(src, copied)
					}
				}
			}
			base += blockSize
		}
	}
	in.margin = margin
	return bulk.Append(dst, src[copied:]), in
}

const shortRun = 32

// appendRun is append, without a call for a short run. It reads up to cap(run).
func appendRun(dst, run []byte) []byte {
	n := len(dst)
	if len(run) > shortRun || cap(run) < shortRun || cap(dst)-n < shortRun {
		return append(dst, run...)
	}
	chunk := [shortRun]byte(run[:shortRun])
	*(*[shortRun]byte)(dst[n : n+shortRun]) = chunk
	return dst[:n+len(run)]
}
