package encjit

import (
	"unsafe"

	"github.com/machjson/machjson/internal/jit/x86"
)

const (
	blockSize = 32

	// pageTail masks an address to zero if it lies in the first block of a 4 KB page.
	pageTail = 4096 - blockSize

	// edgeRoom is the longest string that is moved away from the end of a page.
	edgeRoom = 4 * blockSize

	// regMarks has a bit for each byte of the current block that needs an escape.
	regMarks = x86.R8
)

// stringHelper writes the regLength bytes at regArg, escaped, without quotes. It leaves to Go what
// would pass the limit, which bounds its time. It reads up to a block beyond the end, so it takes
// care over a string that ends in the last block of a page.
func (c *compiler) stringHelper() {
	toGo, done, nonASCII, readable := c.NewLabel(), c.NewLabel(), c.NewLabel(), c.NewLabel()
	c.requireRoom(toGo)
	c.Test(regLength, regLength)
	c.J(x86.LessEq, done)
	c.Test(regArg, regArg)
	c.J(x86.Zero, toGo) // torn by a data race; a fault here would be fatal
	c.Lea32(x86.CX, x86.Indexed(regArg, regLength, 1, blockSize-1))
	c.Test32(x86.CX, x86.Imm(pageTail))
	c.J(x86.Zero, c.rarely(func() {
		c.Cmp(regLength, x86.Imm(edgeRoom))
		c.J(x86.Above, toGo)
		c.moveOffPageEdge()
		c.Jmp(readable)
	}))
	c.Bind(readable)
	c.escapeLoop(vecCeiling, toGo, nonASCII)

	c.Bind(nonASCII)
	c.validateAndCopy(toGo)
	hasEscapes := c.NewLabel()
	c.J(x86.NotZero, hasEscapes)
	c.Add(regOut, regLength)
	c.Bind(done)
	c.Ret()
	c.Bind(hasEscapes)
	c.escapeLoop(c.Splat(0x7f), toGo, 0)

	c.Bind(toGo)
	c.Pop(x86.CX) // Go resumes in the caller
	c.Mov32(x86.AX, x86.Imm(NeedString))
	c.Jmp(c.leave)
}

// moveOffPageEdge points regArg to a copy of a short string in the Machine. The blocks that it
// copies end with the string, so they lie in the page whose last block holds that end.
func (c *compiler) moveOffPageEdge() {
	for offset := 0; offset < edgeRoom; offset += blockSize {
		c.VLoad(x86.Y0, x86.Indexed(regArg, regLength, 1, offset-edgeRoom))
		c.VStore(stateEdge.Plus(offset), x86.Y0)
	}
	c.Lea(regArg, stateEdge.Plus(edgeRoom))
	c.Sub(regArg, regLength)
}

// pieceRoutine writes the code behind Machine.RunPiece.
func (c *compiler) pieceRoutine() x86.Label {
	start := c.Here()
	c.Call(c.helper(writeString))
	c.exit(NeedRoom, start)
	return start
}

func (c *compiler) requireRoom(otherwise x86.Label) {
	c.Lea(x86.AX, x86.Indexed(regOut, regLength, 1, 0))
	c.Cmp(x86.AX, regLimit)
	c.J(x86.Above, otherwise)
}

// markEscapes fills each byte of dst at which src needs an escape. It changes Y2 and Y3.
func (c *compiler) markEscapes(dst, src x86.Vec, ceiling x86.Operand) {
	c.V(x86.VPSHUFB, dst, vecSpecials, src)
	c.V(x86.VPMINUB, x86.Y2, src, ceiling)
	c.V(x86.VPCMPEQB, x86.Y3, src, vecBackslash)
	c.V(x86.VPCMPEQB, dst, dst, src)
	c.V(x86.VPCMPGTB, x86.Y2, vecSpace, x86.Y2)
	c.V(x86.VPOR, dst, dst, x86.Y3)
	c.V(x86.VPOR, dst, dst, x86.Y2)
}

// escapeLoop copies blocks and returns at the end of the string. If the ceiling lets it stop at a
// byte above ASCII, it jumps to nonASCII there.
func (c *compiler) escapeLoop(ceiling x86.Operand, toGo, nonASCII x86.Label) {
	more, stop := c.NewLabel(), c.NewLabel()
	loop := c.Here()
	c.copyBlock(x86.Y0, 0)
	c.markEscapes(x86.Y1, x86.Y0, ceiling)
	c.VMask(regMarks, x86.Y1)
	c.returnIfDone(more)

	c.Bind(more)
	c.Test32(regMarks, regMarks)
	c.J(x86.NotZero, stop)
	c.advance(x86.Imm(blockSize))
	c.Cmp(regLength, x86.Imm(2*blockSize))
	c.J(x86.BelowEq, loop)
	twoBlocks := c.Here()
	c.copyBlock(x86.Y0, 0)
	c.copyBlock(x86.Y4, blockSize)
	c.markEscapes(x86.Y1, x86.Y0, ceiling)
	c.markEscapes(x86.Y5, x86.Y4, ceiling)
	c.V(x86.VPOR, x86.Y1, x86.Y1, x86.Y5)
	c.VMask(x86.AX, x86.Y1)
	c.Test32(x86.AX, x86.AX)
	c.J(x86.NotZero, loop)
	c.advance(x86.Imm(2 * blockSize))
	c.Cmp(regLength, x86.Imm(2*blockSize))
	c.J(x86.Above, twoBlocks)
	c.Jmp(loop)

	c.Bind(stop)
	c.spreadBlock(loop)
	c.escapeBlock(loop, toGo, nonASCII)
}

// spreadBlock writes the block in Y0 by shuffles, if it is not the last and all its escapes have
// two bytes. That takes no branch on where they are. Otherwise it falls through.
func (c *compiler) spreadBlock(next x86.Label) {
	var members, changes [16]byte // by low nibble
	members[0] = 0xff
	for i, special := range []byte("\"\\\n\r\t") {
		members[special&15], changes[special&15] = special, special^`"\nrt`[i]
	}
	other := c.NewLabel()
	c.Cmp(regLength, x86.Imm(blockSize))
	c.J(x86.BelowEq, other)
	c.VLoad(x86.Y1, c.Splat(members[:]...))
	c.V(x86.VPSHUFB, x86.Y1, x86.Y1, x86.Y0)
	c.V(x86.VPCMPEQB, x86.Y1, x86.Y1, x86.Y0)
	c.VMask(x86.AX, x86.Y1)
	c.Cmp32(x86.AX, regMarks)
	c.J(x86.NotEqual, other)
	c.Lea(x86.AX, x86.Indexed(regOut, regLength, 1, blockSize))
	c.Cmp(x86.AX, regLimit)
	c.J(x86.Above, other)

	// A shuffle can insert only zeros, so the text is flipped by a backslash before and after.
	c.VLoad(x86.Y2, c.Splat(changes[:]...))
	c.V(x86.VPSHUFB, x86.Y2, x86.Y2, x86.Y0)
	c.V(x86.VPAND, x86.Y2, x86.Y2, x86.Y1)
	c.V(x86.VPXOR, x86.Y0, x86.Y0, vecBackslash)
	c.V(x86.VPXOR, x86.Y0, x86.Y0, x86.Y2)
	c.VStore(stateSpread, x86.Y0)
	for offset := 0; offset < blockSize; offset += 8 {
		c.Movzx8(x86.AX, regMarks)
		c.Shr32(regMarks, 8)
		c.VFrom64(x86.X0, stateSpread.Plus(offset))
		c.Add32(x86.AX, x86.AX)
		c.V(x86.VPSHUFB, x86.X0, x86.X0, inTable(unsafe.Offsetof(tables.spreads), x86.AX, 8))
		c.V(x86.VPXOR, x86.X0, x86.X0, vecBackslash.Low())
		c.VStore(out(0), x86.X0)
		c.Popcnt(x86.AX, x86.AX)
		c.Lea(regOut, x86.Indexed(regOut, x86.AX, 1, 8))
	}
	c.Add(regArg, x86.Imm(blockSize))
	c.Sub(regLength, x86.Imm(blockSize))
	c.Jmp(next)
	c.Bind(other)
}

// escapeBlock writes the block whose first mark is at CX, and goes on to the next. The address of
// that does not depend on the marks, so the processor can work on it meanwhile.
func (c *compiler) escapeBlock(next, toGo, nonASCII x86.Label) {
	const blockEnd = x86.R9
	rest, more := c.NewLabel(), c.NewLabel()
	c.Lea(blockEnd, argument.at(blockSize))
	mark := c.Here()
	c.advance(x86.CX)
	c.escapeByte(toGo, nonASCII)
	c.copyBlock(x86.Y0, 0)
	c.Shrx(regMarks, regMarks, x86.CX)
	c.Shr32(regMarks, 1)
	c.J(x86.Zero, rest)
	c.returnIfDone(mark)

	c.Bind(rest)
	c.Mov(x86.CX, blockEnd)
	c.Sub(x86.CX, regArg)
	c.returnIfWithin(more)
	c.Bind(more)
	c.Add(regOut, x86.CX)
	c.Sub(regLength, x86.CX)
	c.Mov(regArg, blockEnd)
	c.Jmp(next)
}

func (c *compiler) copyBlock(through x86.Vec, offset int) {
	c.VLoad(through, argument.at(offset))
	c.VStore(out(offset), through)
}

// returnIfDone sets CX to the first mark, or the block size, and returns if the string ends sooner.
func (c *compiler) returnIfDone(otherwise x86.Label) {
	c.Tzcnt32(x86.CX, regMarks)
	c.returnIfWithin(otherwise)
}

// returnIfWithin returns if the string ends within CX bytes, which are copied already.
func (c *compiler) returnIfWithin(otherwise x86.Label) {
	c.Cmp(x86.CX, regLength)
	c.J(x86.Below, otherwise)
	c.Add(regOut, regLength)
	c.Ret()
}

// escapeByte writes the escape for the next byte, and returns if that was the last.
func (c *compiler) escapeByte(toGo, nonASCII x86.Label) {
	c.Movzx8(x86.AX, argument.at(0))
	if nonASCII != 0 {
		c.Test8(x86.AX, x86.AX)
		c.J(x86.Sign, nonASCII)
	}
	c.Mov(x86.AX, inTable(unsafe.Offsetof(tables.escapes), x86.AX, 8))
	c.Mov(out(0), x86.AX)
	c.Shr(x86.AX, 56)
	c.Add(regOut, x86.AX)
	c.Sub(regLength, x86.Imm(1))
	c.J(x86.Zero, c.rarely(c.Ret))
	c.Add(regArg, x86.Imm(1))
	c.requireRoom(toGo)
}

func (c *compiler) advance(n x86.Operand) {
	c.Add(regArg, n)
	c.Add(regOut, n)
	c.Sub(regLength, n)
}
