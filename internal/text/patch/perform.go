// This file performs the operations of a JSON Patch.
//
// Where a key is repeated, a path leads to several places. What is written or tested must succeed
// at all of them, so that it holds for a reader that takes the first and for one that takes the
// last. What is removed goes from all that have it. What is moved or copied is the last.

package patch

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/equal"
	"github.com/machjson/machjson/internal/text/locate"
	"github.com/machjson/machjson/internal/text/scan"
)

func (p *patcher) perform(o *operation, index int) (err error) {
	value := o.members[valueMember]
	switch o.name {
	case "test":
		return p.test(o.path, value.raw())
	case "remove":
		return p.remove(o.path)
	case "move", "copy":
		if err := p.follow(o.from, false); err != nil {
			return err
		}
		switch value = *p.found[0]; {
		case o.name == "copy":
			value, err = p.copyOf(&value)
		case slices.Equal(o.from, o.path):
			return nil
		case len(o.from) < len(o.path) && slices.Equal(o.from, o.path[:len(o.from)]):
			err = fmt.Errorf("%w: a value cannot be moved into itself", ErrBad)
		default:
			err = p.remove(o.from)
		}
		if err != nil {
			return err
		}
	}
	value.placedBy = index + 1
	if o.name == "replace" || len(o.path) == 0 {
		return p.replace(o.path, value)
	}
	return p.add(o.path, value)
}

// follow sets p.found to the values at path, the last in the document first. There must be one, and
// with everywhere, one below each duplicate of a key.
func (p *patcher) follow(path []string, everywhere bool) error {
	p.found = append(p.found[:0], &p.root)
	for _, token := range path {
		parents := p.found
		p.found, p.spare = p.spare[:0], parents
		for _, parent := range parents {
			before := len(p.found)
			if p.found = p.appendChildren(p.found, parent, token); everywhere && len(p.found) == before {
				return locate.ErrNotExist
			}
		}
		if len(p.found) == 0 {
			return locate.ErrNotExist
		}
		if err := p.spend(costOfDuplicate * (len(p.found) - 1)); err != nil {
			return err
		}
	}
	return nil
}

func (p *patcher) appendChildren(list []*node, parent *node, token string) []*node {
	if parent.first() == '{' {
		c := parent.open()
		p.matches = c.find(p.matches[:0], token)
		for _, n := range p.matches {
			list = append(list, &c.members[n].node)
		}
	} else if index, ok := indexIn(parent, token, 0); ok {
		list = append(list, parent.opened.element(index))
	}
	return list
}

// indexIn returns the index that token names in an array, which it opens. past is 1 to allow its length.
func indexIn(array *node, token string, past int) (index int, ok bool) {
	if array.first() != '[' {
		return 0, false
	}
	count := array.open().count
	if index, ok = locate.ReadIndex(token); token == string(locate.Dash) {
		index, ok = count, true
	}
	return index, ok && index < count+past
}

func (p *patcher) copyOf(n *node) (node, error) {
	flat, err := flatten(n)
	flat.placedBy = n.placedBy
	return flat, cmp.Or(err, p.spend(flat.end-flat.start))
}

func (p *patcher) test(path []string, value []byte) error {
	if err := p.follow(path, true); err != nil {
		return err
	}
	for _, n := range p.found {
		flat, err := p.copyOf(n)
		if err != nil {
			return err
		}
		if !equal.Values(flat.raw(), value) {
			return ErrTestFailed
		}
	}
	return nil
}

func (p *patcher) remove(path []string) error {
	if len(path) == 0 {
		return fmt.Errorf("%w: a document cannot be removed from itself", ErrBad)
	}
	if err := p.follow(path[:len(path)-1], false); err != nil {
		return err
	}
	err, token := locate.ErrNotExist, path[len(path)-1]
	for _, parent := range p.found {
		if parent.first() == '{' {
			if p.matches = parent.open().find(p.matches[:0], token); len(p.matches) > 0 {
				parent.opened.removeMembers(p.matches)
				err = nil
			}
		} else if index, ok := indexIn(parent, token, 0); ok {
			parent.opened.removeElement(index)
			err = nil
		}
	}
	return err
}

// A supply hands out a value for each place that it goes to: first itself, and then copies.
type supply struct {
	value  node
	isUsed bool
}

func (p *patcher) take(s *supply) (value node, err error) {
	if !s.isUsed {
		s.isUsed = true
		return s.value, nil
	}
	value, err = p.copyOf(&s.value)
	return value, cmp.Or(err, p.spend(costOfDuplicate))
}

func (p *patcher) replace(path []string, value node) error {
	err, s := p.follow(path, true), supply{value: value}
	for n := 0; err == nil && n < len(p.found); n++ {
		*p.found[n], err = p.take(&s)
	}
	return err
}

func (p *patcher) add(path []string, value node) error {
	err, s := p.follow(path[:len(path)-1], true), supply{value: value}
	for n := 0; err == nil && n < len(p.found); n++ {
		err = p.addTo(p.found[n], path[len(path)-1], &s)
	}
	return err
}

func (p *patcher) addTo(parent *node, token string, s *supply) (err error) {
	if parent.first() != '{' {
		index, ok := indexIn(parent, token, 1)
		if !ok {
			return locate.ErrNotExist
		}
		value, err := p.take(s)
		parent.opened.insert(index, value)
		return err
	}
	c := parent.open()
	if p.matches = c.find(p.matches[:0], token); len(p.matches) == 0 {
		from := len(p.keys)
		p.keys = append(scan.AppendQuoted(p.keys, token, 0), ':')
		if c.add(token, view.String(p.keys[from:])).node, err = p.take(s); err == nil && parent != p.found[0] {
			err = p.spend(len(token))
		}
	}
	for n := 0; err == nil && n < len(p.matches); n++ {
		c.members[p.matches[n]].node, err = p.take(s)
	}
	return err
}
