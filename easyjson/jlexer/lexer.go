// Package jlexer reads JSON for UnmarshalEasyJSON methods.
//
// Hand-written methods use the methods of [Lexer], which are those of easyjson.
//
// The package's functions, with [Fields], are what "machjson gen" calls. They pass the offset in
// the input along instead of keeping a token: each takes the offset of a value's first byte and
// returns the offset past its last, or the input's length after an error. Their signatures and
// purpose never change, so that generated files outlive the release that wrote them.
package jlexer

import (
	"io"

	"github.com/machjson/machjson/internal/text/scan"
)

// TokenKind is the kind of a token.
type TokenKind byte

// The kinds of token.
const (
	TokenUndef  TokenKind = iota // no token
	TokenDelim                   // one of { } [ ]
	TokenString                  // a string
	TokenNumber                  // a number
	TokenBool                    // true or false
	TokenNull                    // null
)

// A Lexer reads the tokens of Data. Make one with a struct literal. After an error every method
// does nothing and returns a zero value, so a caller need only check [Lexer.Error] at the end.
type Lexer struct {
	// Data is the input. The Lexer never writes to it.
	Data []byte

	// UseMultipleErrors makes the Lexer skip a value of the wrong type and go on. The errors
	// are then found in [Lexer.GetNonFatalErrors].
	UseMultipleErrors bool

	kind      TokenKind        // of the token that is fetched but not yet consumed
	delim     byte             // that token, if it is a delimiter
	flags     scan.StringFlags // of that token, if it is a string
	invented  bool             // that token is made up, to end the caller's loop over a container that is not there
	separator byte             // must come before the next token
	opened    bool             // no separator has been asked for since a container opened

	guarded  bool // Data must be validated before any method that a person wrote is called
	pooled   bool // the Lexer, with its block of text, goes on to serve later calls
	readText bool // tells ReadByteArray that its bytes came from ReadBytes, not from base64

	start, pos int // the bounds of the latest token
	depth      int

	err      error
	nonFatal []*LexerError

	key  []byte // the latest key that matched no field
	text textBlock
	work *workspace // nil outside generated code
}

// FetchToken scans the next token, dropping one that was not consumed.
func (r *Lexer) FetchToken() {
	if r.kind == TokenDelim {
		r.consume()
	}
	r.kind, r.delim = TokenUndef, 0
	b := r.Data
	i := scan.SkipSpace(b, r.pos)
	if i < len(b) && r.separator != 0 && b[i] == r.separator {
		r.separator = 0
		i = scan.SkipSpace(b, i+1)
	}
	r.start, r.pos = i, i
	if i >= len(b) {
		r.AddError(io.EOF)
		return
	}
	switch c := b[i]; {
	case c == '}' || c == ']':
		if !r.opened && r.separator != ',' {
			r.failSyntax(i)
			return
		}
		r.kind, r.delim, r.pos, r.separator = TokenDelim, c, i+1, 0
	case r.separator != 0:
		r.failSyntax(i)
	case c == '{' || c == '[':
		r.kind, r.delim, r.pos, r.opened = TokenDelim, c, i+1, true
	case c == '"':
		end, flags, code := scan.String(b, i)
		if code != scan.OK {
			r.failString(end, code)
			return
		}
		r.kind, r.pos, r.flags = TokenString, end, flags
	default:
		r.fetchScalar(i)
	}
}

func (r *Lexer) fetchScalar(i int) {
	b := r.Data
	end, code := scan.Scalar(b, i)
	if code != scan.OK || end < len(b) && !endsToken(b[end]) {
		r.failSyntax(i)
		return
	}
	switch r.pos = end; b[i] {
	case 'n':
		r.kind = TokenNull
	case 't', 'f':
		r.kind = TokenBool
	default:
		r.kind = TokenNumber
	}
}

func endsToken(c byte) bool {
	return c == ',' || c|0x20 == '}' || scan.IsSpace(c) || c == ':' || c|0x20 == '{'
}

// CurrentToken returns the kind of the next token without consuming it, or TokenUndef after an error.
func (r *Lexer) CurrentToken() TokenKind {
	if r.kind == TokenUndef && r.err == nil {
		r.FetchToken()
	}
	if r.err != nil {
		return TokenUndef
	}
	return r.kind
}

// consume drops the token. Levels are counted here, so that recursive hand-written methods
// have the same limit as generated ones.
func (r *Lexer) consume() {
	switch {
	case r.kind != TokenDelim || r.invented:
	case r.delim|0x20 == '}':
		r.depth--
	default:
		if r.depth++; r.depth > scan.MaxDepth {
			r.failDepth(r.start)
		}
	}
	r.kind, r.delim, r.invented = TokenUndef, 0, false
}

// take consumes the next token if it is of the given kind, and reports an error otherwise.
func (r *Lexer) take(kind TokenKind, expected string) bool {
	if r.CurrentToken() != kind {
		r.mismatch(expected)
		return false
	}
	r.kind = TokenUndef
	return true
}

// token returns the text of the latest token.
func (r *Lexer) token() []byte { return r.Data[r.start:r.pos:r.pos] }

// Delim consumes the delimiter c.
func (r *Lexer) Delim(c byte) {
	if r.CurrentToken() == TokenDelim && r.delim == c {
		r.consume()
		return
	}
	r.mismatch(string(rune(c)))
	if r.err == nil && c|0x20 == '{' { // let the caller's loop find an empty container
		r.kind, r.delim, r.invented = TokenDelim, c+2, true
	}
}

// IsDelim reports whether the next token is the delimiter c. It is also true after an error, so
// that a loop which waits for a closing delimiter ends.
func (r *Lexer) IsDelim(c byte) bool { return r.CurrentToken() == TokenUndef || r.delim == c }

// Null consumes a null.
func (r *Lexer) Null() { r.take(TokenNull, "null") }

// IsNull reports whether the next token is null.
func (r *Lexer) IsNull() bool { return r.CurrentToken() == TokenNull }

// Skip consumes one token.
func (r *Lexer) Skip() {
	r.CurrentToken()
	r.consume()
}

// SkipRecursive checks and consumes one whole value.
func (r *Lexer) SkipRecursive() {
	if r.CurrentToken() != TokenDelim || r.invented {
		r.consume()
		return
	}
	r.kind, r.delim = TokenUndef, 0
	r.pos = r.skip(r.start)
}

// Raw consumes one whole value and returns its text, which points into Data.
func (r *Lexer) Raw() []byte {
	if r.SkipRecursive(); r.err != nil {
		return nil
	}
	return r.token()
}

// WantComma requires a comma before the next token, unless that closes a container.
func (r *Lexer) WantComma() { r.separator, r.opened = ',', false }

// WantColon requires a colon before the next token.
func (r *Lexer) WantColon() { r.separator, r.opened = ':', false }

// IsStart reports whether nothing has been read yet.
func (r *Lexer) IsStart() bool { return r.pos == 0 }

// GetPos returns the offset in Data up to which the Lexer has scanned.
func (r *Lexer) GetPos() int { return r.pos }

// Consumed reports an error if anything but space is left.
func (r *Lexer) Consumed() {
	if r.err != nil {
		return
	}
	if r.pos = scan.SkipSpace(r.Data, r.pos); r.pos < len(r.Data) {
		r.failTrailing(r.pos)
	}
}
