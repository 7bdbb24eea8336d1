// This file passes the members that no change wants, which is most of the work.

package rewrite

import (
	"math"

	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/scan"
)

// jump passes members that no state wants, from the one at text[i]. It returns the offset of the
// next member, or else that of the closing bracket.
func (w *walker) jump(c *container, i int) (next int, more bool) {
	next, more = i, true
	switch s := &w.steps[c.states[0].at]; {
	case c.opener == '[':
		if c.isValid && !c.mustCount {
			next, more = w.passElements(c, i)
		}
	case c.isValid && len(c.states) == 1 && s.kind == toKey:
		c.key = s.text
		if next, c.valueAt, _ = scan.FindMember(w.text, i, s.text); next < 0 {
			next, more = c.valueAt, false
		}
	default:
		next, more = w.passMembers(c, i)
	}
	if next > i && c.holdsBack {
		w.resume(c, i)
	}
	return next, more
}

// everyKey is what a wildcard wants.
const everyKey = math.MaxUint64

func bitOf(key string) uint64 {
	if key == "" {
		return 1
	}
	return 1 << ((uint(key[0]) + 5*uint(len(key))) % 64)
}

func (w *walker) wantedKeys(states []state) (bits uint64) {
	for n := range states {
		s := &w.steps[states[n].at]
		if bits |= bitOf(s.text); s.isWildcard() {
			return everyKey
		}
	}
	return bits
}

// passMembers passes those with a plain key that is surely not wanted. It stops after the sample,
// so that [walker.adapt] gets its turn.
func (w *walker) passMembers(c *container, i int) (next int, more bool) {
	text := w.text
	for more = true; more && c.count != sampleSize && i < len(text) && text[i] == '"'; c.count++ {
		quote := scan.PlainEnd(text, i+1)
		if quote == 0 || quote+1 == len(text) || text[quote+1] != ':' {
			break
		}
		key, at := view.String(text[i+1:quote]), scan.SkipSpace(text, quote+2)
		if c.wanted&bitOf(key) != 0 {
			c.key, c.valueAt = key, at
			break
		}
		var code scan.Code
		if i, more, code = scan.Next(text, w.skip(at), '}'); code != scan.OK {
			return w.giveUp(), false
		}
	}
	return i, more
}

// passElements needs the array valid.
func (w *walker) passElements(c *container, i int) (next int, more bool) {
	wanted := math.MaxInt
	for _, st := range c.states {
		if w.steps[st.at].kind == toIndex && !st.met {
			wanted = min(wanted, st.index)
		}
	}
	// It stops one element early, because the wanted one may be that which would follow the last.
	distance := max(wanted-c.count-1, 0)
	next, more, _ = scan.FindElement(w.text, i, distance)
	switch {
	case more:
		c.count += distance
	case wanted < math.MaxInt:
		c.mustCount = true
		return i, true
	}
	return next, more
}
