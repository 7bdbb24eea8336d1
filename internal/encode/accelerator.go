// This file says how another engine takes the place of the portable one, and what it may ask of it.
//
// A runner writes what it can, and has the exported methods of State do the rest. So all behaviour
// stays in this package, which knows nothing of machine code.

package encode

import (
	"unsafe"

	"github.com/machjson/machjson/internal/encode/plan"
)

// A Runner may write values in place of the portable engine. It belongs to one [State].
type Runner interface {
	// Restyle comes before the first call, and whenever the style has changed.
	Restyle(Style)
	// Root appends the value of a call, for which an interface has the given data word. It may do no
	// more than call [State.Held].
	Root(b []byte, root *Root, data unsafe.Pointer) ([]byte, error)
	// Run appends the value at p. It may do no more than call [State.Value].
	Run(b []byte, n *plan.Node, p unsafe.Pointer) ([]byte, error)
	// RunLong is Run for a slice so long that it repays any preparation, or else does nothing.
	RunLong(b []byte, n *plan.Node, p unsafe.Pointer) (_ []byte, done bool, err error)
}

// Written returns the length of all the output so far, of which b is the end.
func (e *State) Written(b []byte) int { return e.filledSize + len(b) }

// Halted returns an error that has arisen where none could be returned. It must end the call.
func (e *State) Halted() error { return e.halted }

// MapPosition returns how many maps are open, and the place of the key that was written last. A
// runner that writes the members from [State.Gather] keeps both up to date.
func (e *State) MapPosition() (open *int, place *uint16) { return &e.maps.open, &e.maps.place }

// IsOmitted reports whether the field at p is left out. It may call a user's method.
func IsOmitted(f *plan.Field, p unsafe.Pointer) bool { return isEmpty(f, p) || isZero(f, p) }
