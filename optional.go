package machjson

import (
	"github.com/machjson/machjson/internal/calls"
	"github.com/machjson/machjson/internal/encode"
	"github.com/machjson/machjson/internal/text/scan"
)

// An Optional tells a member that is absent from one that is null, and both from one with a value,
// as the body of a PATCH request needs. The zero Optional is absent.
//
// An absent one is left out under the tag option omitzero, and is written as null elsewhere.
//
// The calls of this package code Value themselves, so their options and rules reach it. Under
// encoding/json, and the packages that stand in for that, the methods do the work.
type Optional[T any] struct {
	Value   T    // zero after null
	Present bool // the member was there, or is to be written
	Null    bool // and is null
}

// IsZero reports whether o is absent.
func (o Optional[T]) IsZero() bool { return !o.Present }

// MarshalJSON returns the JSON for Value, or null.
func (o Optional[T]) MarshalJSON() ([]byte, error) {
	if !o.Present || o.Null {
		return []byte("null"), nil
	}
	settings := calls.StandardEncoding(false) // the caller escapes HTML if it wants that
	settings.Options |= encode.CodeOptionals
	return settings.Marshal(&o.Value)
}

// UnmarshalJSON makes o present, and decodes data into Value unless it is null.
func (o *Optional[T]) UnmarshalJSON(data []byte) error {
	if string(data[min(scan.SkipSpace(data, 0), scan.TextEnd(data)):scan.TextEnd(data)]) == "null" {
		*o = Optional[T]{Present: true, Null: true}
		return nil
	}
	o.Present, o.Null = true, false
	return calls.Unmarshal(data, &o.Value)
}
