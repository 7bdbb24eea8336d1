package ast

import (
	"slices"
	"strings"

	"github.com/machjson/machjson/internal/text/scan"
)

func (n *Node) isBlank() bool { return n != nil && (n.kind == kindNone || n.kind == kindNull) }

// editable is [completed] for a method that edits. It also marks the container as edited.
func editable(b *body, err error) (*body, error) {
	if b, err = completed(b, err); err == nil {
		b.extra = edited{}
	}
	return b, err
}

// Set stores node under key in an object, at the end if the key is new, and reports whether the
// key existed. Later duplicates of the key are removed. A null or zero n becomes an object.
func (n *Node) Set(key string, node Node) (bool, error) {
	if err := node.Check(); err != nil {
		return false, err
	}
	if n.isBlank() {
		*n = NewObject(nil)
	}
	b, err := editable(n.container(kindObject))
	if err != nil {
		return false, err
	}
	p, slot, _ := b.find(key) // the children are complete, so nothing fails
	if p == nil {
		b.add(scan.AsUTF8(key), node)
		return false, nil
	}
	b.removeDuplicates(p.Key, slot)
	existed := p.Value.Exists()
	p.Value = node
	return existed, nil
}

// SetAny is [Node.Set] with [NewAny].
func (n *Node) SetAny(key string, val any) (bool, error) { return n.Set(key, NewAny(val)) }

// SetByIndex replaces a child of an array or an object, and returns true, or [ErrNotExist].
// With index 0, a null or zero n becomes an array and the result is false.
func (n *Node) SetByIndex(index int, node Node) (bool, error) {
	if err := node.Check(); err != nil {
		return false, err
	}
	if n.isBlank() && index == 0 {
		return false, n.Add(node)
	}
	child := n.Index(index)
	if err := child.Check(); err != nil {
		return false, err
	}
	*child, n.body.extra = node, edited{}
	return true, nil
}

// SetAnyByIndex is [Node.SetByIndex] with [NewAny].
func (n *Node) SetAnyByIndex(index int, val any) (bool, error) {
	return n.SetByIndex(index, NewAny(val))
}

// Add appends node to an array. A null or zero n becomes an array.
func (n *Node) Add(node Node) error {
	if err := node.Check(); err != nil {
		return err
	}
	if n.isBlank() {
		*n = NewArray(nil)
	}
	b, err := editable(n.container(kindArray))
	if err == nil {
		b.add("", node)
	}
	return err
}

// AddAny is [Node.Add] with [NewAny].
func (n *Node) AddAny(val any) error { return n.Add(NewAny(val)) }

// Unset removes every member of an object with the given key, and reports whether there was one.
func (n *Node) Unset(key string) (bool, error) {
	b, err := editable(n.container(kindObject))
	if err != nil {
		return false, err
	}
	p, slot, err := b.find(key)
	if p == nil {
		return false, err
	}
	b.removeDuplicates(p.Key, slot)
	b.remove(slot)
	return p.Value.Exists(), nil
}

// UnsetByIndex removes a child of an array or an object, and returns true, or [ErrNotExist].
// The later children move up.
func (n *Node) UnsetByIndex(index int) (bool, error) {
	b, err := editable(n.anyContainer())
	if err != nil {
		return false, err
	}
	if index < 0 || index >= b.len() {
		return false, ErrNotExist
	}
	b.remove(b.table.slotOf(index))
	return true, nil
}

// Pop removes the last child of an array or an object, if it has one.
func (n *Node) Pop() error {
	b, err := editable(n.anyContainer())
	if err == nil && b.len() > 0 {
		b.remove(b.table.slotOf(b.len() - 1))
	}
	return err
}

// Move gives the element of an array at index src the index dst, and shifts those in between.
// With an index out of range it does nothing.
func (n *Node) Move(dst, src int) error {
	b, err := editable(n.container(kindArray))
	if err != nil {
		return err
	}
	if min(dst, src) < 0 || max(dst, src) >= b.len() {
		return nil
	}
	order := b.reorder()
	moved := order[src]
	if src < dst {
		copy(order[src:dst], order[src+1:])
	} else {
		copy(order[dst+1:], order[dst:src])
	}
	order[dst] = moved
	return nil
}

// SortKeys sorts the members of an object by key, and keeps duplicates in order. In an array it
// sorts the outermost objects. With recurse it sorts the objects at every depth.
func (n *Node) SortKeys(recurse bool) error { return n.sortKeys(recurse, 0) }

func (n *Node) sortKeys(recurse bool, depth int) error {
	if err := n.Load(); err != nil || !n.kind.isContainer() {
		return err
	}
	if depth >= scan.MaxDepth {
		return errTooDeep
	}
	b := n.children()
	if n.kind == kindObject {
		if !b.isSorted() {
			slices.SortStableFunc(b.reorder(), compareKeys)
		}
		if !recurse {
			return nil
		}
	}
	for slot := range b.slotCount() {
		if p := b.pairAt(slot); p != nil && p.Value.kind.isContainer() {
			if err := p.Value.sortKeys(recurse, depth+1); err != nil {
				return err
			}
		}
	}
	return nil
}

// compareKeys decides most pairs by their first bytes, without a call.
func compareKeys(x, y *Pair) int {
	if x.Key != "" && y.Key != "" && x.Key[0] != y.Key[0] {
		return int(x.Key[0]) - int(y.Key[0])
	}
	return strings.Compare(x.Key, y.Key)
}

// isSorted needs the children complete.
func (b *body) isSorted() bool {
	var last *Pair
	for slot := range b.slotCount() {
		if p := b.pairAt(slot); p != nil {
			if last != nil && compareKeys(last, p) > 0 {
				return false
			}
			last = p
		}
	}
	return true
}
