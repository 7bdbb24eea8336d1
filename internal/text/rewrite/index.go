// This file keeps many changes to one wide container from costing their number times its width.

package rewrite

import (
	"cmp"
	"slices"
	"sort"
	"strings"
)

// minIndexed is how many states a wide container must have for them to be sorted.
const minIndexed = 32

// A target is the member that a state wants: a key, or the place of an element.
type target struct {
	key   string
	place int
}

var everyMember, noMember = target{place: -1}, target{place: -2}

func (w *walker) targetOf(c *container, n int32) target {
	switch s := &w.steps[c.states[n].at]; {
	case s.isWildcard():
		return everyMember
	case c.opener == '{' && s.fits('{'):
		return target{key: s.text}
	case c.opener == '[' && s.kind == toIndex:
		return target{place: c.states[n].index}
	}
	return noMember
}

// compare orders the state n and the state m, which wants t, by their targets and then by their turns.
func (w *walker) compare(c *container, n int32, t target, m int32) int {
	own := w.targetOf(c, n)
	return cmp.Or(cmp.Compare(own.place, t.place), strings.Compare(own.key, t.key), cmp.Compare(n, m))
}

// makeIndex returns the numbers of c's states in sorted order.
func (w *walker) makeIndex(c *container) []int32 {
	from := len(w.indexes)
	for n := range c.states {
		w.indexes = append(w.indexes, int32(n))
	}
	index := w.indexes[from:]
	slices.SortFunc(index, func(n, m int32) int { return w.compare(c, n, w.targetOf(c, m), m) })
	return index
}

// lookUp returns the first of c.states[from:] that wants the given member, or len(c.states).
func (w *walker) lookUp(c *container, from int, key string, place int) int {
	own, first := target{key: key}, len(c.states)
	if c.opener == '[' {
		own = target{place: place}
	}
	for _, t := range [...]target{own, everyMember} {
		i := sort.Search(len(c.index), func(i int) bool { return w.compare(c, c.index[i], t, int32(from)) >= 0 })
		if i < len(c.index) && w.targetOf(c, c.index[i]) == t {
			first = min(first, int(c.index[i]))
		}
	}
	return first
}
