// This file says what went wrong in a call. Package report words it.

package encode

import (
	"slices"

	"github.com/machjson/machjson/internal/encode/plan"
	"github.com/machjson/machjson/internal/schema/dialect"
)

// Cause is the kind of a [Problem].
type Cause uint8

// The causes.
const (
	MethodFailed Cause = iota + 1 // the method of Node has returned Text and Err
	KeyFailed                     // likewise for a key of the map Node
	BadOutput                     // the method of Node has returned Text, which is not JSON from Pos on
	NotFinite                     // Value is NaN or an infinity
	Unwritable                    // encoding/json, too, refuses Value, without running a user's method
	Cycle                         // Value, of the type of Node, contains itself
	TooDeep                       // the value would open one level too many
	NotJSON                       // Text, which is to be indented, is not valid or is nested too deeply
	Foreign                       // Err is from the standard package, which got only this value and wrote Text
	BrokenRule                    // Err says which rule the value breaks, or is from a rule's function
)

// A Problem is what went wrong in a call, in terms that no face prefers.
type Problem struct {
	Cause   Cause
	Dialect *dialect.Table
	Node    *plan.Node
	Err     error
	Text    []byte
	Pos     int
	Value   any
	// Compacting says, of BadOutput, that the text was to be stripped of space.
	Compacting bool

	// Offset is the length of the output so far, and Output is that text unless its start has gone to
	// a writer. It may end inside a string.
	Offset int
	Output []byte
	// If some output has been spilled, Output starts with a skeleton of that. These say what it
	// lacks: bytes in all, and elements for each open container, outermost first.
	OmittedBytes    int64
	OmittedElements []int
}

// Error lets a Problem travel as it is, in a dialect that hands errors back.
func (*Problem) Error() string { return "json: the value cannot be encoded" }

// fail returns the error for a problem with the value that would follow b.
func (e *State) fail(b []byte, p Problem) error {
	p.Dialect, p.Offset = e.schema.Table, e.filledSize+len(b)
	if e.stream == nil && (e.schema.PathsFromRoot || p.Cause == BrokenRule) {
		p.Output = append(slices.Concat(e.filled...), b...)
	}
	if e.schema.HandsBackErrors {
		return &p
	}
	return e.settings.Host.Report(&p)
}

// breaksRule is fail for an error about a rule.
func (e *State) breaksRule(b []byte, err error) error {
	return e.fail(b, Problem{Cause: BrokenRule, Err: err})
}
