// Package equal compares JSON texts by value.
package equal

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/machjson/machjson/internal/text/number"
	"github.com/machjson/machjson/internal/text/scan"
)

// Values reports whether two valid documents hold the same value. Strings and keys are compared as
// a decoder reads them. The members that share a key must be equal in their order, so that the
// documents are the same to a reader that takes the first and to one that takes the last.
func Values(a, b []byte) bool {
	if bytes.Equal(a, b) {
		return true
	}
	x, y := side{text: scan.RepairUTF8(a)}, side{text: scan.RepairUTF8(b)}
	_, _, same := values(&x, scan.SkipSpace(x.text, 0), &y, scan.SkipSpace(y.text, 0))
	return same
}

// A side is one of the two documents.
type side struct {
	text     []byte
	skipper  scan.Skipper
	members  []member // of the open objects whose keys have another order
	unquoted []byte
}

type member struct {
	key   []byte
	value int
}

// values compares the values at x.text[i] and y.text[j]. If they are the same, it returns their ends.
func values(x *side, i int, y *side, j int) (xEnd, yEnd int, same bool) {
	first := x.text[i]
	switch {
	case first <= '9' && first != '"' && y.text[j] <= '9' && y.text[j] != '"':
		xEnd, _ = scan.Number(x.text, i)
		yEnd, _ = scan.Number(y.text, j)
		a, b := x.text[i:xEnd], y.text[j:yEnd]
		return xEnd, yEnd, bytes.Equal(a, b) || number.Equal(a, b)
	case first != y.text[j]:
		return 0, 0, false
	case first == '"':
		return sameStrings(x, i, y, j)
	case first|0x20 != '{':
		xEnd, _ = scan.Scalar(x.text, i)
		return xEnd, j + xEnd - i, true
	}
	i, xMore := scan.Enter(x.text, i)
	j, yMore := scan.Enter(y.text, j)
	for xMore && yMore {
		if first == '{' {
			if xEnd, yEnd, same = sameStrings(x, i, y, j); !same {
				return inAnyOrder(x, i, y, j)
			}
			i, j = x.afterColon(xEnd), y.afterColon(yEnd)
		}
		if i, j, same = values(x, i, y, j); !same {
			return 0, 0, false
		}
		i, xMore, _ = scan.Next(x.text, i, first+2)
		j, yMore, _ = scan.Next(y.text, j, first+2)
	}
	return i + 1, j + 1, xMore == yMore
}

func (s *side) afterColon(keyEnd int) int {
	return scan.SkipSpace(s.text, scan.SkipSpace(s.text, keyEnd)+1)
}

func sameStrings(x *side, i int, y *side, j int) (xEnd, yEnd int, same bool) {
	xEnd, xFlags, _ := scan.String(x.text, i)
	if bytes.HasPrefix(y.text[j:], x.text[i:xEnd]) {
		return xEnd, j + xEnd - i, true
	}
	yEnd, yFlags, _ := scan.String(y.text, j)
	if (xFlags|yFlags)&scan.Escaped == 0 {
		return 0, 0, false
	}
	x.unquoted, _ = scan.Unquote(x.unquoted[:0], x.text[i+1:xEnd-1], false)
	y.unquoted, _ = scan.Unquote(y.unquoted[:0], y.text[j+1:yEnd-1], false)
	return xEnd, yEnd, bytes.Equal(x.unquoted, y.unquoted)
}

// inAnyOrder compares the rest of two objects, from the members at x.text[i] and y.text[j].
func inAnyOrder(x *side, i int, y *side, j int) (xEnd, yEnd int, same bool) {
	from := len(x.members) // which is also that of y, since all that is open has had as many members
	xEnd, yEnd = x.sortMembers(i), y.sortMembers(j)
	if len(x.members) != len(y.members) {
		return 0, 0, false
	}
	for n := from; n < len(x.members); n++ {
		a, b := x.members[n], y.members[n]
		if !bytes.Equal(a.key, b.key) {
			return 0, 0, false
		}
		if _, _, same = values(x, a.value, y, b.value); !same {
			return 0, 0, false
		}
	}
	x.members, y.members = x.members[:from], y.members[:from]
	return xEnd, yEnd, true
}

// sortMembers adds the members from text[i] on in the order of their keys, and returns the object's end.
func (s *side) sortMembers(i int) (end int) {
	from := len(s.members)
	for more := true; more; {
		key, at := scan.KeyText(s.text, i)
		s.members = append(s.members, member{key, at})
		i, more, _ = scan.Next(s.text, s.skipper.End(s.text, at), '}')
	}
	slices.SortFunc(s.members[from:], func(a, b member) int {
		return cmp.Or(bytes.Compare(a.key, b.key), cmp.Compare(a.value, b.value))
	})
	return i + 1
}
