package explain

import (
	"fmt"

	"github.com/machjson/machjson/internal/memory/view"

	"io"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/report/sonic"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/text/trail"
)

// NotText describes the first byte of text[:end] that is not UTF-8, and moves t there, or
// returns nil. text starts at the place that t has reached, and at the given path.
// If the input stops at end, then a last character that is incomplete is left to be reported as that.
func (t *Tracker) NotText(text []byte, end int, path []trail.Step, inputStops bool) *Report {
	for i, r := range view.String(text[:end]) {
		if r == utf8.RuneError && isNotUTF8(text[i:end]) && (!inputStops || utf8.FullRune(text[i:end])) {
			t.Advance(text[:i])
			return t.Report(text[i:], append(path, trail.Path(text, i)...), notUTF8(text[i]), nil)
		}
	}
	return nil
}

// isNotUTF8 reports whether text starts with a byte that belongs to no character.
func isNotUTF8(text []byte) bool {
	r, size := utf8.DecodeRune(text)
	return r == utf8.RuneError && size == 1
}

func notUTF8(b byte) string {
	return fmt.Sprintf("the byte 0x%02X is not UTF-8; the file may be in Latin-1 or Windows-1252, so save it as UTF-8", b)
}

// Check returns the first thing that is wrong with a document in memory, or nil.
// fault, if not nil, is why text ends early.
func Check(text []byte, fault error) *Report {
	var t Tracker
	pos, code := scan.Document(text)
	if !scan.ValidUTF8(text[:pos]) {
		if report := t.NotText(text, pos, nil, code == scan.UnexpectedEnd); report != nil {
			return report
		}
	}
	if code == scan.OK && fault == nil {
		return nil
	}
	t.Advance(text[:pos])
	after, path := text[pos:], trail.Path(text, pos)
	if fault != nil && len(after) == 0 {
		return t.Report(after, path, fault.Error(), nil)
	}
	return t.Syntax(after, code, path, sonic.SyntaxError{Pos: pos, Src: string(text), Code: code})
}

// CutOff describes text that is valid, but that is known to lack its end.
func CutOff(text []byte) *Report {
	var t Tracker
	t.Advance(text)
	return t.Report(nil, nil, cutOff, io.ErrUnexpectedEOF)
}
