// This file turns the tree into text.

package patch

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/text/scan"
)

type writer struct {
	out     []byte
	tooDeep int // the placedBy of a value that lies too deep, or 0
}

// result writes the document. If it is too deep, it returns the operation that is to blame.
func (p *patcher) result() (out []byte, index int, err error) {
	w := writer{out: layout.Unzeroed(len(p.doc.text) + len(p.patch.text) + p.spent)}
	before, after := p.doc.text[:scan.SkipSpace(p.doc.text, 0)], p.doc.text[scan.TextEnd(p.doc.text):]
	w.out = append(w.out, before...)
	if w.node(&p.root, 0, 0); w.tooDeep > 0 {
		return nil, w.tooDeep - 1, errTooDeep
	}
	if w.out = append(w.out, after...); len(w.out) < cap(w.out)/2 {
		return bulk.Clone(w.out), 0, nil
	}
	return slices.Clip(w.out), 0, nil // the rest holds stale memory
}

var errTooDeep = fmt.Errorf("%w: the document would nest deeper than %d levels", ErrLimit, scan.MaxDepth)

// flatten returns a node for the text of n, which is independent of n.
func flatten(n *node) (node, error) {
	if n.opened == nil {
		return *n, nil
	}
	var w writer
	if w.node(n, 0, 0); w.tooDeep > 0 {
		return node{}, errTooDeep
	}
	return (&source{text: w.out}).whole(), nil
}

// node writes n, which lies inside depth containers. Only what an operation has placed can be too deep.
func (w *writer) node(n *node, depth, placedBy int) {
	placedBy = max(placedBy, n.placedBy)
	c, text := n.opened, n.raw()
	switch {
	case c == nil:
		if placedBy > 0 && depth+len(text)/len("[]") > scan.MaxDepth && depth+scan.Nesting(text) > scan.MaxDepth {
			w.tooDeep = placedBy
		}
		w.out = bulk.Append(w.out, text)
	case depth >= scan.MaxDepth:
		w.tooDeep = placedBy
	default:
		w.out = append(w.out, text[0])
		w.members(c.members, c.lead, depth+1, placedBy)
		w.out = append(append(w.out, c.trail...), text[0]+2)
	}
}

// members writes separator before the first of list, and returns the one that follows the last.
func (w *writer) members(list []member, separator string, depth, placedBy int) string {
	for i := range list {
		switch m := &list[i]; {
		case m.count == 0:
		case m.group != nil:
			separator = w.members(m.group, separator, depth, placedBy)
		default:
			w.out = append(append(w.out, separator...), m.head...)
			w.node(&m.node, depth, placedBy)
			separator = cmp.Or(m.tail, ",")
		}
	}
	return separator
}
