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

// adoptCopies is adopt for children that must hold neither their parent's text nor each other.
func (t *table) adoptCopies(pairs []Pair) {
	var shared []byte
	clone := func(text string) string {
		if len(text) > maxShared/2 {
			return bulk.String(view.Bytes(text))
		}
		if len(text) > cap(shared)-len(shared) {
			shared = make([]byte, 0, maxShared)
		}
		shared = append(shared, text...)
		return view.String(shared[len(shared)-len(text):])
	}
	t.grow(len(pairs))
	for i := range pairs {
		p := new(pairs[i])
		v := &p.Value
		p.Key, v.detaches = clone(p.Key), len(v.text) > maxShared

		// A copy at every level would cost depth times size, so large containers far down share.
		if !v.detaches || !v.kind.isContainer() || v.level <= outlineLevel {
			v.text = clone(v.text)
		}
		t.slots = append(t.slots, p)
	}
}
