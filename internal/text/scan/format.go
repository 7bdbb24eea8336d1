package scan

import (
	"bytes"

	"github.com/machjson/machjson/internal/memory/bulk"
)

// Compact appends src without its insignificant space. If src is not a valid document,
// dst is returned as it was.
func Compact(dst, src []byte, escapeHTML bool) (out []byte, pos int, code Code) {
	pos, tight, code := tightDocument(src)
	if code != OK {
		return dst, pos, code
	}
	if escapeHTML && hasHTML(src) {
		start := len(dst)
		dst = HTMLEscape(bulk.Grow(dst, len(src)), bulk.Clone(src)) // dst may overlap src
		dst, src = dst[:start], dst[start:]
	}
	if tight {
		return bulk.Append(dst, src), pos, OK
	}
	return AppendCompacted(dst, src), pos, OK
}

// AppendCompacted is Compact for text that is trusted to be valid.
func AppendCompacted(dst, src []byte) []byte {
	dst = bulk.Grow(dst, len(src))
	if !useKernels() {
		return compactGo(dst, src)
	}
	var c carried
	for len(src) >= blockSize {
		n := min(len(src), pieceSize) &^ (blockSize - 1)
		dst = dst[:len(dst)+compactKernel(&c, dst[len(dst):len(dst)+n], src[:n])]
		src = src[n:]
	}
	last := blankBlock
	copy(last[:], src)
	return append(dst, last[:compactKernel(&c, last[:], last[:])]...)
}

// tightDocument is Document that also reports whether b is sure to have no space outside its strings.
func tightDocument(b []byte) (pos int, tight bool, code Code) {
	if useKernels() && opensContainer(b, 0) {
		if ok, tight := tryDocument(b, 0); ok {
			return len(b), tight, OK
		}
	}
	pos, code = Document(b)
	return pos, code == OK && b[0] == '"' && b[len(b)-1] == '"', code
}

// hasHTML reports whether HTMLEscape would change b.
func hasHTML(b []byte) bool {
	for i := findHTML(b, 0); i < len(b); i = findHTML(b, i+1) {
		if b[i] != separatorLead || isSeparator(b, i) {
			return true
		}
	}
	return false
}

// isSeparator reports whether the separatorLead at b[i] starts U+2028 or U+2029.
func isSeparator(b []byte, i int) bool { return i+2 < len(b) && b[i+1] == 0x80 && b[i+2]&^1 == 0xa8 }

// blankBlock pads the last part of a document.
var blankBlock = [blockSize]byte(bytes.Repeat([]byte(" "), blockSize))

func compactGo(dst, src []byte) []byte {
	copied := 0
	for i := 0; i < len(src); {
		switch c := src[i]; {
		case c == '"':
			i, _ = looseString(src, i+1)
		case c <= ' ':
			dst = bulk.Append(dst, src[copied:i])
			i = skipSpaceRun(src, i)
			copied = i
		default:
			i++
		}
	}
	return bulk.Append(dst, src[copied:])
}

// HTMLEscape appends src with '<', '>', '&', U+2028 and U+2029 written as \u escapes.
func HTMLEscape(dst, src []byte) []byte {
	copied := 0
	for i := findHTML(src, 0); i < len(src); i = findHTML(src, i+1) {
		if c := src[i]; isHTML(c) {
			dst = appendEscapedByte(bulk.Append(dst, src[copied:i]), c)
			copied = i + 1
		} else if isSeparator(src, i) {
			dst = append(bulk.Append(dst, src[copied:i]), '\\', 'u', '2', '0', '2', lowerHex[src[i+2]&15])
			copied = i + 3
		}
	}
	return bulk.Append(dst, src[copied:])
}

// separatorLead is the first byte of U+2028 and U+2029.
const separatorLead = 0xe2

// findHTML returns the offset of the next '<', '>', '&' or separatorLead, or len(b).
func findHTML(b []byte, i int) int {
	if useKernels() {
		for found := false; !found && i < len(b); {
			i, found = findHTMLKernel(b, i)
		}
		return min(i, len(b))
	}
	for ; i+8 <= len(b); i += 8 {
		w := Word(b, i)
		lead := w ^ ones*separatorLead
		if m := markHTML(w) | (lead-ones)&^lead&marks; m != 0 {
			return i + FirstByte(m)
		}
	}
	for i < len(b) && !isHTML(b[i]) && b[i] != separatorLead {
		i++
	}
	return i
}
