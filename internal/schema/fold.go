package schema

import (
	"unicode"
	"unicode/utf8"
)

// AppendLoose appends a form of name that two names share exactly if encoding/json/v2 matches them
// when it ignores case. It then ignores dashes and underscores too.
func AppendLoose(dst, name []byte) []byte {
	for _, r := range string(name) {
		switch {
		case r == '-' || r == '_':
		case 'a' <= r && r <= 'z':
			dst = append(dst, byte(r-'a'+'A'))
		case r < utf8.RuneSelf:
			dst = append(dst, byte(r))
		default:
			dst = utf8.AppendRune(dst, smallestFold(r))
		}
	}
	return dst
}

func smallestFold(r rune) rune {
	smallest := r
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		smallest = min(smallest, other)
	}
	return smallest
}
