// Package optional holds types with a machjson.Optional. They stand apart from the other samples,
// which must not link the engines.
package optional

//go:generate go run ../../../.. gen -snake_case -disallow_unknown_fields

import "github.com/machjson/machjson"

// Patch has an Optional in each kind of place.
//
//easyjson:json
type Patch struct {
	Name    machjson.Optional[string]                 `json:",omitzero"`
	Home    machjson.Optional[Address]                `json:",omitzero"`
	Next    machjson.Optional[*Patch]                 `json:",omitzero"`
	Twice   machjson.Optional[machjson.Optional[int]] `json:",omitzero"`
	List    []machjson.Optional[int]                  `json:",omitzero"`
	Map     map[string]machjson.Optional[[]int]       `json:",omitzero"`
	Pointer *machjson.Optional[int]                   `json:",omitzero"`
	Boxed   *Box[machjson.Optional[int]]              `json:",omitzero"`
	Wrapped Wrapper                                   `json:",omitzero"`
}

// Box hides from the generator what it holds.
type Box[T any] struct {
	Item T `json:",omitzero"`
}

// Wrapper inherits the methods of an Optional.
type Wrapper struct{ machjson.Optional[int] }

// Address has no methods, so only the generator's flags can shape it.
type Address struct{ ZipCode int }
