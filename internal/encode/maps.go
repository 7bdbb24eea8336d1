// This file writes maps.

package encode

import (
	"cmp"
	"unsafe"

	"github.com/machjson/machjson/internal/encode/compile"
	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/memory/view"
)

// Both engines write a map in two steps. Go first gathers it: the values are copied to an array,
// and a list of members gives each key's text and the index of its value, in output order.
type member = compile.Member

// mapValue appends a map that is not nil.
func (e *encoder) mapValue(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	members, values, err := e.gather(b, n, p)
	if err != nil || len(members) == 0 {
		return append(b, "{}"...), err
	}
	return e.members(append(b, '{'), n, members, values)
}

// members appends what gather has listed, which is not nothing, and the closing brace.
func (e *encoder) members(b []byte, n *plan.Node, members []member, values unsafe.Pointer) (_ []byte, err error) {
	e.depth += n.Depth
	verbatimKeys := n.Key.Kind == plan.SelfCoded && e.opts&NoQuoteTextMarshaler != 0
	for i := range members {
		m := &members[i]
		switch {
		case m.LiteralLen != 0:
			b = appendKey(e.reserve(b, stepRoom), literalOf(m), int(m.LiteralLen))
		case verbatimKeys:
			b = append(e.verbatim(b, view.Bytes(m.Key)), ':')
		default:
			b = append(e.string(b, m.Key), ':')
		}
		e.maps.place = m.Place
		switch at := unsafe.Add(values, uintptr(m.Index)*n.Elem.Size); n.Elem.Kind {
		case plan.String:
			b = e.string(b, *(*string)(at))
		case plan.Any:
			b, err = e.dynamic(b, *(*any)(at))
		default:
			b, err = e.value(b, n.Elem, at)
		}
		if err != nil || e.halted != nil {
			return nil, cmp.Or(err, e.halted)
		}
		b = append(b, ',')
	}
	b[len(b)-1] = '}'
	e.depth -= n.Depth
	e.maps.open--
	return e.reserve(b, commaRoom), nil
}
