package machjson

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/machjson/machjson/ast"
	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/report"
	"github.com/machjson/machjson/internal/report/explain"
	"github.com/machjson/machjson/internal/report/lexer"
	"github.com/machjson/machjson/internal/report/sonic"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/internal/text/trail"
)

// Explanation says where a document is wrong, and why. Its texts are bounded and
// have control characters escaped, so they are safe for a log or a terminal.
type Explanation struct {
	File   string // if the document came from one
	Line   int    // from 1; it is 0 if the error does not tell its place
	Column int    // from 1, in characters
	Offset int64  // from 0, in bytes

	Path    string // to the value, such as items[3].price; empty at the top
	Cause   string // in plain words
	Excerpt string // the text around the place, and a line with a caret under it
	Err     error  // the error that is explained, if there is one
}

// Summary returns the place, the cause and the path on one line.
func (e *Explanation) Summary() string { return (*explain.Report)(e).Summary() }

// Error returns the summary and, below it, the excerpt.
func (e *Explanation) Error() string { return (*explain.Report)(e).Error() }

// Unwrap returns the error that is explained.
func (e *Explanation) Unwrap() error { return e.Err }

// Is makes the explanation of text that is cut off match [io.ErrUnexpectedEOF].
func (e *Explanation) Is(target error) bool { return (*explain.Report)(e).Is(target) }

// public turns the walker's reports into explanations.
func public(err error) error {
	if r, ok := err.(*explain.Report); ok { //nolint:errorlint // a reader's own error must pass unchanged
		return (*Explanation)(r)
	}
	return err
}

// Explain describes an error that came from decoding or searching data, with
// any machjson package or with encoding/json. It returns nil if err is nil.
//
// It recognises the usual ways in which text fails to be JSON, such as
// comments, a trailing comma, Python's literals, UTF-16 or an HTML page. data
// may also be the original of what [Standardize] returned.
//
// Some errors have no room for their place, such as one from your own method. The decoder remembers
// it for the last 1,500 or more of them, so explain an error soon after you get it.
func Explain(data []byte, err error) *Explanation {
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*Explanation](err); ok {
		return e
	}
	doc := readDocument(data)
	if doc.fault != nil {
		doc = document{text: data, json: data}
	}
	if all, ok := errors.AsType[report.Errors](err); ok && len(all) > 0 {
		pos, message := report.First(all)
		return doc.explain(min(pos, len(doc.json)), plainly(message), err)
	}
	pos, cause, wasNoted := recall(doc.json, err)
	if syntax, atTop := isSyntax(err); syntax && !wasNoted {
		if start, pos, code := firstBadSyntax(data, !atTop); code != scan.OK {
			var t explain.Tracker
			t.Advance(data[:pos])
			return (*Explanation)(t.Syntax(data[pos:], code, trail.Path(data[start:], pos-start), err))
		}
	}
	if !wasNoted {
		pos, cause = findValue(doc.json, err)
	}
	if pos < 0 {
		return &Explanation{Cause: cause, Err: err}
	}
	return doc.explain(pos, cause, err)
}

// isSyntax reports whether err may be about syntax, and whether it is about text after the value.
func isSyntax(err error) (syntax, afterValue bool) {
	if _, ok := errors.AsType[*report.RuleError](err); ok { // whatever a rule's function has returned
		return false, false
	}
	if syntax, afterValue := explain.IsV2Syntax(err); syntax {
		return true, afterValue
	}
	if e, ok := errors.AsType[sonic.SyntaxError](err); ok {
		return true, e.Code == scan.Trailing
	}
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return true, strings.Contains(e.Error(), "after top-level value")
	}
	_, fromSearch := errors.AsType[ast.SyntaxError](err)
	fromLexer := lexer.Find(err) != nil
	return fromSearch || fromLexer || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF), fromSearch || fromLexer
}

// firstBadSyntax returns the first syntax error, and the start of the value
// that has it. In a stream, values that follow each other are no error.
func firstBadSyntax(data []byte, stream bool) (start, pos int, code scan.Code) {
	pos, code = scan.Document(data)
	for next := pos; stream && code == scan.Trailing && next < len(data); {
		end, laterCode := scan.Value(data, next, 0)
		if laterCode != scan.OK {
			if end == next {
				break // no value starts there, so it is just text after the last
			}
			return next, end, laterCode
		}
		next = scan.SkipSpace(data, end)
		if next < len(data) {
			pos = next
		}
	}
	return 0, pos, code
}

func plainly(message string) string { return explain.Message(strings.TrimPrefix(message, "json: ")) }

// describe returns the error for a problem in src that is not about syntax, and its cause in plain words.
func describe(p *decode.Problem, src []byte) (cause string, err error) {
	err = sonic.Error(p, string(src), 0)
	if all, ok := err.(report.Errors); ok { //nolint:errorlint // one that a method has returned is about another text
		_, message := report.First(all)
		return plainly(message), err
	}
	if p.Cause == decode.BrokenRule {
		return plainly(errors.Unwrap(err).Error()), err
	}
	if p.Cause == decode.Mismatch || p.Cause == decode.Fraction || p.Cause == decode.Range {
		return explain.Misfit(src[p.Start:], p.Type), err
	}
	if e, ok := errors.AsType[sonic.SyntaxError](err); ok && p.Cause != decode.Method {
		return plainly(e.Message()), err
	}
	if e, ok := errors.AsType[*sonic.MismatchTypeError](err); ok && p.Cause != decode.Method {
		return explain.Misfit(src[p.Start:], e.Type), err
	}
	return plainly(err.Error()), err
}

// explainAt explains a problem in src, which starts where t is and lies at the given path.
func explainAt(t explain.Tracker, path []trail.Step, src []byte, p *decode.Problem) *Explanation {
	t.Advance(src[:p.Start])
	path = append(path, trail.Path(src, p.Start)...)
	cause, err := describe(p, src)
	if p.Cause == decode.Syntax && !scan.Valid(src) {
		return (*Explanation)(t.Syntax(src[p.Start:], p.Code, path, err))
	}
	return (*Explanation)(t.Report(src[p.Start:], path, cause, err))
}
