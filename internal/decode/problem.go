// This file says what went wrong in a call. The engines keep no path while they decode,
// because only errors need one: it is worked out afterwards, from the position.

package decode

import (
	"reflect"
	"sync"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/text/cursor"
	"github.com/machjson/machjson/internal/text/scan"
)

// Cause is the kind of a [Problem].
type Cause uint8

// The causes.
const (
	Syntax        Cause = iota + 1 // see Code; Start is the offending byte
	InvalidTarget                  // the target is not a pointer, or is nil
	Mismatch                       // the value is of the wrong kind for Type
	Fraction                       // the number is not an integer
	Range                          // the number does not fit Type
	BadKey                         // the key is not a number that fits Type
	NotNumber                      // the string for a json.Number holds no number
	Base64                         // see Err
	UnknownField                   // Start and End are the key's
	Sealed                         // the field is behind a nil, unexported embedded pointer
	Method                         // Err is from a user's method
	Foreign                        // Err is from encoding/json, which was given only this value
	BrokenRule                     // see Breach
	Refused                        // Err says why no input at all can be decoded into this type
)

// Breach is the way in which a value breaks a rule.
type Breach uint8

// The breaches.
const (
	SeeErr         Breach = iota // Err is from a rule's function
	Unworkable                   // Err says why a rule cannot be followed for the type
	UnwantedNull                 // Type takes no null
	RepeatedKey                  // the key Name has come before
	EqualKeys                    // two spellings give one key of Type
	MissingField                 // the object lacks the required field Name
	MissingVariant               // it lacks the key of the union Node
	UnknownVariant               // the value names no variant of the union Node
)

// Problem is what went wrong in a call, in terms that no face prefers.
type Problem struct {
	Cause  Cause
	Code   scan.Code
	Place  cursor.Place // of bad syntax
	Breach Breach

	Quoted      bool // a Foreign problem in a field with the string option
	InInterface bool // a Range for a number in an interface
	NotText     bool // a Mismatch for a type with UnmarshalText
	FromText    bool // a Method problem is from UnmarshalText

	Start, End int // of the value in the input
	Type       reflect.Type
	Err        error
	Name       string
	Node       *plan.Node
	Hidden     reflect.Type // what a Sealed pointer points to
	Shift      int64        // to be added to the offsets in an error of encoding/json

	// Preserved is the input as it was, if the target may have overwritten it.
	Preserved []byte

	Route    []Leg  // innermost first
	firstLeg [1]Leg // spares most routes an allocation

	// Others are the problems after this one, under the rule that lists them all. They have no routes.
	Others []Problem
}

// MaxOthers is how many problems are kept after the first.
const MaxOthers = 99

// add appends other, and the problems that follow it, to p's others while there is room.
func (p *Problem) add(other Problem) {
	rest := other.Others
	other.Others, other.Route = nil, nil
	p.Others = append(append(p.Others, other), rest...)
	p.Others = p.Others[:min(len(p.Others), MaxOthers)]
}

// shift moves p and its others further into the input.
func (p *Problem) shift(by int) {
	p.Start, p.End = p.Start+by, p.End+by
	for i := range p.Others {
		p.Others[i].shift(by)
	}
}

// A Leg is a part of the way to a problem: the value at Start was decoded by
// Plan. Each interface that holds a pointer starts another.
type Leg struct {
	Plan  *plan.Plan
	Start int
}

var problems = sync.Pool{New: func() any { return new(Problem) }}

// raise returns a copy of p on the heap.
func (p *Problem) raise() *Problem {
	raised := problems.Get().(*Problem)
	*raised = *p
	return raised
}

// Release lets another call use the memory of p. It need not be called.
func (p *Problem) Release() {
	*p = Problem{}
	problems.Put(p)
}

// NeedsMore reports whether p only says that the input ended too early.
func (p *Problem) NeedsMore() bool {
	return p != nil && p.Cause == Syntax && p.Code == scan.UnexpectedEnd
}
