// This file holds the state of a call, from its start to the one place where it ends.

package decode

import (
	"reflect"
	"unsafe"

	"github.com/machjson/machjson/internal/decode/compile"
	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/rules"
)

// stop is the position that a function returns when decoding cannot go on.
// For bad syntax nothing more is said: validate finds the place and the cause.
const stop = -1

// state is the pooled memory of one call. A recursive method holds one for each level, so its size counts.
type state struct {
	compile.Machine
	call
	driver
	orderWatch

	decoder *decoder
	profile *rules.Profile // the decoder's
	scratch []byte         // for keys and text that need unescaping

	// The maps that the portable engine is filling, outermost first. The first
	// shownMaps of them hold all their finished entries.
	openMaps  []openMap
	shownMaps int

	*ruleState // nil under the default profile

	// Only the changes of these two matter, so they may wrap around.
	problems       uint32 // how many there have been, though only the first is kept
	methodFailures uint16 // errors from users' methods, whether or not they were first

	// finished says that every list was closed, so that the arena can be used again.
	finished bool
}

const maxKeptScratch, maxKeptMaps = 16 << 10, 64

func (d *decoder) newState() *state {
	s := &state{decoder: d, profile: d.plan.Profile}
	if s.profile != rules.Default {
		s.ruleState = new(ruleState)
	}
	s.Bytes.Shared = d.plan.SharesMemory
	s.tune()
	return s
}

// acquire returns a state for input of the given size. The caller defers its release.
func (d *decoder) acquire(size int) *state {
	s, ok := d.states.Get().(*state)
	if !ok {
		s = d.newState()
	}
	s.Begin(size)
	return s
}

// release ends a call, also after a panic or runtime.Goexit.
//
// It must run in every case. Machine code has stored addresses of blocks in the
// target without a write barrier. If a collection is under way, it learns of
// those blocks only when Go drops its own pointers to them, here.
func (s *state) release() {
	if s.finished {
		s.Release()
	} else {
		s.Discard()
		s.openMaps, s.shownMaps = nil, 0
	}
	s.resetDriver()
	if s.ruleState != nil {
		s.resetRules()
	}
	if cap(s.scratch) > maxKeptScratch {
		s.scratch = nil
	}
	if cap(s.openMaps) > maxKeptMaps {
		s.openMaps = nil
	}
	s.call, s.finished = call{}, false
	s.decoder.states.Put(s)
}

// runInGo is run without machine code.
func (s *state) runInGo(target unsafe.Pointer, i int) (end int) {
	root := s.decoder.plan.Root
	switch {
	case root.Op != plan.JSONMethod:
		end = s.value(root, target, i)
		s.decoder.account(end - i)
		return end
	case s.decoder.footprint.Generated && s.isFreshDocument(target):
		return s.generated(target, i)
	}
	return s.jsonMethod(root, target, i)
}

// addLeg notes that the way to the problem leads through the root of this state's plan, at offset i.
func (s *state) addLeg(i int) { s.problem.route = append(s.problem.route, leg{s.decoder.plan, i}) }

// note records a problem after which decoding goes on. The first one counts.
func (s *state) note(p Problem) int {
	s.problems++
	if s.problem == nil && p.End != stop {
		first := p // a copy, so that later problems allocate nothing
		s.problem = &first
	}
	if s.standard != nil { // encoding/json/v2 stops at any error
		return stop
	}
	return p.End
}

// fail records a problem that stops decoding.
func (s *state) fail(p *Problem) int {
	if s.rehearsal != nil && p.Cause != Syntax { // bad syntax further on would outrank it
		return p.End
	}
	s.problem = p
	return stop
}

// mismatch skips the value at i, which does not fit t.
func (s *state) mismatch(t reflect.Type, i int) int {
	return s.note(Problem{Cause: Mismatch, Type: t, Start: i, End: s.span(i)})
}
