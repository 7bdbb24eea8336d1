// This file finds, adds and removes the members of an object, each in constant time on average.

package patch

import (
	"slices"

	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/scan"
)

// An object gets a map once it has more than minWide members, and has been searched minSearches times.
const minWide, minSearches = 32, 8

func (c *container) readMembers(s *source, i int) {
	for more := true; more; {
		key, at := scan.KeyText(s.text, i)
		m := c.add(view.String(key), view.String(s.text[i:at]))
		m.node = s.valueAt(at)
		i, more = m.next('}')
	}
}

// add appends a member, whose value is left to the caller.
func (c *container) add(key, head string) *member {
	if len(c.members) == cap(c.members) {
		c.members = slices.Grow(c.members, len(c.members))
	}
	c.members, c.count = append(c.members, member{}), c.count+1
	m := &c.members[len(c.members)-1]
	m.key, m.head, m.count = key, head, 1
	if c.lastWith != nil {
		c.note(len(c.members) - 1)
	}
	return m
}

func (c *container) note(n int) {
	m := &c.members[n]
	if last, ok := c.lastWith[m.key]; ok {
		m.previous = last
	} else {
		m.previous = -1
	}
	c.lastWith[m.key] = n
}

// find appends the numbers of the members with key, the last of them first.
func (c *container) find(matches []int, key string) []int {
	if c.searches++; c.lastWith == nil && len(c.members) > minWide && c.searches > minSearches {
		c.lastWith = make(map[string]int, c.count)
		for n := range c.members {
			if c.members[n].count > 0 {
				c.note(n)
			}
		}
	}
	if c.lastWith != nil {
		for n, ok := c.lastWith[key]; ok && n >= 0; n = c.members[n].previous {
			matches = append(matches, n)
		}
		return matches
	}
	for n := len(c.members) - 1; n >= 0; n-- {
		if m := &c.members[n]; m.key == key && m.count > 0 {
			matches = append(matches, n)
		}
	}
	return matches
}

// removeMembers takes all that find has given for one key.
func (c *container) removeMembers(matches []int) {
	for _, n := range matches {
		delete(c.lastWith, c.members[n].key)
		c.members[n] = member{}
	}
	if c.count -= len(matches); c.count == 0 {
		c.lead = ""
	}
	if len(c.members) > minWide && c.count < len(c.members)/2 {
		c.members = slices.DeleteFunc(c.members, func(m member) bool { return m.count == 0 })
		c.lastWith, c.searches = nil, 0
	}
}
