// This file drives machine code: it starts a run, feeds it input, and resumes it
// after each exit. serve.go does what the exits ask for, and package compile
// explains the protocol.

package decode

import (
	"runtime"
	"sync"
	"unsafe"

	"github.com/machjson/machjson/internal/decode/compile"
	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/memory/layout"
)

// driver is the part of a state that only machine code needs.
type driver struct {
	program *compile.Program // nil unless this call has run machine code

	base uintptr // the cursor's address for offset 0 of the input

	// A state keeps a tail only if its input fits one. For larger input it borrows
	// one at the end, so that a recursive method does not leave one for each level.
	tail             *tail
	borrowed, inTail bool

	// variant and Machine.Flags were worked out from the options in tunedFor.
	variant  compile.Variant
	tunedFor Options
}

// tailSize is how much of the input's end is read from a copy.
const tailSize = 768

type tail [compile.Lookbehind + tailSize + compile.Margin]byte

var tails = sync.Pool{New: func() any { return new(tail) }}

// toPointer makes a real pointer of an address that machine code holds. The
// address must lie inside an allocation that is still reachable.
func toPointer(address uintptr) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&address)) }

// addressOf is for memory on the heap, which never moves.
func addressOf[T any](p *T) uintptr { return uintptr(unsafe.Pointer(p)) }

// The frames live on the goroutine's stack, where Go must zero them for every
// call. So they come in three sizes, and few calls need the largest.
const (
	fewFrames, someFrames = 8, 28

	// shallowInput is the size up to which input is unlikely to need more than few frames.
	shallowInput = 512
)

// run decodes the value at i into the root of the plan, by machine code if there is any.
func (s *state) run(target unsafe.Pointer, i int) (end int) {
	if s.decoder.inGoOnly || jit.Current() == jit.Off {
		return s.runInGo(target, i)
	}
	if s.opts != s.tunedFor {
		s.tune()
	}
	variant := s.variant
	if looksPretty(s.src[i:]) {
		variant |= compile.Pretty
	}
	program := s.decoder.programs.code[variant%compile.Variants].Load()
	if program == nil {
		program = s.decoder.compileIfDue(variant, s.documentSize())
		if program == nil {
			return s.runInGo(target, i)
		}
	}
	s.program, s.inTail = program, false
	s.Depth, s.Dst, s.Resume = 0, uintptr(target), program.Address(program.Start)
	if len(s.Pools) < program.Pools || program.NotesFields {
		s.equip()
	}
	left := len(s.src) - i
	s.Prepare(left)
	s.seek(i)
	if program.Frames <= fewFrames && (program.Headroom == 0 || left <= shallowInput) {
		var stack compile.Stack[[fewFrames]compile.Frame]
		end = s.resume(&stack.Slots, stack.Frames[:], target)
	} else {
		end = s.resumeWithSome(nil, target)
	}
	runtime.KeepAlive(target) // the frames hold everything but the root
	if s.Lookups > int(s.patience) && end != stop {
		s.considerOrder(variant, i)
	}
	return end
}

// documentSize returns the size of the value that run is given, or 0 if that is not known.
func (s *state) documentSize() int {
	if s.whole && s.hops == 0 {
		return len(s.src)
	}
	return 0
}

// equip gives the Machine what the program takes for granted.
func (s *state) equip() {
	s.Reserve(s.program.Pools)
	if s.program.NotesFields && cap(s.Seen) == 0 {
		s.Seen = make([]uint64, 0, 64)
	}
}

// tune works out what the options mean for machine code.
func (s *state) tune() {
	s.tunedFor, s.variant, s.Flags = s.opts, variantFor(s.opts), 0
	if s.opts&FixUTF8 != 0 {
		s.Flags |= compile.CheckUTF8
	}
	if s.opts&UseNumber != 0 {
		s.Flags |= compile.NumbersAsText
	} else if s.opts&UseInt64 != 0 {
		s.Flags |= compile.NumbersAsIntegers
	}
	if s.opts&(RejectUnknown|LooseNames) != 0 || s.profile.UniqueKeys && s.opts&checked == 0 {
		s.Flags |= compile.ReportUnknown
	}
}

// resumeWithSome goes on with a run whose open frames are given, on a larger stack.
//
//go:noinline
func (s *state) resumeWithSome(open []compile.Frame, target unsafe.Pointer) int {
	var stack compile.Stack[[someFrames]compile.Frame]
	copy(stack.Frames[:], open)
	return s.resume(&stack.Slots, stack.Frames[:], target)
}

// resumeWithAll is resumeWithSome for the largest stack.
//
//go:noinline
func (s *state) resumeWithAll(open []compile.Frame, target unsafe.Pointer) int {
	var stack compile.Stack[[compile.MaxFrames]compile.Frame]
	copy(stack.Frames[:], open)
	return s.resume(&stack.Slots, stack.Frames[:], target)
}

// resume enters the code again and again, until the run ends. slots and frames
// are the two parts of one compile.Stack.
func (s *state) resume(slots *compile.Slots, frames []compile.Frame, target unsafe.Pointer) (end int) {
	s.MaxEntryDepth = len(frames) - s.program.Headroom
	for {
		index := jit.Enter(s.program.Gate, unsafe.Pointer(&s.Machine), unsafe.Pointer(slots))
		if s.Logged != 0 {
			s.replay(slots)
		}
		if index == compile.FinishedSite {
			return s.offset()
		}
		site, open := &s.program.Sites[index], frames[:s.Depth]
		var place compile.Place
		switch {
		case site.Exit == compile.CloseMap:
			s.closeMap(site, &open[len(open)-1])
			if s.Dst-uintptr(target) <= layout.Word && s.decoder.plan.Root.Op == plan.Any {
				return s.offset() + 1 // that was the root, and only its brace is left
			}
			place = site.Done
		case site.Exit == compile.Measured:
			place = s.goOn(s.serveMeasured(site, open), site.Done)
		case s.Cursor >= s.Limit && site.Retry != 0:
			place = site.Retry
		case site.Exit == compile.NeedBytes && s.refillBytes():
			place = site.Retry
		case site.Exit == compile.NeedFrames && len(frames) < compile.MaxFrames:
			s.Resume = s.program.Address(site.Retry)
			if len(frames) < someFrames {
				return s.resumeWithSome(open, target)
			}
			return s.resumeWithAll(open, target)
		default:
			place = s.serve(site, open)
		}
		if place == 0 {
			if s.validated || s.problem != nil { // otherwise the syntax is bad, and all will be undone
				s.publishFrames(frames[:s.Depth], s.standard != nil)
			}
			return stop
		}
		s.Resume = s.program.Address(place)
		if s.Cursor >= s.Limit {
			s.seek(s.offset())
		}
	}
}

// offset returns where the cursor is in the input.
func (s *state) offset() int { return int(s.Cursor - s.base) }

// goOn moves the cursor to offset next and returns place. If next is stop, it returns no place.
func (s *state) goOn(next int, place compile.Place) compile.Place {
	if next == stop {
		return 0
	}
	s.Cursor = s.base + uintptr(next)
	return place
}

// seek puts the cursor at offset i, with a limit that is a quantum away at most.
func (s *state) seek(i int) {
	input, rest := addressOf(unsafe.SliceData(s.src)), s.src[i:]
	switch {
	case s.inTail:
		s.Limit = ^uintptr(0)
	case len(rest) <= tailSize:
		if s.tail == nil {
			s.takeTail()
			s.seek(i)
			return
		}
		copied := s.tail[compile.Lookbehind:]
		s.Cursor, s.inTail = addressOf(&copied[0]), true
		s.base, s.Shift = s.Cursor-uintptr(i), input+uintptr(i)-s.Cursor
		s.Floor, s.Limit = 0, ^uintptr(0)
		copied[len(rest)] = 0
		copy(copied, rest)
	default:
		s.base, s.Cursor, s.Shift = input, input+uintptr(i), 0
		s.Floor, s.Limit = input+compile.Lookbehind, s.Cursor+uintptr(min(len(rest)-compile.Margin, jit.Quantum))
	}
}

func (s *state) takeTail() { s.tail, s.borrowed = tails.Get().(*tail), len(s.src) > tailSize }

// replay makes the pointer stores that need a write barrier. Each value lies in
// the input or in a block, both of which the state still holds.
func (s *state) replay(slots *compile.Slots) {
	for i, slot := range slots[:s.Logged] {
		*slot = toPointer(s.Log[i])
	}
	s.Logged = 0
}

// resetDriver readies d for another call, however the last one ended.
func (d *driver) resetDriver() {
	if d.borrowed {
		tails.Put(d.tail)
		d.tail, d.borrowed = nil, false
	}
	d.program = nil
}
