// This file keeps the duplicates of a key from undoing an edit.
//
// Get finds the first member with a key, but most decoders take the last. Set and Unset remove the
// later ones at once. An edit below such a member cannot, because a node does not know its parent.
// So the later ones are left out when the tree is written or converted.

package ast

import (
	"slices"

	"github.com/machjson/machjson/internal/text/scan"
)

// edited is the extra of a container that one of the editing methods has been called on.
type edited struct{}

// outdated is a set of unchanged members that follow a changed one with the same key. Mostly it is nil.
type outdated map[*Pair]bool

// outdatedMembers returns the outdated members of the whole tree. It fails if the tree is too deep, or its text is bad.
func (n *Node) outdatedMembers() (found outdated, err error) {
	if n = n.current(); n.isOpen() {
		_, err = found.collect(n, 0)
	}
	return found, err
}

func (n *Node) isOpen() bool { return n.kind.isContainer() && !n.isRaw() }

// collect adds the outdated members below the open container n, and reports whether it has changed.
func (o *outdated) collect(n *Node, depth int) (changed bool, err error) {
	b, err := completed(n.body, nil)
	if err != nil {
		return false, err
	}
	if depth >= scan.MaxDepth {
		return false, errTooDeep
	}
	var changedKeys keySet
	mayRepeat := n.kind == kindObject && n.text != "" // a program that builds an object with duplicates wants them
	_, changed = b.extra.(edited)
	for slot, level := 0, n.childLevel(); slot < b.slotCount(); slot++ {
		p := b.pairAt(slot)
		if p == nil {
			continue
		}
		hasChanged := p.Value.level != level // it has taken the place of the child that the text had
		if child := p.Value.current(); child.isOpen() {
			changedBelow, err := o.collect(child, depth+1)
			if err != nil {
				return false, err
			}
			hasChanged = hasChanged || changedBelow
		}
		changed = changed || hasChanged
		if hasChanged && mayRepeat {
			changedKeys.add(p.Key)
		} else if changed && changedKeys.has(p.Key) {
			o.add(p)
		}
	}
	return changed, nil
}

func (o *outdated) add(p *Pair) {
	if *o == nil {
		*o = outdated{}
	}
	(*o)[p] = true
}

// A keySet allocates nothing while it is small.
type keySet struct {
	few   [8]string
	count int // of few
	more  map[string]bool
}

func (s *keySet) has(key string) bool {
	return slices.Contains(s.few[:s.count], key) || s.more != nil && s.more[key]
}

func (s *keySet) add(key string) {
	switch {
	case s.count < len(s.few):
		s.few[s.count] = key
		s.count++
	case s.more == nil:
		s.more = map[string]bool{key: true}
	default:
		s.more[key] = true
	}
}

// removeDuplicates removes the members after slot that have the given key. The children must be complete.
func (b *body) removeDuplicates(key string, slot int) {
	if t := b.table; t != nil {
		if keys := t.keys.Load(); keys != nil {
			for {
				later := keys.after(keys.buckets+slot, key, t.slots)
				if later < 0 {
					return
				}
				b.remove(later)
			}
		}
		if len(t.slots) > shortSearch {
			t.searches.Add(1)
		}
	}
	for slot++; slot < b.slotCount(); slot++ {
		if p := b.pairAt(slot); p != nil && p.Key == key {
			b.remove(slot)
		}
	}
}
