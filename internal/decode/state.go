// This file holds the state of a call, from its start to the one place where it ends.

package decode

import (
	"reflect"
	"unsafe"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/memory/block"
	"github.com/machjson/machjson/internal/schema"
	"github.com/machjson/machjson/internal/stdlib"
)

// Stop is the position that a function returns when decoding cannot go on.
// For bad syntax nothing more is said: validate finds the place and the cause.
const Stop = -1

// State is the pooled memory of one call. A recursive method holds one for each level, so its size counts.
type State struct {
	block.Arena // the memory for the result

	// Seen is a stack with a few words for each open struct that notes its fields; see keyrules.go.
	Seen []uint64

	call
	openMaps
	*ruleState // nil without rules

	// These stay the same from call to call.
	decoder *Decoder
	schema  *schema.Schema
	runner  Runner

	// Scratch is for text that is used up at once, such as a key with escapes.
	Scratch []byte

	// Only the changes of these two matter, so they may wrap around.
	problems       uint32 // how many there have been, though only the first is kept
	methodFailures uint16 // errors from users' methods, whether or not they were first

	// finished says that no list is open, so that the arena can be used again.
	finished bool
}

// A call is the part of the state that an interface's pointer takes along to
// the decoder of another type.
type call struct {
	src []byte
	Extent
	standard stdlib.Unmarshaler

	depth   int      // open containers, not counting those of machine code
	problem *Problem // the first, or the one that stopped decoding
	end     int      // of the value, once validated here

	preserved *[]byte    // a copy of src, if the target may overwrite src
	rehearsal *rehearsal // set if this call is one

	// The last value that is known to be valid, unless this is empty.
	knownStart, knownEnd int

	// Pointers in interfaces can form a cycle, which consumes no input.
	hopsAt int
	hops   int32

	opts Options

	passed         bool // the source has been moved past the value
	ranForeignCode bool // which may have overwritten the input
	mapRepeated    bool // some map has not grown by every entry; see placeRepeat
	keysRepeat     bool // a map's keys were mostly repeats, so their number is no guide to its size
}

// MaxKeptScratch is the largest [State.Scratch] that outlives a call.
const MaxKeptScratch = 64 << 10

const maxKeptMaps = 64

// newState returns a state that runs on the given accelerator, or on the portable engine if that is nil.
func (d *Decoder) newState(a Accelerator) (s *State) {
	if a == nil {
		s = new(State)
		s.runner = s
	} else {
		var runner Runner
		s, runner = a.NewRunner()
		s.runner = runner
	}
	s.decoder, s.schema, s.Bytes.Shared = d, d.Plan.Schema, d.Plan.SharesMemory
	if s.schema.Custom || s.schema.UniqueKeys {
		s.ruleState = new(ruleState)
	}
	return s
}

// acquire returns a state for input of the given size. The caller defers its release.
func (d *Decoder) acquire(size int) *State {
	s, ok := d.states.Get().(*State)
	if !ok {
		s = d.newState(d.Accelerator)
	}
	s.Begin(size)
	return s
}

// release ends a call, also after a panic or runtime.Goexit.
//
// It must run in every case. Machine code has stored addresses of blocks in the
// target without a write barrier. If a collection is under way, it learns of
// those blocks only when Go drops its own pointers to them, here.
func (s *State) release() {
	s.reset()
	s.decoder.states.Put(s)
}

// reset readies the state for its next call.
func (s *State) reset() {
	if s.finished {
		s.Release()
	} else {
		s.Discard()
		s.openMaps = openMaps{}
	}
	if s.ruleState != nil {
		s.resetRules()
	}
	if cap(s.Scratch) > MaxKeptScratch {
		s.Scratch = nil
	}
	if cap(s.maps) > maxKeptMaps {
		s.maps = nil
	}
	s.call, s.finished = call{}, false
}

// Run decodes the value at i into the root of the plan, with the portable engine.
func (s *State) Run(target unsafe.Pointer, i int) (end int) {
	root := s.decoder.Plan.Root
	switch {
	case root.Op != plan.JSONMethod || root.RefusesNull:
		return s.Value(root, target, i)
	case s.decoder.footprint.Generated && s.isFreshDocument(target):
		return s.generated(target, i)
	}
	return s.jsonMethod(root, target, i)
}

// settings returns those of the call, with other options.
func (s *State) settings(opts Options) *Settings {
	return &Settings{Options: opts, Schema: s.schema, Accelerate: s.decoder.accelerate, Standard: s.standard}
}

// addLeg notes that the way to the problem leads through the root of this state's plan, at offset i.
func (s *State) addLeg(i int) {
	p := s.problem
	if p.Route == nil {
		p.Route = p.firstLeg[:0]
	}
	p.Route = append(p.Route, Leg{s.decoder.Plan, i})
}

// hasEnough reports whether a further problem would not be kept, so that nothing need be found out about it.
func (s *State) hasEnough() bool {
	return s.problem != nil && (!s.schema.AllErrors || len(s.problem.Others) >= MaxOthers)
}

// note records a problem after which decoding goes on. The first one counts, unless a rule asks for all.
func (s *State) note(p Problem) int {
	s.problems++
	if s.problem == nil && p.End != Stop {
		s.problem = p.raise()
	} else if s.schema.AllErrors && p.End != Stop {
		s.problem.add(p)
	}
	if s.schema.HandsBackErrors {
		return Stop
	}
	return p.End
}

// fail records a problem that stops decoding.
func (s *State) fail(p *Problem) int {
	if s.rehearsal != nil && p.Cause != Syntax { // bad syntax further on would outrank it
		return p.End
	}
	if s.schema.AllErrors && p.Cause != Syntax {
		return s.note(*p)
	}
	s.problem = p.raise()
	return Stop
}

// mismatch skips the value at i, which does not fit t.
func (s *State) mismatch(t reflect.Type, i int) int {
	return s.note(Problem{Cause: Mismatch, Type: t, Start: i, End: s.span(i)})
}
