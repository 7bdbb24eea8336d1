// Package lexer lets Explain read the errors of easyjson/jlexer without importing that package,
// which a program with no generated code should not have to link.
package lexer

import "errors"

// Error has the fields of jlexer.LexerError.
type Error struct {
	Reason string
	Offset int
	Data   string
}

func (e *Error) Error() string { return e.Reason }

// Find returns the jlexer.LexerError in the chain of err, or nil. That type's method As converts it.
func Find(err error) *Error {
	e, _ := errors.AsType[*Error](err)
	return e
}
