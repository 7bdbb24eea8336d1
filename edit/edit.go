// Package edit changes JSON text without binding it to a type: by a list of changes that is made
// once and applied to many documents, by a merge patch (RFC 7396), or by a JSON Patch (RFC 6902).
//
// All text that is not changed keeps its spelling, but for bytes that are not UTF-8, which become
// U+FFFD. Every duplicate of a key is reached, however it is escaped. The input is validated in
// full, and never written to.
package edit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/machjson/machjson"
	"github.com/machjson/machjson/ast"
	"github.com/machjson/machjson/internal/text/locate"
	"github.com/machjson/machjson/internal/text/rewrite"
	"github.com/machjson/machjson/internal/text/scan"
)

// The wildcards, which are items of a path. Nothing is created on the way to one.
const (
	// Each stands for every element of an array, and every member of an object.
	Each = rewrite.Each
	// Deep stands for any number of levels, none included. It cannot be the last item.
	Deep = rewrite.Deep
)

// A Path names the places that a change is made at.
type Path struct{ items []any }

// At returns the path of the given items: keys (string), indexes (int), [Each] and [Deep]. It also
// takes the items of [machjson.ParsePointer]. Without any it names the whole document.
func At(path ...any) Path { return Path{slices.Clone(path)} }

// A Change is something to do at a path. It holds its value as the JSON that [machjson.Marshal] made
// of it when the Change was made; for text that is JSON already, pass a json.RawMessage.
type Change struct {
	path   []any
	action rewrite.Action
	text   string // the value, or the new name
	err    error
}

// Set puts v at the path. It creates missing keys with the containers that lead to them, also in
// place of null, and appends at an index that equals the array's length. A larger index is an
// error, and so is any other value on the way.
func (p Path) Set(v any) Change { return p.with(rewrite.Set, v) }

// Default is [Path.Set] where the path leads to no value. A null is a value.
func (p Path) Default(v any) Change { return p.with(rewrite.Default, v) }

// Append adds v to the end of the array at the path, which it creates as [Path.Set] would.
func (p Path) Append(v any) Change { return p.with(rewrite.Append, v) }

// Replace puts v in place of the value at the path, if there is one.
func (p Path) Replace(v any) Change { return p.with(rewrite.Replace, v) }

// Delete removes the member or the element at the path, if there is one.
func (p Path) Delete() Change { return Change{path: p.items, action: rewrite.Delete} }

// Rename gives the member at the path, if there is one, another key. It keeps its place, and any
// member that had that key is removed. The path must end in a key.
func (p Path) Rename(key string) Change {
	return Change{path: p.items, action: rewrite.Rename, text: key}
}

func (p Path) with(action rewrite.Action, v any) Change {
	text, err := machjson.Marshal(v)
	return Change{p.items, action, string(text[scan.SkipSpace(text, 0):scan.TextEnd(text)]), err}
}

// Edits is a list of changes that is ready to be applied. It is safe for concurrent use.
type Edits struct {
	program rewrite.Program
	err     error
}

// New prepares changes, which take effect in turn: each sees the result of those before it.
// If one has a bad path, or a value that cannot be encoded, every use of the result fails with an [*Error].
func New(changes ...Change) *Edits {
	e := new(Edits)
	for n, c := range changes {
		err := c.err
		if err == nil && c.action != rewrite.Delete && c.action != rewrite.Rename && c.text == "" {
			err = errors.New("the Change is the zero value; make one with At")
		}
		if err == nil {
			err = e.program.Add(c.action, c.path, c.text)
		}
		if err != nil {
			return &Edits{err: &Error{Index: n, Err: err, what: "change"}}
		}
	}
	return e
}

// Apply returns a new document with the changes made. It reads doc once, and allocates only the result.
// Bad text gives an [ast.SyntaxError], and a change that cannot be made an [*Error].
func (e *Edits) Apply(doc []byte) ([]byte, error) { return e.AppendTo(nil, doc) }

// AppendTo is [Edits.Apply] onto the end of dst. After an error it returns dst, and has not written to it.
func (e *Edits) AppendTo(dst, doc []byte) ([]byte, error) {
	if e.err != nil {
		return dst, e.err
	}
	out, change, fault := e.program.Run(dst, doc)
	switch {
	case fault.Kind == locate.None:
		return out, nil
	case change < 0:
		return dst, syntaxError(doc, fault)
	case fault.Kind == locate.Missing:
		err := fmt.Errorf("path item %d lies past the end of its array, at byte %d: %w", fault.Step, fault.Pos, ast.ErrNotExist)
		return dst, &Error{Index: change, Err: err, what: "change"}
	}
	return dst, &Error{Index: change, Err: syntaxError(doc, fault), what: "change"}
}
