// This file holds the table through which machine code finds the code for what an interface holds.

package compile

import (
	"unsafe"

	"github.com/machjson/machjson/internal/encode/plan"
)

const (
	targetBits = 7

	// A word is hashed by a product, of which these bits are used.
	targetFactor, targetShift = 0x61c88647, 25

	// exitsBeforeTargets spares short-lived machines the cost of the table.
	exitsBeforeTargets = 32
)

// A Target says what to do for the interfaces that have a certain first word.
type Target struct {
	Word unsafe.Pointer
	Node *plan.Node // for the type that they hold; it keeps the code alive

	// Routine is [Code.Routine], or zero while Go must write the value. It is called with the
	// data word or, if ByAddress is set, with the address of a copy of that word.
	Routine   uintptr
	Depth     int32 // what the interface adds to the depth
	ByAddress bool
}

// TargetFor returns the place in the table for an interface's first word, which another word may
// have taken. It returns nil for the first few calls.
func (m *Machine) TargetFor(word unsafe.Pointer) *Target {
	if m.targets == nil {
		m.exitsWithoutTargets++
		if m.exitsWithoutTargets < exitsBeforeTargets {
			return nil
		}
		m.targets = new([1 << targetBits]Target)
	}
	return &m.targets[uint64(uintptr(word))*targetFactor>>targetShift%uint64(len(m.targets))]
}
