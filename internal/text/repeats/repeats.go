// Package repeats finds keys that occur twice in an object, in linear time.
package repeats

import (
	"bytes"
	"encoding/binary"
	"iter"
	"math"

	"github.com/machjson/machjson/internal/text/scan"
)

// A Stack remembers the keys of each open object. The zero Stack is empty.
type Stack struct {
	levels []level
	prints []uint64 // a fingerprint for each of keys
	keys   [][]byte
}

type level struct {
	first int                 // index of its first key
	many  map[string]struct{} // takes over from the list in a large object

	// filter has one bit set for each listed key. Most new keys find theirs clear, and need no search.
	filter [8]uint64
}

// maxListed is how many keys of an object are searched one by one. Input can
// choose keys with equal fingerprints, but cannot slow down a map.
const maxListed = 64

// Open starts an object.
func (s *Stack) Open() { s.levels = append(s.levels, level{first: len(s.keys)}) }

// Close ends the innermost object.
func (s *Stack) Close() {
	top := &s.levels[len(s.levels)-1]
	clear(s.keys[top.first:])
	s.keys, s.prints, top.many = s.keys[:top.first], s.prints[:top.first], nil
	s.levels = s.levels[:len(s.levels)-1]
}

// closeTo ends objects until only the given number are open.
func (s *Stack) closeTo(depth int) {
	for len(s.levels) > depth {
		s.Close()
	}
}

// Reset ends all objects, and lets go of memory that only deep nesting needed.
func (s *Stack) Reset() {
	s.closeTo(0)
	if cap(s.levels)+cap(s.keys) > 16*maxListed {
		*s = Stack{}
	}
}

// Add notes a key of the innermost object, and reports whether it is new. The
// key must not change until that object is closed.
func (s *Stack) Add(key []byte) (isNew bool) {
	top := &s.levels[len(s.levels)-1]
	if top.many == nil && len(s.keys)-top.first == maxListed {
		top.many = make(map[string]struct{}, 4*maxListed)
		for _, old := range s.keys[top.first:] {
			top.many[string(old)] = struct{}{}
		}
	}
	if top.many != nil {
		before := len(top.many)
		top.many[string(key)] = struct{}{}
		return len(top.many) > before
	}
	mark := fingerprint(key)
	hash := mark * 0x9E3779B97F4A7C15
	word, bit := &top.filter[hash>>61], uint64(1)<<(hash>>55&63)
	if *word&bit != 0 {
		for i, other := range s.prints[top.first:] {
			if other == mark && bytes.Equal(s.keys[top.first+i], key) {
				return false
			}
		}
	}
	*word |= bit
	s.prints, s.keys = append(s.prints, mark), append(s.keys, key)
	return true
}

func fingerprint(key []byte) uint64 {
	n := len(key)
	switch {
	case n >= 8:
		return binary.LittleEndian.Uint64(key) ^ (binary.LittleEndian.Uint64(key[n-8:])+uint64(n))*0x9E3779B97F4A7C15
	case n > 0:
		return uint64(n) | uint64(key[0])<<8 | uint64(key[n/2])<<16 | uint64(key[n-1])<<24
	}
	return 0
}

// First returns the offset of the first key in value that repeats an earlier key
// of its object, or -1. Keys are compared after unescaping and, with fixUTF8, after
// replacing invalid UTF-8. The result means nothing unless value is valid JSON.
func (s *Stack) First(value []byte, fixUTF8 bool) (pos int) {
	return s.first(value, fixUTF8, math.MaxInt, nil)
}

// All yields the offset of each key that [Stack.First] could find.
func (s *Stack) All(value []byte, fixUTF8 bool) iter.Seq[int] {
	return func(yield func(int) bool) { s.first(value, fixUTF8, math.MaxInt, yield) }
}

// None reports whether [Stack.First] would find nothing, for text that has not been validated.
// It gives up where objects nest deeper than JSON may, since each takes far more memory than its brace.
func (s *Stack) None(text []byte, fixUTF8 bool) bool {
	return s.first(text, fixUTF8, scan.MaxDepth, nil) < 0
}

// first returns the offset of a repeat, or of an object that lies inside maxDepth others, or -1.
// first passes over the repeats for which goOn, unless that is nil, reports true.
func (s *Stack) first(value []byte, fixUTF8 bool, maxDepth int, goOn func(pos int) bool) (pos int) {
	if bytes.IndexByte(value, '{') < 0 {
		return -1
	}
	outside := len(s.levels)
	defer s.closeTo(outside)
	fixUTF8 = fixUTF8 && !scan.ValidUTF8(value)
	start := 0      // of the member, or of the space before it
	backslash := -1 // the first at or after the last key's start
	for i := range scan.Punctuation(value) {
		switch value[i] {
		case '{':
			if len(s.levels)-outside == maxDepth {
				return i
			}
			s.Open()
			start = i + 1
		case ',':
			start = i + 1
		case '}':
			s.closeTo(max(outside, len(s.levels)-1))
		case ':':
			first, end := scan.SkipSpace(value, start), i
			for end > first && value[end-1] != '"' {
				end--
			}
			start = i + 1
			if len(s.levels) == outside || end-first < len(`""`) || value[first] != '"' {
				continue // the text is not valid
			}
			if backslash < first {
				backslash = nextBackslash(value, first)
			}
			key := value[first+1 : end-1]
			if backslash < end || fixUTF8 {
				key = textOf(value[first:end], fixUTF8)
			}
			if !s.Add(key) && (goOn == nil || !goOn(first)) {
				return first
			}
		}
	}
	return -1
}

// nextBackslash returns the offset of the first backslash at or after b[i], or len(b).
func nextBackslash(b []byte, i int) int {
	if n := bytes.IndexByte(b[i:], '\\'); n >= 0 {
		return i + n
	}
	return len(b)
}

// textOf returns what a string literal stands for. One that is not valid stands for itself.
func textOf(literal []byte, fixUTF8 bool) []byte {
	end, flags, code := scan.String(literal, 0)
	text := literal[1 : len(literal)-1]
	if code == scan.OK && end == len(literal) && (flags&scan.Escaped != 0 || flags != 0 && fixUTF8) {
		text, _ = scan.Unquote(nil, text, fixUTF8)
	}
	return text
}
