package machjson

import (
	"github.com/machjson/machjson/ast"
	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/report/sonic"
	"github.com/machjson/machjson/internal/text/locate"
	"github.com/machjson/machjson/internal/text/number"
	"github.com/machjson/machjson/internal/text/scan"
)

// Get returns a copy of the value at path, whose items are keys (string) and indexes (int).
// It validates that value, matches the brackets before it, and reads only one token after it.
// Of duplicate keys it takes the first.
//
// An absent key or index, or null on the way, gives [ast.ErrNotExist], but only if all of src is
// valid. Bad text, or a step into the wrong kind of value, gives an [ast.SyntaxError].
func Get(src []byte, path ...any) (ast.Node, error) {
	return GetCopyFromString(view.String(src), path...)
}

// GetFromString is [Get] without the copy: it allocates nothing, and the node keeps src alive.
func GetFromString(src string, path ...any) (ast.Node, error) {
	return ast.NewSearcher(src).GetByPath(path...)
}

// GetCopyFromString is [Get] for a string.
func GetCopyFromString(src string, path ...any) (ast.Node, error) {
	s := ast.NewSearcher(src)
	s.CopyReturn = true
	return s.GetByPath(path...)
}

// GetWithOptions is [Get] under opts. Without CopyReturn the result points into src, which must
// then stay unchanged.
func GetWithOptions(src []byte, opts ast.SearchOptions, path ...any) (ast.Node, error) {
	s := ast.NewSearcher(view.String(src))
	s.SearchOptions = opts
	return s.GetByPath(path...)
}

// GetMany is [Get] for several paths in one pass over a long src. Where a path leads to no value, its
// node carries the error, and all of src is validated. Bad text or a bad path item fails the whole call.
func GetMany(src []byte, paths ...[]any) ([]ast.Node, error) {
	s := ast.NewSearcher(view.String(src))
	s.CopyReturn = true
	return s.GetMany(paths...)
}

// GetAs decodes the value at path into a T, as [Unmarshal] would, without a copy of its text.
// Its errors are those of [Get], and then those of Unmarshal for that value alone.
func GetAs[T any](src []byte, path ...any) (v T, err error) {
	start, end, err := findLoosely(src, path)
	if err != nil || readPlain(src[start:end], &v) {
		return v, err
	}
	target := new(T) // v stays off the heap
	err = decodeAt(src, start, end, target)
	return *target, err
}

// findLoosely returns the bounds of the value at path, which it leaves to the decoder to validate.
func findLoosely(src []byte, path []any) (start, end int, err error) {
	if err := locate.CheckPath(path); err != nil {
		return 0, 0, err
	}
	start, fault := locate.Find(src, path)
	if fault.Kind == locate.None {
		end, fault = locate.End(src, start, path, false)
	}
	if fault.Kind != locate.None {
		return 0, 0, pathError(src, locate.Confirm(src, fault))
	}
	return start, end, nil
}

// readPlain stores the most common values that are asked for, which take less time than starting a
// decoder does. It declines all others.
func readPlain(text []byte, target any) bool {
	switch target := target.(type) {
	case *string:
		if text[0] == '"' && scan.IsVerbatim(view.String(text[1:len(text)-1])) {
			*target = string(text[1 : len(text)-1])
			return true
		}
	case *int:
		n, _, status := number.ParseInt(text, 0)
		*target = int(n)
		return status == number.OK && int64(*target) == n
	case *int64:
		n, _, status := number.ParseInt(text, 0)
		*target = n
		return status == number.OK
	}
	return false
}

func decodeAt(src []byte, start, end int, v any) error {
	switch problem := defaults.forBytes.Document(src[start:end], v); {
	case problem == nil:
		return nil
	case problem.Cause == decode.Syntax:
		return pathError(src, locate.Confirm(src, locate.Fault{Kind: locate.Syntax, Code: problem.Code, Pos: start + problem.Start}))
	default:
		return sonic.TranslatePart(problem, src[start:end], int64(start))
	}
}
