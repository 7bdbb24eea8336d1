package scan

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/view"
)

// unquoteBlock is how many bytes the kernel takes at once.
const unquoteBlock = 32

// hex4 decodes four hexadecimal digits at once. Bit 6 marks the letters.
func hex4(b []byte) rune {
	w := binary.BigEndian.Uint32(b)
	w = w&0x0f0f0f0f + w>>6&0x01010101*9
	w = (w | w>>4) & 0x00ff00ff
	return rune(w|w>>8) & 0xffff
}

// Unquote appends the text of body, the bytes between the quotes of a literal that passed String.
// A lone surrogate becomes U+FFFD, and the offset in body of the first is returned, or -1.
// With fixUTF8, each byte of invalid UTF-8 becomes U+FFFD too.
// If dst has room for len(body) more bytes and nothing needs fixing, it is not reallocated.
// That room may be scribbled on.
func Unquote(dst, body []byte, fixUTF8 bool) (out []byte, loneSurrogate int) {
	fixUTF8 = fixUTF8 && !ValidUTF8(body)
	byKernel := useKernels() && !fixUTF8 && len(body) >= unquoteBlock
	if room := len(body); byKernel || room > pieceSize { // append would grow dst without yielding
		if fixUTF8 {
			room += (len("\ufffd") - 1) * invalidBytes(body)
		}
		dst = bulk.Grow(dst, room)
	}
	loneSurrogate = -1
	for i := 0; i < len(body); {
		if n := min(len(body)-i, pieceSize); byKernel && n >= unquoteBlock {
			read, written := unquoteKernel(dst[len(dst):len(dst)+n], body[i:i+n])
			if dst, i = dst[:len(dst)+written], i+read; i == len(body) {
				break
			}
		}
		if body[i] != '\\' {
			run := body[i:]
			if len(run) > pieceSize {
				run = run[:PieceEnd(view.String(run[:pieceSize+1]), pieceSize)]
				bulk.Yield()
			}
			if n := bytes.IndexByte(run, '\\'); n >= 0 {
				run = run[:n]
			}
			if fixUTF8 {
				dst = appendFixedUTF8(dst, run)
			} else {
				dst = append(dst, run...)
			}
			i += len(run)
			continue
		}
		r, end, lone := Unescape(body, i)
		if lone && loneSurrogate < 0 {
			loneSurrogate = i
		}
		dst, i = utf8.AppendRune(dst, r), end
	}
	return dst, loneSurrogate
}

// Text returns the text of a literal that passed String, in memory of its own. Each byte that is
// not UTF-8 becomes U+FFFD.
func Text(literal []byte) []byte {
	text, _ := Unquote(make([]byte, 0, len(literal)-len(`""`)), literal[1:len(literal)-1], true)
	return text
}

// Unescape decodes the valid escape, or pair of surrogates, whose backslash is body[i].
// A lone surrogate gives U+FFFD.
func Unescape(body []byte, i int) (r rune, end int, loneSurrogate bool) {
	if c := body[i+1]; c != 'u' {
		return rune(unescaped[c]), i + 2, false
	}
	r, end = hex4(body[i+2:]), i+6
	if !utf16.IsSurrogate(r) {
		return r, end, false
	}
	if end+6 <= len(body) && body[end] == '\\' && body[end+1] == 'u' {
		if r = utf16.DecodeRune(r, hex4(body[end+2:])); r != utf8.RuneError {
			return r, end + 6, false
		}
	}
	return utf8.RuneError, end, true
}
