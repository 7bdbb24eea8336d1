// Package orders finds out from input in which order a struct's keys really come. That is seldom the order
// of the fields: producers sort their keys, spell them in another case, and send some that nobody wants.
package orders

import (
	"slices"
	"unicode/utf8"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/text/scan"
)

// A Step is one key that machine code expects of an object.
type Step struct {
	// Text is the key as it is written, from its opening quote up to the value.
	Text string

	Field    int  // an index into [plan.Object.Fields], or -1 for a key that names none
	Optional bool // often absent
	Long     bool // it names no field, and its value is mostly so long that a return to the kernels pays
}

// Orders holds the steps for the structs that have been seen in input. A field has one step at most.
type Orders map[*plan.Node][]Step

// These bound what a sample costs, besides one pass over its input.
const (
	maxSampledDepth   = 64
	maxSampledItems   = 64 // of one list or map
	maxSampledMembers = 5000
	maxSampledKeys    = 400 // of one struct

	// MaxStepText is the length of the longest [Step.Text].
	MaxStepText = 63
)

const longValue = 512

// A Sample gathers the keys of the objects in some input. The zero Sample is empty.
type Sample struct {
	// ExactKeys says that keys match their fields only in exact case.
	ExactKeys bool

	// Members is how many have been seen so far.
	Members int

	structs map[*plan.Node]*tally
	open    []*seenKey // the keys so far of each object that is being read, outermost first
}

// A tally is what a sample knows of one struct.
type tally struct {
	objects int
	byText  map[string]*seenKey // nil for a key that cannot be predicted
	order   []*seenKey          // it suits the latest object, and most of the earlier ones
}

type seenKey struct {
	text         string
	field, times int
	longTimes    int // how often its value had longValue bytes or more
}

// Add looks at the value that starts at src[i], for which n is the plan. The text need not be valid.
func (s *Sample) Add(n *plan.Node, src []byte, i int) {
	if s.structs == nil {
		s.structs = map[*plan.Node]*tally{}
	}
	s.open = s.open[:0]
	s.value(n, src, i, 0)
}

// value returns the value's end, or -1 if the sample goes no further.
func (s *Sample) value(n *plan.Node, src []byte, i, depth int) (end int) {
	if i >= len(src) || s.Members >= maxSampledMembers {
		return -1
	}
	for n != nil && n.Wraps() {
		n = n.Elem
	}
	switch {
	case n == nil || depth == maxSampledDepth:
	case n.Op == plan.Struct && src[i] == '{' && n.Reached():
		return s.object(n, src, i, depth+1)
	case n.Op == plan.Map && src[i] == '{', (n.Op == plan.Slice || n.Op == plan.Array) && src[i] == '[':
		return s.items(n.Elem, src, i, depth+1)
	}
	end, code := scan.SkipLoose(src, i)
	if code != scan.OK {
		return -1
	}
	return end
}

// items is value for a list or a map.
func (s *Sample) items(elem *plan.Node, src []byte, i, depth int) (end int) {
	closer, code := src[i]+2, scan.OK // in ASCII, for both kinds of bracket
	i, more := scan.Enter(src, i)
	for count := 0; more; count++ {
		if count == maxSampledItems {
			i, code = scan.SkipElements(src, i, len(src)) // more than there are
			break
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

func (s *Sample) object(n *plan.Node, src []byte, i, depth int) (end int) {
	o, t, outer := n.Object(), s.structs[n], len(s.open)
	if t == nil {
		t = &tally{byText: map[string]*seenKey{}}
		s.structs[n] = t
	}
	i, more := scan.Enter(src, i)
	for ; more; s.Members++ {
		_, value, _, code := scan.Key(src, i)
		if code != scan.OK {
			return -1
		}
		var field *plan.Node
		key := s.keyFor(o, t, src[i:value])
		if key != nil {
			s.open = append(s.open, key)
			if key.field >= 0 {
				field = o.Fields[key.field].Node
			}
		}
		i = s.value(field, src, value, depth)
		if i < 0 {
			return -1
		}
		if key != nil && key.field < 0 && i-value >= longValue && src[value] != '"' {
			key.longTimes++
		}
		i, more, code = scan.Next(src, i, '}')
		if code != scan.OK {
			return -1
		}
	}
	t.note(s.open[outer:])
	s.open = s.open[:outer]
	return i + 1
}

// keyFor returns the key that has the given text up to its value, or nil if it is not to be predicted.
func (s *Sample) keyFor(o *plan.Object, t *tally, text []byte) *seenKey {
	key, known := t.byText[string(text)]
	if known || len(text) > MaxStepText || len(t.byText) == maxSampledKeys {
		return key
	}
	kept := string(text) // what is identified must be what is kept, even if the input is being changed
	if field, ok := identify(o, []byte(kept), s.ExactKeys); ok {
		key = &seenKey{text: kept, field: field}
	}
	t.byText[kept] = key
	return key
}

// identify returns the field that a key names, or -1. It declines if that, or what becomes of the
// value, could depend on more than the text and exact.
func identify(o *plan.Object, text []byte, exact bool) (field int, ok bool) {
	bodyEnd, value, _, code := scan.Key(text, 0)
	if code != scan.OK || value != len(text) {
		return -1, false
	}
	name, loneSurrogate := scan.Unquote(nil, text[1:bodyEnd], false)
	field = o.Find(name, exact)
	mayBeWanted := field < 0 && (o.Fallback != nil || o.HasLoose)
	return field, loneSurrogate < 0 && utf8.Valid(name) && !mayBeWanted
}

// note merges the keys of one object into the order.
func (t *tally) note(keys []*seenKey) {
	t.objects++
	next := 0 // the keys before this place have been passed
	for _, key := range keys {
		key.times++
		at := slices.Index(t.order, key)
		if at >= next {
			next = at + 1
			continue
		}
		if at >= 0 { // earlier objects left its place open, and it was put too early
			t.order = slices.Delete(t.order, at, at+1)
			next--
		}
		t.order = slices.Insert(t.order, next, key)
		next++
	}
}

// Update replaces the steps of each struct that the sample has seen.
func (s *Sample) Update(orders Orders) {
	// A key that is rarer than this costs more to test for than to look up.
	const rare, mostly = 0.1, 0.95
	for n, t := range s.structs {
		if t.objects == 0 { // the sample ended inside the first
			continue
		}
		var steps []Step
		for _, key := range t.order {
			share := float64(key.times) / float64(t.objects)
			hasStep := key.field >= 0 && slices.ContainsFunc(steps, func(s Step) bool { return s.Field == key.field })
			if share >= rare && !hasStep {
				steps = append(steps, Step{Text: key.text, Field: key.field, Optional: share < mostly, Long: 2*key.longTimes > key.times})
			}
		}
		orders[n] = steps
	}
}
