package machjson

import (
	"errors"

	"github.com/machjson/machjson/ast"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/report/excerpt"
	"github.com/machjson/machjson/internal/text/locate"
	"github.com/machjson/machjson/internal/text/scan"
)

// SetRaw returns a new document with the JSON text raw at path; the rest of doc keeps its
// spelling. Both doc and raw are validated, and an error in either is an [ast.SyntaxError].
// Bytes that are not UTF-8 become U+FFFD, in doc, in raw and in new keys.
//
// Missing keys are created, and null gives way to a new container. An index equal to the length
// of its array appends; a larger one gives [ast.ErrNotExist]. Every duplicate of a key is set.
func SetRaw(doc, raw []byte, path ...any) ([]byte, error) {
	if err := locate.CheckPath(path); err != nil {
		return nil, err
	}
	start := scan.SkipSpace(raw, 0)
	end, code := scan.Value(raw, start, len(path))
	if rest := scan.SkipSpace(raw, end); code == scan.OK && rest < len(raw) {
		end, code = rest, scan.Trailing
	}
	if code != scan.OK {
		return nil, pathError(raw, locate.Fault{Kind: locate.Syntax, Code: code, Pos: end})
	}
	return set(doc, scan.RepairUTF8(raw[start:end]), path)
}

// set takes a value that is valid JSON in UTF-8, and a path that has been checked.
func set(doc, value []byte, path []any) ([]byte, error) {
	out, fault := locate.Set(doc, value, path)
	return out, pathError(doc, fault)
}

// Set is [SetRaw] with what [Marshal] makes of v.
func Set(doc []byte, v any, path ...any) ([]byte, error) {
	if text, ok := v.(string); ok && scan.IsVerbatim(text) && locate.CheckPath(path) == nil {
		// The most common value needs no encoder, and no memory of its own.
		return set(doc, append(append(append(make([]byte, 0, 128), '"'), text...), '"'), path)
	}
	raw, err := Marshal(v)
	if err != nil {
		return nil, err
	}
	return SetRaw(doc, raw, path...)
}

// Delete returns a new document without the member or element at path, and without any
// duplicates of that key. If the path leads to nothing, the copy is unchanged. Invalid text, or
// a step into the wrong kind of value, gives an [ast.SyntaxError]. Bytes that are not UTF-8
// become U+FFFD.
func Delete(doc []byte, path ...any) ([]byte, error) {
	if len(path) == 0 {
		return nil, errors.New("path is empty, and a document cannot be deleted from itself")
	}
	if err := locate.CheckPath(path); err != nil {
		return nil, err
	}
	out, fault := locate.Delete(doc, path)
	return out, pathError(doc, fault)
}

func pathError(src []byte, f locate.Fault) error {
	switch f.Kind {
	case locate.None:
		return nil
	case locate.Missing:
		return ast.ErrNotExist
	default:
		part, from := excerpt.Keep(view.String(src), f.Pos)
		return ast.SyntaxError{Pos: f.Pos, Src: part, SrcOffset: from, Code: f.Code, Msg: f.Message()}
	}
}
