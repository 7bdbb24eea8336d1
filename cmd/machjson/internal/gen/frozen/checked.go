package frozen

import (
	"github.com/machjson/machjson/easyjson/jlexer"
	"github.com/machjson/machjson/easyjson/jwriter"
)

// Checked is from a later release of the generator, which marks where each value begins and ends.
//
//easyjson:json
type Checked struct{ Field unfinished }

// unfinished writes text that is not JSON.
type unfinished struct{}

func (unfinished) MarshalEasyJSON(w *jwriter.Writer) { w.RawByte('[') }
func (unfinished) UnmarshalEasyJSON(l *jlexer.Lexer) { l.SkipRecursive() }
