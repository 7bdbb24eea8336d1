// This file decodes many values in a row, for less than a call each.

package decode

import (
	"reflect"
	"unsafe"

	"github.com/machjson/machjson/internal/memory/layout"
)

// A Series keeps the state of its last call for the next, which mostly has a target of the same
// type. That spares it the search for the type, and the pool. The zero Series is ready.
type Series struct {
	state *State         // nil during a call, so that a method may come back
	word  unsafe.Pointer // the type word of its targets
}

// Decode is [Settings.Decode].
func (r *Series) Decode(c *Settings, src []byte, v any, e *Extent) (int, *Problem) {
	target, s := layout.Words(v), r.state
	if target.Data == nil {
		return c.Decode(src, v, e)
	}
	if s == nil || target.Type != r.word || s.schema != c.Schema || s.Bytes.Shared != (c.Options&ShareMemory != 0) {
		d, _ := c.known(c.Schema.Of(reflect.TypeOf(v)))
		if d == nil || d.primitive != nil {
			return c.Decode(src, v, e)
		}
		r.Close()
		s = d.acquire(0)
	}
	r.state = nil
	defer func() {
		s.reset()
		r.state, r.word = s, target.Type
	}()
	s.Begin(len(src))
	return s.decode(c, src, target.Data, e)
}

// Document is [Settings.Document].
func (r *Series) Document(c *Settings, src []byte, v any) *Problem {
	_, problem := r.Decode(c, src, v, &wholeInput)
	return problem
}

// Close lets other calls have the state.
func (r *Series) Close() {
	if s := r.state; s != nil {
		r.state = nil
		s.decoder.states.Put(s)
	}
}
