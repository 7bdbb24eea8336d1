// This file writes maps.

package encode

import (
	"cmp"
	"unsafe"

	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/memory/view"
)

// Both engines write a map in two steps. Go first gathers it: the values are copied to an array,
// and a list of members gives each key's text and the index of its value, in output order.

// A Member is one entry of a map that has been gathered. Machine code reads it.
type Member struct {
	Key   string
	Index uint32 // of the value
	Place uint16 // becomes the place of the last key as the member is written
	// LiteralLen is not zero if the key lies in memory as it is to be written, between quotes and
	// before a colon. It is the length of all that, of which [plan.KeyRoom] bytes can be read.
	LiteralLen uint16
}

// mapValue appends a map that is not nil.
func (e *State) mapValue(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error) {
	members, values, err := e.Gather(b, n, p)
	if err != nil || len(members) == 0 {
		return append(b, "{}"...), err
	}
	return e.members(append(b, '{'), n, members, values)
}

// members appends what gather has listed, which is not nothing, and the closing brace.
func (e *State) members(b []byte, n *plan.Node, members []Member, values unsafe.Pointer) (_ []byte, err error) {
	e.Depth += n.Depth
	verbatimKeys := n.Key.Kind == plan.SelfCoded && e.style.VerbatimKeys
	for i := range members {
		m := &members[i]
		switch {
		case m.LiteralLen != 0:
			b = appendKey(e.Reserve(b, StepRoom), literalOf(m), int(m.LiteralLen))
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
			b, err = e.Value(b, n.Elem, at)
		}
		if err != nil || e.halted != nil {
			return nil, cmp.Or(err, e.halted)
		}
		b = append(b, ',')
	}
	b[len(b)-1] = '}'
	e.Depth -= n.Depth
	e.maps.open--
	return e.Reserve(b, commaRoom), nil
}
