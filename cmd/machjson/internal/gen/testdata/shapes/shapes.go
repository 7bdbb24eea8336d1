// Package shapes has types on which the generator, which reads this source, must agree with the
// schema, which sees them through reflection.
package shapes

import (
	"encoding/json"
	"math/big"
	"net/netip"
	"time"
)

// All has a field of each type to compare.
type All struct {
	Tags
	Shallow
	Ties
	Diamond
	Loop
	Members
	Generic[int]
	Value
	ByPointer
	ByText
	Both
	Half
	Mistyped
	Inherits
	InheritsByPointer
	Overrides
	Ambiguous
	Hidden
	Defined
	Alias
	Coder
	Level
	time.Time
	big.Int
	netip.Addr
	json.RawMessage
}

type Tags struct {
	Plain   int
	Named   int `json:"named"`
	Spaced  int `json:"a b/ü$"`
	Dropped int `json:"-"`
	Empty   int `json:",omitempty"`
	Zero    int `json:"z,omitzero,unknown"`
	Quoted  int `json:"q,string,omitempty,required"`
	Foreign int `yaml:"other"`
	Taken   int `json:"Plain"`
	private int
	_       int
}

type (
	inner struct{ A, B, C int }
	Other struct {
		B int
		X int `json:"C"`
	}
	Left  struct{ inner }
	Right struct{ *inner }
	Name  string
	name  string

	Shallow struct {
		Left
		A string
	}
	Ties struct {
		inner
		*Other
	}
	Diamond struct {
		Left
		Right
		D int
	}
	Loop struct {
		*Loop
		N int
	}
	Members struct {
		Name
		name
		Other `json:"other"`
		inner `json:"in,omitzero"`
		Left  `json:"-"`
		Right `json:",omitempty"`
	}
	Generic[T any] struct {
		inner
		V T `json:"A"`
	}
)

type (
	Value     struct{ N int }
	ByPointer struct{ N int }
	ByText    struct{ N int }
	Both      struct{ ByText }
	Half      struct{ N int }
	Mistyped  struct{ N int }
	Level     int

	Inherits          struct{ Value }
	InheritsByPointer struct{ *ByPointer }
	Overrides         struct{ Value }
	Ambiguous         struct {
		Value
		ByPointer
	}
	Hidden struct {
		Value
		MarshalJSON int
	}
	Defined Value
	Alias   = Both
	Coder   interface{ json.Marshaler }
)

func (Value) MarshalJSON() ([]byte, error)      { return nil, nil }
func (*Value) UnmarshalJSON([]byte) error       { return nil }
func (*ByPointer) MarshalJSON() ([]byte, error) { return nil, nil }
func (*ByPointer) UnmarshalJSON([]byte) error   { return nil }
func (ByText) MarshalText() ([]byte, error)     { return nil, nil }
func (*ByText) UnmarshalText([]byte) error      { return nil }
func (Both) MarshalJSON() ([]byte, error)       { return nil, nil }
func (*Half) UnmarshalText([]byte) error        { return nil }
func (Mistyped) MarshalJSON() string            { return "" }
func (*Mistyped) UnmarshalText(string) error    { return nil }
func (Overrides) MarshalText() ([]byte, error)  { return nil, nil }
func (Level) MarshalText() ([]byte, error)      { return nil, nil }
