// This file holds the state that Go and machine code share, and Go's side of a run.

package compile

import (
	"runtime"
	"unsafe"

	"github.com/machjson/machjson/internal/encode"
	"github.com/machjson/machjson/internal/jit"
)

const (
	// Slack is how far machine code may write past its limit.
	Slack = 512

	// MaxDepth bounds how much one run adds to the sum of [plan.Node.Depth].
	MaxDepth = maxFrames * (maxInlineCost + 1)

	maxFrames     = 40
	routineFrames = 8 // the most that one routine pushes

	// maxInlineCost is the number of values up to which a struct is written where it is used.
	maxInlineCost = 20

	// blockSize is how many bytes of a string the code takes at once.
	blockSize = 32

	// edgeRoom is the longest string that is moved away from the end of a page.
	edgeRoom = 4 * blockSize
)

// Flags are the options that machine code looks at.
type Flags uint64

// The flags.
const (
	EscapeHTML       Flags = 1 << iota
	CheckUTF8              // strings with invalid UTF-8, U+2028 or U+2029 are left to Go
	EmptyForNilSlice       // a nil slice is written as an empty one
	EmptyForNilMap         // and likewise a map
	VerbatimKeys           // maps whose keys have a text method are left to Go, which does not quote them
	CallsOptionals         // a machjson.Optional with a value is left to Go
)

// Exit says why machine code has returned: a reason, and for some a site.
type Exit uint32

// The reasons. From NeedMembers on they have a site, and an argument that points to its value.
const (
	Done             Exit = iota
	NeedRoom              // the limit is reached
	NeedRoomForBytes      // likewise, with the argument inside a byte slice
	NeedString            // Go is to write Text, without quotes
	NeedMembers           // Go is to gather the map and call SetMembers
	NeedOmitTest          // Go is to test the field and call SetOmitted
	NeedTime              // Go is to write the time.Time
	NeedValue             // the portable engine is to write the value
	NeedSubtree           // either engine is to write the value
	NeedContent           // either engine is to write what the interface holds
	NeedFallback          // Go is to write the members of the struct's fallback, and the closing brace

	siteShift = 8
)

// Reason returns the exit without its site.
func (x Exit) Reason() Exit { return x & (1<<siteShift - 1) }

// Site returns an index into [Code.Sites].
func (x Exit) Site() int { return int(x >> siteShift) }

// A frame is the state of one open pointer, loop or routine.
type frame struct {
	outer  uintptr // the value register of the enclosing level
	count  uintptr // elements or members left; for a Target, what it has added to the depth
	cursor uintptr // the current member, or the address to which a routine returns
	values uintptr // of a map
}

// Held keeps alive what a run is inside of. It must be a variable on the stack of the goroutine
// that drives the run; package jit explains why.
type Held struct {
	argument unsafe.Pointer
	value    unsafe.Pointer
	outer    [maxFrames]unsafe.Pointer // by frame
}

// A Machine is the state of one run. It must live on the heap.
type Machine struct {
	out, limit uintptr
	value      uintptr
	top        uintptr // the first free frame
	topLimit   uintptr // the last at which a routine may start
	resume     uintptr
	flags      Flags
	held       uintptr // the address of Held, for as long as the code is running

	// Two registers and a word that carry the arguments and results of an exit.
	argument, length, values uintptr

	Depth    int // the sum of Site.Depth over the calls that are open
	OpenMaps int // counted down whenever a map has been written
	Place    uint16

	code uintptr // the address of the Code that made the last exit

	targets             *[1 << targetBits]Target
	exitsWithoutTargets int

	frames [maxFrames]frame

	saved  [2]uintptr                 // registers, which must not be pushed; see package jit
	spread [blockSize]byte            // a block on its way through spreadBlock
	edge   [edgeRoom + blockSize]byte // for a string that ends at the end of a page
}

// Begin prepares a run over the value at p, which must not be on a stack. The Machine must be new,
// or have finished its last run.
//
// The caller then passes [Code.Entry], the Machine and held to jit.Enter, and after each exit
// does the same with [Code.Resume]. No method does that for it, because one could not be inlined.
func (m *Machine) Begin(p unsafe.Pointer, flags Flags, held *Held) { m.flags, held.value = flags, p }

// Abandon ends a run that is not to be finished.
func (m *Machine) Abandon() { *m = Machine{targets: m.targets} }

// AppendTo must come before each entry. b must have more than Slack bytes to spare.
func (m *Machine) AppendTo(b []byte) {
	base := uintptr(unsafe.Pointer(unsafe.SliceData(b)))
	m.out = base + uintptr(len(b))
	m.limit = base + uintptr(min(cap(b)-Slack, len(b)+jit.Quantum))
}

// Appended returns the b of AppendTo with what the code has written since.
func (m *Machine) Appended(b []byte) []byte {
	return b[:m.out-uintptr(unsafe.Pointer(unsafe.SliceData(b)))]
}

// RunPiece appends part of the Text of a NeedString exit, without moving the run on. It
// returns what it has left to Go.
func (m *Machine) RunPiece(b []byte, piece string, held *Held) (_ []byte, rest string) {
	code, resume := m.Code(), m.resume
	m.resume, m.argument, m.length = code.Piece, uintptr(unsafe.Pointer(unsafe.StringData(piece))), uintptr(len(piece))
	m.AppendTo(b)
	exit := jit.Enter(code.Resume, unsafe.Pointer(m), unsafe.Pointer(held))
	if Exit(exit) == NeedString {
		rest = m.Text()
	}
	runtime.KeepAlive(piece)
	m.resume = resume
	return m.Appended(b), rest
}

// Code returns the code that made the last exit. Through an interface, a run can pass into the code
// for another type.
func (m *Machine) Code() *Code {
	return *(**Code)(unsafe.Pointer(&m.code)) // the plans of the call's schema keep it alive
}

// Argument returns the address of the value that an exit concerns.
func (m *Machine) Argument() unsafe.Pointer {
	return *(*unsafe.Pointer)(unsafe.Pointer(&m.argument)) // Held keeps that address alive
}

// Text returns the string of a NeedString exit. It panics, as reading it would, if a data race
// has left the string with a length but no bytes.
func (m *Machine) Text() string { return unsafe.String((*byte)(m.Argument()), m.length) }

// SetMembers answers NeedMembers. The caller keeps both arguments alive until OpenMaps drops.
func (m *Machine) SetMembers(members []encode.Member, values unsafe.Pointer) {
	m.argument, m.length = uintptr(unsafe.Pointer(unsafe.SliceData(members))), uintptr(len(members))
	m.values = uintptr(values)
}

// SetOmitted answers NeedOmitTest.
func (m *Machine) SetOmitted(omitted bool) {
	m.length = 0
	if omitted {
		m.length = 1
	}
}
