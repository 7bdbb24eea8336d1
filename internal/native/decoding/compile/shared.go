//go:build amd64 || arm64

// This file lists the routines that every program starts with, and writes those that are the same
// for all instruction sets.

package compile

import (
	"github.com/machjson/machjson/internal/jit/macro"
	"github.com/machjson/machjson/internal/memory/block"
)

// shared is the routines that every program has. Those that are called may
// change any scratch register. They give the signal if they decline, and the
// cursor is then where it was.
type shared struct {
	toGo      macro.Label // jumped to with a site in t0, and Machine.Arg in t1
	badSyntax macro.Label // jumped to
	nextBlock macro.Label // jumped to in place of toGo, with the address in t2 at which a new block would help
	spill     macro.Label // the same, when the routine text has declined
	findKey   macro.Label // jumped to; see keyRoutine

	space    macro.Label // passes up to 32 bytes of space; the signal says that there were any
	logStore macro.Label // asks Go to store the string of t2 and t0 at the address in t1
	skip     macro.Label // passes a value
	text     macro.Label // a string: t2 is its data and t0 its length
	copyText macro.Label // the same, but it never borrows

	signed, unsigned macro.Label // an integer, into t0
	float            macro.Label // the bits of a float64, into t0
	narrowFloat      macro.Label // turns those into the bits of a float32
}

// A leafWriter writes the code that names instructions. Its methods are in the files named for an
// instruction set. Where the two assemblers have a method of one name, it has the native one.
type leafWriter struct {
	*compiler
	*native
}

type native = macro.Native

func (c *compiler) sharedRoutines() {
	c.gates()
	c.leaves.spaceRoutine()
	c.logRoutine()
	c.leaves.integerRoutines()
	c.leaves.floatRoutines()
	c.leaves.textRoutines()
	c.blockRoutines()
	c.keyRoutine()
	c.leaves.skipRoutine()
}

// gates writes the way in from Go, which fills the registers from the Machine, and the way out.
func (c *compiler) gates() {
	saved := [...]struct {
		register macro.Reg
		field    macro.Mem
	}{{rCursor, mCursor}, {rDst, mDst}, {rBytes, mBytesCur}}

	c.startPiece("gates")
	c.EnterFromGo()
	for _, s := range saved {
		c.Move(s.register, s.field)
	}
	c.Move(mStack, macro.Stack)
	c.Move(rTop, mDepth)
	c.ShiftLeft(rTop, frameShift)
	c.Address(rTop, macro.Indexed(rTop, macro.Stack, 1, framesOffset))
	c.Move(t0, mMaxEntry)
	c.ShiftLeft(t0, frameShift)
	c.Address(t0, macro.Indexed(t0, macro.Stack, 1, framesOffset))
	c.Move(mCeiling, t0)
	c.Move(rLimit, mLimit)
	c.Move(rPools, mPools)
	c.Move(t0, mBytesEnd)
	c.limitBytes(t0)
	c.Inline("load constants, and resume")
	c.leaves.resume()

	c.badSyntax = c.Here()
	c.Move(t0, macro.Imm(1)) // the second site
	c.toGo = c.Here()
	c.Move(mArg, t1)
	for _, s := range saved {
		c.Move(s.field, s.register)
	}
	c.Sub(rTop, mStack)
	c.Sub(rTop, macro.Imm(framesOffset))
	c.ShiftRight(rTop, frameShift)
	c.Move(mDepth, rTop)
	c.ReturnToGo()
}

// limitBytes sets the last address at which a vector fits a block that has the given end. It changes that register.
func (c *compiler) limitBytes(end macro.Reg) {
	c.Sub(end, macro.Imm(block.Slack)) // negative without a block, so it is compared signed
	c.Move(bytesLimit, end)
}

// blockRoutines deal with a block of bytes that is too full. They take another from the stock if they can.
// Otherwise a string is read again, with the state's Scratch in place of the block. So Go has only to copy it.
func (c *compiler) blockRoutines() {
	c.nextBlock = c.startPiece("take a block")
	c.JumpIf8(mInStock, macro.Equal, 0, c.toGo)
	c.Load(macro.Bits8, t0, mInStock)
	c.Sub(t0, macro.Imm(1))
	c.Store(macro.Bits8, mInStock, t0)
	c.Move(rBytes, mStock)
	c.Move(rBytes, macro.Indexed(rBytes, t0, 8, 0))
	c.Address(t0, macro.At(rBytes, block.SmallSize))
	c.Move(mBytesEnd, t0)
	c.limitBytes(t0)
	c.Move(mResume, t2)
	c.JumpTo(mResume)

	c.spill = c.startPiece("spill a string")
	long, declined := c.NewLabel(), c.NewLabel()
	c.JumpIfZero(t1, c.toGo) // it was not for lack of room
	c.JumpIf(t1, macro.Above, macro.Imm(block.SmallSize/4), long)
	c.JumpIf8(mInStock, macro.NotEqual, 0, c.nextBlock)
	c.Bind(long)
	mParkedSite, mParkedCur, mParkedEnd := mResume, mBytesCur, mArg // all three are written again before they are read
	c.Move(mParkedSite, t0)
	c.Move(mParkedCur, rBytes)
	c.Move(t0, mBytesEnd)
	c.Move(mParkedEnd, t0)
	c.Move(rBytes, mScratch)
	c.Move(t0, mScratch.Plus(capOffset))
	c.Add(t0, rBytes)
	c.Move(mBytesEnd, t0)
	c.limitBytes(t0)
	c.Call(c.copyText)
	c.JumpIfSignal(declined)
	c.Address(t1, macro.At(t0, 1))
	back := c.Here()
	c.Move(rBytes, mParkedCur)
	c.Move(t0, mParkedEnd)
	c.Move(mBytesEnd, t0)
	c.Move(t0, mParkedSite)
	c.Jump(c.toGo)
	c.Bind(declined)
	c.Clear(t1)
	c.Jump(back)
}

func (c *compiler) logRoutine() {
	c.logStore = c.startPiece("log a store")
	c.Multiply(rStart, mLogged, macro.Imm(slotSize))
	c.Add(rStart, mStack)
	c.Move(macro.At(rStart, 0), t1)
	c.Move(macro.At(rStart, slotText), t2)
	c.Move(macro.At(rStart, slotText+lenOffset), t0)
	c.Move(t0, mLogged)
	c.Add(t0, macro.Imm(1))
	c.Move(mLogged, t0)
	c.JumpIf(t0, macro.Equal, macro.Imm(logSize), c.later(func() {
		// Every string checks the limit first, so the code returns before the next entry.
		c.Clear(rLimit)
		c.Move(mLimit, rLimit)
		c.Return()
	}))
	c.Return()
}
