// This file stores unknown members in the field that a struct embeds for them, from Go 1.27 or under a rule.

package decode

import (
	"bytes"
	"errors"
	"reflect"
	"unsafe"

	"github.com/machjson/machjson/internal/decode/plan"
)

// fallbackMember stores the member whose value is at i. literal is its key as written, and name
// what that stands for.
func (s *State) fallbackMember(owner *plan.Node, p unsafe.Pointer, literal, name []byte, i int) int {
	f := owner.Object().Fallback
	p, end := s.reach(owner, f, p, i)
	switch {
	case p == nil:
		return end
	case f.Node.Op == plan.Raw:
		return s.appendMember(f.Node, (*[]byte)(p), literal, i)
	}
	t := f.Node.Type
	m, key, value := reflect.NewAt(t, p).Elem(), reflect.ValueOf(string(name)).Convert(t.Key()), reflect.New(t.Elem())
	if m.IsNil() {
		m.Set(reflect.MakeMap(t))
	} else if old := m.MapIndex(key); old.IsValid() {
		value.Elem().Set(old)
	}
	end = s.Value(f.Node.Elem, value.UnsafePointer(), i)
	m.SetMapIndex(key, value.Elem())
	return end
}

// ErrFallbackNotObject is the Err of a Mismatch with a raw value that holds no object to add to.
var ErrFallbackNotObject = errors.New("embedded raw value must be a JSON object")

// appendMember adds a member to the object in the raw value at p.
func (s *State) appendMember(n *plan.Node, p *[]byte, literal []byte, i int) int {
	const space = " \t\r\n"
	end := s.inspect(i, s.span(i))
	if end == Stop {
		return Stop
	}
	s.beforeReusing(*p)
	if len(*p) == 0 {
		*p = append(*p, '{')
	} else {
		*p = bytes.TrimRight(*p, space)
		open, ok := bytes.CutSuffix(*p, []byte("}"))
		if !ok {
			return s.note(Problem{Cause: Mismatch, Type: n.Type, Err: ErrFallbackNotObject, Start: i, End: end})
		}
		*p = bytes.TrimRight(open, space)
		if !bytes.HasSuffix(*p, []byte("{")) && !bytes.HasSuffix(*p, []byte(",")) {
			*p = append(*p, ',')
		}
	}
	*p = append(append(append(append(*p, literal...), ':'), s.src[i:end]...), '}')
	return end
}
