// This file puts the members of an object in order.

package canonical

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/machjson/machjson/internal/text/scan"
)

// A member is a chain of segments, the last of which ends in a comma or a brace.
type member struct {
	prefix      uint64 // orders most keys by itself
	pos         int    // of the key in the document
	key         span   // in the document, or with a negative start, in writer.texts
	first, last int
}

type span struct{ start, end int }

// object passes the object at doc[i], and returns its end.
func (w *writer) object(i int) (end int) {
	if i = w.dropSpace(i + 1); w.doc[i] == '}' {
		return i + 1
	}
	from, texts, head := len(w.members), len(w.texts), len(w.segments)-1
	for {
		first := w.newSegment(i)
		keyEnd, key := w.string(i, true)
		end = w.dropSpace(w.value(w.dropSpace(w.dropSpace(keyEnd) + 1)))
		w.members = slices.Grow(w.members, 1)[:len(w.members)+1]
		m := &w.members[len(w.members)-1]
		m.prefix, m.pos, m.key, m.first, m.last = prefixOf(w.text(key)), i, key, first, len(w.segments)-1
		if w.doc[end] == '}' {
			break
		}
		i = w.dropSpace(end + 1)
	}
	w.link(head, w.members[from:], end+1)
	w.members, w.texts = w.members[:from], w.texts[:texts]
	return end + 1
}

// newSegment ends the last segment before doc[i], and returns the number of the one that starts there.
func (w *writer) newSegment(i int) int {
	n, at := len(w.segments), len(w.draft)+i-w.copied
	w.segments[n-1].end, w.segments[n-1].next = at, n
	w.segments = append(w.segments, segment{start: at})
	return n
}

// link chains the members in their order, between the segment head and the text from the offset end on.
func (w *writer) link(head int, members []member, end int) {
	if w.sort(members) && len(w.segments) == head+1+len(members) { // all of it is in order as it stands
		w.segments = w.segments[:head+1]
		w.segments[head].next = 0
		return
	}
	after := w.newSegment(end)
	last := &w.segments[head]
	for n := range members {
		last.next, last = members[n].first, &w.segments[members[n].last]
		last.final = ','
	}
	last.next, last.final = after, '}'
}

// sort sorts members, refuses repeated keys, and reports whether they were in order.
func (w *writer) sort(members []member) (wasSorted bool) {
	const few = 48 // up to here, insertion is faster
	wasSorted = true
	if len(members) > few {
		compare := func(a, b member) int { return w.compare(&a, &b) }
		if wasSorted = slices.IsSortedFunc(members, compare); !wasSorted {
			slices.SortFunc(members, compare)
		}
	}
	for n := 1; n < len(members); n++ {
		m, to := members[n], n
		for ; to > 0 && m.prefix <= members[to-1].prefix && w.compare(&m, &members[to-1]) < 0; to-- {
			members[to], wasSorted = members[to-1], false
		}
		members[to] = m
		if to > 0 && m.prefix == members[to-1].prefix && string(w.text(m.key)) == string(w.text(members[to-1].key)) {
			w.refuse(m.pos, "this key is repeated")
		}
	}
	return wasSorted
}

func (w *writer) text(key span) []byte {
	if key.start < 0 {
		return w.texts[^key.start:key.end]
	}
	return w.doc[key.start:key.end:len(w.doc)]
}

// compare orders members by their keys in UTF-16, and those with the same key by their places.
func (w *writer) compare(a, b *member) int {
	if a.prefix != b.prefix {
		return cmp.Compare(a.prefix, b.prefix)
	}
	x, y := w.text(a.key), w.text(b.key)
	for i := range min(len(x), len(y)) {
		if x[i] != y[i] {
			return cmp.Compare(rank(x[i]), rank(y[i]))
		}
	}
	return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(a.pos, b.pos))
}

// rank makes the bytes of UTF-8 sort as UTF-16 does. The two differ only in that U+E000 to U+FFFF,
// which start with 0xEE or 0xEF, come after the characters that need surrogates.
func rank(c byte) byte {
	if c|1 == 0xEF {
		return c + 0x10
	}
	return c
}

// prefixOf returns the ranks of the first eight bytes of key, the first in the highest byte.
func prefixOf(key []byte) (prefix uint64) {
	const nonASCII = 0x8080808080808080
	if cap(key) >= 8 {
		prefix = bits.ReverseBytes64(scan.Word(key[:8], 0)) &^ (math.MaxUint64 >> (8 * uint(len(key))))
		if prefix&nonASCII == 0 {
			return prefix
		}
	}
	prefix = 0
	for i, c := range key[:min(len(key), 8)] {
		prefix |= uint64(rank(c)) << (56 - 8*i)
	}
	return prefix
}
