package jwriter

// This file sees to it that text which does not come from generated code is JSON in UTF-8.
//
// Raw checks each value that it is given. A hand-written MarshalEasyJSON writes in fragments, which
// can be judged only together. So the Writer notes that such a method took part, and checks the
// outermost value once, at its end.

import (
	"errors"
	"fmt"

	"github.com/machjson/machjson/internal/text/scan"
)

// A span is a part of a Writer's text.
type span struct{ start, end int }

// Begin starts a value, and returns what must be passed to [End] or [EndMethod] after it.
func Begin(w *Writer) (start int) {
	w.unended, w.generated = w.unended+1, span{}
	return w.Size()
}

// End ends a value that generated code has written.
func End(w *Writer, start int) {
	w.generated = span{start, w.Size()}
	if w.unended--; w.unended == 0 && w.unchecked {
		w.check(w.Buffer.Since(start))
	}
}

// EndMethod ends a value that some MarshalEasyJSON has written, which may not be a generated one.
func EndMethod(w *Writer, start int) {
	isGenerated := w.generated == span{start, w.Size()} && w.generated.end > start
	w.foreign, w.unchecked = true, w.unchecked || !isGenerated
	End(w, start)
}

// check fails the Writer unless text is one JSON value in UTF-8.
func (w *Writer) check(text []byte) {
	const source = "the text that a hand-written method took part in"
	if w.unchecked = false; w.Error == nil && w.checkSyntax(text, source) && !scan.ValidUTF8(text) {
		w.fail(errors.New("json: " + source + " is not UTF-8"))
	}
}

func (w *Writer) checkSyntax(text []byte, source string) bool {
	at, code := scan.Document(text)
	if code != scan.OK {
		const around = 12
		excerpt := text[max(0, at-around):min(len(text), at+around)]
		w.fail(fmt.Errorf("json: %s is not JSON: %s at offset %d, near %q", source, code.Message(), at, excerpt))
	}
	return code == scan.OK
}

// Raw takes the results of a MarshalJSON method. It writes data, which must be one JSON value, or
// null if that is empty. Space stays, and each byte of invalid UTF-8 becomes U+FFFD.
func (w *Writer) Raw(data []byte, err error) {
	w.foreign = true
	switch w.fail(err); {
	case w.Error != nil:
	case len(data) == 0:
		w.RawString("null")
	case !w.checkSyntax(data, "a raw value, or what a MarshalJSON returned,"):
	case scan.ValidUTF8(data):
		w.Buffer.AppendBytes(data)
	default:
		w.RawString(string([]rune(string(data))))
	}
}
