// This file reads the operations of a JSON Patch.

package patch

import (
	"fmt"
	"slices"

	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/locate"
	"github.com/machjson/machjson/internal/text/scan"
)

// Apply applies a JSON Patch. With an error, index is that of the operation, or -1.
func Apply(doc, patch []byte) (out []byte, index int, err error) {
	p := newPatcher(doc, patch)
	text := p.patch.text
	i := scan.SkipSpace(text, 0)
	if text[i] != '[' {
		return nil, -1, fmt.Errorf("%w: a JSON Patch is an array, but this is a JSON %s", ErrBad, scan.KindAt(text[i]))
	}
	o := operation{path: make([]string, 0, 8)}
	for i, more := scan.Enter(text, i); more; index++ {
		end, err := o.read(&p.patch, i)
		if err != nil {
			return nil, index, fmt.Errorf("%w: %w", ErrBad, err)
		}
		if err := p.perform(&o, index); err != nil {
			return nil, index, fmt.Errorf("%s: %w", o.describe(), err)
		}
		i, more, _ = scan.Next(text, end, ']')
	}
	return p.result()
}

// An operation is one element of a JSON Patch.
type operation struct {
	members    [len(memberNames)]node
	name       string
	path, from []string
}

// The members of an operation. Any others are ignored, as the RFC demands.
const (
	opMember = iota
	pathMember
	fromMember
	valueMember
)

var memberNames = [...]string{"op", "path", "from", "value"}

// read reads the operation at s.text[i], and returns its end.
func (o *operation) read(s *source, i int) (end int, err error) {
	if s.text[i] != '{' {
		return 0, fmt.Errorf("an operation is an object, but this is a JSON %s", scan.KindAt(s.text[i]))
	}
	clear(o.members[:])
	i, more := scan.Enter(s.text, i)
	for more {
		key, at := scan.KeyText(s.text, i)
		value := s.valueAt(at)
		if n := slices.Index(memberNames[:], view.String(key)); n >= 0 {
			if o.members[n].source != nil {
				return 0, fmt.Errorf("%q is repeated", memberNames[n])
			}
			o.members[n] = value
		}
		i, more, _ = scan.Next(s.text, value.end, '}')
	}
	if o.name, err = o.text(opMember); err != nil {
		return 0, err
	}
	switch o.name {
	case "add", "replace", "test":
		if o.members[valueMember].source == nil {
			err = missing(valueMember)
		}
	case "move", "copy":
		o.from, err = o.pointer(o.from[:0], fromMember)
	case "remove":
	default:
		err = fmt.Errorf(`"op" is %.40q, but must be add, remove, replace, move, copy or test`, o.name)
	}
	if err == nil {
		o.path, err = o.pointer(o.path[:0], pathMember)
	}
	return i + 1, err
}

func missing(member int) error { return fmt.Errorf("%q is missing", memberNames[member]) }

// text returns the text of a member that must be a string.
func (o *operation) text(member int) (string, error) {
	n := &o.members[member]
	switch {
	case n.source == nil:
		return "", missing(member)
	case n.first() != '"':
		return "", fmt.Errorf("%q is a JSON %s, but must be a string", memberNames[member], scan.KindAt(n.first()))
	}
	if body := view.String(n.text[n.start+1 : n.end-1]); scan.IsVerbatim(body) {
		return body, nil
	}
	return view.String(scan.Text(n.raw())), nil
}

func (o *operation) pointer(tokens []string, member int) ([]string, error) {
	text, err := o.text(member)
	if err != nil {
		return nil, err
	}
	return locate.AppendTokens(tokens, text)
}

// describe names an operation that has been read without an error.
func (o *operation) describe() string {
	path, _ := o.text(pathMember)
	if o.name == "move" || o.name == "copy" {
		from, _ := o.text(fromMember)
		return fmt.Sprintf("%s %.100q to %.100q", o.name, from, path)
	}
	return fmt.Sprintf("%s %.100q", o.name, path)
}
