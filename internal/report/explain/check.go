package explain

import (
	"io"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/report/sonic"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/text/textfile"
	"github.com/machjson/machjson/internal/text/trail"
)

// NotText returns the offset of the first byte of text that is not UTF-8, or -1. If the input
// stops after text, then a last character that is incomplete is left to be reported as that.
func NotText(text []byte, inputStops bool) int {
	bad := textfile.ValidPrefix(text)
	if bad == len(text) || inputStops && !utf8.FullRune(text[bad:]) {
		return -1
	}
	return bad
}

// Check returns the first thing that is wrong with a document in memory, or nil.
// fault, if not nil, is why text ends early.
func Check(text []byte, from textfile.Encoding, fault error) *Report {
	pos, code := scan.Document(text)
	bad := NotText(text[:pos], code == scan.UnexpectedEnd)
	if bad >= 0 {
		pos = bad
	} else if code == scan.OK && fault == nil {
		return nil
	}
	t := Tracker{Encoding: from}
	t.Advance(text[:pos])
	after, path := text[pos:], trail.Path(text, pos)
	switch {
	case bad >= 0:
		return t.Report(after, path, from.Complaint(after[0]), nil)
	case fault != nil && len(after) == 0:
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
