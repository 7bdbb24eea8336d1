package ast

import (
	"fmt"
	"iter"
)

// each calls f for the children in order, until it fails. Zero Nodes do not count as children.
func (b *body) each(f func(*Pair) error) error {
	err := b.complete()
	for slot := 0; err == nil && slot < b.slotCount(); slot++ {
		if p := b.pairAt(slot); p != nil && p.Value.kind != kindNone {
			err = f(p)
		}
	}
	return err
}

// A Sequence is the place of a child in its parent.
type Sequence struct {
	Index int     // counts from 0; -1 for a node that is not a container
	Key   *string // nil outside objects
}

// String returns the index and the key, for debugging.
func (s Sequence) String() string {
	key := ""
	if s.Key != nil {
		key = *s.Key
	}
	return fmt.Sprintf("Sequence(%d, %q)", s.Index, key)
}

// A Scanner receives the children of a node from [Node.ForEach], and returns false to stop.
type Scanner func(path Sequence, node *Node) bool

// ForEach passes each live child of an array or an object to sc, which may edit or remove it.
// Any other node is itself passed, once, with the index -1.
func (n *Node) ForEach(sc Scanner) error {
	if err := n.Check(); err != nil {
		return err
	}
	content := n.content()
	if !content.kind.isContainer() {
		sc(Sequence{Index: -1}, n)
		return nil
	}
	n = content
	if len(n.text) == len("[]") && n.valid && n.isRaw() {
		return nil
	}
	b, isObject := n.children(), n.kind == kindObject
	for slot := 0; ; slot++ {
		var p *Pair
		index := slot
		switch {
		case slot < len(b.pairs): // the common case, without a call
			p = &b.pairs[slot]
		case b.table == nil:
			return nil
		default:
			var err error
			if p, slot, err = b.table.next(slot); p == nil {
				return err
			}
			index = b.table.indexOf(slot)
		}
		place := Sequence{Index: index}
		if isObject {
			place.Key = &p.Key
		}
		if p.Value.kind != kindNone && !sc(place, &p.Value) {
			return nil
		}
	}
}

// Elements ranges over the indexes and live elements of an array. If n is not an array, or its
// text is bad, the last node carries the error and has the index -1.
func (n *Node) Elements() iter.Seq2[int, *Node] {
	return func(yield func(int, *Node) bool) {
		_, err := n.container(kindArray)
		if err == nil {
			err = n.ForEach(func(s Sequence, child *Node) bool { return yield(s.Index, child) })
		}
		if err != nil {
			yield(-1, errorNode(err))
		}
	}
}

// Members ranges over the keys and live values of an object. If n is not an object, or its
// text is bad, the last node carries the error and has an empty key.
func (n *Node) Members() iter.Seq2[string, *Node] {
	return func(yield func(string, *Node) bool) {
		_, err := n.container(kindObject)
		if err == nil {
			err = n.ForEach(func(s Sequence, child *Node) bool { return yield(*s.Key, child) })
		}
		if err != nil {
			yield("", errorNode(err))
		}
	}
}

// An Iterator is a position among the children of a node.
type Iterator struct {
	children *body
	slot     int
	pos      int
}

// Pos returns how many children have been passed.
func (it *Iterator) Pos() int { return it.pos }

// Len returns the number of children.
func (it *Iterator) Len() int {
	if it.children == nil {
		return 0
	}
	return it.children.len()
}

// HasNext reports whether another child follows.
func (it *Iterator) HasNext() bool {
	p, _ := it.peek()
	return p != nil
}

// peek returns the next child and its slot, or nil. It passes over zero Nodes.
func (it *Iterator) peek() (p *Pair, slot int) {
	for slot = it.slot; it.children != nil; slot++ {
		p, slot, _ = it.children.next(slot) // the children are complete, so nothing fails
		if p == nil || p.Value.kind != kindNone {
			break
		}
	}
	return p, slot
}

func (it *Iterator) next() *Pair {
	var p *Pair
	slot := it.slot
	if b := it.children; b != nil && slot < len(b.pairs) && b.pairs[slot].Value.kind != kindNone {
		p = &b.pairs[slot] // the common case, without a call
	} else {
		p, slot = it.peek()
	}
	if p != nil {
		it.slot, it.pos = slot+1, it.pos+1
	}
	return p
}

// iterator parses the whole level first, because an Iterator has no way to report bad text.
func (n *Node) iterator(k kind) (Iterator, error) {
	b, err := completed(n.container(k))
	if err != nil {
		return Iterator{}, err
	}
	return Iterator{children: b}, nil
}

// A ListIterator passes over the elements of an array.
type ListIterator struct{ Iterator }

// Values returns an iterator over an array.
func (n *Node) Values() (ListIterator, error) {
	it, err := n.iterator(kindArray)
	return ListIterator{it}, err
}

// Next copies the next element to v, and reports whether there was one.
func (it *ListIterator) Next(v *Node) bool {
	p := it.next()
	if p != nil {
		*v = p.Value.snapshot()
	}
	return p != nil
}

// An ObjectIterator passes over the members of an object.
type ObjectIterator struct{ Iterator }

// Properties returns an iterator over an object.
func (n *Node) Properties() (ObjectIterator, error) {
	it, err := n.iterator(kindObject)
	return ObjectIterator{it}, err
}

// Next copies the next member to p, and reports whether there was one.
func (it *ObjectIterator) Next(p *Pair) bool {
	next := it.next()
	if next != nil {
		p.Key, p.Value = next.Key, next.Value.snapshot()
	}
	return next != nil
}
