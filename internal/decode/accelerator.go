// This file says how another engine takes the place of the portable one, and what it may ask of it.
//
// An accelerator decodes what it can, and has the exported methods of State do the rest. So all
// behaviour stays in this package, which knows nothing of machine code.

package decode

import (
	"unsafe"

	"github.com/machjson/machjson/internal/decode/plan"
)

// An Accelerator serves one [Decoder].
type Accelerator interface {
	// NewRunner returns a zero state, and the runner that works with it.
	NewRunner() (*State, Runner)
	// Prepare does now what would otherwise wait until the type has been used enough.
	Prepare()
}

// A Runner decodes the value at i into the root of the plan. It returns the value's end, or [Stop].
type Runner interface {
	Run(target unsafe.Pointer, i int) (end int)
}

// RunnerDepth is the nesting that a Runner may reach without counting it in the state.
const RunnerDepth = 4160

// Input returns the text of the call.
func (s *State) Input() []byte { return s.src }

// Options returns those in force. They may change during a call, when [State.Key] learns more about the input.
func (s *State) Options() Options { return s.opts }

// WantsUnknownKeys reports whether [State.Key] must see the keys that name no field, and [State.Skip] their values.
func (s *State) WantsUnknownKeys() bool {
	return s.opts&(RejectUnknown|LooseNames) != 0 || s.schema.UniqueKeys && s.opts&checked == 0
}

// DocumentSize returns the size of the value that the runner is given, or 0 if that is not known.
func (s *State) DocumentSize() int {
	if s.Whole && s.hops == 0 {
		return len(s.src)
	}
	return 0
}

// ShowsTarget reports whether anybody will see the target before the call has ended.
func (s *State) ShowsTarget() bool { return s.rehearsal == nil }

// KeepsTarget reports whether the caller will see the target of a call that has stopped. Otherwise
// the syntax is bad, and all will be undone.
func (s *State) KeepsTarget() bool { return s.ShowsTarget() && (s.Validated || s.problem != nil) }

// StoppedInTheOpen notes that the runner has stopped outside all its lists and maps. If the portable
// engine has too, no block is half used, and so the next call need not start without any.
func (s *State) StoppedInTheOpen() { s.finished = s.depth == 0 && s.ruleState == nil }

// Measured is [State.Value] for a value that is not null, and known to be valid up to end if that is past start.
func (s *State) Measured(n *plan.Node, p unsafe.Pointer, start, end int) int {
	s.knownStart, s.knownEnd = start, end
	if n.Op == plan.Pointer {
		n, p = n.Elem, s.pointee(n, (*unsafe.Pointer)(p), start)
	}
	switch n.Op {
	case plan.Time:
		return s.time(n, p, start)
	case plan.Bytes:
		return s.base64(n, (*[]byte)(p), start)
	case plan.TextMethod:
		return s.textMethod(n, p, start)
	case plan.JSONMethod:
		return s.jsonMethod(n, p, start)
	default:
		return s.Value(n, p, start)
	}
}
