// This file keeps the parts of a tree from holding each other's memory.
//
// The children of a container start as pieces of its text, in one array. That suits text which the
// caller has lent. But where the text is our own copy, a small child that is kept would keep all of
// it alive, and the caller could not know. There each child gets an allocation and a text of its own.

package ast

import (
	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/view"
)

// maxShared is how many bytes of text neighbours may share.
const maxShared = 256

// copiedNode returns a raw node for a copy of text.
func copiedNode(text []byte, valid bool) Node {
	n := rawNode(bulk.String(text), valid)
	n.detaches = len(text) > maxShared
	return n
}

// A copier makes children that hold neither their parent's text nor each other.
type copier struct {
	shared []byte // a block that short texts are cut from
}

func (c *copier) clone(text string) string {
	if len(text) > maxShared/2 {
		return bulk.String(view.Bytes(text))
	}
	if len(text) > cap(c.shared)-len(c.shared) {
		size := max(maxShared/8, 2*len(text), 4*cap(c.shared)) // it starts small, for a single child
		c.shared = make([]byte, 0, min(size, maxShared))
	}
	c.shared = append(c.shared, text...)
	return view.String(c.shared[len(c.shared)-len(text):])
}

func (c *copier) copy(original *Pair) *Pair {
	p := new(*original)
	v := &p.Value
	p.Key, v.detaches = c.clone(p.Key), len(v.text) > maxShared

	// A copy at every level would cost depth times size, so large containers far down share.
	if !v.detaches || !v.kind.isContainer() || v.level <= outlineLevel {
		v.text = c.clone(v.text)
	}
	return p
}

// adoptCopies is adopt for a batch of children that must be copied. Some may have been already.
func (t *table) adoptCopies(batch []Pair, copies []*Pair) {
	var c copier
	t.grow(len(batch))
	for i := range batch {
		if i < len(copies) && copies[i] != nil {
			t.slots = append(t.slots, copies[i])
		} else {
			t.slots = append(t.slots, c.copy(&batch[i]))
		}
	}
}

// findWaiting looks for key in the first batch, if that still waits to be copied, and copies only
// the match. Most objects are asked for few of their members. Unless isSure, the search must go on.
func (t *table) findWaiting(key string) (p *Pair, slot int, isSure bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	r := t.backlog
	for slot := range r.waiting {
		if r.waiting[slot].Key != key {
			continue
		}
		if r.copies == nil {
			r.copies = make([]*Pair, len(r.waiting))
		}
		if r.copies[slot] == nil {
			r.copies[slot] = new(copier).copy(&r.waiting[slot])
		}
		return r.copies[slot], slot, true
	}
	return nil, len(r.waiting), r.waiting != nil && !r.more && r.err == nil
}
