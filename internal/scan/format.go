package scan

import "slices"

// Compact appends src without its insignificant space. If src is not a valid document,
// dst is returned as it was.
func Compact(dst, src []byte, escapeHTML bool) (out []byte, pos int, code Code) {
	if pos, code = Document(src); code != OK {
		return dst, pos, code
	}
	dst = slices.Grow(dst, len(src))
	emit := func(run []byte) {
		if escapeHTML {
			dst = HTMLEscape(dst, run)
		} else {
			dst = append(dst, run...)
		}
	}
	copied := 0
	for i := 0; i < len(src); {
		switch c := src[i]; {
		case c == '"':
			i, _ = looseStringGo(src, i+1)
		case c <= ' ':
			emit(src[copied:i])
			i = skipSpaceRun(src, i)
			copied = i
		default:
			i++
		}
	}
	emit(src[copied:])
	return dst, pos, OK
}

// Indent appends src laid out as encoding/json.Indent does: space before the value is dropped,
// and space after it is kept. If src is not a valid document, dst is returned as it was.
func Indent(dst, src []byte, prefix, indent string) (out []byte, pos int, code Code) {
	if pos, code = Document(src); code != OK {
		return dst, pos, code
	}
	return AppendIndented(dst, src, prefix, indent), pos, OK
}

// AppendIndented is Indent for text that is trusted to be valid.
func AppendIndented(dst, src []byte, prefix, indent string) []byte {
	end := len(src)
	for end > 0 && IsSpace(src[end-1]) {
		end--
	}
	src, trailing := src[:end], src[end:]
	var room [128]byte
	margin := append(append(room[:0], '\n'), prefix...)
	copied := 0
	for i := 0; i < len(src); {
		c := src[i]
		i++
		switch c {
		case '"':
			i, _ = looseStringGo(src, i)
			continue
		case '[', '{':
			dst = append(dst, src[copied:i]...)
			if i = SkipSpace(src, i); i < len(src) && src[i] == c+2 {
				dst = append(dst, c+2)
				i++
				break
			}
			margin = append(margin, indent...)
			dst = append(dst, margin...)
		case ']', '}':
			margin = margin[:max(len(margin)-len(indent), 1+len(prefix))]
			dst = append(append(append(dst, src[copied:i-1]...), margin...), c)
		case ',':
			dst = append(append(dst, src[copied:i]...), margin...)
		case ':':
			dst = append(append(dst, src[copied:i]...), ' ')
		case ' ', '\t', '\n', '\r':
			dst = append(dst, src[copied:i-1]...)
			i = SkipSpace(src, i)
		default:
			continue
		}
		copied = i
	}
	return append(append(dst, src[copied:]...), trailing...)
}
