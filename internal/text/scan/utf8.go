package scan

import (
	"unicode/utf8"

	"github.com/machjson/machjson/internal/memory/view"
)

// ValidUTF8 reports whether b is well-formed UTF-8.
func ValidUTF8(b []byte) bool {
	if len(b) < 8 || !useKernels() {
		return utf8.Valid(b)
	}
	valid, _ := checkUTF8(view.String(b))
	return valid
}

// checkUTF8 runs its kernel on pieces that start at runes.
func checkUTF8(s string) (valid, separators bool) {
	for len(s) > 0 {
		n := PieceEnd(s, pieceSize)
		ok, some := checkUTF8Kernel(s[:n])
		if !ok {
			return false, false
		}
		s, separators = s[n:], separators || some
	}
	return true, separators
}

// PieceEnd returns the length of the first piece of s, which is at most limit and cuts no rune in two.
func PieceEnd(s string, limit int) int {
	if len(s) <= limit {
		return len(s)
	}
	for n := limit; n > limit-utf8.UTFMax; n-- {
		if utf8.RuneStart(s[n]) {
			return n
		}
	}
	return limit // s[limit] belongs to no rune
}

func invalidBytes(text []byte) (count int) {
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		if r == utf8.RuneError && size == 1 {
			count++
		}
		text = text[size:]
	}
	return count
}

// AsUTF8 returns s with U+FFFD for each byte that is not UTF-8. A valid s is not copied.
func AsUTF8(s string) string {
	return view.String(RepairUTF8(view.Bytes(s)))
}

// RepairUTF8 is AsUTF8 for bytes.
func RepairUTF8(b []byte) []byte {
	const short = 128 // up to here, seeing that text is ASCII costs less than the call of a kernel
	if len(b) <= short && IsASCII(b) || ValidUTF8(b) {
		return b
	}
	return appendFixedUTF8(make([]byte, 0, len(b)+(len("\ufffd")-1)*invalidBytes(b)), b)
}

// OffsetBeforeRepair returns the offset in b of what lies at pos in the result of [RepairUTF8].
func OffsetBeforeRepair(b []byte, pos int) int {
	for i, r := range view.String(b) {
		if pos <= 0 {
			return i
		}
		pos -= utf8.RuneLen(r)
	}
	return len(b)
}

func appendFixedUTF8(dst, text []byte) []byte {
	for _, r := range view.String(text) {
		dst = utf8.AppendRune(dst, r)
	}
	return dst
}
