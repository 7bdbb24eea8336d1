package scan

import "github.com/machjson/machjson/internal/memory/view"

// These are the steps of the grammar for callers that scan and copy in one loop of their own.

// QuoteStops is zero if no flags make AppendQuoted change a byte of w or look at it twice.
func QuoteStops(w uint64) uint64 { return StringStops(w) | markHTML(w) | w&marks }

// StringFrom is String from an offset in the body that is not inside an escape. It is for a
// string that has proved to be long, so it turns to the kernels at once.
func StringFrom(b []byte, i int) (end int, f StringFlags, code Code) { return stringAfter(b, i, i) }

// PlainEnd returns the offset of the closing quote of the string whose body starts at b[i], if that
// body is short, ASCII and free of escapes, as most are. Otherwise it returns 0.
func PlainEnd(b []byte, i int) int {
	for long := min(i+shortString, len(b)-7); i < long; i += 8 {
		w := Word(b, i)
		if stops := StringStops(w) | w&marks; stops != 0 {
			i += FirstByte(stops)
			if b[i] == '"' {
				return i
			}
			break
		}
	}
	return 0
}

// IsASCII reports whether no byte of b is above 0x7f.
func IsASCII(b []byte) bool {
	all := lastWord(view.String(b))
	for ; len(b) > 8; b = b[8:] {
		all |= Word(b, 0)
	}
	return all&marks == 0
}

// IsVerbatim reports whether s is short, ASCII, and the same as text and between quotes.
func IsVerbatim(s string) bool {
	if len(s) > 2*shortString {
		return false
	}
	w := lastWord(s)
	stops := StringStops(w) | w
	for ; len(s) > 8; s = s[8:] {
		w = TextWord(s, 0)
		stops |= StringStops(w) | w
	}
	return stops&marks == 0
}
