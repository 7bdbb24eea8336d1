// Package excerpt shows the place of an error in its input.
package excerpt

import (
	"strconv"
	"strings"
)

// window is how many bytes of the input an excerpt shows at most.
const window = 32

// Around returns about 32 bytes of src around pos, and under them a line of
// dots with a caret at pos. Control bytes become spaces, so the two lines stay
// aligned and a log stays safe.
func Around(src string, pos int) (text, pointer string) {
	pos = max(0, min(pos, len(src)))
	start, end := bounds(len(src), pos, window)
	shown := []byte(src[start:end])
	for i, c := range shown {
		if c < ' ' || c == 0x7F {
			shown[i] = ' '
		}
	}
	return string(shown), strings.Repeat(".", pos-start) + "^" + strings.Repeat(".", max(0, end-pos-1))
}

// Describe returns "at index pos: message", a blank line and the excerpt, which is how every
// syntax and mismatch error ends. src is the part of the text that starts at offset from.
func Describe(src string, from, pos int, message string) string {
	if src == "" {
		return "no sources available, the input json is empty: " + message
	}
	text, pointer := Around(src, pos-from)
	return "at index " + strconv.Itoa(pos) + ": " + message + "\n\n\t" + text + "\n\t" + pointer + "\n"
}

// Keep copies the 256 bytes of src around pos, for an error that must not hold the rest.
// from is the offset at which they start.
func Keep(src string, pos int) (part string, from int) {
	from, end := bounds(len(src), pos, 256)
	return strings.Clone(src[from:end]), from
}

// bounds returns the start and end of the size bytes around pos, in a text of the given length.
func bounds(length, pos, size int) (start, end int) {
	end = min(length, max(pos+size/2, size))
	return max(0, end-size), end
}
