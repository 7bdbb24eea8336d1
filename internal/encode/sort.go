// This file sorts the keys of a map.

package encode

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"

	"github.com/machjson/machjson/internal/memory/view"
)

// sort orders members by key, in place, and returns them.
func (l *mapLevel) sort(members []Member) []Member {
	if len(members) <= fewKeys {
		sortFew(members)
		return members
	}
	if len(members) > len(l.unsorted) {
		l.order, l.unsorted = resized(l.order, len(members)), resized(l.unsorted, len(members))
	}
	l.sortAfter(0, members, l.order[:len(members)])
	return members
}

const fewKeys = 4

func sortFew(members []Member) {
	for i := 1; i < len(members); i++ {
		for j := i; j > 0 && precedes(members[j].Key, members[j-1].Key); j-- {
			members[j], members[j-1] = members[j-1], members[j]
		}
	}
}

// sortAfter orders keys that agree in their first skip bytes. It sorts plain integers that hold
// the next bytes in which the keys differ above an index, and then does the same for each tie.
func (l *mapLevel) sortAfter(skip int, members []Member, order []uint64) {
	skip = commonPrefix(members, skip)
	indexMask := uint64(1)<<bits.Len(uint(len(members))) - 1
	unsorted := l.unsorted[:len(members)]
	for i, m := range members {
		order[i], unsorted[i] = leadingWord(m.Key[skip:])&^indexMask|uint64(i), m
	}
	l.sortWords(order, indexMask)
	for i, word := range order {
		members[i] = unsorted[word&indexMask]
	}
	for start, end := 0, 1; start < len(order); start, end = end, end+1 {
		for end < len(order) && order[end]^order[start] <= indexMask {
			end++
		}
		switch tied := members[start:end]; {
		case len(tied) <= fewKeys:
			sortFew(tied)
		case len(tied) < len(members):
			l.sortAfter(skip, tied, order[start:end])
		default: // keys that are equal, or that only zero bytes tell apart
			slices.SortFunc(tied, compareKeys)
		}
	}
}

// sortWords orders words, perhaps without regard to the bits in ignored. Many are sorted by one byte
// after the other, from the lowest, which has no branches for the processor to guess at.
func (l *mapLevel) sortWords(words []uint64, ignored uint64) {
	const worthCounting = 96
	if len(words) < worthCounting {
		slices.Sort(words)
		return
	}
	var differing uint64
	for _, word := range words {
		differing |= word ^ words[0]
	}
	l.spareOrder = resized(l.spareOrder, len(words))
	from, to := words, l.spareOrder
	for shift := 0; shift < 64; shift += 8 {
		if byte(differing&^ignored>>shift) != 0 {
			sortByByte(to, from, shift)
			from, to = to, from
		}
	}
	for i, word := range from { //nolint:staticcheck // copy cannot be interrupted
		words[i] = word
	}
}

// sortByByte copies from to to in the order of the byte at shift, and keeps the order of ties.
func sortByByte(to, from []uint64, shift int) {
	var next [256]uint32
	for _, word := range from {
		next[byte(word>>(shift&63))]++
	}
	var total uint32
	for b, count := range &next {
		next[b], total = total, total+count
	}
	for _, word := range from {
		b := byte(word >> (shift & 63))
		to[next[b]] = word
		next[b]++
	}
}

// precedes is a < b without a call for keys whose first bytes differ.
func precedes(a, b string) bool {
	if a != "" && b != "" && a[0] != b[0] {
		return a[0] < b[0]
	}
	return a < b
}

func compareKeys(a, b Member) int { return strings.Compare(a.Key, b.Key) }

// commonPrefix returns how many bytes all keys start with, which is known to be at least known.
func commonPrefix(members []Member, known int) int {
	prefix := members[0].Key
	for i := 1; i < len(members) && len(prefix) > known; i++ {
		key, n := members[i].Key, known
		for n < len(prefix) && n < len(key) && key[n] == prefix[n] {
			n++
		}
		prefix = prefix[:n]
	}
	return len(prefix)
}

// leadingWord returns the first eight bytes of s, padded with zeros, as a big-endian number.
func leadingWord(s string) (word uint64) {
	if len(s) >= 8 {
		return binary.BigEndian.Uint64(view.Bytes(s[:8]))
	}
	for i := range len(s) {
		word |= uint64(s[i]) << (56 - 8*i)
	}
	return word
}
