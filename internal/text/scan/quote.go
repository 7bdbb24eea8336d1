package scan

import (
	"unicode/utf8"

	"github.com/machjson/machjson/internal/memory/bulk"
)

// QuoteFlags selects what AppendQuoted escapes beyond quotes, backslashes and control bytes.
type QuoteFlags uint8

// The optional escapes. Without EscapeInvalid and ReplaceInvalid, invalid UTF-8 is copied.
const (
	EscapeHTML       QuoteFlags = 1 << iota // '<', '>' and '&'
	EscapeSeparators                        // U+2028 and U+2029
	EscapeInvalid                           // each byte of invalid UTF-8 becomes \ufffd
	ReplaceInvalid                          // each byte of invalid UTF-8 becomes U+FFFD

	inspectRunes = EscapeSeparators | EscapeInvalid | ReplaceInvalid
)

const lowerHex = "0123456789abcdef"

// AppendQuoted appends s as a JSON string, quotes included. It may scribble on the spare
// capacity of dst.
func AppendQuoted(dst []byte, s string, f QuoteFlags) []byte {
	dst = append(dst, '"')
	if len(s) <= shortString && f&EscapeHTML == 0 && IsVerbatim(s) { // as nearly every key is
		return append(append(dst, s...), '"')
	}
	for byRune := false; useKernels() && len(s) > 0; {
		if cap(dst)-len(dst) < len(s) {
			dst = bulk.Grow(dst, len(s)+blockSize)
		}
		if s[0] >= utf8.RuneSelf && f&inspectRunes != 0 {
			if byRune = byRune || !mayCopyRunes(s, f); byRune { // the kernel still gets the ASCII between them
				dst, s = appendRunes(dst, s, f)
				continue
			}
			f &^= inspectRunes
		}
		piece := s[:min(len(s), pieceSize)]
		read, written := escapeKernel(dst[len(dst):cap(dst)], piece, f&EscapeHTML != 0, f&inspectRunes != 0)
		dst, s = dst[:len(dst)+written], s[read:]
		if len(s) == 0 {
			return append(dst, '"')
		}
		if read == 0 {
			break
		}
	}
	return append(appendEscapedGo(dst, s, f), '"')
}

// mayCopyRunes reports whether f changes none of the runes above ASCII in s.
func mayCopyRunes(s string, f QuoteFlags) bool {
	valid, separators := checkUTF8(s)
	return valid && (!separators || f&EscapeSeparators == 0)
}

// appendRunes appends one or more of the runes above ASCII that s starts with, and returns the rest of s.
func appendRunes(dst []byte, s string, f QuoteFlags) (out []byte, rest string) {
	i := 0
	for i < min(len(s), pieceSize) && s[i] >= utf8.RuneSelf {
		r, size := utf8.DecodeRuneInString(s[i:])
		if text := runeSubstitute(r, size, f); text != "" {
			return append(append(dst, s[:i]...), text...), s[i+size:]
		}
		i += size
	}
	return append(dst, s[:i]...), s[i:]
}

func appendEscapedGo(dst []byte, s string, f QuoteFlags) []byte {
	var stopHTML, stopRunes uint64
	if f&EscapeHTML != 0 {
		stopHTML = marks
	}
	if f&inspectRunes != 0 {
		stopRunes = marks
	}
	copied := 0
	for i := 0; i < len(s); {
		if len(s) >= 8 {
			// The last word overlaps bytes that are done; shifting them out leaves zeros,
			// which are marked as control bytes at len(s).
			at := min(i, len(s)-8)
			w := TextWord(s, at) >> (uint(i-at) * 8 & 63)
			m := StringStops(w) | markHTML(w)&stopHTML | w&stopRunes
			if m == 0 {
				i += 8
				continue
			}
			if i += FirstByte(m); i >= len(s) {
				break
			}
		}
		switch c := s[i]; {
		case c < ' ' || c == '"' || c == '\\' || stopHTML != 0 && isHTML(c):
			dst = appendEscapedByte(append(dst, s[copied:i]...), c)
			i++
			copied = i
		case c < utf8.RuneSelf || stopRunes == 0:
			i++
		default:
			var rest string
			dst, rest = appendRunes(append(dst, s[copied:i]...), s[i:], f)
			i = len(s) - len(rest)
			copied = i
		}
	}
	return append(dst, s[copied:]...)
}

// runeSubstitute returns what stands for a rune above ASCII, or "" if it is copied.
func runeSubstitute(r rune, size int, f QuoteFlags) string {
	switch {
	case size == 1 && f&EscapeInvalid != 0:
		return `\ufffd`
	case size == 1 && f&ReplaceInvalid != 0:
		return "\ufffd"
	case r == '\u2028' && f&EscapeSeparators != 0:
		return `\u2028`
	case r == '\u2029' && f&EscapeSeparators != 0:
		return `\u2029`
	}
	return ""
}

func isHTML(c byte) bool { return c|2 == '>' || c == '&' }

// escapeLetters maps a byte to the letter of its two-byte escape.
var escapeLetters = [256]byte{
	'"': '"', '\\': '\\', '\b': 'b', '\f': 'f', '\n': 'n', '\r': 'r', '\t': 't',
}

func appendEscapedByte(dst []byte, c byte) []byte {
	if letter := escapeLetters[c]; letter != 0 {
		return append(dst, '\\', letter)
	}
	return append(dst, '\\', 'u', '0', '0', lowerHex[c>>4], lowerHex[c&15])
}
