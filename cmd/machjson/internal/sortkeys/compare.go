package sortkeys

import (
	"cmp"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/text/scan"
)

// compareStrings compares the texts of two valid strings, given from after their opening quotes.
// It reads only up to the first difference, so that one huge key does not slow every comparison.
func compareStrings(a, b []byte) int {
	for {
		x, sizeX := firstCharacter(a)
		y, sizeY := firstCharacter(b)
		if x != y || x == endOfString {
			return cmp.Compare(x, y) // characters have the order of their bytes in UTF-8
		}
		a, b = a[sizeX:], b[sizeY:]
	}
}

const endOfString = -1

func firstCharacter(text []byte) (r rune, size int) {
	switch text[0] {
	case '"':
		return endOfString, 0
	case '\\':
		r, size, _ = scan.Unescape(text, 0)
		return r, size
	}
	return utf8.DecodeRune(text)
}
