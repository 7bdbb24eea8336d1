// This file sorts the keys of a map.

package encode

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"

	"github.com/machjson/machjson/internal/memory/view"
)

// sort returns members in the order of their keys, perhaps in other memory of the level.
func (l *mapLevel) sort(members []Member) []Member {
	count := len(members)
	if count <= fewKeys {
		sortFew(members)
		return members
	}
	if count > len(l.sorted) {
		l.order, l.spareOrder, l.sorted = resized(l.order, count), resized(l.spareOrder, count), resized(l.sorted, count)
	}
	skip := 0
	if count >= worthMerging {
		skip = commonPrefix(members, 0)
	}
	l.sortAfter(skip, l.sorted[:count], members, l.order[:count])
	return l.sorted[:count]
}

const fewKeys, worthMerging = 2, 14

func sortFew(members []Member) {
	for i := 1; i < len(members); i++ {
		for j := i; j > 0 && precedes(members[j].Key, members[j-1].Key); j-- {
			members[j], members[j-1] = members[j-1], members[j]
		}
	}
}

// sortAfter fills to with the members in from, whose keys agree in their first skip bytes. It sorts
// plain integers that hold the next bytes above an index, and then does the same for each tie.
func (l *mapLevel) sortAfter(skip int, to, from []Member, order []uint64) {
	indexMask := uint64(1)<<bits.Len(uint(len(from))) - 1
	words := l.spareOrder[:len(from)]
	for i := range from {
		words[i] = leadingWord(from[i].Key[skip:])&^indexMask | uint64(i)
	}
	sortWords(order, words, indexMask)
	for i, word := range order {
		to[i] = from[word&indexMask]
	}
	for end := 1; end < len(order); end++ {
		if order[end]^order[end-1] > indexMask {
			continue
		}
		start := end - 1
		for end++; end < len(order) && order[end]^order[start] <= indexMask; {
			end++
		}
		tied := to[start:end]
		if len(tied) <= 2*fewKeys {
			sortFew(tied)
		} else if longer := commonPrefix(tied, skip); longer > skip {
			for i := range tied { // copy cannot be interrupted
				from[start+i] = tied[i]
			}
			l.sortAfter(longer, tied, from[start:end], order[start:end])
		} else { // keys that are equal, or that only zero bytes tell apart
			slices.SortFunc(tied, compareKeys)
		}
	}
}

// sortWords fills sorted with distinct words in their order, perhaps without regard to the bits in ignored.
// It changes words. Many are sorted by one byte after the other, from the lowest. No way of sorting
// here has branches for the processor to guess at.
func sortWords(sorted, words []uint64, ignored uint64) {
	const worthCounting = 320
	if len(words) < worthCounting {
		if len(words) >= worthMerging {
			copy(sorted, words)
		}
		mergeSort(sorted, words)
		return
	}
	var differing uint64
	for _, word := range words {
		differing |= word ^ words[0]
	}
	from, to := words, sorted
	for shift := 0; shift < 64; shift += 8 {
		if byte(differing&^ignored>>shift) != 0 {
			sortByByte(to, from, shift)
			from, to = to, from
		}
	}
	for i, word := range from { //nolint:staticcheck // copy cannot be interrupted
		sorted[i] = word
	}
}

// mergeSort orders the distinct words in to. It needs a copy of them in from, which it changes. For a few, that copy alone will do.
func mergeSort(to, from []uint64) {
	if len(to) < worthMerging { // a word's place is the number of smaller ones
		for _, word := range from {
			var place uint64
			for _, other := range from {
				_, isSmaller := bits.Sub64(other, word, 0)
				place += isSmaller
			}
			to[place] = word
		}
		return
	}
	half := len(to) / 2
	mergeSort(from[:half], to[:half])
	mergeSort(from[half:], to[half:])
	// Half of the words are taken from the front, and half from the back, so neither run can be passed.
	a, b, y, z := 0, half, half-1, len(to)-1
	for i := range half {
		_, takesB := bits.Sub64(from[b], from[a], 0)
		_, takesY := bits.Sub64(from[z], from[y], 0)
		to[i], to[len(to)-1-i] = min(from[a], from[b]), max(from[y], from[z])
		a, b, y, z = a+1-int(takesB), b+int(takesB), y-int(takesY), z-1+int(takesY)
	}
	if len(to)%2 != 0 {
		if to[half] = from[b]; a <= y {
			to[half] = from[a]
		}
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
func leadingWord(s string) uint64 {
	switch b, n := view.Bytes(s), len(s); {
	case n >= 8:
		return binary.BigEndian.Uint64(b)
	case n >= 4: // two loads that overlap
		return uint64(binary.BigEndian.Uint32(b))<<32 | uint64(binary.BigEndian.Uint32(b[n-4:]))<<((64-8*n)&63)
	case n > 0:
		return uint64(b[0])<<56 | uint64(b[n/2])<<((56-8*(n/2))&63) | uint64(b[n-1])<<((64-8*n)&63)
	}
	return 0
}
