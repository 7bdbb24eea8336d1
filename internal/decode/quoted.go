// This file decodes fields that have the string option.

package decode

import (
	"encoding/json"
	"reflect"
	"strings"
	"unsafe"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/text/number"
)

// quoted decodes a field with the string option.
func (s *State) quoted(n *plan.Node, p unsafe.Pointer, i int) int {
	leaf := n.Elem
	if leaf.Op == plan.Pointer {
		leaf = leaf.Elem
	}
	if leaf.IsScalar() {
		if hasWord(s.src, i, nullWord) {
			return s.nullOrMismatch(n.Elem, p, i)
		}
		if end := quotedScalar(leaf, s.src, i); end != Stop {
			s.Value(n.Elem, p, i+1)
			return end
		}
	}
	if s.schema.StrictForms {
		return Stop
	}
	return s.oddQuoted(n, leaf, p, i)
}

// quotedScalar returns the end of the string at i if it holds exactly a value that fits n.
func quotedScalar(n *plan.Node, src []byte, i int) int {
	var sink uint64
	end, fits := i+1, false
	switch {
	case at(src, i) != '"':
	case n.Op == plan.Int:
		v, next, status := number.ParseInt(src, i+1)
		end, fits = next, status == number.OK && storeInt(unsafe.Pointer(&sink), n.Size, v)
	case n.Op == plan.Uint:
		v, next, status := number.ParseUint(src, i+1)
		end, fits = next, status == number.OK && storeUint(unsafe.Pointer(&sink), n.Size, v)
	case n.Op == plan.Float:
		v, next, status := number.ParseFloat64(src, i+1)
		end, fits = next, status == number.OK && (n.Size == 8 || max(v, -v) < 1e38)
	case hasWord(src, i+1, trueWord):
		end, fits = end+len("true"), true
	case at(src, i+1) == 'f' && hasWord(src, i+2, falseWord):
		end, fits = end+len("false"), true
	}
	if !fits || at(src, end) != '"' {
		return Stop
	}
	return end + 1
}

// oddQuoted leaves the many corners of the string option to encoding/json.
func (s *State) oddQuoted(n, leaf *plan.Node, p unsafe.Pointer, i int) int {
	if !leaf.IsPrimitive() && leaf.Op != plan.Number {
		return s.callOut(n, p, i, func(end int) int { return s.quotedByStandard(n, p, i, end, true) })
	}
	end := s.span(i)
	if end == Stop {
		return Stop
	}
	return s.quotedByStandard(n, p, i, end, false)
}

// quotedByStandard wraps the value in an object, because the option applies only
// to a field. The object's second member shows whether decoding went on.
func (s *State) quotedByStandard(n *plan.Node, p unsafe.Pointer, i, end int, hasMethod bool) int {
	const before, after = `{"v":`, `,"on":true}`
	field, wrapper := reflect.NewAt(n.Type, p).Elem(), reflect.New(n.Wrapper())
	wrapper.Elem().Field(0).Set(field)
	err := s.unmarshalByStandard(append(append([]byte(before), s.src[i:end]...), after...), wrapper.Interface())
	field.Set(wrapper.Elem().Field(0))
	if err == nil {
		return end
	}
	problem := Problem{Cause: Foreign, Type: n.Type, Quoted: !hasMethod, Err: err, Start: i, End: end}
	if e, ok := err.(*json.UnmarshalTypeError); ok && e != nil && (e.Field == "v" || !s.schema.PathsFromRoot) { //nolint:errorlint // encoding/json does not unwrap here
		e.Field = strings.TrimPrefix(strings.TrimPrefix(e.Field, "v"), ".")
		if hasMethod && !s.schema.PathsFromRoot {
			problem.Cause = Method
		} else {
			e.Offset -= int64(len(before))
		}
	} else if hasMethod || e != nil {
		problem.Cause = Method
	}
	if wentOn := wrapper.Elem().Field(1).Bool(); wentOn {
		return s.note(problem)
	}
	return s.fail(&problem)
}
