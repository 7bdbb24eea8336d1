// This file writes a path for people to read.

package trail

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Shortened keeps the first n characters of text.
func Shortened(text string, n int) string {
	for i := range text {
		if n--; n < 0 {
			return text[:i] + "..."
		}
	}
	return text
}

const (
	maxKey   = 40
	maxSteps = 16
)

// Text writes a path as in items[3].price. The middle of a very long one is left out.
func Text(path []Step) string {
	if len(path) > maxSteps {
		return Text(path[:maxSteps/2]) + " ... " + Text(path[len(path)-maxSteps/2:])
	}
	var out strings.Builder
	for _, step := range path {
		switch key := Shortened(step.Key, maxKey); {
		case step.InArray:
			out.WriteString("[" + strconv.Itoa(step.Index) + "]")
		case key == "" || strings.ContainsFunc(key, func(r rune) bool { return !IsWordPart(r) && r != '-' }):
			fmt.Fprintf(&out, "[%q]", key)
		default:
			out.WriteString("." + key)
		}
	}
	return strings.TrimPrefix(out.String(), ".")
}

// IsWordPart reports whether r may be part of an identifier.
func IsWordPart(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '$'
}

// Pointer writes a path as a JSON Pointer (RFC 6901).
func Pointer(path []Step) string {
	var out strings.Builder
	for _, step := range path {
		if step.InArray {
			out.WriteString("/" + strconv.Itoa(step.Index))
		} else {
			out.WriteString("/" + strings.ReplaceAll(strings.ReplaceAll(step.Key, "~", "~0"), "/", "~1"))
		}
	}
	return out.String()
}
