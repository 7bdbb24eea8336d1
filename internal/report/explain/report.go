// Package explain says in plain words where and why a document is wrong.
package explain

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/text/trail"
)

// Report is machjson.Explanation, which documents the fields.
type Report struct {
	File         string
	Line, Column int
	Offset       int64
	Path         string
	Cause        string
	Excerpt      string
	Err          error
}

// Summary returns the place, the cause and the path on one line.
func (r *Report) Summary() string {
	var place string
	switch {
	case r.File != "" && r.Line > 0:
		place = fmt.Sprintf("%s:%d:%d: ", Printable(r.File), r.Line, r.Column)
	case r.File != "":
		place = Printable(r.File) + ": "
	case r.Line > 0:
		place = fmt.Sprintf("line %d, column %d: ", r.Line, r.Column)
	}
	if r.Path == "" {
		return place + r.Cause
	}
	return place + r.Cause + " (at " + r.Path + ")"
}

// Error returns the summary and, below it, the excerpt.
func (r *Report) Error() string { return strings.TrimSuffix(r.Summary()+"\n"+r.Excerpt, "\n") }

// Unwrap returns the error that is explained.
func (r *Report) Unwrap() error { return r.Err }

// Is makes a report on text that is cut off match [io.ErrUnexpectedEOF], whichever package's error it explains.
func (r *Report) Is(target error) bool {
	return target == io.ErrUnexpectedEOF && (strings.HasPrefix(r.Cause, cutOff) || r.Cause == empty)
}

// Printable escapes whatever a terminal or a log could act on, and bytes that are not UTF-8.
func Printable(text string) string {
	if plainPrefix(text) == len(text) {
		return text
	}
	var out strings.Builder
	for i, r := range text {
		switch {
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD"):
			fmt.Fprintf(&out, `\x%02x`, text[i])
		case unicode.IsPrint(r):
			out.WriteRune(r)
		default:
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return out.String()
}

// plainPrefix returns how many bytes at the start of text are printable ASCII.
func plainPrefix(text string) (n int) {
	for n < len(text) && isPlain(text[n]) {
		n++
	}
	return n
}

func isPlain(c byte) bool { return c >= ' ' && c <= '~' }

// maxKey is how many characters of a key or a value a message shows.
const maxKey = 40

// Message makes the text of any error fit to be a cause: bounded, and printable.
func Message(text string) string { return Printable(trail.Shortened(text, 200)) }
