package ast

import "github.com/machjson/machjson/internal/text/locate"

// valueOf turns the result of a lookup into a node on which further calls can be chained.
func valueOf(p *Pair, _ int, err error) *Node {
	switch {
	case err != nil:
		return errorNode(err)
	case p == nil:
		return nil
	}
	return &p.Value
}

// Get returns the value of the first member of an object with the given key, or nil.
// The result is live: editing it edits n. If n is null, the result carries [ErrNotExist].
func (n *Node) Get(key string) *Node {
	if n != nil && n.kind == kindObject {
		return valueOf(n.children().find(key))
	}
	b, err := n.lookIn(kindObject)
	if err != nil {
		return errorNode(err)
	}
	return valueOf(b.find(key))
}

// Index returns a live child of an array or an object. A miss gives nil for an array, and for
// an object or null a node that carries [ErrNotExist].
func (n *Node) Index(idx int) *Node {
	if n != nil && n.kind.isContainer() {
		if p := n.children().atHand(idx); p != nil {
			return &p.Value
		}
	}
	b, err := n.lookIn(n.arrayOrObject())
	if err != nil {
		return errorNode(err)
	}
	child := valueOf(b.at(idx))
	if child == nil && n.arrayOrObject() == kindObject {
		return errorNode(ErrNotExist)
	}
	return child
}

// IndexPair returns a live member of an object, or nil. If the object's text is bad before that
// member, the Value carries the error.
func (n *Node) IndexPair(idx int) *Pair {
	b, err := n.container(kindObject)
	if err != nil {
		return nil
	}
	p, _, err := b.at(idx)
	if err != nil {
		return &Pair{Value: *errorNode(err)}
	}
	return p
}

// IndexOrGet is [Node.Get] with a guess at the member's index, which is tried first.
func (n *Node) IndexOrGet(idx int, key string) *Node {
	child, _ := n.IndexOrGetWithIdx(idx, key)
	return child
}

// IndexOrGetWithIdx is [Node.IndexOrGet], and also returns the member's true index, or -1.
func (n *Node) IndexOrGetWithIdx(idx int, key string) (*Node, int) {
	b, err := n.lookIn(kindObject)
	if err != nil {
		return errorNode(err), idx
	}
	if p, _, _ := b.at(idx); p != nil && p.Key == key {
		return &p.Value, idx
	}
	p, slot, err := b.find(key)
	if p == nil {
		return valueOf(p, slot, err), -1
	}
	return &p.Value, b.table.indexOf(slot)
}

// GetByPath calls [Node.Get] for each string of path and [Node.Index] for each int.
// It also takes a path from machjson.ParsePointer. Any other item gives a node of type V_ERROR.
func (n *Node) GetByPath(path ...any) *Node {
	for step, item := range path {
		if !n.Valid() {
			break
		}
		switch item := item.(type) {
		case string:
			n = n.Get(item)
		case int:
			n = n.Index(item)
		default:
			if item != locate.Dash {
				return errorNode(locate.BadItem(step, item))
			}
			if n.arrayOrObject() == kindArray {
				return nil // no element lies past the end
			}
			n = n.Get(string(locate.Dash))
		}
	}
	return n
}

// GetByPointer is [Node.GetByPath] for a JSON Pointer (RFC 6901), such as "/users/0/name". Digits
// are an index in an array, and a key in an object.
func (n *Node) GetByPointer(pointer string) *Node {
	tokens, err := locate.AppendTokens(make([]string, 0, 8), pointer)
	if err != nil {
		return errorNode(err)
	}
	for _, token := range tokens {
		index, isIndex := locate.ReadIndex(token)
		switch {
		case n.arrayOrObject() == kindObject:
			n = n.Get(token)
		case isIndex:
			n = n.Index(index)
		default:
			return nil
		}
	}
	return n
}

// Len returns the number of children of an array or an object, the length in bytes of a string,
// and 0 for null and V_NONE.
func (n *Node) Len() (int, error) {
	n = n.content()
	switch n.TypeSafe() {
	case V_STRING:
		s, err := n.stringValue()
		return len(s), err
	case V_NONE, V_NULL:
		return 0, n.Check()
	}
	b, err := completed(n.anyContainer())
	if err != nil {
		return 0, err
	}
	return b.len(), nil
}

// Cap returns how many children an array or an object has room for, and 0 for null and V_NONE.
func (n *Node) Cap() (int, error) {
	if n = n.content(); n.TypeSafe() == V_STRING {
		return 0, ErrUnsupportType
	}
	size, err := n.Len()
	if err != nil || !n.kind.isContainer() {
		return size, err
	}
	if t := n.children().table; t != nil {
		return size + len(t.spare), nil
	}
	return cap(n.children().pairs), nil
}
