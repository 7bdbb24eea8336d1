package machjson

import (
	"math"

	"github.com/machjson/machjson/decoder"
	"github.com/machjson/machjson/internal/stream/values"
)

// Bounded is an [API] whose [Config.MaxValueBytes] also holds for text that is in memory already.
// It is for a web framework that reads a request's body itself, and then calls Unmarshal.
type Bounded struct{ API }

// Limit returns the length of the longest text that is accepted, which is [math.MaxInt] for any.
func (b Bounded) Limit() int {
	// A decoder is asked, because the API may be a type of the caller's that wraps one of ours.
	if d, ok := b.NewDecoder(nil).(*decoder.StreamDecoder); ok && d.MaxValueBytes() > 0 {
		return d.MaxValueBytes()
	}
	return math.MaxInt
}

// Unmarshal is that of the API, unless data is longer than the limit.
func (b Bounded) Unmarshal(data []byte, v any) error {
	if limit := b.Limit(); len(data) > limit {
		return &values.TooLongError{Limit: limit}
	}
	return b.API.Unmarshal(data, v)
}

// UnmarshalFromString is that of the API, unless text is longer than the limit.
func (b Bounded) UnmarshalFromString(text string, v any) error {
	if limit := b.Limit(); len(text) > limit {
		return &values.TooLongError{Limit: limit}
	}
	return b.API.UnmarshalFromString(text, v)
}
