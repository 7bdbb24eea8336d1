package machjson

import (
	"github.com/machjson/machjson/ast"
	"github.com/machjson/machjson/internal/view"
)

// Get returns a copy of the value at path, whose items are keys (string) and indexes (int).
// It validates that value, matches the brackets before it, and reads nothing after it.
// Of duplicate keys it takes the first.
//
// An absent key or index gives [ast.ErrNotExist]. Bad text, or a step into the wrong kind of
// value, gives an [ast.SyntaxError].
func Get(src []byte, path ...any) (ast.Node, error) {
	return GetCopyFromString(view.String(src), path...)
}

// GetFromString is [Get] without the copy: it allocates nothing, and the node keeps src alive.
func GetFromString(src string, path ...any) (ast.Node, error) {
	return ast.NewSearcher(src).GetByPath(path...)
}

// GetCopyFromString is [Get] for a string.
func GetCopyFromString(src string, path ...any) (ast.Node, error) {
	return ast.NewSearcher(src).GetByPathCopy(path...)
}

// GetWithOptions is [Get] under opts. Without CopyReturn the result points into src, which must
// then stay unchanged.
func GetWithOptions(src []byte, opts ast.SearchOptions, path ...any) (ast.Node, error) {
	s := ast.NewSearcher(view.String(src))
	s.SearchOptions = opts
	return s.GetByPath(path...)
}

// GetMany is [Get] for several paths in one pass over src. Where a path leads to no value, its
// node carries the error. Bad text or a bad path item fails the whole call.
func GetMany(src []byte, paths ...[]any) ([]ast.Node, error) {
	s := ast.NewSearcher(view.String(src))
	s.CopyReturn = true
	return s.GetMany(paths...)
}
