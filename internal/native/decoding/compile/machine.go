// This file holds the state that Go and machine code share.

package compile

import (
	"unsafe"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/memory/block"
)

const (
	// Margin is how many bytes past the limit must be readable. The most that lies between two checks
	// of the limit is a skipped number (97 bytes), the brackets that close after it (63), a comma with
	// indentation (33) and a predicted key (64). Only its first byte must be before the limit, so none is to spare.
	Margin = 256

	// Lookbehind is how many bytes before [Machine.Floor] must be readable.
	Lookbehind = 3

	// MaxFrames is the most that the driver may provide.
	MaxFrames = 512

	// This is negative, and so refused, if the code could nest more deeply than it may. Skipped values count too.
	_ = uint(decode.RunnerDepth - (MaxFrames*maxInline + 64))

	// maxInline is how many levels one routine has.
	maxInline = 8

	maxName     = 63 // the longest key that the code looks up
	logSize     = 8
	widthSlots  = 64
	lengthSlots = block.Slack
	keyFront    = 2 // for a quote, and a byte that the hash of an empty name reads
)

// Flags are options that the code tests as it runs.
type Flags uint8

// The flags.
const (
	CheckUTF8         Flags = 1 << iota // invalid UTF-8 is left to Go
	NumbersAsText                       // numbers in an interface are json.Number
	NumbersAsIntegers                   // they may be int64, and are left to Go
	CallsOptionals                      // a machjson.Optional is left to its method
	ReportUnknown                       // unknown keys are left to Go
)

// Machine is the state that the code shares with Go. Addresses are integers
// here, so whoever runs the code keeps their memory alive and on the heap.
type Machine struct {
	Resume uintptr // where to go on
	Cursor uintptr // in the input
	Limit  uintptr // the code returns once the cursor reaches it
	Floor  uintptr // UTF-8 is checked from here on
	Shift  uintptr // from the cursor to the same byte in the caller's input
	Dst    uintptr // the value that offsets are relative to
	Arg    uintptr // more about an exit

	Depth         int // how many frames are open
	MaxEntryDepth int // the most with which a routine may be entered: the Stack's frames less [Program.Headroom]

	// Addresses in the Stack, which hold only until the code returns.
	stack   uintptr
	ceiling uintptr // the first free frame at MaxEntryDepth

	// Lookups counts the keys that were not as predicted.
	Lookups int

	// The code takes memory from the state's Arena, and notes fields in its Seen. It leaves a struct
	// to Go if its words would not fit there.
	decode.State
	bytesLimit uintptr // the last address at which a vector fits in the block

	// Logged is how many of the [Slots] are filled. Go must make their stores before it does anything else.
	Logged int

	saved [5]uintptr // registers, which must not be pushed; see package jit

	Flags  Flags
	widths [widthSlots]uint8 // of the indentation last seen at each place

	// key holds a key after its escapes are resolved. Vectors may reach block.Slack bytes beyond it, so
	// lengths must follow: those are only guesses, which are checked before they are used.
	key     [keyFront + maxName + block.Slack]byte
	lengths [lengthSlots]uint8 // of the integers last seen at each place, where the instruction set guesses them

	keyLength uintptr
}

// Stack is the part of a run's state that holds pointers. It must be a variable
// on the stack of the goroutine that drives the run; package jit explains why.
// Frames is an array of [Frame].
type Stack[Frames any] struct {
	Slots  Slots
	Frames Frames
}

// Slots are the log of the strings in the target that are to be replaced. Until then each keeps all
// of its old value, so a fault in the code leaves none torn.
type Slots [logSize]struct {
	At   *string
	Text string
}

// Frame saves what the code was doing before it went into a value.
type Frame struct {
	Dst   uintptr        // of the enclosing value
	Link  uintptr        // the end of a list's room, or a routine's return address
	Start unsafe.Pointer // of the value or list that was entered, which this keeps alive

	// Site closes the list or map. It is 0 for any other frame.
	Site   int32
	Origin decode.Origin
}
