// This file drives machine code: it starts a run, feeds it input, and resumes it
// after each exit. serve.go does what the exits ask for, and package compile
// explains the protocol.

package decoding

import (
	"runtime"
	"sync"
	"unsafe"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/jit"
	"github.com/machjson/machjson/internal/memory/layout"
	"github.com/machjson/machjson/internal/native/decoding/compile"
)

// A runner is the state of one call, with what machine code needs besides.
type runner struct {
	compile.Machine
	orderWatch

	programs *programs
	program  *compile.Program // the one that runs, or ran last

	base uintptr // the cursor's address for offset 0 of the input

	// A state keeps a tail only if its input fits one. For larger input it borrows
	// one at the end, so that a recursive method does not leave one for each level.
	tail             *tail
	borrowed, inTail bool

	// variant and Machine.Flags were worked out from the options in tunedFor.
	variant  compile.Variant
	tunedFor decode.Options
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

// Run decodes the value at i into the root of the plan, by machine code if there is any.
func (r *runner) Run(target unsafe.Pointer, i int) (end int) {
	if jit.Current() == jit.Off {
		return r.State.Run(target, i)
	}
	if r.Options() != r.tunedFor {
		r.tune()
	}
	variant := r.variant
	if looksPretty(r.Input()[i:]) {
		variant |= compile.Pretty
	}
	program := r.programs.code[variant%compile.Variants].Load()
	if program == nil {
		program = r.programs.compileIfDue(variant, r.DocumentSize())
		if program == nil {
			end = r.State.Run(target, i)
			r.programs.account(end - i)
			return end
		}
	}
	r.begin(program, target, i)
	if program.Frames <= fewFrames && (program.Headroom == 0 || len(r.Input())-i <= shallowInput) {
		var stack compile.Stack[[fewFrames]compile.Frame]
		end = r.resume(&stack.Slots, stack.Frames[:], target)
	} else {
		end = r.resumeWithSome(nil, target)
	}
	runtime.KeepAlive(target) // the frames hold everything but the root
	if r.borrowed {
		tails.Put(r.tail)
		r.tail, r.borrowed = nil, false
	}
	if r.Lookups > int(r.patience) && end != decode.Stop {
		r.considerOrder(variant, i)
	}
	return end
}

// begin gives the Machine all that the program takes for granted.
func (r *runner) begin(program *compile.Program, target unsafe.Pointer, i int) {
	r.program, r.inTail, r.Logged = program, false, 0 // a fault may have ended the last run
	r.Depth, r.Dst, r.Resume = 0, uintptr(target), program.Address(program.Start)
	if len(r.Pools) < program.Pools {
		r.Reserve(program.Pools)
	}
	if program.NotesFields && cap(r.Seen) == 0 {
		r.Seen = make([]uint64, 0, 64)
	}
	r.Prepare(len(r.Input()) - i)
	r.seek(i)
}

// tune works out what the options mean for machine code.
func (r *runner) tune() {
	opts := r.Options()
	r.tunedFor, r.variant, r.Flags = opts, variantFor(opts), 0
	if opts&decode.FixUTF8 != 0 {
		r.Flags |= compile.CheckUTF8
	}
	if opts&decode.UseNumber != 0 {
		r.Flags |= compile.NumbersAsText
	} else if opts&decode.UseInt64 != 0 {
		r.Flags |= compile.NumbersAsIntegers
	}
	if opts&decode.PassOptionsOn == 0 {
		r.Flags |= compile.CallsOptionals
	}
	if r.WantsUnknownKeys() {
		r.Flags |= compile.ReportUnknown
	}
}

// resumeWithSome goes on with a run whose open frames are given, on a larger stack.
//
//go:noinline
func (r *runner) resumeWithSome(open []compile.Frame, target unsafe.Pointer) int {
	var stack compile.Stack[[someFrames]compile.Frame]
	copy(stack.Frames[:], open)
	return r.resume(&stack.Slots, stack.Frames[:], target)
}

// resumeWithAll is resumeWithSome for the largest stack.
//
//go:noinline
func (r *runner) resumeWithAll(open []compile.Frame, target unsafe.Pointer) int {
	var stack compile.Stack[[compile.MaxFrames]compile.Frame]
	copy(stack.Frames[:], open)
	return r.resume(&stack.Slots, stack.Frames[:], target)
}

// resume enters the code again and again, until the run ends. slots and frames
// are the two parts of one compile.Stack.
func (r *runner) resume(slots *compile.Slots, frames []compile.Frame, target unsafe.Pointer) (end int) {
	r.MaxEntryDepth = len(frames) - r.program.Headroom
	for {
		index := jit.Enter(r.program.Gate, unsafe.Pointer(&r.Machine), unsafe.Pointer(slots))
		if r.Logged != 0 {
			r.replay(slots)
		}
		r.Bytes.Adopt()
		if index == compile.FinishedSite {
			return r.offset()
		}
		site, open := &r.program.Sites[index], frames[:r.Depth]
		var place compile.Place
		switch {
		case site.Exit == compile.CloseMap:
			r.closeMap(site, &open[len(open)-1])
			if r.Dst-uintptr(target) <= layout.Word && r.programs.plan.Root.Op == plan.Any {
				return r.offset() + 1 // that was the root, and only its brace is left
			}
			place = site.Done
		case site.Exit == compile.Measured:
			place = r.goOn(r.serveMeasured(site, open), site.Done)
		case site.Exit == compile.Spilled && r.Arg != 0:
			r.keepSpilled(site)
			place = site.Done
		case r.Cursor >= r.Limit && site.Retry != 0:
			place = site.Retry
		case site.Exit == compile.NeedFrames && len(frames) < compile.MaxFrames:
			r.Resume = r.program.Address(site.Retry)
			if len(frames) < someFrames {
				return r.resumeWithSome(open, target)
			}
			return r.resumeWithAll(open, target)
		default:
			place = r.serve(site, open)
		}
		if place == 0 {
			if r.KeepsTarget() {
				r.publishFrames(frames[:r.Depth], r.programs.plan.Schema.HandsBackErrors)
			}
			if len(open) == 0 {
				r.StoppedInTheOpen()
			}
			return decode.Stop
		}
		r.Resume = r.program.Address(place)
		if r.Cursor >= r.Limit {
			r.seek(r.offset())
		}
	}
}

// offset returns where the cursor is in the input.
func (r *runner) offset() int { return int(r.Cursor - r.base) }

// goOn moves the cursor to offset next and returns place. If next is stop, it returns no place.
func (r *runner) goOn(next int, place compile.Place) compile.Place {
	if next == decode.Stop {
		return 0
	}
	r.Cursor = r.base + uintptr(next)
	return place
}

// seek puts the cursor at offset i, with a limit that is a quantum away at most.
func (r *runner) seek(i int) {
	input, rest := addressOf(unsafe.SliceData(r.Input())), r.Input()[i:]
	switch {
	case r.inTail:
		r.Limit = ^uintptr(0)
	case len(rest) <= tailSize:
		if r.tail == nil {
			r.takeTail()
			r.seek(i)
			return
		}
		copied := r.tail[compile.Lookbehind:]
		r.Cursor, r.inTail = addressOf(&copied[0]), true
		r.base, r.Shift = r.Cursor-uintptr(i), input+uintptr(i)-r.Cursor
		r.Floor, r.Limit = 0, ^uintptr(0)
		copied[len(rest)] = 0
		copy(copied, rest)
	default:
		r.base, r.Cursor, r.Shift = input, input+uintptr(i), 0
		r.Floor, r.Limit = input+compile.Lookbehind, r.Cursor+uintptr(min(len(rest)-compile.Margin, jit.Quantum))
	}
}

func (r *runner) takeTail() { r.tail, r.borrowed = tails.Get().(*tail), len(r.Input()) > tailSize }

// replay makes the pointer stores that need a write barrier. Each value lies in
// the input or in a block, both of which the state still holds.
func (r *runner) replay(slots *compile.Slots) {
	for _, slot := range slots[:r.Logged] {
		*slot.At = slot.Text
	}
	r.Logged = 0
}
