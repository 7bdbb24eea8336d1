package ast

import (
	"bytes"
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
		text, err := n.checkedText()
		return orZero(bulk.Clone(view.Bytes(text)), err)
	}
	return n.marshal()
}

// MarshalText always fails. Another encoder, such as encoding/json, comes here for a Node whose
// address it cannot take. It would otherwise write {} and lose the content in silence.
func (Node) MarshalText() ([]byte, error) {
	return nil, errors.New("ast: this encoder needs a *Node, not a Node by value")
}

// checkedText returns the text of a raw node as valid JSON in UTF-8.
func (n *Node) checkedText() (string, error) {
	if !n.valid {
		if pos, code := scan.Document(view.Bytes(n.text)); code != scan.OK {
			return "", syntaxError(n.text, pos, code).detachedIf(n.detaches)
		}
	}
	return n.textAsUTF8(), nil
}

func (n *Node) textAsUTF8() string {
	if n.kind == kindString || n.kind.isContainer() {
		return scan.AsUTF8(n.text)
	}
	return n.text
}

// marshal writes a node that is not raw.
func (n *Node) marshal() ([]byte, error) {
	skipped, err := n.outdatedMembers()
	if err != nil {
		return nil, err
	}
	// An opened container still has its first text, which edits seldom outgrow by much.
	if size := len(n.text); uint(size) > option.DefaultAstBufferSize {
		out, err := n.appendTo(make([]byte, 0, size+size/16), skipped)
		return orZero(slices.Clip(out), err) // quoting may have scribbled on the rest
	}
	buffer, _ := buffers.Get().(*[]byte)
	if buffer == nil {
		buffer = new(make([]byte, 0, option.DefaultAstBufferSize))
	}
	out, err := n.appendTo(*buffer, skipped)
	if err != nil || uint(cap(out)) > option.LimitBufferSize {
		return orZero(slices.Clip(out), err)
	}
	*buffer, out = out[:0], bytes.Clone(out)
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

// appendTo writes a tree that is known not to be too deep.
func (n *Node) appendTo(dst []byte, skipped outdated) ([]byte, error) {
	if n.isRaw() {
		text, err := n.checkedText()
		return bulk.Append(dst, view.Bytes(text)), err
	}
	switch n.kind {
	case kindNull:
		return append(dst, "null"...), nil
	case kindTrue:
		return append(dst, "true"...), nil
	case kindFalse:
		return append(dst, "false"...), nil
	case kindString:
		return scan.AppendQuoted(dst, n.text, scan.ReplaceInvalid), nil
	case kindNumber:
		text, err := jsonNumber(n.text, nil)
		return append(dst, text...), err
	case kindArray:
		return n.body.appendTo(dst, '[', skipped)
	case kindObject:
		return n.body.appendTo(dst, '{', skipped)
	case kindAny:
		err := encoder.EncodeInto(&dst, n.body.extra, 0)
		return dst, err
	case kindError:
		return dst, n.Check()
	default:
		return dst, ErrNotExist
	}
}

func (b *body) appendTo(dst []byte, opener byte, skipped outdated) ([]byte, error) {
	dst = append(dst, opener)
	empty := len(dst)
	err := b.each(func(p *Pair) (err error) {
		if skipped != nil && skipped[p] {
			return nil
		}
		if len(dst) > empty {
			dst = append(dst, ',')
		}
		if opener == '{' {
			dst = append(scan.AppendQuoted(dst, p.Key, scan.ReplaceInvalid), ':')
		}
		dst, err = p.Value.appendTo(dst, skipped)
		return err
	})
	return append(dst, opener+2), err
}
