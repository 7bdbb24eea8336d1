package easyjson

import (
	"bytes"
	"maps"
	"slices"

	"github.com/machjson/machjson/easyjson/jlexer"
	"github.com/machjson/machjson/easyjson/jwriter"
)

// A RawMessage is the text of one JSON value, which is checked and then written as it is. An empty one is null.
type RawMessage []byte

// MarshalEasyJSON writes the text.
func (v *RawMessage) MarshalEasyJSON(w *jwriter.Writer) {
	start := jwriter.Begin(w)
	w.Raw(*v, nil)
	jwriter.End(w, start)
}

// UnmarshalEasyJSON stores a copy of the next value.
func (v *RawMessage) UnmarshalEasyJSON(l *jlexer.Lexer) { *v = bytes.Clone(l.Raw()) }

// MarshalJSON returns the text.
func (v RawMessage) MarshalJSON() ([]byte, error) {
	if len(v) == 0 {
		return []byte("null"), nil
	}
	return v, nil
}

// UnmarshalJSON stores a copy of data.
func (v *RawMessage) UnmarshalJSON(data []byte) error {
	*v = append(RawMessage{}, data...)
	return nil
}

// IsDefined reports whether there is any text.
func (v *RawMessage) IsDefined() bool { return len(*v) > 0 }

// UnknownFieldsProxy is embedded in a struct to keep the members that match no field and write
// them out again.
type UnknownFieldsProxy struct {
	members map[string][]byte
}

// UnmarshalUnknown keeps a copy of the next value.
func (s *UnknownFieldsProxy) UnmarshalUnknown(in *jlexer.Lexer, key string) {
	if s.members == nil {
		s.members = map[string][]byte{}
	}
	s.members[key] = bytes.Clone(in.Raw())
}

// MarshalUnknowns writes the kept members in the order of their keys.
func (s UnknownFieldsProxy) MarshalUnknowns(out *jwriter.Writer, first bool) {
	if len(s.members) == 0 {
		return
	}
	for i, key := range slices.Sorted(maps.Keys(s.members)) {
		if i > 0 || !first {
			out.RawByte(',')
		}
		out.String(key)
		out.RawByte(':')
		out.Raw(s.members[key], nil)
	}
}
