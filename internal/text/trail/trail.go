// Package trail finds the path to a place in a document. Engines keep no
// track of where they are, because only errors need to know.
package trail

import "github.com/machjson/machjson/internal/text/scan"

// Step is one level of a path: a member of an object or an element of an array.
type Step struct {
	Key     string
	Index   int
	InArray bool
}

// A Level is a container that is open at some place.
type Level struct {
	Start            int // of its bracket
	KeyStart, KeyEnd int // KeyEnd is 0 between members
	Index            int
	InArray          bool
}

// Path returns the path from the first value in src to the value that contains
// or starts at pos. A key belongs to its object. The text before pos must be
// the start of valid JSON; what follows does not matter.
func Path(src []byte, pos int) []Step {
	open := levelsAt(src, pos)
	path := make([]Step, 0, len(open))
	for _, l := range open {
		if l.InArray {
			path = append(path, Step{Index: l.Index, InArray: true})
		} else if l.KeyEnd != 0 {
			key, _ := scan.Unquote(nil, src[l.KeyStart+1:l.KeyEnd-1], true)
			path = append(path, Step{Key: string(key)})
		}
	}
	return path
}

// Opening returns the offset of the bracket of the innermost container that is
// open at pos, or 0 if there is none.
func Opening(src []byte, pos int) int {
	open := levelsAt(src, pos)
	if len(open) == 0 {
		return 0
	}
	return open[len(open)-1].Start
}

// KeyBefore returns the offset of the key whose value starts at or after pos,
// where pos lies past the colon.
func KeyBefore(src []byte, pos int) int {
	open := levelsAt(src, pos)
	if len(open) == 0 {
		return 0
	}
	return open[len(open)-1].KeyStart
}

// levelsAt returns the containers that are open at pos, outermost first.
func levelsAt(src []byte, pos int) []Level {
	var open []Level
	for i := 0; i < min(pos, len(src)); i++ {
		switch c, top := src[i], len(open)-1; {
		case c == '{' || c == '[':
			open = append(open, Level{Start: i, InArray: c == '['})
		case c == '"':
			end, _, code := scan.String(src, i)
			if code == scan.OK && end <= pos && top >= 0 && !open[top].InArray && open[top].KeyEnd == 0 {
				open[top].KeyStart, open[top].KeyEnd = i, end
			}
			i = max(i, end-1)
		case top < 0:
		case c == '}' || c == ']':
			open = open[:top]
		case c == ',':
			open[top].Index++
			open[top].KeyEnd = 0
		}
	}
	return open
}

// AtLastComma returns the offset of the last comma in text, or 0, and the containers that are open
// there. text must be the start of valid JSON without space. Only an array's Index is counted.
func AtLastComma(text []byte) (open []Level, comma int) {
	var innermost Level
	depth, memberStart := 0, 0
	for i := range scan.Punctuation(text) {
		switch c, top := text[i], len(open)-1; c {
		case '{', '[':
			open, memberStart = append(open, Level{Start: i, InArray: c == '['}), i+1
		case '}', ']':
			open = open[:top]
		case ':':
			open[top].KeyStart, open[top].KeyEnd = memberStart, i
		case ',':
			innermost, depth, comma, memberStart = open[top], top, i, i+1
			if innermost.InArray {
				open[top].Index++
			}
		}
	}
	if comma == 0 {
		return nil, 0
	}
	// The outer ones may have closed since, but without a comma no other can have taken their place.
	return append(open[:depth], innermost), comma
}
