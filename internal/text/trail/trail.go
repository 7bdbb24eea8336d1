// Package trail finds the path to a place in a document. Engines keep no
// track of where they are, because only errors need to know.
package trail

import (
	"slices"

	"github.com/machjson/machjson/internal/text/scan"
)

// Step is one level of a path: a member of an object or an element of an array.
type Step struct {
	Key     string
	Index   int
	InArray bool
}

// A Level is a container that is open at some place.
type Level struct {
	Start            int // of its bracket
	KeyStart, KeyEnd int // of the current member's key and any space after it; KeyEnd is 0 until that key is whole
	Index            int // of the current element
	InArray          bool
}

// Path returns the path from the first value in src to the value that contains
// or starts at pos. A key belongs to its object. The text before pos must be
// the start of valid JSON; what follows does not matter.
func Path(src []byte, pos int) []Step {
	return stepsOf(LevelsAt(make([]Level, 0, 8), src, pos), src)
}

// A Follower finds the paths of several places in Text, in one pass.
type Follower struct {
	Text []byte
	open []Level
	pos  int // not inside a string
}

// PathAt is [Path] for valid text, except that a key has the path of its value. No place may lie before the last.
func (f *Follower) PathAt(pos int) []Step {
	var last comma
	f.open, last = followFrom(f.open, f.Text[:max(f.pos, pos)], f.pos)
	f.pos = max(f.pos, last.next)
	return stepsOf(withKeys(slices.Clone(f.open), f.Text), f.Text)
}

func stepsOf(open []Level, src []byte) []Step {
	path := make([]Step, 0, len(open))
	for _, l := range open {
		if l.InArray {
			path = append(path, Step{Index: l.Index, InArray: true})
		} else if l.KeyEnd != 0 {
			path = append(path, Step{Key: string(l.Key(src))})
		}
	}
	return path
}

// Key returns the text of the current member's key, or nil. It may be a part of src.
func (l *Level) Key(src []byte) []byte {
	if l.KeyEnd == 0 {
		return nil
	}
	end := scan.TextEnd(src[:l.KeyEnd])
	if scan.IsPlain(src, l.KeyStart, end) {
		return src[l.KeyStart+1 : end-1]
	}
	return scan.Text(src[l.KeyStart:end])
}

// Opening returns the offset of the bracket of the innermost container that is
// open at pos, or 0 if there is none.
func Opening(src []byte, pos int) int { return innermostAt(src, pos).Start }

// KeyBefore returns the offset of the key whose value starts at or after pos,
// where pos lies past the colon.
func KeyBefore(src []byte, pos int) int { return innermostAt(src, pos).KeyStart }

func innermostAt(src []byte, pos int) Level {
	if open := LevelsAt(nil, src, pos); len(open) > 0 {
		return open[len(open)-1]
	}
	return Level{}
}

// LevelsAt returns the containers that are open at pos, outermost first. It uses room if that is enough.
func LevelsAt(room []Level, src []byte, pos int) []Level {
	text := src[:max(0, min(pos, len(src)))]
	open, _ := follow(room, text)
	return withKeys(open, text)
}

// AtLastComma returns the offset of the last comma in text, or 0, and the containers that are open
// just before it. text must be the start of valid JSON.
func AtLastComma(text []byte) (open []Level, offset int) {
	open, last := follow(nil, text)
	if last.offset == 0 {
		return nil, 0
	}
	// The outer ones may have closed since, but without a comma no other can have taken their place.
	return withKeys(append(open[:last.depth], last.level), text), last.offset
}

// A comma is a place in a container that lies inside depth others.
type comma struct {
	offset, depth int
	level         Level // as it was before the comma
	next          int   // the offset after the last punctuation of any kind
}

// follow returns the containers that are open at the end of text, and the last comma in it.
// It reads no keys: each KeyStart is only where the member starts, or the space before it.
func follow(room []Level, text []byte) (open []Level, last comma) {
	return followFrom(room[:0], text, 0)
}

// followFrom goes on from an offset outside any string, at which the given containers are open.
func followFrom(open []Level, text []byte, from int) (_ []Level, last comma) {
	for i := range scan.Punctuation(text[from:]) {
		i += from
		switch c, top := text[i], len(open)-1; {
		case c == '{' || c == '[':
			open = append(open, Level{Start: i, KeyStart: i + 1, InArray: c == '['})
		case top < 0:
		case c == '}' || c == ']':
			open = open[:top]
		case c == ',':
			last = comma{offset: i, depth: top, level: open[top]}
			if open[top].KeyStart = i + 1; open[top].InArray {
				open[top].Index++
			}
		}
		last.next = i + 1
	}
	return open, last
}

// withKeys finds the keys of levels that come from follow.
func withKeys(open []Level, text []byte) []Level {
	for n := range open {
		l := &open[n]
		if l.KeyStart = scan.SkipSpace(text, l.KeyStart); !l.InArray && l.KeyStart < len(text) && text[l.KeyStart] == '"' {
			if end, _, code := scan.String(text, l.KeyStart); code == scan.OK {
				l.KeyEnd = scan.SkipSpace(text, end)
			}
		}
	}
	return open
}
