//go:build amd64 || arm64

// This file names the memory that the code works on. The registers are in the files named for an
// instruction set:
//
//   - rMachine points to the Machine, and rPools to its arena's pools.
//   - rCursor, rDst and rLimit stand for the Machine's fields of those names while the code runs.
//   - rBytes is the first free byte in the block of bytes.
//   - rTop points to the first free Frame.
//   - t0, t1, t2, rStart and rTable are scratch: no call and no exit keeps them.

package compile

import (
	"unsafe"

	"github.com/machjson/machjson/internal/decode"
	"github.com/machjson/machjson/internal/jit/macro"
	"github.com/machjson/machjson/internal/memory/block"
)

// input addresses a byte near the cursor.
func input(offset int) macro.Mem { return macro.At(rCursor, offset) }

// inDst addresses a part of the value being decoded.
func inDst(offset int) macro.Mem { return macro.At(rDst, offset) }

// top addresses a field of the innermost frame.
func top(offset int) macro.Mem { return macro.At(rTop, offset-frameSize) }

func inMachine(offset uintptr) macro.Mem { return macro.At(rMachine, int(offset)) }

const bytesOffset = unsafe.Offsetof(Machine{}.State) + unsafe.Offsetof(decode.State{}.Arena) + unsafe.Offsetof(block.Arena{}.Bytes)

// The fields of the Machine, as the code addresses them.
var (
	mResume     = inMachine(unsafe.Offsetof(Machine{}.Resume))
	mCursor     = inMachine(unsafe.Offsetof(Machine{}.Cursor))
	mLimit      = inMachine(unsafe.Offsetof(Machine{}.Limit))
	mFloor      = inMachine(unsafe.Offsetof(Machine{}.Floor))
	mShift      = inMachine(unsafe.Offsetof(Machine{}.Shift))
	mDst        = inMachine(unsafe.Offsetof(Machine{}.Dst))
	mArg        = inMachine(unsafe.Offsetof(Machine{}.Arg))
	mDepth      = inMachine(unsafe.Offsetof(Machine{}.Depth))
	mMaxEntry   = inMachine(unsafe.Offsetof(Machine{}.MaxEntryDepth))
	mStack      = inMachine(unsafe.Offsetof(Machine{}.stack))
	mCeiling    = inMachine(unsafe.Offsetof(Machine{}.ceiling))
	mSeen       = inMachine(unsafe.Offsetof(Machine{}.State) + unsafe.Offsetof(decode.State{}.Seen))
	mLookups    = inMachine(unsafe.Offsetof(Machine{}.Lookups))
	mFlags      = inMachine(unsafe.Offsetof(Machine{}.Flags))
	mBytesCur   = inMachine(bytesOffset + spanCur)
	mBytesEnd   = inMachine(bytesOffset + spanEnd)
	mInStock    = inMachine(bytesOffset + unsafe.Offsetof(block.Bytes{}.InStock))
	mStock      = inMachine(bytesOffset + unsafe.Offsetof(block.Bytes{}.Stock))
	mBytesLimit = inMachine(unsafe.Offsetof(Machine{}.bytesLimit))
	mPools      = inMachine(unsafe.Offsetof(Machine{}.State) + unsafe.Offsetof(decode.State{}.Arena) + unsafe.Offsetof(block.Arena{}.Pools))
	mScratch    = inMachine(unsafe.Offsetof(Machine{}.State) + unsafe.Offsetof(decode.State{}.Scratch))
	mLogged     = inMachine(unsafe.Offsetof(Machine{}.Logged))
	mKey        = inMachine(unsafe.Offsetof(Machine{}.key))
	mSaved      = inMachine(unsafe.Offsetof(Machine{}.saved))
	mKeyLength  = inMachine(unsafe.Offsetof(Machine{}.keyLength))
	mWidths     = inMachine(unsafe.Offsetof(Machine{}.widths))
)

// Offsets within other shared structs.
const (
	slotSize      = int(unsafe.Sizeof(Slots{}[0]))
	slotText      = int(unsafe.Offsetof(Slots{}[0].Text))
	lengthsOffset = int(unsafe.Offsetof(Machine{}.lengths))
	framesOffset  = int(unsafe.Offsetof(Stack[[1]Frame]{}.Frames))

	spanCur = unsafe.Offsetof(block.Span{}.Cur)
	spanEnd = unsafe.Offsetof(block.Span{}.End)

	poolSize      = int(unsafe.Sizeof(block.Pool{}))
	poolLevels    = int(unsafe.Offsetof(block.Pool{}.Levels))
	poolArraySize = int(unsafe.Offsetof(block.Pool{}.ArraySize))
	poolUsed      = int(unsafe.Offsetof(block.Pool{}.Used))
	poolFilled    = int(unsafe.Offsetof(block.Pool{}.Filled))
	poolOpen      = int(unsafe.Offsetof(block.Pool{}.Open))

	frameSize   = int(unsafe.Sizeof(Frame{}))
	frameShift  = 5 // frameSize is 32 wherever there is a JIT
	frameDst    = int(unsafe.Offsetof(Frame{}.Dst))
	frameLink   = int(unsafe.Offsetof(Frame{}.Link))
	frameStart  = int(unsafe.Offsetof(Frame{}.Start))
	frameSite   = int(unsafe.Offsetof(Frame{}.Site))
	frameOrigin = int(unsafe.Offsetof(Frame{}.Origin))

	// The words of strings, slices and interfaces, which layout.Check confirms.
	lenOffset, capOffset, dataOffset = 8, 16, 8
)

// listingNames gives the words that a listing uses.
func listingNames() macro.Names {
	return macro.Names{
		rMachine: "machine", rCursor: "cursor", rDst: "dst", rBytes: "bytes", rLimit: "limit", rTop: "top", rPools: "pools",
		t0: "t0", t1: "t1", t2: "t2", rStart: "start", rTable: "table",
		mResume: "machine.Resume", mCursor: "machine.Cursor", mLimit: "machine.Limit", mDst: "machine.Dst",
		mArg: "machine.Arg", mDepth: "machine.Depth", mMaxEntry: "machine.MaxEntryDepth", mStack: "machine.stack",
		mCeiling: "machine.ceiling", mFlags: "machine.Flags", mBytesCur: "machine.Bytes.Cur",
		mBytesEnd: "machine.Bytes.End", mPools: "machine.Pools", mLookups: "machine.Lookups", mLogged: "machine.Logged",
	}
}
