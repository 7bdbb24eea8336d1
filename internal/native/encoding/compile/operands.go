//go:build amd64 || arm64

// This file names the memory that the code works on. The registers are in the files named for an
// instruction set:
//
//   - regState points to the Machine, and regTop to its first free frame.
//   - regOut is where the next byte goes, and regLimit how far that may be at a check for room.
//   - regValue points to the struct, element or map value being written.
//   - regArg and regLength are the operands of helpers and exits.
//   - t0 to t3 are scratch: no helper and no exit keeps them.

package compile

import (
	"unsafe"

	"github.com/machjson/machjson/internal/encode"
	"github.com/machjson/machjson/internal/jit/macro"
)

const (
	frameSize  = int(unsafe.Sizeof(frame{}))
	memberSize = int(unsafe.Sizeof(encode.Member{}))

	// secondWord is the offset of the length of a string or slice, and of an interface's data.
	secondWord = 8
)

// The fields of the Machine, and of its innermost frame.
var (
	stateOut      = inState(unsafe.Offsetof(Machine{}.out))
	stateLimit    = inState(unsafe.Offsetof(Machine{}.limit))
	stateValue    = inState(unsafe.Offsetof(Machine{}.value))
	stateTop      = inState(unsafe.Offsetof(Machine{}.top))
	stateTopLimit = inState(unsafe.Offsetof(Machine{}.topLimit))
	stateResume   = inState(unsafe.Offsetof(Machine{}.resume))
	stateFlags    = inState(unsafe.Offsetof(Machine{}.flags))
	stateHeld     = inState(unsafe.Offsetof(Machine{}.held))
	stateArgument = inState(unsafe.Offsetof(Machine{}.argument))
	stateLength   = inState(unsafe.Offsetof(Machine{}.length))
	stateValues   = inState(unsafe.Offsetof(Machine{}.values))
	stateFrames   = inState(unsafe.Offsetof(Machine{}.frames))
	stateCode     = inState(unsafe.Offsetof(Machine{}.code))
	stateTargets  = inState(unsafe.Offsetof(Machine{}.targets))
	stateEdge     = inState(unsafe.Offsetof(Machine{}.edge))
	stateSaved    = inState(unsafe.Offsetof(Machine{}.saved))
	stateSpread   = inState(unsafe.Offsetof(Machine{}.spread))
	stateDepth    = inState(unsafe.Offsetof(Machine{}.Depth))
	stateOpenMaps = inState(unsafe.Offsetof(Machine{}.OpenMaps))
	statePlace    = inState(unsafe.Offsetof(Machine{}.Place))

	frameOuter  = inFrame(unsafe.Offsetof(frame{}.outer))
	frameCount  = inFrame(unsafe.Offsetof(frame{}.count))
	frameCursor = inFrame(unsafe.Offsetof(frame{}.cursor))
	frameValues = inFrame(unsafe.Offsetof(frame{}.values))
)

func inState(offset uintptr) macro.Mem { return macro.At(regState, int(offset)) }
func inFrame(offset uintptr) macro.Mem { return macro.At(regTop, int(offset)-frameSize) }
func out(offset int) macro.Mem         { return macro.At(regOut, offset) }

// A source is where a value lies: relative to regValue, or at regArg. A check for room does not
// keep the latter alive, so none may come between loading it and using it.
type source struct {
	base   macro.Reg
	offset int
}

var (
	current  = source{base: regValue}
	argument = source{base: regArg}
)

func (p source) at(offset int) macro.Mem { return macro.At(p.base, p.offset+offset) }

// listingNames gives the words that a listing uses.
func listingNames() macro.Names {
	return macro.Names{
		regState: "machine", regOut: "out", regLimit: "limit", regValue: "value", regTop: "top",
		regArg: "arg", regLength: "length", t0: "t0", t1: "t1", t2: "t2", t3: "t3",
		stateOut: "machine.out", stateLimit: "machine.limit", stateValue: "machine.value", stateTop: "machine.top",
		stateTopLimit: "machine.topLimit", stateResume: "machine.resume", stateFlags: "machine.flags",
		stateHeld: "machine.held", stateArgument: "machine.argument", stateLength: "machine.length",
		stateCode: "machine.code", stateTargets: "machine.targets", statePlace: "machine.Place",
		stateValues: "machine.values", stateDepth: "machine.Depth", stateOpenMaps: "machine.OpenMaps",
		frameOuter: "frame.outer", frameCount: "frame.count", frameCursor: "frame.cursor", frameValues: "frame.values",
	}
}
