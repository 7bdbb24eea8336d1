package encode

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"

	"github.com/machjson/machjson/internal/view"
)

// sort orders members by key, in place, and returns them. It sorts plain integers that hold the
// first bytes in which the keys differ above an index, and compares strings only to break ties.
func (l *mapLevel) sort(members []member) []member {
	if len(members) <= 4 {
		for i := 1; i < len(members); i++ {
			for j := i; j > 0 && precedes(members[j].Key, members[j-1].Key); j-- {
				members[j], members[j-1] = members[j-1], members[j]
			}
		}
		return members
	}
	skip := commonPrefix(members)
	indexMask := uint64(1)<<bits.Len(uint(len(members))) - 1
	order := l.order[:0]
	for i := range members {
		order = append(order, leadingWord(members[i].Key[skip:])&^indexMask|uint64(i))
	}
	slices.Sort(order)
	l.unsorted = append(l.unsorted[:0], members...)
	for i, word := range order {
		members[i] = l.unsorted[word&indexMask]
	}
	clear(l.unsorted)
	l.order = order
	for start, end := 0, 1; start < len(order); start, end = end, end+1 {
		for end < len(order) && order[end]^order[start] <= indexMask {
			end++
		}
		if end-start > 1 {
			slices.SortFunc(members[start:end], compareKeys)
		}
	}
	return members
}

// precedes is a < b without a call for keys whose first bytes differ.
func precedes(a, b string) bool {
	if a != "" && b != "" && a[0] != b[0] {
		return a[0] < b[0]
	}
	return a < b
}

func compareKeys(a, b member) int { return strings.Compare(a.Key, b.Key) }

func commonPrefix(members []member) int {
	prefix := members[0].Key
	for i := 1; i < len(members) && prefix != ""; i++ {
		key, n := members[i].Key, 0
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
