package locate

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/scan"
)

// A Match is the outcome of one path: where its value starts, or a fault other than Syntax.
type Match struct {
	Start int
	Fault Fault
}

// littleText is the length of text, times the number of paths, up to which a search for each path
// is faster than a common pass, which has to sort the paths and to look at every key.
const littleText = 16 << 10

// FindMany is Find for several paths, with one element of matches for each. It reads no further than the
// last match. Its fault, if any, is of kind Syntax. Those of the matches have been confirmed.
func FindMany(b []byte, paths [][]any, matches []Match) (fault Fault) {
	oneByOne := len(b) <= littleText/max(len(paths), 1)
	if !oneByOne {
		fault = findTogether(b, paths, matches)
	}
	allFound := true
	for n := range matches {
		m := &matches[n]
		if oneByOne || m.Fault.Kind == Missing && slices.ContainsFunc(paths[n], needsOwnSearch) {
			m.Start, m.Fault = Find(b, paths[n])
		}
		allFound = allFound && m.Fault.Kind == None
	}
	if fault.Kind != None || !allFound {
		fault = Confirm(b, fault)
	}
	return fault
}

func findTogether(b []byte, paths [][]any, matches []Match) Fault {
	s := search{b: b, paths: paths, matches: matches}
	group := make([]int, len(paths))
	for n := range group {
		group[n] = n
		matches[n].Fault.Kind = Missing
	}
	// Sorted, the paths that pass through any one value stand together.
	slices.SortFunc(group, func(x, y int) int { return slices.CompareFunc(paths[x], paths[y], compareItems) })
	_, fault := s.value(scan.SkipSpace(b, 0), group, 0, false)
	return fault
}

// needsOwnSearch reports whether item is a key that the common pass, which compares bytes, may miss.
func needsOwnSearch(item any) bool {
	key, _ := item.(string)
	return isUncertain(key)
}

// compareItems puts indexes before keys.
func compareItems(x, y any) int {
	xKey, xIndex, xIsKey := ReadItem(x, '{')
	yKey, yIndex, yIsKey := ReadItem(y, '{')
	return cmp.Or(cmp.Compare(openerFor(xIsKey), openerFor(yIsKey)), cmp.Compare(xIndex, yIndex), cmp.Compare(xKey, yKey))
}

type search struct {
	b       []byte
	paths   [][]any
	matches []Match
}

// value serves the paths of group, whose first step items lead to b[i]. With toEnd it returns
// the value's end; otherwise it stops as soon as it can.
func (s *search) value(i int, group []int, step int, toEnd bool) (int, Fault) {
	for len(group) > 0 && len(s.paths[group[0]]) == step {
		s.matches[group[0]] = Match{Start: i}
		group = group[1:]
	}
	first, fitting := 0, 0
	for n, path := range group {
		item, opener := s.paths[path][step], byteAt(s.b, i)
		switch _, _, isKey := ReadItem(item, opener); {
		case opener != openerFor(isKey):
			s.matches[path].Fault = wrongKind(s.b, i, step, isKey)
		case isKey || item != Dash: // no element lies past the end
			first, fitting = n-fitting, fitting+1
		}
	}
	switch {
	case fitting > 0:
		return s.container(i, group[first:first+fitting], step, toEnd)
	case toEnd:
		end, code := scan.SkipLoose(s.b, i)
		return end, syntax(end, code)
	}
	return i, Fault{}
}

func (s *search) container(i int, group []int, step int, toEnd bool) (int, Fault) {
	closer := s.b[i] + 2
	c := progress{group: group, step: step}
	i, more := scan.Enter(s.b, i)
	for left := len(group); more && left > 0; {
		var wanted []int
		var code scan.Code
		if closer == '}' {
			i, wanted, code = s.nextMember(&c, i)
		} else if i, wanted, code = s.nextElement(&c, i); wanted == nil && code == scan.OK {
			return i + 1, Fault{}
		}
		if code != scan.OK {
			return 0, syntax(i, code)
		}
		left -= len(wanted)
		end, fault := s.value(i, wanted, step+1, toEnd || left > 0)
		if fault.Kind != None || !toEnd && left == 0 {
			return end, fault
		}
		if i, more, code = scan.Next(s.b, end, closer); code != scan.OK {
			return 0, syntax(i, code)
		}
	}
	return leave(s.b, i)
}

// leave returns the end of the container that b[i] is directly inside, or closes.
func leave(b []byte, i int) (int, Fault) {
	i, code := scan.SkipElements(b, i, math.MaxInt)
	return i + 1, syntax(i, code)
}

// A progress says how far a search has come in one container.
type progress struct {
	group []int
	step  int
	index int    // in an array: of the next element
	taken []bool // in an object: by place in group, whether the key has been met
}

// sameItem returns the start of group whose paths agree at step.
func (s *search) sameItem(group []int, step int) []int {
	n := 1
	for n < len(group) && compareItems(s.paths[group[n]][step], s.paths[group[0]][step]) == 0 {
		n++
	}
	return group[:n]
}

// nextMember reads the key at b[i] and returns where its value is, and the paths that want it.
func (s *search) nextMember(c *progress, i int) (at int, wanted []int, code scan.Code) {
	bodyEnd, at, flags, code := scan.Key(s.b, i)
	if code != scan.OK {
		return at, nil, code
	}
	body := s.b[i+1 : bodyEnd]
	if flags&scan.Escaped != 0 {
		body, _ = scan.Unquote(nil, body, false)
	}
	key := view.String(body)
	n, found := sort.Find(len(c.group), func(n int) int {
		item, _, _ := ReadItem(s.paths[c.group[n]][c.step], '{')
		return cmp.Compare(key, item)
	})
	if !found || c.taken != nil && c.taken[n] {
		return at, nil, scan.OK
	}
	if c.taken == nil {
		c.taken = make([]bool, len(c.group))
	}
	c.taken[n] = true
	return at, s.sameItem(c.group[n:], c.step), scan.OK
}

// nextElement moves to the next element that some paths want, or else to the closing bracket.
func (s *search) nextElement(c *progress, i int) (at int, wanted []int, code scan.Code) {
	index, _ := s.paths[c.group[0]][c.step].(int)
	at, found, code := scan.FindElement(s.b, i, index-c.index)
	if !found {
		return at, nil, code
	}
	wanted = s.sameItem(c.group, c.step)
	c.group, c.index = c.group[len(wanted):], index+1
	return at, wanted, scan.OK
}
