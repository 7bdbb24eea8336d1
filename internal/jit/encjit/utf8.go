package encjit

import (
	"unsafe"

	"github.com/machjson/machjson/internal/jit/x86"
)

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
		c.markEscapes(x86.Y1, x86.Y0, c.Splat(0x7f))
		c.VMask(x86.AX, x86.Y1)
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

	// U+2028 and U+2029 are E2 80 A8 and E2 80 A9.
	c.V(x86.VPOR, x86.Y2, x86.Y0, c.Splat(1))
	c.V(x86.VPCMPEQB, x86.Y2, x86.Y2, c.Splat(0xa9))
	c.V(x86.VPCMPEQB, x86.Y3, back1, c.Splat(0x80))
	c.V(x86.VPAND, x86.Y2, x86.Y2, x86.Y3)
	c.V(x86.VPCMPEQB, x86.Y3, back2, c.Splat(0xe2))
	c.V(x86.VPAND, x86.Y2, x86.Y2, x86.Y3)
	c.V(x86.VPOR, vecFaults, vecFaults, x86.Y2)
}
