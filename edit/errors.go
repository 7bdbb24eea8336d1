package edit

import (
	"cmp"
	"fmt"

	"github.com/machjson/machjson/ast"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/report/excerpt"
	"github.com/machjson/machjson/internal/text/locate"
	"github.com/machjson/machjson/internal/text/patch"
)

// The causes of a failed patch that a server may want to tell apart, with errors.Is.
// A path that leads nowhere gives [ast.ErrNotExist].
var (
	// ErrBadPatch means that the patch is no patch, whatever the document.
	ErrBadPatch = patch.ErrBad
	// ErrTestFailed means that a "test" operation has found another value.
	ErrTestFailed = patch.ErrTestFailed
	// ErrLimit means that a patch has passed the limit on copying, or on nesting.
	ErrLimit = patch.ErrLimit
)

// An Error says which change, or which operation of a JSON Patch, has failed.
type Error struct {
	Index int // in the list, from 0
	Err   error

	what string
}

// Error returns the number and the cause.
func (e *Error) Error() string {
	cause := fmt.Sprint(e.Err)
	if misfit, ok := e.Err.(ast.SyntaxError); ok { //nolint:errorlint // a wrapper's words must stay
		// Its own text speaks of bad syntax, and quotes a document that may have secrets yet to be removed.
		cause = fmt.Sprintf("at byte %d: %s", misfit.Pos, misfit.Message())
	}
	return fmt.Sprintf("%s %d: %s", cmp.Or(e.what, "operation"), e.Index, cause)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

func syntaxError(text []byte, f locate.Fault) error {
	part, from := excerpt.Keep(view.String(text), f.Pos)
	return ast.SyntaxError{Pos: f.Pos, Src: part, SrcOffset: from, Code: f.Code, Msg: f.Message()}
}
