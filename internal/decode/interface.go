// This file decodes into interfaces: through a pointer that one holds, or into the
// types that JSON has of itself.

package decode

import (
	"encoding/json"
	"reflect"
	"unsafe"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/text/number"
)

// maxHops bounds a chain of interfaces that hold pointers to each other.
const maxHops = 100

// follows reports whether the value at i goes into the pointer that the
// interface at p holds, instead of replacing it.
func (s *State) follows(held any, p unsafe.Pointer, i int) bool {
	v := reflect.ValueOf(held)
	if v.Kind() != reflect.Pointer || v.IsNil() || v.UnsafePointer() == p && v.Elem().Kind() == reflect.Interface {
		return false
	}
	if s.hopsAt != i {
		s.hopsAt, s.hops = i, 0
	}
	s.hops++
	return s.hops <= maxHops && (at(s.src, i) != 'n' || v.Elem().Kind() == reflect.Pointer)
}

// through decodes into a pointer that an interface holds, with that type's decoder.
func (s *State) through(pointer any, i int) int {
	if !s.validate() {
		return Stop
	}
	s.admitForeignCode(i)
	s.ranForeignCode = true
	d, err := s.settings(s.opts).DecoderFor(reflect.TypeOf(pointer))
	if err != nil {
		return s.fail(&Problem{Cause: BrokenRule, Breach: Unworkable, Err: err, Start: i, End: s.span(i)})
	}
	inner := d.acquire(len(s.src) - i)
	defer inner.release()
	inner.call = s.call
	end := inner.runner.Run(layout.Words(pointer).Data, i)
	if inner.problem != s.problem {
		inner.addLeg(i)
	}
	s.call, inner.finished = inner.call, end != Stop
	return end
}

func (s *State) methodInterface(n *plan.Node, p unsafe.Pointer, i int) int {
	v := reflect.NewAt(n.Type, p).Elem()
	if held := v.Interface(); s.follows(held, p, i) {
		return s.through(held, i)
	}
	if hasWord(s.src, i, nullWord) {
		v.SetZero()
		return i + len("null")
	}
	if s.schema.ClearsUnfitInterfaces {
		v.SetZero()
	} else if startsNumber(at(s.src, i)) && s.opts&UseNumber == 0 { // converted before it is refused
		if _, end, status := number.ParseFloat64(s.src, i); status == number.Range {
			return s.hugeDynamicNumber(i, end)
		}
	}
	return s.mismatch(n.Type, i)
}

// boxed returns an interface of sample's type whose value lives at p. That
// type must not be stored directly, and the caller may not see it change.
func boxed(sample any, p unsafe.Pointer) any {
	return layout.Interface{Type: layout.Words(sample).Type, Data: p}.Any()
}

// Boxed returns an interface that holds text, as a value of sample's type.
func (s *State) Boxed(sample any, text string) any {
	box := s.Bytes.Box(text)
	if box == nil {
		box = unsafe.Pointer(new(text))
	}
	return boxed(sample, box)
}

func (s *State) emptyInterface(p *any, i int) int {
	if *p != nil && s.follows(*p, unsafe.Pointer(p), i) {
		return s.through(*p, i)
	}
	switch c, dynamic := at(s.src, i), s.decoder.Plan.Dynamic(); {
	case c == '"':
		var text string
		end := s.string(&text, i)
		*p = s.Boxed("", text)
		return end
	case c == '{':
		*p = map[string]any(nil) // the data word is the map, as layout.Check confirms
		return s.mapping(dynamic.Object, unsafe.Pointer(&(*layout.Interface)(unsafe.Pointer(p)).Data), i)
	case c == '[':
		box := s.box(dynamic.Lists, i)
		*p = boxed([]any(nil), box)
		return s.slice(dynamic.List, (*layout.Slice)(box), i)
	case startsNumber(c):
		return s.dynamicNumber(p, i)
	case hasWord(s.src, i, nullWord):
		*p = nil
		return i + len("null")
	case hasWord(s.src, i, trueWord):
		*p = true
		return i + len("true")
	case c == 'f' && hasWord(s.src, i+1, falseWord):
		*p = false
		return i + len("false")
	}
	return Stop
}

func (s *State) dynamicNumber(p *any, i int) int {
	if s.opts&UseNumber != 0 {
		var text string
		end := s.numberText(nil, &text, i)
		*p = s.Boxed(json.Number(""), text)
		return end
	}
	box := s.Bytes.Scalar(len(s.src) - i)
	if s.opts&UseInt64 != 0 {
		if v, end, status := number.ParseInt(s.src, i); status == number.OK {
			*(*int64)(box), *p = v, boxed(int64(0), box)
			return end
		}
	}
	v, end, status := number.ParseFloat64(s.src, i)
	switch status {
	case number.OK:
		*(*float64)(box), *p = v, boxed(0.0, box)
		return end
	case number.Range:
		if s.schema.ClearsUnfitInterfaces {
			*p = 0.0
		}
		return s.hugeDynamicNumber(i, end)
	default:
		return Stop
	}
}

func (s *State) hugeDynamicNumber(start, end int) int {
	return s.note(Problem{Cause: Range, Type: reflect.TypeFor[float64](), InInterface: true, Start: start, End: end})
}
