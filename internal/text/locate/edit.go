package locate

import (
	"slices"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/scan"
)

// Set returns a copy of doc with value, which must be valid and UTF-8, at path. What is missing of the
// path is created, in place of a null too; an array grows only at its end.
// Here and in [Delete], bytes of doc that are not UTF-8 become U+FFFD.
func Set(doc, value []byte, path []any) ([]byte, Fault) {
	return editAsUTF8(doc, value, path)
}

// Delete returns a copy of doc without the value at path, which must not be empty.
// If there is no such value, the copy is unchanged.
func Delete(doc []byte, path []any) ([]byte, Fault) {
	return editAsUTF8(doc, nil, path)
}

func editAsUTF8(doc, value []byte, path []any) ([]byte, Fault) {
	text := scan.RepairUTF8(doc)
	out, fault := edit(text, value, path)
	if fault.Kind != None && len(text) != len(doc) {
		fault.Pos = offsetBeforeRepair(doc, fault.Pos)
	}
	return out, fault
}

// offsetBeforeRepair returns the offset in doc of what lies at pos once doc has been made UTF-8.
func offsetBeforeRepair(doc []byte, pos int) int {
	for i, r := range view.String(doc) {
		if pos <= 0 {
			return i
		}
		pos -= utf8.RuneLen(r)
	}
	return len(doc)
}

// An editor copies a valid document and changes it on the way, so it ignores scanners' codes.
// It follows every duplicate of a key, because readers differ in which one they take.
type editor struct {
	doc   []byte
	value []byte // nil to delete
	*output
}

// output lies behind a pointer of its own, so that escape analysis leaves doc and value alone.
type output struct {
	out    []byte
	copied int // how much of doc has been copied to out, or dropped
	added  int // the most that the new text may take, which the first cut leaves room for
}

func edit(doc, value []byte, path []any) ([]byte, Fault) {
	var o output
	e := editor{doc: doc, value: value, output: &o}
	way := path
	if value == nil { // a deletion changes the container, so it must start there at the latest
		way = path[:len(path)-1]
	}
	start, step, isValid := narrow(doc, way)
	if !isValid {
		if pos, code := scan.Document(doc); code != scan.OK {
			return nil, syntax(pos, code)
		}
		start, step = scan.SkipSpace(doc, 0), 0
	}
	if _, fault := e.visit(start, path, step); fault.Kind != None {
		return nil, fault
	}
	e.cut(len(e.doc), len(e.doc))
	return slices.Clip(o.out), Fault{} // the rest holds stale memory
}

// reserve notes what [editor.create] will write for path, so that the first cut leaves room for it.
func (e *editor) reserve(path []any) {
	e.added = len(e.value)
	for _, item := range path {
		key, _ := item.(string)
		e.added += len(`{"-":}`) + len(key)
		for _, c := range view.Bytes(key) {
			if c < ' ' || c == '"' || c == '\\' || c >= utf8.RuneSelf {
				e.added += len(`u0000`)
			}
		}
	}
}

// longCopy is the most that is copied in one go, which is faster but makes the garbage collector wait.
const longCopy = 4 << 20

// cut copies up to from and drops what lies between from and to.
func (e *editor) cut(from, to int) {
	const short = 512 // up to here, clearing memory costs less than avoiding that
	switch size := len(e.doc) - (to - from) + e.added; {
	case e.out != nil:
	case size <= short:
		e.out = make([]byte, 0, size)
	default:
		e.out = layout.Unzeroed(size)
	}
	if text := e.doc[e.copied:from]; len(text) <= longCopy {
		e.out = append(e.out, text...)
	} else {
		e.out = bulk.Append(e.out, text)
	}
	e.copied = to
}

// visit applies path[step:] to the value at doc[i] and returns the value's end.
func (e *editor) visit(i int, path []any, step int) (int, Fault) {
	if step == len(path) || e.doc[i] == 'n' {
		end, _ := scan.SkipLoose(e.doc, i)
		if e.value == nil {
			return end, Fault{}
		}
		e.reserve(path[step:])
		e.cut(i, end)
		return end, e.create(path[step:], i)
	}
	key, index, isKey := ReadItem(path[step], e.doc[i])
	if e.doc[i] != openerFor(isKey) {
		return 0, wrongKind(e.doc, i, step, isKey)
	}
	if isKey {
		return e.object(i, scan.AsUTF8(key), path, step)
	}
	return e.array(i, index, path, step)
}

func (e *editor) object(i int, key string, path []any, step int) (int, Fault) {
	met := false
	i, more := scan.Enter(e.doc, i)
	for more {
		var member int
		if member, i, _ = scan.FindMember(e.doc, i, key); member < 0 {
			break
		}
		var fault Fault
		if i, more, fault = e.child(member, i, '}', path, step); fault.Kind != None {
			return 0, fault
		}
		met = true
	}
	if met || e.value == nil {
		return i + 1, Fault{}
	}
	e.startMember(i, path[step:])
	e.out = append(scan.AppendQuoted(e.out, key, 0), ':')
	return i + 1, e.create(path[step+1:], i)
}

func (e *editor) array(i, index int, path []any, step int) (int, Fault) {
	i, more := scan.Enter(e.doc, i)
	adjoins := index == 0 // whether index is at most the array's length
	if more && index > 0 {
		if i, adjoins, _ = scan.FindElement(e.doc, i, index-1); adjoins {
			i, more, _ = scan.FindElement(e.doc, i, 1)
		}
	}
	switch {
	case more && adjoins:
		next, _, fault := e.child(i, i, ']', path, step)
		if fault.Kind != None {
			return 0, fault
		}
		return leave(e.doc, next)
	case e.value == nil:
		return i + 1, Fault{}
	case !adjoins && path[step] != Dash:
		return 0, Fault{Kind: Missing, Pos: i}
	}
	e.startMember(i, path[step:])
	return i + 1, e.create(path[step+1:], i)
}

// child handles the member that path[step] names, which starts at start and has its value at
// doc[at]. It returns what scan.Next does.
func (e *editor) child(start, at int, closer byte, path []any, step int) (next int, more bool, fault Fault) {
	end, fault := e.visit(at, path, step+1)
	if fault.Kind != None {
		return 0, false, fault
	}
	next, more, _ = scan.Next(e.doc, end, closer)
	switch {
	case e.value != nil || step+1 < len(path):
	case more:
		e.cut(start, next)
	default: // the last member takes the comma before it along
		e.cut(start, end)
		if e.out = trimSpace(e.out); e.out[len(e.out)-1] == ',' {
			e.out = trimSpace(e.out[:len(e.out)-1])
		}
	}
	return next, more, Fault{}
}

// startMember prepares out for a new last member of the container that closes at doc[closer].
// path leads from that container to the value.
func (e *editor) startMember(closer int, path []any) {
	e.reserve(path)
	end := len(trimSpace(e.doc[:closer]))
	e.cut(end, end)
	if c := e.doc[end-1]; c != '{' && c != '[' {
		e.out = append(e.out, ',')
	}
}

// create writes the value inside the new containers that path names.
func (e *editor) create(path []any, pos int) Fault {
	for _, item := range path {
		if key, isKey := item.(string); isKey {
			e.out = append(scan.AppendQuoted(append(e.out, '{'), key, scan.ReplaceInvalid), ':')
		} else if item == 0 || item == Dash {
			e.out = append(e.out, '[')
		} else {
			return Fault{Kind: Missing, Pos: pos}
		}
	}
	e.out = append(e.out, e.value...)
	for n := len(path) - 1; n >= 0; n-- {
		_, isKey := path[n].(string)
		e.out = append(e.out, openerFor(isKey)+2)
	}
	return Fault{}
}

func trimSpace(b []byte) []byte { return b[:scan.TextEnd(b)] }
