// This file finds, inserts and removes the elements of an array, each in logarithmic time.
//
// The members of an array form a tree. Each is one element, or a group of further members, or a
// run of elements that is still text, and becomes a group when it is first reached.

package patch

import "slices"

const (
	maxGroup = 32

	// A run ends with the element that gives it this many bytes, or maxGroup elements.
	runBytes = 512
)

func (c *container) readElements(s *source, i int) {
	c.members = readRuns(c.members, s, i, len(s.text), maxGroup)
	for c.count = countOf(c.members); len(c.members) > maxGroup; {
		var groups []member
		for list := range slices.Chunk(c.members, maxGroup) {
			groups = append(groups, groupOf(list))
		}
		c.members = groups
	}
}

// readRuns appends the elements from s.text[i] up to the offset end, in runs of at most the given length.
func readRuns(list []member, s *source, i, end, length int) []member {
	for more := true; more && i < end; {
		list = append(list, member{node: node{source: s, start: i}})
		for m := &list[len(list)-1]; more && m.count < length && i-m.start < runBytes; m.count++ {
			m.end, m.tail = s.skipper.End(s.text, i), ""
			i, more = m.next(']')
		}
	}
	return list
}

func countOf(list []member) (count int) {
	for n := range list {
		count += list[n].count
	}
	return count
}

func groupOf(list []member) member { return member{group: slices.Clip(list), count: countOf(list)} }

// seek returns the list that has the element at index, and its place there. The index may be the
// array's length. It adds change, the number of elements that are about to be inserted, to the counts.
func (c *container) seek(index, change int) (list *[]member, n int) {
	if change > 0 && len(c.members) >= 2*maxGroup {
		c.members = []member{groupOf(c.members)}
	}
	c.count += change
	for list = &c.members; ; {
		for n = 0; n < len(*list)-1 && index >= (*list)[n].count; n++ {
			index -= (*list)[n].count
		}
		if n == len(*list) {
			return list, 0
		}
		m := &(*list)[n]
		switch {
		case m.group == nil && (m.count == 1 || index == m.count):
			return list, n + min(index, 1)
		case m.group == nil:
			m.group = readRuns(make([]member, 0, m.count), m.source, m.start, m.end, 1)
		case change > 0 && len(m.group) >= 2*maxGroup:
			second := groupOf(m.group[maxGroup:])
			*m = groupOf(m.group[:maxGroup])
			*list = slices.Insert(*list, n+1, second)
			if m = &(*list)[n]; index >= m.count {
				index, m = index-m.count, &(*list)[n+1]
			}
		}
		m.count, list = m.count+change, &m.group
	}
}

func (c *container) element(index int) *node {
	list, n := c.seek(index, 0)
	return &(*list)[n].node
}

func (c *container) insert(index int, value node) {
	list, n := c.seek(index, 1)
	*list = slices.Insert(*list, n, member{node: value, count: 1})
}

func (c *container) removeElement(index int) {
	list, n := c.seek(index, -1)
	if *list = slices.Delete(*list, n, n+1); c.count == 0 {
		c.lead = ""
	}
}
