package machjson

import (
	"github.com/machjson/machjson/ast"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/report/excerpt"
	"github.com/machjson/machjson/internal/text/locate"
	"github.com/machjson/machjson/internal/text/rewrite"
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
	out, fault := rewrite.One(doc, path, scan.RepairUTF8(raw[start:end]))
	return out, pathError(doc, fault)
}

// Set is [SetRaw] with what [Marshal] makes of v.
func Set(doc []byte, v any, path ...any) ([]byte, error) {
	if text, ok := v.(string); ok && scan.IsVerbatim(text) && locate.CheckPath(path) == nil {
		// The most common value needs no encoder, and no memory of its own.
		out, fault := rewrite.One(doc, path, append(append(append(make([]byte, 0, 80), '"'), text...), '"'))
		return out, pathError(doc, fault)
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
		return nil, rewrite.ErrNoPath
	}
	if err := locate.CheckPath(path); err != nil {
		return nil, err
	}
	out, fault := rewrite.One(doc, path, nil)
	return out, pathError(doc, fault)
}

func pathError(src []byte, f locate.Fault) error {
	switch f.Kind {
	case locate.None:
		return nil
	case locate.Missing:
		return ast.ErrNotExist
	default:
		return errorAt(src, f.Pos, f.Code, f.Message())
	}
}

func errorAt(src []byte, pos int, code scan.Code, message string) error {
	part, from := excerpt.Keep(view.String(src), pos)
	return ast.SyntaxError{Pos: pos, Src: part, SrcOffset: from, Code: code, Msg: message}
}
