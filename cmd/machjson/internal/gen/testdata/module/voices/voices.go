// Package voices holds structs with hand-written methods that generated code must not pass over.
// This file is generated with -all, and plain.go with -all -no_std_marshalers.
package voices

import (
	"fmt"
	"math/big"
	"net/netip"
	"time"

	"github.com/machjson/machjson/easyjson/jlexer"
	"github.com/machjson/machjson/easyjson/jwriter"
)

// Version is taken by -all, and so keeps its text form.
type Version struct{ Major, Minor int }

func (v Version) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%d.%d", v.Major, v.Minor), nil
}

func (v *Version) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text), "%d.%d", &v.Major, &v.Minor)
	return err
}

//easyjson:json
type (
	// Point is marked, so its text form is for keys alone.
	Point struct{ X int }
	// Token is marked, but has no fields to show.
	Token struct{ text string }
)

func (p Point) MarshalText() ([]byte, error) { return fmt.Append(nil, p.X), nil }

func (p *Point) UnmarshalText(text []byte) error {
	_, err := fmt.Sscan(string(text), &p.X)
	return err
}

func (t Token) MarshalText() ([]byte, error)     { return []byte(t.text), nil }
func (t *Token) UnmarshalText(text []byte) error { t.text = string(text); return nil }

//easyjson:skip
type Count struct{ n int }

func (c Count) MarshalEasyJSON(w *jwriter.Writer)  { w.Int(c.n) }
func (c *Count) UnmarshalEasyJSON(l *jlexer.Lexer) { c.n = l.Int() }

type mood string

func (m mood) MarshalText() ([]byte, error) { return []byte(m), nil }

type (
	Stamp     struct{ time.Time }
	Restamped struct{ Stamp }
	Release   struct{ Version }
	Anything  any

	Event struct {
		time.Time
		Name string
	}
	Crowd struct {
		*big.Int
		netip.Addr
		Stamp
		Token
		Count
		Anything
		mood
	}
	Deep struct {
		*Event
		More int
	}
	Inlined struct {
		Version `json:",inline"`
		Name    string
	}
	Holder struct {
		Versions []Version
		Points   map[Point]Point
		Any      any
	}
	Box[T any] struct{ V T }
	// Key is written as an object, which no key may be.
	Key   struct{ N int }
	Keyed struct{ M map[Key]int }
)

//easyjson:skip
type Counted struct {
	Count
	More int
}
