package ast

import (
	"errors"
	"slices"
	"sync"

	"github.com/machjson/machjson/encoder"
	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/scan"
	"github.com/machjson/machjson/option"
)

// Raw returns the node as JSON. A node that is still raw returns its text, without a copy unless
// it has bytes that are not UTF-8.
func (n *Node) Raw() (string, error) {
	if n == nil {
		return "", ErrNotExist
	}
	if n.isRaw() {
		return n.textAsUTF8(), nil
	}
	out, err := n.marshal()
	return view.String(out), err
}

// MarshalJSON returns the node as valid JSON in UTF-8. Parts that are still raw keep their
// spelling, and levels that have been opened are written without space. A nil node is null.
//
// The receiver is a pointer, so that other goroutines may read the node meanwhile. The encoders of
// this module call it on a Node by value too.
func (n *Node) MarshalJSON() ([]byte, error) {
	switch {
	case n == nil:
		return []byte("null"), nil
	case n.isRaw():
		if err := n.checkText(); err != nil {
			return nil, err
		}
		return bulk.Clone(view.Bytes(n.textAsUTF8())), nil
	}
	return n.marshal()
}

// MarshalText always fails. Another encoder, such as encoding/json, comes here for a Node whose
// address it cannot take. It would otherwise write {} and lose the content in silence.
func (Node) MarshalText() ([]byte, error) {
	return nil, errors.New("ast: this encoder needs a *Node, not a Node by value")
}

// checkText validates the text of a raw node, unless that has been done.
func (n *Node) checkText() error {
	if n.valid {
		return nil
	}
	return n.validate()
}

func (n *Node) validate() error {
	if pos, code := scan.Document(view.Bytes(n.text)); code != scan.OK {
		return syntaxError(n.text, pos, code).detachedIf(n.detaches)
	}
	return nil
}

func (n *Node) textAsUTF8() string {
	if n.kind == kindString || n.kind.isContainer() {
		return scan.AsUTF8(n.text)
	}
	return n.text
}

// marshal writes a node that is not raw. One check of the whole text for UTF-8 is faster than one for each part.
func (n *Node) marshal() ([]byte, error) {
	out, err := n.marshalAnyBytes()
	if err != nil {
		return nil, err
	}
	return slices.Clip(scan.RepairUTF8(out)), nil // quoting may have scribbled on the rest
}

func (n *Node) marshalAnyBytes() ([]byte, error) {
	skipped, err := n.outdatedMembers()
	if err != nil {
		return nil, err
	}
	// An opened container still has its first text, which edits seldom outgrow by much.
	if size := len(n.text); uint(size) > option.DefaultAstBufferSize {
		return n.appendTo(make([]byte, 0, size+size/16), skipped)
	}
	buffer, _ := buffers.Get().(*[]byte)
	if buffer == nil {
		buffer = new(make([]byte, 0, option.DefaultAstBufferSize))
	}
	out, err := n.appendTo(*buffer, skipped)
	if err != nil || uint(cap(out)) > option.LimitBufferSize {
		return out, err
	}
	*buffer, out = out[:0], bulk.Clone(out)
	buffers.Put(buffer)
	return out, nil
}

var buffers sync.Pool // of *[]byte, each empty

// UnmarshalJSON makes n a raw node for a copy of data. Invalid data leaves n as it was.
func (n *Node) UnmarshalJSON(data []byte) error {
	if pos, code := scan.Document(data); code != scan.OK {
		return syntaxError(view.String(data), pos, code).detachedIf(true)
	}
	*n = copiedNode(data[scan.SkipSpace(data, 0):scan.TextEnd(data)], true)
	return nil
}

// appendTo writes a tree that is known not to be too deep. It copies bytes that are not UTF-8.
func (n *Node) appendTo(dst []byte, skipped outdated) ([]byte, error) {
	if n.isRaw() {
		return bulk.Append(dst, view.Bytes(n.text)), n.checkText()
	}
	switch n.kind {
	case kindNull:
		return append(dst, "null"...), nil
	case kindTrue:
		return append(dst, "true"...), nil
	case kindFalse:
		return append(dst, "false"...), nil
	case kindString:
		return scan.AppendQuoted(dst, n.text, 0), nil
	case kindNumber:
		text, err := jsonNumber(n.text, nil)
		return append(dst, text...), err
	case kindArray:
		return n.body.appendTo(dst, '[', skipped)
	case kindObject:
		return n.body.appendTo(dst, '{', skipped)
	case kindAny:
		if c := n.current(); c != n {
			return c.appendTo(dst, skipped)
		}
		err := encoder.EncodeInto(&dst, n.goValue().value, 0)
		return dst, err
	case kindError:
		return dst, n.Check()
	default:
		return dst, ErrNotExist
	}
}

func (b *body) appendTo(dst []byte, opener byte, skipped outdated) (_ []byte, err error) {
	if err := b.complete(); err != nil { // another reader may have opened the container just now
		return dst, err
	}
	separator := opener
	for slot := 0; slot < b.slotCount(); slot++ {
		p := b.pairAt(slot)
		if p == nil || p.Value.kind == kindNone || skipped != nil && skipped[p] {
			continue
		}
		dst, separator = append(dst, separator), ','
		if opener == '{' {
			dst = append(scan.AppendQuoted(dst, p.Key, 0), ':')
		}
		if dst, err = p.Value.appendTo(dst, skipped); err != nil {
			return dst, err
		}
	}
	if separator == opener {
		dst = append(dst, opener)
	}
	return append(dst, opener+2), nil
}
