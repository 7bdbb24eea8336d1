package jlexer

import (
	"fmt"
	"io"

	"github.com/machjson/machjson/internal/report/lexer"
	"github.com/machjson/machjson/internal/text/scan"
)

// A LexerError describes input that is not JSON, or not what was asked for.
type LexerError struct {
	Reason string
	Offset int    // in the Lexer's Data
	Data   string // the input at or near Offset
}

// Error returns the reason, the offset and the data.
func (l *LexerError) Error() string {
	return fmt.Sprintf("parse error: %s near offset %d of '%s'", l.Reason, l.Offset, l.Data)
}

// As lets machjson.Explain read the error without importing this package.
func (l *LexerError) As(target any) bool {
	mirror, ok := target.(**lexer.Error)
	if ok {
		*mirror = (*lexer.Error)(l)
	}
	return ok
}

// Ok reports whether the Lexer has not been stopped by an error.
func (r *Lexer) Ok() bool { return r.err == nil }

// Error returns the error that stopped the Lexer, or nil. It is [io.EOF] if the input ended where
// a token was due.
func (r *Lexer) Error() error { return r.err }

// AddError stops the Lexer with e, unless e is nil or the Lexer has stopped already.
func (r *Lexer) AddError(e error) {
	if r.err == nil {
		r.err = e
	}
}

// AddNonFatalError records e for the latest token. Without UseMultipleErrors it stops the Lexer.
func (r *Lexer) AddNonFatalError(e error) {
	r.note(&LexerError{Reason: e.Error(), Offset: r.start, Data: string(r.token())})
}

// GetNonFatalErrors returns the errors that UseMultipleErrors let the Lexer pass, one for each offset.
func (r *Lexer) GetNonFatalErrors() []*LexerError { return r.nonFatal }

func (r *Lexer) note(e *LexerError) {
	switch n := len(r.nonFatal); {
	case !r.UseMultipleErrors:
		r.AddError(e)
	case n == 0 || r.nonFatal[n-1].Offset != e.Offset:
		r.nonFatal = append(r.nonFatal, e)
	}
}

// mismatch reports that the fetched token is not the expected one.
func (r *Lexer) mismatch(expected string) {
	if r.err != nil {
		return
	}
	reason := "expected " + expected
	if !r.UseMultipleErrors || r.delim|0x20 == '}' { // a closer is no value that could be skipped
		data := r.token()
		if r.kind == TokenString {
			data = data[1 : len(data)-1]
		}
		r.err = &LexerError{Reason: reason, Offset: r.pos, Data: excerpt(data)}
		return
	}
	if raw := r.Raw(); r.err == nil {
		r.note(&LexerError{Reason: reason, Offset: r.start, Data: string(raw)})
	}
}

// excerptLength bounds the input that a fatal error quotes.
const excerptLength = 13

func excerpt(data []byte) string {
	if len(data) > excerptLength {
		return string(data[:excerptLength-len("...")]) + "..."
	}
	return string(data)
}

// fail stops the Lexer at offset i and returns the offset that ends generated code.
func (r *Lexer) fail(i int, reason string) int {
	if r.err == nil {
		from := max(0, min(i, len(r.Data)-excerptLength))
		r.err = &LexerError{Reason: reason, Offset: i, Data: excerpt(r.Data[from:])}
		r.start, r.pos = i, i
	}
	return len(r.Data)
}

func (r *Lexer) failSyntax(i int) int {
	if i >= len(r.Data) {
		r.AddError(io.EOF)
	}
	return r.fail(i, "syntax error")
}

func (r *Lexer) failDepth(i int) int { return r.fail(i, scan.TooDeep.Message()) }

func (r *Lexer) failString(i int, code scan.Code) int {
	if code == scan.UnexpectedEnd {
		return r.fail(i, "unterminated string literal")
	}
	return r.fail(i, code.Message())
}

func (r *Lexer) failTrailing(i int) int {
	return r.fail(i, "invalid character '"+string(rune(r.Data[i]))+"' after top-level value")
}

// failValue reports what the scanner found wrong in a value that nobody wanted to look into.
func (r *Lexer) failValue(i int, code scan.Code) int {
	switch code {
	case scan.UnexpectedEnd:
		return r.fail(i, "EOF reached while skipping array/object or token")
	case scan.Trailing:
		return r.failTrailing(i)
	case scan.InvalidChar:
		return r.failSyntax(i)
	}
	return r.fail(i, code.Message())
}
