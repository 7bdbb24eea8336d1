// This file decodes the values that decode themselves, or that encoding/json decodes
// for us. Each such call goes through callOut.

package decode

import (
	"cmp"
	"encoding"
	"encoding/json"
	"errors"
	"reflect"
	"time"
	"unsafe"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/stdlib"
)

// receiver returns p as a pointer to n's type.
func receiver(n *plan.Node, p unsafe.Pointer) any {
	return layout.Interface{Type: n.PointerWord, Data: p}.Any() // pointers are stored directly
}

// returned handles the result of a method.
func (s *State) returned(n *plan.Node, err error, start, end int) int {
	if err == nil {
		return end
	}
	s.methodFailures++
	if s.schema.GoesOnAfterMethods {
		return s.note(Problem{Cause: Method, Type: n.Type, FromText: n.Op == plan.TextMethod, Err: err, Start: start, End: end})
	}
	return s.fail(&Problem{Cause: Method, Type: n.Type, Err: err, Start: start, End: end})
}

func (s *State) jsonMethod(n *plan.Node, p unsafe.Pointer, i int) int {
	return s.callOut(n, p, i, func(end int) int {
		err := layout.As[json.Unmarshaler](n.MethodWord, p).UnmarshalJSON(s.argument(s.src[i:end:end], i))
		return s.returned(n, err, i, end)
	})
}

func (s *State) textMethod(n *plan.Node, p unsafe.Pointer, i int) int {
	if at(s.src, i) != '"' {
		return s.notText(n, p, i)
	}
	text, verbatim, end := s.literal(i)
	if end == Stop {
		return Stop
	}
	if verbatim {
		text = s.argument(text, i)
	} else { // not in scratch space, in case the method keeps it
		var ok bool
		text, ok = s.unquote(make([]byte, 0, len(text)), text, i)
		if !ok {
			return Stop
		}
	}
	s.knownStart, s.knownEnd = i, end
	return s.callOut(n, p, i, func(end int) int {
		return s.returned(n, layout.As[encoding.TextUnmarshaler](n.MethodWord, p).UnmarshalText(text), i, end)
	})
}

// notText handles a value other than a string for a type with UnmarshalText.
func (s *State) notText(n *plan.Node, p unsafe.Pointer, i int) int {
	switch {
	case s.rehearsal == nil && !s.validate(): // null may clear the value, which could not be undone
		return Stop
	case !hasWord(s.src, i, nullWord):
		return s.note(Problem{Cause: Mismatch, Type: n.Type, NotText: true, Start: i, End: s.span(i)})
	case s.schema.NullSkipsTextMethod:
		return i + len("null")
	}
	return s.nullOrMismatch(n, p, i)
}

// time needs no validation first, because its method is known to be harmless.
func (s *State) time(n *plan.Node, p unsafe.Pointer, i int) int {
	end := s.span(i)
	if end == Stop {
		return Stop
	}
	if t, ok := parseTime(s.src[i:end]); ok {
		*(*time.Time)(p) = t
		return end
	}
	if s.schema.StrictForms && !isStrictRFC3339(s.src[i:end]) {
		return s.byStandard(n, p, i, end)
	}
	if !s.schema.BuiltInTime {
		return s.returned(n, (*time.Time)(p).UnmarshalJSON(s.src[i:end]), i, end)
	}
	var t time.Time
	if s.src[i] == '"' && t.UnmarshalJSON(s.src[i:end]) == nil {
		*(*time.Time)(p) = t
		return end
	}
	return s.byStandard(n, p, i, end)
}

// foreign lets the standard package decode one value.
func (s *State) foreign(n *plan.Node, p unsafe.Pointer, i int) int {
	if !n.Inert {
		return s.callOut(n, p, i, func(end int) int { return s.byStandard(n, p, i, end) })
	}
	end := s.span(i)
	if end == Stop {
		return Stop
	}
	return s.byStandard(n, p, i, end)
}

func (s *State) byStandard(n *plan.Node, p unsafe.Pointer, i, end int) int {
	text, target := s.argument(s.src[i:end:end], i), reflect.NewAt(n.Type, p).Interface()
	if s.schema.StreamMethods && s.opts&PassOptionsOn != 0 && n.Op != plan.Time {
		return s.byStandardWithOptions(text, target, i)
	}
	err := s.unmarshalByStandard(text, target)
	if err != nil {
		return s.note(Problem{Cause: Foreign, Type: n.Type, Err: err, Start: i, End: end})
	}
	return end
}

// byStandardWithOptions is byStandard for a call whose options and rules encoding/json does not have.
// All that the target passes on to that package comes back to the engine. text is the value at i.
func (s *State) byStandardWithOptions(text []byte, target any, i int) int {
	settings := s.settings(s.opts &^ (Borrow | ReadOnly | checked | searched))
	habits := stdlib.Habits{CaseSensitive: s.opts&CaseSensitive != 0, RejectUnknown: s.opts&RejectUnknown != 0}
	var first *Problem
	inner := func(address any) func([]byte, int) error {
		if d, err := settings.DecoderFor(reflect.TypeOf(address)); err == nil && d.Plan.Root.IsHandedOver() {
			return nil
		}
		return func(value []byte, offset int) error {
			problem := settings.Document(value, address)
			if problem == nil {
				return nil
			}
			problem.shift(i + offset)
			problem.Preserved = nil
			for leg := range problem.Route {
				problem.Route[leg].Start += i + offset
			}
			first = problem
			return cmp.Or(problem.Err, errInsideMethod)
		}
	}
	if !s.schema.Custom && s.opts&(UseNumber|UseInt64|RejectSurrogate) == 0 {
		inner = nil // the habits say all that matters
	}
	err, end := stdlib.UnmarshalAround(text, target, habits, inner), i+len(text)
	switch {
	case err == nil:
		return end
	case first == nil || !errors.Is(err, cmp.Or(first.Err, errInsideMethod)): // the method has an error of its own
		return s.note(Problem{Cause: Foreign, Err: err, Start: i, End: end})
	case first.Cause == Syntax || first.Cause == UnknownField:
		return s.fail(first)
	}
	s.note(*first)
	return end
}

// errInsideMethod is what a method sees of a problem that has no error until the call has ended.
var errInsideMethod = errors.New("json: the value does not fit its target")

func (s *State) unmarshalByStandard(text []byte, target any) error {
	if s.standard != nil {
		return s.standard.Unmarshal(text, target)
	}
	return stdlib.UnmarshalWith(text, target, s.opts&UseNumber != 0, s.opts&RejectUnknown != 0)
}
