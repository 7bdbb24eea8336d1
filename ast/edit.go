package ast

import (
	"cmp"
	"slices"
	"strings"

	"github.com/machjson/machjson/internal/text/locate"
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
	if n = n.content(); n.isBlank() {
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
	if n = n.content(); n.isBlank() && index == 0 {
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
	if n = n.content(); n.isBlank() {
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

// Insert puts node into an array before the element at index, or at the end if index is its length.
// Any other index gives [ErrNotExist]. With index 0, a null or zero n becomes an array.
func (n *Node) Insert(index int, node Node) error {
	length := 0
	if n = n.content(); !n.isBlank() {
		b, err := completed(n.container(kindArray))
		if err != nil {
			return err
		}
		length = b.len()
	}
	if index < 0 || index > length {
		return ErrNotExist
	}
	if err := n.Add(node); err != nil || index == length {
		return err
	}
	return n.Move(index, length)
}

// InsertAny is [Node.Insert] with [NewAny].
func (n *Node) InsertAny(index int, val any) error { return n.Insert(index, NewAny(val)) }

// SetByPath stores node at a path of [Node.GetByPath]. It creates missing keys with the containers
// that lead to them, also in place of null, and appends at an index that equals the array's length.
// A larger index gives [ErrNotExist], and any other value on the way [ErrUnsupportType].
// After an error n is unchanged.
func (n *Node) SetByPath(node Node, path ...any) error {
	if err := cmp.Or(n.Check(), node.Check(), locate.CheckPath(path)); err != nil {
		return err
	}
	if len(path) == 0 {
		*n = node
		return nil
	}
	for len(path) > 1 {
		child := n.GetByPath(path[0])
		if !child.Exists() {
			break
		}
		n, path = child, path[1:]
	}
	for _, item := range slices.Backward(path[1:]) {
		var parent Node
		if err := parent.setItem(item, node); err != nil {
			return err
		}
		node = parent
	}
	return n.setItem(path[0], node)
}

// SetAnyByPath is [Node.SetByPath] with [NewAny].
func (n *Node) SetAnyByPath(val any, path ...any) error { return n.SetByPath(NewAny(val), path...) }

func (n *Node) setItem(item any, node Node) (err error) {
	opener := byte('[')
	if n = n.content(); n.kind == kindObject {
		opener = '{'
	}
	key, index, isKey := locate.ReadItem(item, opener)
	switch length, _ := n.Len(); {
	case isKey:
		_, err = n.Set(key, node)
	case opener == '[' && (index == length || item == locate.Dash):
		err = n.Add(node)
	case n.isBlank():
		err = ErrNotExist
	default:
		_, err = n.SetByIndex(index, node)
	}
	return err
}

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
	n = n.content()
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
		if p := b.pairAt(slot); p != nil && (p.Value.kind.isContainer() || p.Value.kind == kindAny) {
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
