// Package sample holds types with generated code, on which that code is tested.
package sample

//go:generate go run ../../.. gen -sort_map_keys

import (
	"encoding/json"
	"time"

	"github.com/machjson/machjson/easyjson"
	"github.com/machjson/machjson/easyjson/jwriter"
	"github.com/machjson/machjson/easyjson/opt"
)

// Order is an everyday document.
//
//easyjson:json
type Order struct {
	ID       int64             `json:"id"`
	Customer string            `json:"customer"`
	Paid     bool              `json:"paid"`
	Priority uint8             `json:"priority"`
	Lines    []Line            `json:"lines"`
	Labels   map[string]string `json:"labels"`
	Gift     *Line             `json:"a_key_that_is_too_long_to_compare_as_words,omitempty"`
	Parts    []Order           `json:"the_parts_of_this_order,omitempty"`
}

// Line has no methods.
type Line struct {
	Name  string    `json:"name"`
	Price float64   `json:"price"`
	Sizes [][]int16 `json:"sizes"`
}

//easyjson:json
type (
	// Node contains itself.
	Node struct {
		C, D *Node
		F    float64
		Any  any
	}
	// Nest contains itself without a struct.
	Nest []Nest
)

// Base is embedded in others.
//
//easyjson:json
type Base struct {
	ID int `json:"old"`
}

//easyjson:json
type (
	// ByPointer embeds a pointer, which may be nil.
	ByPointer struct {
		*Base
		N int
	}
	// InSlice has an anonymous struct that inherits the methods of Base.
	InSlice struct {
		List []struct {
			Base
			N int
		}
	}
	// Renamed shares a Go name with Base, but no JSON name.
	Renamed struct {
		Base
		ID int `json:"id"`
	}
)

// Coder is an interface with encoding/json's methods.
type Coder interface {
	json.Marshaler
	json.Unmarshaler
}

// Stamp is coded by the methods that it inherits.
type Stamp struct{ time.Time }

// Options uses what only easyjson offers.
//
//easyjson:json
//nolint:staticcheck // the tags are easyjson's
type Options struct {
	Name     string              `json:"name,required"`
	Interned string              `json:"interned,intern,omitempty"`
	Borrowed string              `json:"borrowed,nocopy,omitempty"`
	Quoted   []int               `json:"quoted,string,omitempty"`
	Line     Line                `json:"line,omitzero"`
	Optional opt.Int             `json:"optional,omitempty"`
	Coder    Coder               `json:"coder,omitempty"`
	Any      any                 `json:"any,omitempty"`
	Raw      easyjson.RawMessage `json:"raw,omitempty"`
	Number   json.Number         `json:"number,omitempty"`
	Digest   [2]byte             `json:"digest,omitzero"`
	Stamp    Stamp               `json:"stamp,omitzero"`
	Dropped  int                 `json:"-,"`
}

// Open keeps the members that it does not know.
//
//easyjson:json
type Open struct {
	easyjson.UnknownFieldsProxy
	Known int `json:",omitempty"`
}

// Counter counts the calls of its method.
type Counter int

// Calls is how often a Counter has been decoded.
var Calls int

// UnmarshalJSON adds to Calls.
func (*Counter) UnmarshalJSON([]byte) error {
	Calls++
	return nil
}

// ByHand writes its text as it is.
type ByHand string

// MarshalEasyJSON does that.
func (h ByHand) MarshalEasyJSON(w *jwriter.Writer) { w.RawString(string(h)) }

// Linked remembers where it was decoded.
type Linked struct {
	Text string
	Self *Linked
}

// UnmarshalText keeps its receiver, and adds to Calls.
func (l *Linked) UnmarshalText(text []byte) error {
	l.Text, l.Self = string(text), l
	Calls++
	return nil
}

// Parts has a field for each way in which a decoded value gets its memory.
//
//easyjson:json
//nolint:staticcheck // the tags are easyjson's
type Parts struct {
	easyjson.UnknownFieldsProxy
	Text     string
	Interned string `json:",intern"`
	Number   json.Number
	Pointer  *string
	Texts    []string
	Numbers  []int32
	Bytes    []byte
	Map      map[string]string
	Any      any
	Raw      easyjson.RawMessage
	Standard json.RawMessage
	Optional opt.String
	Children []Parts
	Links    []Linked
	Triple   [3]int
	ByHand   ByHand `json:",omitempty"`
}

// Mixed has parts that generated code cannot vouch for.
//
//easyjson:json
type Mixed struct {
	N       int
	Counter Counter         `json:",omitempty"`
	Raw     json.RawMessage `json:",omitempty"`
	Angle   int             `json:"<,omitempty"`
}
