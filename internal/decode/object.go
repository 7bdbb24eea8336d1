// This file decodes objects into structs.

package decode

import (
	"encoding/binary"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/text/scan"
)

func (s *State) object(n *plan.Node, p unsafe.Pointer, i int) int {
	if !s.enter() {
		return Stop
	}
	o := n.Object()
	if o.SeenWords > 0 {
		s.Seen = append(s.Seen, make([]uint64, o.SeenWords)...)
	}
	i = scan.SkipSpace(s.src, i+1)
	expected := o.First // keys usually come in the order of the fields
	for more := at(s.src, i) != '}'; more; {
		if hasHead(s.src, i, expected) {
			expected, i = s.expectedMembers(expected, p, i)
		} else {
			expected, i = s.anyMember(expected, p, i)
		}
		if at(s.src, i) == ',' {
			i = scan.SkipSpace(s.src, i+1)
			continue
		}
		i, more = s.separator(i, '}')
		if i == Stop {
			return Stop
		}
	}
	if o.SeenWords > 0 {
		s.CheckRequired(o, i)
		s.Seen = s.Seen[:len(s.Seen)-o.SeenWords]
	}
	s.depth--
	return i + 1
}

// hasHead reports whether src[i:] starts with the head of f. Near the end of src it reports false.
func hasHead(src []byte, i int, f *plan.Field) bool {
	if i >= len(src)-plan.HeadSize {
		return false
	}
	text := (*[plan.HeadSize]byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(src)), i)) // within src, as i is not negative
	return binary.LittleEndian.Uint64(text[:])&f.HeadMask[0] == f.Head[0] &&
		binary.LittleEndian.Uint64(text[8:])&f.HeadMask[1] == f.Head[1]
}

func hasLabel(text []byte, f *plan.Field) bool {
	return f.Label != "" && len(text) >= len(f.Label) && string(text[:len(f.Label)]) == f.Label
}

// expectedMembers decodes the member at i, which has the head of f, and goes on for as long
// as the next field follows. It returns the field to expect then, and the end of the last value.
//
// The loop has few variables, because each must be saved and restored around every call.
func (s *State) expectedMembers(f *plan.Field, p unsafe.Pointer, i int) (next *plan.Field, end int) {
	for {
		if len(f.Label) > plan.HeadSize && !hasLabel(s.src[i:], f) {
			return s.anyMember(f, p, i)
		}
		i = afterColon(s.src, i+len(f.Label))
		field := unsafe.Add(p, f.Offset) // a field of the struct
		if f.Node.Op == plan.String && at(s.src, i) == '"' {
			end = s.string((*string)(field), i)
		} else {
			end = s.Value(f.Node, field, i)
		}
		f = f.Next
		if at(s.src, end) != ',' {
			return f, end
		}
		i = scan.SkipSpace(s.src, end+1)
		if !hasHead(s.src, i, f) {
			return s.anyMember(f, p, i)
		}
	}
}

// anyMember decodes the member at i, where the field expected was to come. It returns
// the field to expect then, and the end of the value.
func (s *State) anyMember(expected *plan.Field, p unsafe.Pointer, i int) (next *plan.Field, end int) {
	o, index := expected.Owner, expected.Position
	headWasUseless := expected.HeadMask[0] == 0 || i >= len(s.src)-plan.HeadSize
	if headWasUseless && hasLabel(s.src[i:], expected) {
		i = afterColon(s.src, i+len(expected.Label))
	} else {
		index, i = s.Key(o, p, i)
	}
	switch {
	case index < 0:
		return expected, i
	case o.SeenWords > 0 && !s.noteField(o, index, i):
		return expected, Stop
	}
	f := &o.Fields[index]
	if f.Hops != nil {
		return f.Next, s.EmbeddedField(o.Node, f, p, i)
	}
	return f.Next, s.Value(f.Node, unsafe.Add(p, f.Offset), i) // a field of the struct
}

// afterColon skips space, which there is most often none or one byte of.
func afterColon(src []byte, i int) int {
	if uint(i) < uint(len(src)) && src[i] > ' ' {
		return i
	}
	return afterSpace(src, i)
}

func afterSpace(src []byte, i int) int {
	if at(src, i) == ' ' {
		i++
	}
	return scan.SkipSpace(src, i)
}

// separator passes the comma after a member or element that ends at i, and
// returns the start of the next. Without one, it returns the closer's offset.
func (s *State) separator(i int, closer byte) (next int, more bool) {
	if i == Stop {
		return Stop, false
	}
	i = scan.SkipSpace(s.src, i)
	switch at(s.src, i) {
	case ',':
		return scan.SkipSpace(s.src, i+1), true
	case closer:
		return i, false
	}
	return Stop, false
}

// colon passes the colon after a key that ends at i.
func (s *State) colon(i int) int {
	if i == Stop {
		return Stop
	}
	i = scan.SkipSpace(s.src, i)
	if at(s.src, i) != ':' {
		return Stop
	}
	return afterColon(s.src, i+1)
}

// Key returns the field of o for the key at i, and the start of its
// value. For an unknown key it deals with the value, and returns -1 and its end.
func (s *State) Key(o *plan.Object, p unsafe.Pointer, i int) (index, next int) {
	if at(s.src, i) != '"' {
		return -1, Stop
	}
	var name []byte
	end := scan.PlainEnd(s.src, i+1) + 1
	if end > 1 && at(s.src, end) == ':' {
		name, next = s.src[i+1:end-1], afterColon(s.src, end+1)
	} else {
		name, end = s.transient(i)
		next = s.colon(end)
		if next == Stop {
			return -1, Stop
		}
	}
	index = o.Find(name, s.opts&CaseSensitive != 0)
	if index < 0 && s.schema.FoldsOnRequest {
		var ambiguous bool
		index, ambiguous = o.FindLoosely(name, s.opts&LooseNames != 0)
		if ambiguous {
			return -1, Stop
		}
	}
	if index >= 0 {
		return index, next
	}
	if s.schema.UniqueKeys && !s.noteUnknownKey(o, name, i, end) {
		return -1, Stop
	}
	switch {
	case o.Fallback != nil && !slices.ContainsFunc(o.Omitted, func(omitted string) bool { return strings.EqualFold(omitted, frozen(name)) }):
		return -1, s.fallbackMember(o.Node, p, s.src[i:end], name, next)
	case s.opts&RejectUnknown != 0 && s.refuseUnknown(i, end) == Stop:
		return -1, Stop
	}
	return -1, s.Skip(next)
}

// A KeyCollector learns of each unknown key under RejectUnknown, which is then no problem. It is
// given as [Settings.Standard].
type KeyCollector interface{ UnknownKeyAt(pos int) }

// refuseUnknown records that the key from i to end names no field. It returns end, or Stop.
func (s *State) refuseUnknown(i, end int) int {
	if collector, ok := s.standard.(KeyCollector); ok {
		collector.UnknownKeyAt(i)
		return end
	}
	unknown := Problem{Cause: UnknownField, Start: i, End: end}
	if s.opts&StopAtUnknown != 0 {
		return s.fail(new(unknown))
	}
	return s.note(unknown)
}

// EmbeddedField decodes a field that lies behind embedded pointers.
func (s *State) EmbeddedField(owner *plan.Node, f *plan.Field, p unsafe.Pointer, i int) int {
	p, end := s.reach(owner, f, p, i)
	if p == nil {
		return end
	}
	return s.Value(f.Node, p, i)
}

// reach returns the address of a field of the struct at p, after allocating the
// embedded structs on the way. If it cannot, it skips the value at i and returns its end.
func (s *State) reach(owner *plan.Node, f *plan.Field, p unsafe.Pointer, i int) (field unsafe.Pointer, end int) {
	for _, hop := range f.Hops {
		slot := (*unsafe.Pointer)(unsafe.Add(p, hop.Offset)) // the plan has a pointer there
		if *slot == nil {
			if hop.Sealed {
				return nil, s.note(Problem{Cause: Sealed, Type: owner.Type, Hidden: hop.Type, Start: i, End: s.span(i)})
			}
			*slot = reflect.New(hop.Type).UnsafePointer()
			s.Preset(hop.Presets, *slot)
		}
		p = *slot
	}
	return unsafe.Add(p, f.Offset), i // a field of the last struct
}
