// This file spares the most common single change the walk, whose fixed costs would double the time
// that a short document takes. It may decline any change: the walker defines every result.

package rewrite

import (
	"slices"

	"github.com/machjson/machjson/internal/text/scan"
)

// maxSpliced is the longest document for which it is worth trying.
const maxSpliced = 4 << 10

// splice is [One] for a valid document in which path leads through small containers to exactly one
// value, or lacks only its last key. It returns nil for any other.
func splice(doc []byte, path []any, value []byte) []byte {
	var room [96]uint32
	before, start, end := 0, scan.SkipSpace(doc, 0), scan.TextEnd(doc) // before is a comma or a bracket
	for n, item := range path {
		if doc[start]|0x20 != '{' || doc[scan.SkipSpace(doc, start+1)] == doc[start]+2 {
			return nil
		}
		marks := scan.Split(doc, start+1, room[:])
		if len(marks) == 0 || len(marks) == len(room) {
			return nil
		}
		index, isIndex := item.(int)
		key, _ := item.(string)
		switch {
		case isIndex && doc[start] == '[' && index < len(marks):
			if before = start; index > 0 {
				before = int(marks[index-1])
			}
			start, end = before, int(marks[index])
		case key != "" && doc[start] == '{' && scan.IsVerbatim(key):
			count := 0
			for m, from := 0, start; m < len(marks); m, from = m+2, int(marks[m+1]) {
				i, colon := scan.SkipSpace(doc, from+1), int(marks[m])
				if mayBe(doc[i+1:colon-1], key) && scan.IsKey(doc, i, key) {
					count, before, start, end = count+1, from, colon, int(marks[m+1])
				}
			}
			if count == 0 && value != nil && n == len(path)-1 {
				end = scan.TextEnd(doc[:end-1])
				out := append(append(newBuffer(len(doc)+len(`,"":`)+len(key)+len(value)), doc[:end]...), `,"`...)
				return slices.Clip(append(append(append(append(out, key...), `":`...), value...), doc[end:]...))
			}
			if count != 1 {
				return nil
			}
		default:
			return nil
		}
		start, end = scan.SkipSpace(doc, start+1), scan.TextEnd(doc[:end])
	}
	switch next := scan.SkipSpace(doc, end); { // a deletion takes a separator along
	case value != nil:
	case doc[next] == ',':
		start, end = scan.SkipSpace(doc, before+1), scan.SkipSpace(doc, next+1)
	case doc[before] == ',':
		start = scan.TextEnd(doc[:before])
	default:
		start = before + 1
	}
	return slices.Clip(append(append(append(newBuffer(len(doc)-(end-start)+len(value)), doc[:start]...), value...), doc[end:]...))
}

// mayBe rules out most bodies of a key, which space may lengthen, without a call.
func mayBe(body []byte, key string) bool {
	if len(body) == len(key) {
		return body[len(key)-1] == key[len(key)-1]
	}
	return len(body) > len(key) && (body[0] == key[0] || body[0] == '\\')
}
