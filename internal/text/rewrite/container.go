// This file passes the members of one container through the changes.

package rewrite

import (
	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/locate"
	"github.com/machjson/machjson/internal/text/scan"
)

// A container is an array or an object that is being walked.
type container struct {
	states []state
	top    int // the states of a member's value are walker.stack[top:]
	start  int
	opener byte
	count  int // of the members so far, including those that were removed or created

	isValid   bool    // all of it has been validated
	isWide    bool    // see [walker.adapt]
	wanted    uint64  // has the bit of each key that a state wants
	mustCount bool    // an array has proved shorter than an index, so no jump can tell its length
	index     []int32 // see index.go

	// A jump that has read the key of the member at hand leaves it here. Otherwise valueAt is 0.
	key     string
	valueAt int

	// While members are being left out or added, the separator after the last one that stays is
	// held back. In turn, it would be lost as soon as nothing followed it, and a bare comma would
	// be written for a later member. So it lasts until the time when its last follower is removed.
	holdsBack bool
	separator []byte // or the space after the opening bracket, while isEmpty
	isEmpty   bool
	lastsTo   int32
}

// container applies states to the container that opens at text[start], and returns its end.
func (w *walker) container(start int, states []state) int {
	if w.depth++; w.depth > scan.MaxDepth {
		return w.giveUp()
	}
	var c container
	c.states, c.start, c.opener, c.isValid = states, start, w.text[start], start < w.checked
	c.wanted, c.top = w.wantedKeys(states), len(w.stack)
	indexes := len(w.indexes)
	i, more := scan.Enter(w.text, start)
	for more {
		if c.count >= sampleSize && !c.isWide {
			w.adapt(&c, i)
		}
		c.valueAt = 0
		if c.index == nil && c.wanted != everyKey {
			if i, more = w.jump(&c, i); !more {
				break
			}
		}
		var code scan.Code
		if i, more, code = scan.Next(w.text, w.member(&c, i), c.opener+2); code != scan.OK || w.isBad {
			return w.giveUp()
		}
	}
	if w.isBad {
		return len(w.text)
	}
	w.create(&c, i)
	w.stack, w.indexes = w.stack[:c.top], w.indexes[:indexes]
	w.depth--
	return i + 1
}

// adapt prepares for a container that has proved to be wide, and whose next member starts at text[i].
func (w *walker) adapt(c *container, i int) {
	c.isWide = true
	if !c.isValid && i-c.start < minSampleBytes {
		end, code := scan.Value(w.text, c.start, w.depth-1)
		if c.isValid = code == scan.OK; c.isValid {
			w.checked = max(w.checked, end)
		} else {
			w.isBad = true
		}
	}
	if len(c.states) >= minIndexed {
		c.index = w.makeIndex(c)
	}
}

// member walks the member that starts at text[start], and returns its end.
func (w *walker) member(c *container, start int) (end int) {
	key, at := c.key, c.valueAt
	if c.opener == '[' {
		at = start
	} else if at == 0 {
		var bodyEnd int
		var flags scan.StringFlags
		var code scan.Code
		if bodyEnd, at, flags, code = scan.Key(w.text, start); code != scan.OK {
			return w.giveUp()
		}
		if key = view.String(w.text[start+1 : bodyEnd]); flags&scan.Escaped != 0 {
			key = w.unescaped(c, start, key)
		}
	}
	w.stack = w.stack[:c.top]
	states, last := w.route(c, key, 0)
	if last >= 0 && w.steps[last].kind != rename {
		end = w.overlook(at, states)
		w.holdBack(c, start, end)
		c.lastsTo = max(c.lastsTo, last)
		return end
	}
	if c.holdsBack {
		w.resume(c, start)
	}
	if last >= 0 {
		w.cut(start, w.skip(start))
		w.writeKey(w.steps[last].text)
	}
	return w.value(at, states)
}

// unescaped returns the text of the key at text[start], as far as c's states can tell.
func (w *walker) unescaped(c *container, start int, body string) string {
	if len(c.states) > 1 {
		w.key, _ = scan.Unquote(w.key[:0], view.Bytes(body), false)
		return view.String(w.key)
	}
	if wanted := w.steps[c.states[0].at].text; scan.IsKey(w.text, start, wanted) {
		return wanted
	}
	return "\xff" // which no step has, since it is not UTF-8
}

// route passes a member through c.states[n:], and adds to the states for its value, which it returns.
// last is the step that removes the member, or else the last that renames it, or -1.
func (w *walker) route(c *container, key string, n int) (inner []state, last int32) {
	place := c.count
	c.count++
	for last = -1; ; n++ {
		if c.index != nil {
			n = w.lookUp(c, n, key, place)
		}
		if n >= len(c.states) {
			return w.stack[c.top:], last
		}
		st := &c.states[n]
		switch s := &w.steps[st.at]; s.kind {
		case toKey, toDash:
			if s.text != key || c.opener != '{' {
				continue
			}
		case toIndex:
			if c.opener == '[' && st.index != place || c.opener == '{' && (!s.orKey || s.text != key) {
				continue
			}
		case toEnd:
			continue
		case toDeep:
			w.stack = w.appendState(w.stack, c.top, st.at)
			continue
		}
		st.met = true
		switch then := st.at + 1; w.steps[then].kind {
		case remove:
			if c.opener == '[' {
				w.shiftIndexes(c, n+1, place)
			}
			return w.stack[c.top:], then
		case displace:
			if w.willBeDisplaced(c, n) {
				return w.stack[c.top:], then
			}
		case rename:
			key, last = w.steps[then].text, then
		case putIfNew:
		default:
			w.stack = w.appendState(w.stack, c.top, then)
		}
	}
}

// shiftIndexes makes c.states[n:] overlook the element at place, which has been removed.
func (w *walker) shiftIndexes(c *container, n, place int) {
	for ; n < len(c.states); n++ {
		if st := &c.states[n]; w.steps[st.at].kind == toIndex && st.index >= place {
			st.index++
			c.index = nil // it may be out of order now
		}
	}
}

// holdBack leaves out text[start:end], which is a member, or nothing at the end of the last. It holds
// back the separator before it, unless an earlier one is being held.
func (w *walker) holdBack(c *container, start, end int) {
	if c.holdsBack {
		w.copied = end
		return
	}
	from := scan.TextEnd(w.text[:start])
	if w.text[from-1] == ',' {
		from = scan.TextEnd(w.text[:from-1])
	}
	c.holdsBack, c.separator, c.isEmpty, c.lastsTo = true, w.text[from:start], from == c.start+1, -1
	w.cut(from, end)
}

// resume ends holding back, before the member that starts at text[i].
func (w *walker) resume(c *container, i int) {
	w.write(c.separator)
	w.copied, c.holdsBack = i, false
}

// create adds the members that are missing to the container that closes at text[closer].
func (w *walker) create(c *container, closer int) {
	for n := range c.states {
		st := &c.states[n]
		switch s := &w.steps[st.at]; {
		case !s.creates || st.met || !s.fits(c.opener):
		case s.kind != toIndex || c.opener == '{' || st.index == c.count:
			if !c.holdsBack {
				end := scan.TextEnd(w.text[:closer])
				w.holdBack(c, end, end)
			}
			if c.isValid = true; c.count >= sampleSize && !c.isWide { // all of it has been walked
				w.adapt(c, closer)
			}
			w.addMember(c, n, closer)
		case s.insists:
			w.fail(s, locate.Missing, scan.OK, closer)
		}
	}
}

// addMember writes the member that c.states[n] creates. It starts as null, which gives way to a
// container or to the change's value.
func (w *walker) addMember(c *container, n, closer int) {
	at := c.states[n].at
	s, key := &w.steps[at], w.steps[at].text
	if at > c.lastsTo {
		c.separator = nil
	}
	w.stack = w.appendState(w.stack[:c.top], c.top, at+1)
	states, last := w.route(c, key, n+1)
	if last >= 0 && w.steps[last].kind != rename {
		c.lastsTo = max(c.lastsTo, last)
		w.muted++
		w.insert(closer, s, "null", 0, states)
		w.muted--
		return
	}
	if w.write(c.separator); len(c.separator) == 0 && !c.isEmpty {
		w.writeByte(',')
	}
	c.separator, c.isEmpty = nil, false
	if last >= 0 {
		key = w.steps[last].text
	}
	if c.opener == '{' {
		w.writeKey(key)
		w.writeByte(':')
	}
	if first := &w.steps[states[0].at]; first.kind >= put { // which spares most members the detour
		w.insert(closer, first, first.text, first.index, states[1:])
	} else {
		w.insert(closer, s, "null", 0, states)
	}
}
