// This file lets a type with generated methods write straight into the output.

package encode

import (
	"bytes"
	"unsafe"

	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/memory/bulk"
	"github.com/machjson/machjson/internal/schema"
)

// generatedRoom is enough for generated code to write a small value in place.
const generatedRoom = MaxReserve

// generated gives the result of MarshalJSON, but lets the value write straight into b and checks
// only text that generated code does not vouch for.
func (e *State) generated(b []byte, n *plan.Node, v schema.Generated) ([]byte, error) {
	b = e.Reserve(b, generatedRoom)
	spare := b[len(b):]
	text, clean, err := v.AppendMachJSON(spare)
	inPlace := unsafe.SliceData(text) == unsafe.SliceData(spare) // only compared
	switch {
	case err != nil:
		return nil, e.fail(b, Problem{Cause: MethodFailed, Node: n, Err: err})
	case clean && inPlace:
		return e.Reserve(b[:len(b)+len(text)], StepRoom), nil
	case clean:
		return bulk.Append(e.Reserve(b, len(text)+StepRoom), text), nil
	case inPlace:
		text = bytes.Clone(text)
	}
	return e.marshaled(b, n, text)
}
