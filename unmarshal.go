package machjson

import (
	"errors"

	"github.com/machjson/machjson/internal/memory/view"
	"github.com/machjson/machjson/internal/text/scan"
)

// Unmarshal stores the JSON in data in what v points to, under [ConfigDefault].
// The result never points into data.
//
// After a decoder.SyntaxError the target is untouched. After a
// *decoder.MismatchTypeError the rest of the input has been decoded.
func Unmarshal(data []byte, v any) error { return defaults.Unmarshal(data, v) }

// UnmarshalString is [Unmarshal] for a string. Decoded strings point into text
// where they can, and so keep all of it alive.
func UnmarshalString(text string, v any) error { return defaults.UnmarshalFromString(text, v) }

// defaults is what [ConfigDefault] starts as. A program may assign to that, which must not change the functions.
var defaults = Config{}.freeze()

// Valid reports whether data is one JSON value, with nothing but space around it.
func Valid(data []byte) bool { return scan.Valid(data) }

// ValidString is [Valid] for a string.
func ValidString(text string) bool { return scan.Valid(view.Bytes(text)) }

// NoCopyRawMessage is a json.RawMessage that points into the string it was
// decoded from, where [UnmarshalString] would let a string do so.
type NoCopyRawMessage []byte

// MarshalJSON returns m, or null if m is nil.
func (m NoCopyRawMessage) MarshalJSON() ([]byte, error) {
	if m == nil {
		return []byte("null"), nil
	}
	return m, nil
}

// UnmarshalJSON makes m point to data, without a copy.
func (m *NoCopyRawMessage) UnmarshalJSON(data []byte) error {
	if m == nil {
		return errors.New("machjson.NoCopyRawMessage: UnmarshalJSON on nil pointer")
	}
	*m = data
	return nil
}
