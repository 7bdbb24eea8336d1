// This file finds out from input in which order a struct's keys really come. That is seldom the order
// of the fields: producers sort their keys, spell them in another case, and send some that nobody wants.

package plan

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/text/scan"
)

// A Step is one key that machine code expects of an object.
type Step struct {
	// Text is the key as it is written, from its opening quote up to the value.
	Text string

	Field    int  // an index into [Object.Fields], or -1 for a key that names none
	Optional bool // often absent
}

// Orders holds the steps for the structs that have been seen in input. A field has one step at most.
type Orders map[*Node][]Step

// These bound what a sample costs, whatever the input.
const (
	maxSampledDepth   = 64
	maxSampledItems   = 64 // of one list or map
	maxSampledMembers = 5000
	maxSampledKeys    = 400 // of one struct

	// MaxStepText is the length of the longest [Step.Text].
	MaxStepText = 63
)

// A Sample gathers the keys of the objects in some input. The zero Sample is empty.
type Sample struct {
	// ExactKeys says that keys match their fields only in exact case.
	ExactKeys bool

	// Members is how many have been seen so far.
	Members int

	structs map[*Node]*tally
}

// A tally is what a sample knows of one struct.
type tally struct {
	objects int
	keys    []seenKey // in an order that suits the latest object, and most of the earlier ones
}

type seenKey struct {
	text         string
	field, times int
}

// Add looks at the value that starts at src[i], for which n is the plan. The text need not be valid.
func (s *Sample) Add(n *Node, src []byte, i int) {
	if s.structs == nil {
		s.structs = map[*Node]*tally{}
	}
	s.value(n, src, i, 0)
}

// value returns the value's end, or -1 if the sample goes no further.
func (s *Sample) value(n *Node, src []byte, i, depth int) (end int) {
	if i >= len(src) || s.Members >= maxSampledMembers {
		return -1
	}
	for n != nil && n.Op == Pointer {
		n = n.Elem
	}
	switch {
	case n == nil || depth == maxSampledDepth:
	case n.Op == Struct && src[i] == '{' && n.Reached():
		return s.object(n, src, i, depth+1)
	case n.Op == Map && src[i] == '{', (n.Op == Slice || n.Op == Array) && src[i] == '[':
		return s.items(n.Elem, src, i, depth+1)
	}
	end, code := scan.SkipLoose(src, i)
	if code != scan.OK {
		return -1
	}
	return end
}

// items is value for a list or a map.
func (s *Sample) items(elem *Node, src []byte, i, depth int) (end int) {
	start, closer, code := i, src[i]+2, scan.OK // in ASCII, for both kinds of bracket
	i, more := scan.Enter(src, i)
	for count := 0; more; count++ {
		if count == maxSampledItems {
			return s.value(nil, src, start, depth)
		}
		if closer == '}' {
			_, i, _, code = scan.Key(src, i)
		}
		if code != scan.OK {
			return -1
		}
		i = s.value(elem, src, i, depth)
		if i < 0 {
			return -1
		}
		i, more, code = scan.Next(src, i, closer)
	}
	if code != scan.OK {
		return -1
	}
	return i + 1
}

func (s *Sample) object(n *Node, src []byte, i, depth int) (end int) {
	o := n.Object()
	var keys []seenKey
	for i, more := scan.Enter(src, i); ; s.Members++ {
		if !more {
			s.note(n, keys)
			return i + 1
		}
		_, value, _, code := scan.Key(src, i)
		if code != scan.OK {
			return -1
		}
		var field *Node
		if key, ok := s.identify(o, src[i:value]); ok {
			keys = append(keys, key)
			if key.field >= 0 {
				field = o.Fields[key.field].Node
			}
		}
		i = s.value(field, src, value, depth)
		if i < 0 {
			return -1
		}
		i, more, code = scan.Next(src, i, '}')
		if code != scan.OK {
			return -1
		}
	}
}

// identify says what a key stands for, given its text up to the value. It declines if that could
// depend on more than this text and ExactKeys.
func (s *Sample) identify(o *Object, text []byte) (key seenKey, ok bool) {
	if len(text) > MaxStepText {
		return key, false
	}
	text = bytes.Clone(text) // what is read here must be what is kept, even if the input is being changed
	bodyEnd, value, _, code := scan.Key(text, 0)
	if code != scan.OK || value != len(text) {
		return key, false
	}
	name, loneSurrogate := scan.Unquote(nil, text[1:bodyEnd], false)
	key = seenKey{text: string(text), field: o.Find(name, s.ExactKeys)}
	mayBeWanted := key.field < 0 && (o.Fallback != nil || o.HasLoose)
	return key, loneSurrogate < 0 && utf8.Valid(name) && !mayBeWanted
}

// note merges the keys of one object into the tally of its struct.
func (s *Sample) note(n *Node, keys []seenKey) {
	t := s.structs[n]
	if t == nil {
		t = new(tally)
		s.structs[n] = t
	}
	t.objects++
	next := 0 // the keys before this one in the tally have been passed
	for _, key := range keys {
		at := slices.IndexFunc(t.keys, func(k seenKey) bool { return k.text == key.text })
		switch {
		case at >= next:
			next = at
		case at >= 0: // an earlier object left its place open, and it was put too early
			key = t.keys[at]
			next--
			t.keys = slices.Insert(slices.Delete(t.keys, at, at+1), next, key)
		case len(t.keys) < maxSampledKeys:
			t.keys = slices.Insert(t.keys, next, key)
		default:
			continue
		}
		t.keys[next].times++
		next++
	}
}

// Update replaces the steps of each struct that the sample has seen.
func (s *Sample) Update(orders Orders) {
	// A key that is rarer than this costs more to test for than to look up.
	const rare, mostly = 0.1, 0.95
	for n, t := range s.structs {
		var steps []Step
		for _, key := range t.keys {
			share := float64(key.times) / float64(t.objects)
			hasStep := key.field >= 0 && slices.ContainsFunc(steps, func(s Step) bool { return s.Field == key.field })
			if share >= rare && !hasStep {
				steps = append(steps, Step{Text: key.text, Field: key.field, Optional: share < mostly})
			}
		}
		orders[n] = steps
	}
}
