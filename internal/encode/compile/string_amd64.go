// This file writes the amd64 helper that copies a string and escapes it.

package compile

import (
	"unsafe"

	"github.com/machjson/machjson/internal/jit/amd64"
)

const (
	// pageTail masks an address to zero if it lies in the first block of a 4 KB page.
	pageTail = 4096 - blockSize

	// regMarks has a bit for each byte of the current block that needs an escape.
	regMarks = amd64.R8
)

// stringHelper writes the regLength bytes at regArg, escaped, without quotes. It leaves to Go what
// would pass the limit, which bounds its time. It reads up to a block beyond the end, so it takes
// care over a string that ends in the last block of a page.
func (c leafWriter) stringHelper() {
	toGo, done, nonASCII, readable := c.NewLabel(), c.NewLabel(), c.NewLabel(), c.NewLabel()
	c.prefetchOutput()
	c.requireRoom(toGo)
	c.Test(regLength, regLength)
	c.J(amd64.LessEq, done)
	c.Test(regArg, regArg)
	c.J(amd64.Zero, toGo) // torn by a data race; a fault here would be fatal
	c.Lea32(amd64.CX, amd64.Indexed(regArg, regLength, 1, blockSize-1))
	c.Test32(amd64.CX, amd64.Imm(pageTail))
	c.J(amd64.Zero, c.rarely(func() {
		c.Cmp(regLength, amd64.Imm(edgeRoom))
		c.J(amd64.Above, toGo)
		c.moveOffPageEdge()
		c.Jmp(readable)
	}))
	c.Bind(readable)
	c.escapeLoop(vecCeiling, toGo, nonASCII)

	c.Bind(nonASCII)
	c.validateAndCopy(toGo)
	hasEscapes := c.NewLabel()
	c.J(amd64.NotZero, hasEscapes)
	c.Add(regOut, regLength)
	c.Bind(done)
	c.Ret()
	c.Bind(hasEscapes)
	c.escapeLoop(c.Splat(0x7f), toGo, 0)

	c.Bind(toGo)
	c.Pop(amd64.CX) // Go resumes in the caller
	c.Mov32(amd64.AX, amd64.Imm(NeedString))
	c.Jmp(c.leave)
}

// moveOffPageEdge points regArg to a copy of a short string in the Machine. The blocks that it
// copies end with the string, so they lie in the page whose last block holds that end.
func (c leafWriter) moveOffPageEdge() {
	for offset := 0; offset < edgeRoom; offset += blockSize {
		c.VLoad(amd64.Y0, amd64.Indexed(regArg, regLength, 1, offset-edgeRoom))
		c.VStore(stateEdge.Plus(offset), amd64.Y0)
	}
	c.Lea(regArg, stateEdge.Plus(edgeRoom))
	c.Sub(regArg, regLength)
}

func (c leafWriter) requireRoom(otherwise amd64.Label) {
	c.Lea(amd64.AX, amd64.Indexed(regOut, regLength, 1, 0))
	c.Cmp(amd64.AX, regLimit)
	c.J(amd64.Above, otherwise)
}

// markEscapes fills each byte of dst at which src needs an escape. It changes Y2 and Y3.
func (c leafWriter) markEscapes(dst, src amd64.Vec, ceiling amd64.Operand) {
	c.V(amd64.VPSHUFB, dst, vecSpecials, src)
	c.V(amd64.VPMINUB, amd64.Y2, src, ceiling)
	c.V(amd64.VPCMPEQB, amd64.Y3, src, vecBackslash)
	c.V(amd64.VPCMPEQB, dst, dst, src)
	c.V(amd64.VPCMPGTB, amd64.Y2, vecSpace, amd64.Y2)
	c.V(amd64.VPOR, dst, dst, amd64.Y3)
	c.V(amd64.VPOR, dst, dst, amd64.Y2)
}

// escapeLoop copies blocks and returns at the end of the string. If the ceiling lets it stop at a
// byte above ASCII, it jumps to nonASCII at the start of that block.
func (c leafWriter) escapeLoop(ceiling amd64.Operand, toGo, nonASCII amd64.Label) {
	more, stop := c.NewLabel(), c.NewLabel()
	loop := c.Here()
	c.copyBlock(amd64.Y0, 0)
	c.markEscapes(amd64.Y1, amd64.Y0, ceiling)
	c.VMask(regMarks, amd64.Y1)
	c.returnIfDone(more)

	c.Bind(more)
	c.Test32(regMarks, regMarks)
	c.J(amd64.NotZero, stop)
	c.advance(amd64.Imm(blockSize))
	c.Cmp(regLength, amd64.Imm(2*blockSize))
	c.J(amd64.BelowEq, loop)
	twoBlocks := c.Here()
	c.prefetchOutput()
	c.copyBlock(amd64.Y0, 0)
	c.copyBlock(amd64.Y4, blockSize)
	c.markEscapes(amd64.Y1, amd64.Y0, ceiling)
	c.markEscapes(amd64.Y5, amd64.Y4, ceiling)
	c.V(amd64.VPOR, amd64.Y1, amd64.Y1, amd64.Y5)
	c.VMask(amd64.AX, amd64.Y1)
	c.Test32(amd64.AX, amd64.AX)
	c.J(amd64.NotZero, loop)
	c.advance(amd64.Imm(2 * blockSize))
	c.Cmp(regLength, amd64.Imm(2*blockSize))
	c.J(amd64.Above, twoBlocks)
	c.Jmp(loop)

	c.Bind(stop)
	if nonASCII != 0 {
		c.VMask(amd64.AX, amd64.Y0)
		c.Test32(amd64.AX, regMarks)
		c.J(amd64.NotZero, nonASCII)
	}
	c.spreadBlock(loop)
	c.escapeBlock(loop, toGo)
}

// spreadBlock writes the block in Y0 by shuffles, if it is not the last and all its escapes have
// two bytes. That takes no branch on where they are. Otherwise it falls through.
func (c leafWriter) spreadBlock(next amd64.Label) {
	var members, changes [16]byte // by low nibble
	members[0] = 0xff
	for i, special := range []byte("\"\\\n\r\t") {
		members[special&15], changes[special&15] = special, special^`"\nrt`[i]
	}
	other := c.NewLabel()
	c.Cmp(regLength, amd64.Imm(blockSize))
	c.J(amd64.BelowEq, other)
	c.VLoad(amd64.Y1, c.Splat(members[:]...))
	c.V(amd64.VPSHUFB, amd64.Y1, amd64.Y1, amd64.Y0)
	c.V(amd64.VPCMPEQB, amd64.Y1, amd64.Y1, amd64.Y0)
	c.VMask(amd64.AX, amd64.Y1)
	c.Cmp32(amd64.AX, regMarks)
	c.J(amd64.NotEqual, other)
	c.Lea(amd64.AX, amd64.Indexed(regOut, regLength, 1, blockSize))
	c.Cmp(amd64.AX, regLimit)
	c.J(amd64.Above, other)

	// A shuffle can insert only zeros, so the text is flipped by a backslash before and after.
	c.VLoad(amd64.Y2, c.Splat(changes[:]...))
	c.V(amd64.VPSHUFB, amd64.Y2, amd64.Y2, amd64.Y0)
	c.V(amd64.VPAND, amd64.Y2, amd64.Y2, amd64.Y1)
	c.V(amd64.VPXOR, amd64.Y0, amd64.Y0, vecBackslash)
	c.V(amd64.VPXOR, amd64.Y0, amd64.Y0, amd64.Y2)
	c.VStore(stateSpread, amd64.Y0)
	for offset := 0; offset < blockSize; offset += 8 {
		c.Movzx8(amd64.AX, regMarks)
		c.Shr32(regMarks, 8)
		c.VFrom64(amd64.X0, stateSpread.Plus(offset))
		c.Add32(amd64.AX, amd64.AX)
		c.V(amd64.VPSHUFB, amd64.X0, amd64.X0, inTable(unsafe.Offsetof(tables.spreads), amd64.AX, 8))
		c.V(amd64.VPXOR, amd64.X0, amd64.X0, vecBackslash.Low())
		c.VStore(out(0), amd64.X0)
		c.Popcnt(amd64.AX, amd64.AX)
		c.Lea(regOut, amd64.Indexed(regOut, amd64.AX, 1, 8))
	}
	c.Add(regArg, amd64.Imm(blockSize))
	c.Sub(regLength, amd64.Imm(blockSize))
	c.Jmp(next)
	c.Bind(other)
}

// escapeBlock writes the block whose first mark is at CX, and goes on to the next. The address of
// that does not depend on the marks, so the processor can work on it meanwhile.
func (c leafWriter) escapeBlock(next, toGo amd64.Label) {
	const blockEnd = amd64.R9
	rest, more := c.NewLabel(), c.NewLabel()
	c.Lea(blockEnd, argument.at(blockSize))
	mark := c.Here()
	c.advance(amd64.CX)
	c.escapeByte(toGo)
	c.copyBlock(amd64.Y0, 0)
	c.Shrx(regMarks, regMarks, amd64.CX)
	c.Shr32(regMarks, 1)
	c.J(amd64.Zero, rest)
	c.returnIfDone(mark)

	c.Bind(rest)
	c.Mov(amd64.CX, blockEnd)
	c.Sub(amd64.CX, regArg)
	c.returnIfWithin(more)
	c.Bind(more)
	c.Add(regOut, amd64.CX)
	c.Sub(regLength, amd64.CX)
	c.Mov(regArg, blockEnd)
	c.Jmp(next)
}

func (c leafWriter) copyBlock(through amd64.Vec, offset int) {
	c.VLoad(through, argument.at(offset))
	c.VStore(out(offset), through)
}

// returnIfDone sets CX to the first mark, or the block size, and returns if the string ends sooner.
func (c leafWriter) returnIfDone(otherwise amd64.Label) {
	c.Tzcnt32(amd64.CX, regMarks)
	c.returnIfWithin(otherwise)
}

// returnIfWithin returns if the string ends within CX bytes, which are copied already.
func (c leafWriter) returnIfWithin(otherwise amd64.Label) {
	c.Cmp(amd64.CX, regLength)
	c.J(amd64.Below, otherwise)
	c.Add(regOut, regLength)
	c.Ret()
}

// escapeByte writes the escape for the next byte, and returns if that was the last.
func (c leafWriter) escapeByte(toGo amd64.Label) {
	c.Movzx8(amd64.AX, argument.at(0))
	c.Mov(amd64.AX, inTable(unsafe.Offsetof(tables.escapes), amd64.AX, 8))
	c.Mov(out(0), amd64.AX)
	c.Shr(amd64.AX, 56)
	c.Add(regOut, amd64.AX)
	c.Sub(regLength, amd64.Imm(1))
	c.J(amd64.Zero, c.rarely(c.Ret))
	c.Add(regArg, amd64.Imm(1))
	c.requireRoom(toGo)
}

func (c leafWriter) advance(n amd64.Operand) {
	c.Add(regArg, n)
	c.Add(regOut, n)
	c.Sub(regLength, n)
}
