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
		dst = bulk.Grow(dst, len(src)+len(src)/2+IndentSlack)
	}
	var room [marginRoom]byte
	in := indentation{unit: indent}
	dst, _ = in.append(dst, src[SkipSpace(src, 0):], append(append(room[:0], '\n'), prefix...))
	return dst, in.code
}

const (
	// IndentSlack is the room beyond the result with which indenting runs at full speed to the end.
	IndentSlack = 2 * shortRun

	marginRoom = 4 * shortRun
)

// An indentProgress is what indentKernel reads and advances. It is laid out in _asm/indent.go.
type indentProgress struct {
	written, copied, width, depth int // width is that of the margin
	unit                          [8]byte
	unitSize                      int
}

// An indentation, with a margin, is all that the layout of a text depends on, of the text that came before it.
type indentation struct {
	unit  string
	depth int

	// opened is set if the text ended with an opening bracket. That is not yet counted in depth,
	// because an empty container stays on its line.
	opened bool
	code   Code // TooDeep once the text has been given up
}

// append lays out src, which must not start inside a string. margin is a line break, the prefix, and
// a unit for each level of depth. It is no field of in, so that it can stay on the caller's stack.
func (in *indentation) append(dst, src, margin []byte) (out, nextMargin []byte) {
	var (
		words  [16]uint64
		marker layoutMarker
		copied int
	)
	src = src[:len(src):len(src)]
	if in.opened {
		copied = SkipSpace(src, 0)
		if copied == len(src) {
			return dst, margin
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
		marks := marker.next(words[:], src, base)
		if useKernels() && len(in.unit) <= 8 && min(cap(dst)-len(dst), min(cap(margin), marginRoom)-len(margin)) >= shortRun {
			var p indentProgress
			p.written, p.copied, p.width, p.depth = len(dst), copied, len(margin), in.depth
			p.unitSize = copy(p.unit[:], in.unit)
			finished := indentKernel(&p, dst[:cap(dst)], src, margin[:min(cap(margin), marginRoom)], marks, base)
			dst, copied, margin, in.depth = dst[:p.written], p.copied, margin[:p.width], p.depth
			marks, base = marks[finished:], base+finished*blockSize
		}
		for _, word := range marks {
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
						in.code = TooDeep
						return dst, margin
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
	return bulk.Append(dst, src[copied:]), margin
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
