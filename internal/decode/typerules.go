// This file decodes the values whose type a rule has changed: conversions, unions,
// and numbers that may come in strings.

package decode

import (
	"reflect"
	"strings"
	"time"
	"unsafe"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/text/number"
	"github.com/machjson/machjson/internal/text/scan"
)

// numberInString decodes the string at i as the number that it holds.
func (s *State) numberInString(n *plan.Node, p unsafe.Pointer, i int) int {
	text, end := s.transient(i)
	switch {
	case end == Stop:
		return Stop
	case ended(scan.Number(text, 0)) != len(text):
		return s.mismatch(n.Type, i)
	}
	status := storeNumber(n, p, text)
	if status == number.OK {
		return end
	}
	if len(text) == end-i-len(`""`) { // the error can then speak of the number itself
		s.unfitNumber(n.Type, i+1, end-1, status)
		return end
	}
	return s.unfitNumber(n.Type, i, end, status)
}

// storeNumber stores the number that is all of text, if it fits n.
func storeNumber(n *plan.Node, p unsafe.Pointer, text []byte) (status number.Status) {
	fits := true
	switch {
	case n.Op == plan.Int:
		var v int64
		v, _, status = number.ParseInt(text, 0)
		fits = status != number.OK || storeInt(p, n.Size, v)
	case n.Op == plan.Uint:
		var v uint64
		v, _, status = number.ParseUint(text, 0)
		fits = status != number.OK || storeUint(p, n.Size, v)
	case n.Size == 4:
		var v float32
		v, _, status = number.ParseFloat32(text, 0)
		if status == number.OK {
			*(*float32)(p) = v
		}
	default:
		var v float64
		v, _, status = number.ParseFloat64(text, 0)
		if status == number.OK {
			*(*float64)(p) = v
		}
	}
	if !fits {
		return number.Range
	}
	return status
}

// converted decodes a value as its wire type, and has the rule's function convert that.
func (s *State) converted(n *plan.Node, p unsafe.Pointer, i int) int {
	if hasWord(s.src, i, nullWord) {
		kind := n.Type.Kind()
		if kind == reflect.Pointer || kind == reflect.Interface || !schema.CanBeNil(n.Elem.Type) && n.Elem.Op != plan.Optional {
			return s.nullOrMismatch(n, p, i)
		}
	}
	if n.Conversion.Layout != "" && at(s.src, i) == '"' && n.Elem.Op == plan.String {
		return s.timeInLayout(n, (*time.Time)(p), i)
	}
	// The function gets a finished value, so the door to foreign code comes last. The value's
	// extent is then known, which keeps nested conversions from measuring it again and again.
	wire := unsafe.Pointer(&s.wireString)
	if n.Elem.Op != plan.String {
		wire = reflect.New(n.Elem.Type).UnsafePointer()
	}
	problems := s.problems
	end := s.Value(n.Elem, wire, i)
	if end == Stop || s.problems != problems {
		return end
	}
	return s.convert(n, p, wire, i, end)
}

// convert calls the function of n for the wire value, which was read from i to end.
func (s *State) convert(n *plan.Node, p, wire unsafe.Pointer, i, end int) int {
	s.knownStart, s.knownEnd = i, end
	return s.callOut(n, p, i, func(int) int {
		err := n.Conversion.FromWire(receiver(n, p), layout.Interface{Type: n.WireWord, Data: wire}.Any())
		if err != nil {
			return s.note(Problem{Cause: BrokenRule, Err: err, Start: i, End: end})
		}
		return end
	})
}

// timeInLayout needs no validation first, because no user's code runs.
func (s *State) timeInLayout(n *plan.Node, p *time.Time, i int) int {
	var text string // not a view of the input, because the result may keep a zone's name
	end := s.string(&text, i)
	if end == Stop {
		return Stop
	}
	t, err := time.Parse(n.Conversion.Layout, text)
	if err == nil {
		*p = t
	} else if err := n.Conversion.FromWire(p, new(text)); err != nil { // that knows the other layouts
		return s.note(Problem{Cause: BrokenRule, Type: n.Type, Err: err, Start: i, End: end})
	}
	return end
}

func (s *State) union(n *plan.Node, p unsafe.Pointer, i int) int {
	index, target, end := s.ChooseVariant(n, p, i)
	if index < 0 {
		return end
	}
	return s.Value(n.Variants[index].Node, target, i)
}

// ChooseVariant makes the interface at p hold a new value of the variant that the
// object at i names. It returns the variant and the address of its struct. If there
// is none, it deals with the value, and returns -1 and the value's end.
func (s *State) ChooseVariant(n *plan.Node, p unsafe.Pointer, i int) (index int, target unsafe.Pointer, end int) {
	if at(s.src, i) != '{' {
		return -1, nil, s.nullOrMismatch(n, p, i)
	}
	value, found := s.findMember(n.UnionKey, i)
	if value == Stop {
		return -1, nil, Stop
	}
	if !found || at(s.src, value) != '"' {
		return -1, nil, s.noVariant(n, i, value, found)
	}
	name, end := s.transient(value)
	for index := range n.Variants {
		v := &n.Variants[index]
		if v.Name != string(name) || end == Stop {
			continue
		}
		holder := (*layout.Interface)(p)
		if v.Direct {
			*holder, target = layout.Interface{Type: v.Word}, unsafe.Pointer(&holder.Data)
		} else {
			target = reflect.New(v.Node.Type).UnsafePointer()
			*holder = layout.Interface{Type: v.Word, Data: target}
		}
		if s.Preset(v.Presets, target); v.KeyField != nil {
			if own, _ := s.reach(v.Node, v.KeyField, target, i); own != nil {
				*(*string)(own) = v.Name
			}
		}
		return index, target, i
	}
	if n.Union.Otherwise != nil && end != Stop {
		return -1, nil, s.otherwise(n, p, string(name), i)
	}
	return -1, nil, s.noVariant(n, i, value, found)
}

// otherwise has a union's function deal with the object at i, whose name is not listed.
func (s *State) otherwise(n *plan.Node, p unsafe.Pointer, name string, i int) int {
	return s.callOut(n, p, i, func(end int) int {
		if err := n.Union.Otherwise(receiver(n, p), name, bulk.Clone(s.src[i:end])); err != nil {
			return s.note(Problem{Cause: BrokenRule, Err: err, Start: i, End: end})
		}
		return end
	})
}

// noVariant skips the object at i. If the union's key was found, value is where its value starts.
func (s *State) noVariant(n *plan.Node, i, value int, found bool) int {
	end := s.span(i)
	if end == Stop || s.hasEnough() {
		s.problems++
		return end
	}
	problem := Problem{Cause: BrokenRule, Breach: MissingVariant, Node: n, Start: i, End: end}
	if found {
		problem.Breach, problem.Start, problem.End = UnknownVariant, value, s.span(value)
		if problem.End == Stop { // a rehearsal has only matched the object's brackets
			return Stop
		}
	}
	s.note(problem)
	return end
}

// findMember returns the start of the value of the first member of the object at i that is named key.
func (s *State) findMember(key string, i int) (value int, found bool) {
	i = scan.SkipSpace(s.src, i+1)
	for more := at(s.src, i) != '}'; more; {
		if at(s.src, i) != '"' {
			return Stop, false
		}
		name, end := s.transient(i)
		value = s.colon(end)
		if value == Stop || string(name) == key || s.opts&CaseSensitive == 0 && strings.EqualFold(frozen(name), key) {
			return value, value != Stop
		}
		i, more = s.separator(s.lookPast(value), '}')
	}
	return i, false
}

// lookPast returns the end of the value at i, which will be read again later.
//
// In nested unions whose keys come last, each level passes all the levels below it.
// Once that has grown costly, the ends of all large containers are listed in one go.
func (s *State) lookPast(i int) int {
	if end, ok := s.ends[i]; ok {
		return end
	}
	var end int
	if s.opts&LooseSkip != 0 {
		end = ended(scan.SkipLoose(s.src, i))
	} else {
		end = s.span(i)
	}
	s.lookedAhead += max(end-i, 0)
	if s.ends == nil && s.lookedAhead > 8*len(s.src) {
		s.ends = scan.ContainerEnds(s.src)
	}
	return end
}
