package ast

import (
	"cmp"
	"errors"
	"strconv"

	"github.com/machjson/machjson/internal/report/excerpt"
	"github.com/machjson/machjson/internal/report/sonic"
	"github.com/machjson/machjson/internal/text/locate"
	"github.com/machjson/machjson/internal/text/scan"
)

// Only package edit wraps these errors, so elsewhere they can be compared with ==.
var (
	// ErrNotExist means that a key or an index is absent, or that null is on the way to it.
	ErrNotExist = locate.ErrNotExist
	// ErrUnsupportType means that an operation does not suit the type of the node.
	ErrUnsupportType = errors.New("unsupported type")
)

var errTooDeep = errors.New("node is nested more than " + strconv.Itoa(scan.MaxDepth) + " levels deep, or contains itself")

// A SyntaxError reports bad JSON text, or a path that runs into the wrong kind of value.
// It is returned by value.
//
// Where the call points into its argument, Src is the whole text. Where it copies, Src is a copy of
// the 256 bytes around Pos, so that a kept error does not hold a large document.
type SyntaxError struct {
	Pos       int       // the offset in the text, from 0
	Src       string    // the text that was being read, or a part of it
	Code      scan.Code // the class of error
	Msg       string    // if not empty, replaces the message of Code
	SrcOffset int       // the offset in the text at which Src starts
}

func syntaxError(src string, pos int, code scan.Code) SyntaxError {
	return SyntaxError{Pos: pos, Src: src, Code: code}
}

// detachedIf returns e, and with copies a version of it that does not point into the text.
func (e SyntaxError) detachedIf(copies bool) SyntaxError {
	if copies {
		e.Src, e.SrcOffset = excerpt.Keep(e.Src, e.Pos)
	}
	return e
}

// Error returns the description in Go's quotes, on one line.
func (e SyntaxError) Error() string { return strconv.Quote(e.Description()) }

// Description returns the position, the message and an excerpt of Src with a caret under it.
func (e SyntaxError) Description() string {
	return "Syntax error " + excerpt.Describe(e.Src, e.SrcOffset, e.Pos, e.Message())
}

// Message says what is wrong, without the place.
func (e SyntaxError) Message() string { return cmp.Or(e.Msg, e.Code.Message()) }

// Is makes the error for text that is cut off match [io.ErrUnexpectedEOF].
func (e SyntaxError) Is(target error) bool { return sonic.IsCutOff(e.Code, target) }
