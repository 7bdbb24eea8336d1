// This file decides whether a member must make way for one that is renamed, which may lie further on.

package rewrite

import "github.com/machjson/machjson/internal/text/scan"

// The values of state.index before a step of the kind displace.
const (
	unknown = iota
	present
	absent
)

// willBeDisplaced reports whether the object has the key that is renamed after c.states[n].
func (w *walker) willBeDisplaced(c *container, n int) bool {
	st := &c.states[n]
	if st.index == unknown {
		if st.index = absent; w.has(c, n, w.steps[st.at+1].text) {
			st.index = present
		}
	}
	return st.index == present
}

// has reports whether the object has key once c.states[:n] have had their turn.
func (w *walker) has(c *container, n int, key string) bool {
	for n--; n >= 0; n-- {
		s, then := &w.steps[c.states[n].at], &w.steps[c.states[n].at+1]
		names := (s.kind == toKey || s.kind == toDash) && s.text == key
		switch {
		case names && s.creates:
			return true
		case names && then.kind == rename, (names || s.kind == toEach) && then.kind == remove:
			return false
		case s.kind == toKey && then.kind == rename && then.text == key && w.has(c, n, s.text):
			return true
		}
	}
	return w.textHas(c.start, key)
}

// textHas reports whether the object that opens at text[i] has key.
func (w *walker) textHas(i int, key string) bool {
	if w.checkAll(); w.isBad {
		return false
	}
	for i, more := scan.Enter(w.text, i); more; i, more, _ = scan.Next(w.text, w.skipper.End(w.text, i), '}') {
		if scan.IsKey(w.text, i, key) {
			return true
		}
		_, i, _, _ = scan.Key(w.text, i)
	}
	return false
}
