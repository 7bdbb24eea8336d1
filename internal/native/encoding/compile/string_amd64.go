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

	// regTaken is how many bytes of the string escapeBlock has taken.
	regTaken = amd64.R9
)

// stringHelper writes the regLength bytes at regArg, escaped, without quotes. It leaves to Go what
// would pass the limit, which bounds its time. It reads up to a block beyond the end, so it takes
// care over a string that ends in the last block of a page.
func (c leafWriter) stringHelper() {
	toGo, done, readable, nonASCII := c.NewLabel(), c.NewLabel(), c.NewLabel(), c.NewLabel()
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
	asciiEscapes := c.asciiLoop(done, toGo, nonASCII)
	c.Bind(nonASCII)
	c.utf8Loop(done, toGo, asciiEscapes)
	c.Bind(done)
	c.Ret()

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

// markEscapes fills each byte of dst at which src needs an escape or, under CheckUTF8, is above
// ASCII. It changes Y2 and Y3.
func (c leafWriter) markEscapes(dst, src amd64.Vec) {
	c.V(amd64.VPSHUFB, dst, vecSpecials, src)
	c.V(amd64.VPMINUB, amd64.Y2, src, vecCeiling)
	c.V(amd64.VPCMPEQB, amd64.Y3, src, vecBackslash)
	c.V(amd64.VPCMPEQB, dst, dst, src)
	c.V(amd64.VPCMPGTB, amd64.Y2, vecSpace, amd64.Y2)
	c.V(amd64.VPOR, dst, dst, amd64.Y3)
	c.V(amd64.VPOR, dst, dst, amd64.Y2)
}

// asciiLoop copies blocks up to the end of the string, or to a block whose UTF-8 must be checked.
// It returns the label at which it takes over a block of ASCII that is copied, and has regMarks.
func (c leafWriter) asciiLoop(done, toGo, nonASCII amd64.Label) (escapes amd64.Label) {
	more, stop := c.NewLabel(), c.NewLabel()
	loop := c.Here()
	c.copyBlock(amd64.Y0, 0)
	c.markEscapes(amd64.Y1, amd64.Y0)
	c.VMask(regMarks, amd64.Y1)
	c.Tzcnt32(amd64.CX, regMarks) // the size of a block if there is no mark
	c.Cmp(amd64.CX, regLength)
	c.J(amd64.Below, more)
	c.Add(regOut, regLength)
	c.Ret()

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
	c.markEscapes(amd64.Y1, amd64.Y0)
	c.markEscapes(amd64.Y5, amd64.Y4)
	c.V(amd64.VPOR, amd64.Y1, amd64.Y1, amd64.Y5)
	c.VMask(amd64.AX, amd64.Y1)
	c.Test32(amd64.AX, amd64.AX)
	c.J(amd64.NotZero, loop)
	c.advance(amd64.Imm(2 * blockSize))
	c.Cmp(regLength, amd64.Imm(2*blockSize))
	c.J(amd64.Above, twoBlocks)
	c.Jmp(loop)

	c.Bind(stop)
	c.VMask(amd64.AX, amd64.Y0)
	c.Test32(amd64.AX, regMarks)
	c.J(amd64.NotZero, nonASCII)
	escapes = c.Here()
	c.escapeBlock(toGo)
	c.Test(regLength, regLength)
	c.J(amd64.NotZero, loop)
	c.Jmp(done)
	return escapes
}

// escapeBlock writes the escapes of a block that has been copied and is in Y0, and advances past it
// or to the end of the string. Marks beyond that end do not count. If the escapes might not fit, it
// jumps to noRoom instead.
//
// Where the next block starts does not depend on the marks, so the processor can work on it meanwhile.
func (c leafWriter) escapeBlock(noRoom amd64.Label) {
	const count, mostAdded = amd64.CX, len(`\u0000`) - 1
	mark, written := c.NewLabel(), c.NewLabel()
	c.prefetchOutput()
	c.Mov32(regTaken, amd64.Imm(blockSize))
	c.Cmp(regLength, regTaken)
	c.Cmov(amd64.Below, regTaken, regLength)
	c.Bzhi(regMarks, regMarks, regTaken)
	c.J(amd64.Zero, written)
	c.Popcnt(count, regMarks)
	c.ImulImm(amd64.AX, count, amd64.Imm(mostAdded))
	c.Add(amd64.AX, regOut)
	c.Add(amd64.AX, regLength)
	c.Cmp(amd64.AX, regLimit)
	c.J(amd64.Above, noRoom)
	c.spreadBlock(mark, written) // even for one escape: a branch on their number would often be mispredicted

	// Each escape moves the output on, so that the same offset still serves both sides. The text after
	// it is then copied again.
	c.Bind(mark)
	c.Tzcnt32(amd64.CX, regMarks)
	c.Movzx8(amd64.AX, amd64.Indexed(regArg, amd64.CX, 1, 0))
	c.VLoad(amd64.Y0, amd64.Indexed(regArg, amd64.CX, 1, 1))
	c.Mov(amd64.AX, inTable(unsafe.Offsetof(tables.escapes), amd64.AX, 8))
	c.Mov(amd64.Indexed(regOut, amd64.CX, 1, 0), amd64.AX)
	c.Shr(amd64.AX, 56)
	c.Lea(regOut, amd64.Indexed(regOut, amd64.AX, 1, -1))
	c.VStore(amd64.Indexed(regOut, amd64.CX, 1, 1), amd64.Y0)
	c.Blsr(regMarks, regMarks)
	c.J(amd64.NotZero, mark)

	c.Bind(written)
	c.advance(regTaken)
}

// spreadBlock writes the block in Y0 by shuffles, if all its escapes have two bytes. That takes no
// branch on where they are. It moves the output on by one for each.
func (c leafWriter) spreadBlock(otherwise, written amd64.Label) {
	var members, changes [16]byte // by low nibble
	members[0] = 0xff
	for i, special := range []byte("\"\\\n\r\t") {
		members[special&15], changes[special&15] = special, special^`"\nrt`[i]
	}
	c.VLoad(amd64.Y1, c.Splat(members[:]...))
	c.V(amd64.VPSHUFB, amd64.Y1, amd64.Y1, amd64.Y0)
	c.V(amd64.VPCMPEQB, amd64.Y1, amd64.Y1, amd64.Y0)
	c.VMask(amd64.AX, amd64.Y1)
	c.Cmp32(amd64.AX, regMarks)
	c.J(amd64.NotEqual, otherwise)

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
		c.VStore(out(offset), amd64.X0)
		c.Popcnt(amd64.AX, amd64.AX)
		c.Add(regOut, amd64.AX)
	}
	c.Jmp(written)
}

func (c leafWriter) copyBlock(through amd64.Vec, offset int) {
	c.VLoad(through, argument.at(offset))
	c.VStore(out(offset), through)
}

func (c leafWriter) advance(n amd64.Operand) {
	c.Add(regArg, n)
	c.Add(regOut, n)
	c.Sub(regLength, n)
}

// prefetchOutput asks for memory that the output will soon reach. A large result goes to memory
// that is in no cache, and without this its many small stores would queue up behind each miss.
func (c leafWriter) prefetchOutput() {
	const distance = 1 << 10 // far enough ahead for a line to arrive from main memory in time
	c.Prefetch(out(distance))
}
