// This file decodes many documents in a row, for less than a call each.

package decode

import "github.com/machjson/machjson/internal/memory/layout"

// A Series decodes into targets of one type. It holds a state until [Series.Close], which the caller must defer.
type Series struct {
	settings *Settings
	state    *State
}

// Series returns a series for d, which must come from [Settings.DecoderFor].
func (c *Settings) Series(d *Decoder) Series {
	s := d.acquire(0)
	s.finished = true
	return Series{c, s}
}

// Document is [Settings.Document] for a target of the decoder's type that is not nil.
func (r Series) Document(src []byte, v any) *Problem {
	s := r.state
	if s.decoder.primitive != nil { // which mostly needs no state
		return r.settings.Document(src, v)
	}
	s.finished = false
	s.Begin(len(src))
	_, problem := s.decode(r.settings, src, layout.Words(v).Data, &wholeInput)
	s.reset()
	s.finished = true
	return problem
}

// Close ends the series, also after a panic.
func (r Series) Close() { r.state.release() }
