package encjit

import (
	"unsafe"

	"github.com/machjson/machjson/internal/jit/x86"
)

const (
	blockSize = 32

	// pageTail masks an address to zero if it lies in the first block of a 4 KB page.
	pageTail = 4096 - blockSize
)

// stringHelper writes the regLength bytes at regArg, escaped, without quotes. It leaves to Go what
// would pass the limit, which bounds its time, and whatever ends in the last block of a page,
// since it reads up to a block beyond the end.
func (c *compiler) stringHelper() {
	toGo, done, nonASCII := c.NewLabel(), c.NewLabel(), c.NewLabel()
	c.requireRoom(toGo)
	c.Test(regLength, regLength)
	c.J(x86.LessEq, done)
	c.Lea32(x86.CX, x86.Indexed(regArg, regLength, 1, blockSize-1))
	c.Test32(x86.CX, x86.Imm(pageTail))
	c.J(x86.Zero, toGo)
	c.Test(regArg, regArg)
	c.J(x86.Zero, toGo) // torn by a data race; a fault here would be fatal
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

func (c *compiler) requireRoom(otherwise x86.Label) {
	c.Lea(x86.AX, x86.Indexed(regOut, regLength, 1, 0))
	c.Cmp(x86.AX, regLimit)
	c.J(x86.Above, otherwise)
}

// markEscapes sets a bit in AX for each byte of Y0 that needs an escape.
func (c *compiler) markEscapes(ceiling x86.Operand) {
	c.V(x86.VPSHUFB, x86.Y1, vecSpecials, x86.Y0)
	c.V(x86.VPMINUB, x86.Y2, x86.Y0, ceiling)
	c.V(x86.VPCMPEQB, x86.Y3, x86.Y0, vecBackslash)
	c.V(x86.VPCMPEQB, x86.Y1, x86.Y1, x86.Y0)
	c.V(x86.VPCMPGTB, x86.Y2, vecSpace, x86.Y2)
	c.V(x86.VPOR, x86.Y1, x86.Y1, x86.Y3)
	c.V(x86.VPOR, x86.Y1, x86.Y1, x86.Y2)
	c.VMask(x86.AX, x86.Y1)
}

// escapeLoop copies blocks and returns at the end of the string. If the ceiling lets it stop at a
// byte above ASCII, it jumps to nonASCII there.
func (c *compiler) escapeLoop(ceiling x86.Operand, toGo, nonASCII x86.Label) {
	more, stop := c.NewLabel(), c.NewLabel()
	loop := c.Here()
	c.VLoad(x86.Y0, argument.at(0))
	c.VStore(out(0), x86.Y0)
	c.markEscapes(ceiling)
	c.Tzcnt32(x86.CX, x86.AX)
	c.Cmp(x86.CX, regLength)
	c.J(x86.Below, more)
	c.Add(regOut, regLength)
	c.Ret()

	c.Bind(more)
	c.Test32(x86.AX, x86.AX)
	c.J(x86.NotZero, stop)
	c.advance(x86.Imm(blockSize))
	c.Jmp(loop)

	c.Bind(stop)
	c.advance(x86.CX)
	c.Movzx8(x86.AX, argument.at(0))
	if nonASCII != 0 {
		c.Test8(x86.AX, x86.AX)
		c.J(x86.Sign, nonASCII)
	}
	c.Mov(x86.AX, inTable(unsafe.Offsetof(tables.escapes), x86.AX, 8))
	c.Mov(out(0), x86.AX)
	c.Shr(x86.AX, 56)
	c.Add(regOut, x86.AX)
	finished := c.NewLabel()
	c.Sub(regLength, x86.Imm(1))
	c.J(x86.Zero, finished)
	c.Add(regArg, x86.Imm(1))
	c.requireRoom(toGo)
	c.Jmp(loop)
	c.Bind(finished)
	c.Ret()
}

func (c *compiler) advance(n x86.Operand) {
	c.Add(regArg, n)
	c.Add(regOut, n)
	c.Sub(regLength, n)
}

// The vector registers of validateAndCopy.
const (
	vecPrevious = x86.Y9
	vecFaults   = x86.Y10
)

// validateAndCopy copies the rest of the string without advancing, and jumps to toGo unless it is
// valid UTF-8 without line separators. It leaves the zero flag set if nothing needs an escape.
func (c *compiler) validateAndCopy(toGo x86.Label) {
	const offset, left, escapes = x86.R8, x86.R9, x86.R10
	copyBlock := func() {
		c.VLoad(x86.Y0, x86.Indexed(regArg, offset, 1, 0))
		c.VStore(x86.Indexed(regOut, offset, 1, 0), x86.Y0)
		c.markEscapes(c.Splat(0x7f))
	}
	c.V(x86.VPXOR, vecPrevious, vecPrevious, vecPrevious)
	c.V(x86.VPXOR, vecFaults, vecFaults, vecFaults)
	c.Xor32(offset, offset)
	c.Xor32(escapes, escapes)
	c.Mov(left, regLength)
	last := c.NewLabel()
	c.Sub(left, x86.Imm(blockSize))
	c.J(x86.Below, last)
	loop := c.Here()
	copyBlock()
	c.Or32(escapes, x86.AX)
	c.findFaults()
	c.Add(offset, x86.Imm(blockSize))
	c.Sub(left, x86.Imm(blockSize))
	c.J(x86.AboveEq, loop)

	// The last block is never full, so its zeros expose a character that is cut short.
	c.Bind(last)
	copyBlock()
	c.Lea(x86.CX, x86.At(left, blockSize))
	c.Bzhi(x86.AX, x86.AX, x86.CX)
	c.Or32(escapes, x86.AX)
	c.Neg(left)
	c.V(x86.VPAND, x86.Y0, x86.Y0, inTable(unsafe.Offsetof(tables.prefix), left, 1))
	c.findFaults()
	c.V2(x86.VPTEST, vecFaults, vecFaults)
	c.J(x86.NotZero, toGo)
	c.Test32(escapes, escapes)
}

// utf8Rules lists the pairs of adjacent bytes that are wrong, by the method of Keiser and Lemire.
// Each column is a set of nibbles: the high and low one of the first byte, and the high one of the
// second. The last rule is no fault in the third and fourth byte of a character.
var utf8Rules = [8][3]uint16{
	{0xf000, 0xffff, 0xf0ff}, // a lead byte without a continuation
	{0x00ff, 0xffff, 0x0f00}, // a continuation after ASCII
	{0x1000, 0x0003, 0x0f00}, // overlong in two bytes
	{0x4000, 0x0001, 0x0300}, // overlong in three
	{0x4000, 0x2000, 0x0c00}, // a surrogate
	{0x8000, 0xffe1, 0x0100}, // overlong in four, or F5 and up, before 8x
	{0x8000, 0xfff0, 0x0e00}, // above U+10FFFF
	{0x0f00, 0xffff, 0x0f00}, // two continuations
}

// brokenRules sets dst to the rules that the nibbles of src meet in the given column.
func (c *compiler) brokenRules(dst, src x86.Vec, column int) {
	var table [16]byte
	for bit, rule := range utf8Rules {
		for nibble := range table {
			table[nibble] |= byte(rule[column]>>nibble&1) << bit
		}
	}
	if column != 1 {
		c.VShift(x86.VPSRLW, dst, src, 4)
		src = dst
	}
	c.V(x86.VPAND, dst, src, c.Splat(0x0f))
	c.VLoad(x86.Y8, c.Splat(table[:]...))
	c.V(x86.VPSHUFB, dst, x86.Y8, dst)
}

// findFaults adds to vecFaults what is wrong with the block in Y0, which follows vecPrevious.
func (c *compiler) findFaults() {
	const back1, back2, back3 = x86.Y5, x86.Y6, x86.Y7
	c.VImm(x86.VPERM2I128, x86.Y4, vecPrevious, x86.Y0, 0x21)
	c.VImm(x86.VPALIGNR, back1, x86.Y0, x86.Y4, 15)
	c.VImm(x86.VPALIGNR, back2, x86.Y0, x86.Y4, 14)
	c.VImm(x86.VPALIGNR, back3, x86.Y0, x86.Y4, 13)
	c.VLoad(vecPrevious, x86.Y0)

	c.brokenRules(x86.Y1, back1, 0)
	c.brokenRules(x86.Y2, back1, 1)
	c.brokenRules(x86.Y3, x86.Y0, 2)
	c.V(x86.VPAND, x86.Y1, x86.Y1, x86.Y2)
	c.V(x86.VPAND, x86.Y1, x86.Y1, x86.Y3)
	c.V(x86.VPSUBUSB, x86.Y2, back2, c.Splat(0xe0-0x80))
	c.V(x86.VPSUBUSB, x86.Y3, back3, c.Splat(0xf0-0x80))
	c.V(x86.VPOR, x86.Y2, x86.Y2, x86.Y3)
	c.V(x86.VPAND, x86.Y2, x86.Y2, c.Splat(0x80))
	c.V(x86.VPXOR, x86.Y1, x86.Y1, x86.Y2)
	c.V(x86.VPOR, vecFaults, vecFaults, x86.Y1)

	// U+2028 and U+2029 end in 80 A8 and 80 A9. So do a few others, which Go then lets pass.
	c.V(x86.VPOR, x86.Y2, x86.Y0, c.Splat(1))
	c.V(x86.VPCMPEQB, x86.Y2, x86.Y2, c.Splat(0xa9))
	c.V(x86.VPCMPEQB, x86.Y3, back1, c.Splat(0x80))
	c.V(x86.VPAND, x86.Y2, x86.Y2, x86.Y3)
	c.V(x86.VPOR, vecFaults, vecFaults, x86.Y2)
}
