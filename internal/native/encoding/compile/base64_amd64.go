// This file writes the amd64 helper for byte slices.

package compile

import "github.com/machjson/machjson/internal/jit/amd64"

// base64Helper writes the regLength bytes at regArg. At the limit it returns with the carry set and
// both registers advanced, to be called again. It reads nothing outside the slice.
func (c leafWriter) base64Helper() {
	short, tail, full, done := c.NewLabel(), c.NewLabel(), c.NewLabel(), c.NewLabel()
	c.Test(regLength, regLength)
	c.J(amd64.LessEq, done)
	loop := c.Here()
	c.Cmp(regLimit, regOut)
	c.J(amd64.Carry, full)
	c.Cmp(regLength, amd64.Imm(12+16))
	c.J(amd64.Below, short)
	c.prefetchOutput()
	c.VLoad(amd64.X0, argument.at(0))
	c.VLoad(amd64.X1, argument.at(12))
	c.VImm(amd64.VPERM2I128, amd64.Y0, amd64.Y0, amd64.Y1, 0x20)
	c.encodeHalves(2)
	c.Jmp(loop)

	c.Bind(short)
	c.Cmp(regLength, amd64.Imm(16))
	c.J(amd64.Below, tail)
	c.VLoad(amd64.X0, argument.at(0))
	c.encodeHalves(1)

	c.Bind(tail)
	c.Lea(amd64.R8, c.Const(base64Alphabet))
	group := c.Here()
	c.threeBytes(amd64.R8)
	c.Add(regArg, amd64.Imm(3))
	c.Add(regOut, amd64.Imm(4))
	c.Sub(regLength, amd64.Imm(3))
	c.J(amd64.Greater, group)
	// The length is now minus the number of missing bytes, each of which is one of padding.
	c.Mov32(amd64.Indexed(regOut, regLength, 1, 0), amd64.Imm(textWord("==")))
	c.Bind(done)
	c.Clc()
	c.Bind(full)
	c.Ret()
}

// encodeHalves encodes the first 12 bytes of n halves of Y0, and advances past them. It follows
// Muła's method: two multiplications move each six bits to a byte of their own, and a shuffle finds
// what to add for the letter.
func (c leafWriter) encodeHalves(n int) {
	c.V(amd64.VPSHUFB, amd64.Y0, amd64.Y0, c.Splat(1, 0, 2, 1, 4, 3, 5, 4, 7, 6, 8, 7, 10, 9, 11, 10))
	c.V(amd64.VPAND, amd64.Y1, amd64.Y0, c.Splat(0x00, 0xfc, 0xc0, 0x0f))
	c.V(amd64.VPMULHUW, amd64.Y1, amd64.Y1, c.Splat(0x40, 0x00, 0x00, 0x04))
	c.V(amd64.VPAND, amd64.Y0, amd64.Y0, c.Splat(0xf0, 0x03, 0x3f, 0x00))
	c.V(amd64.VPMULLW, amd64.Y0, amd64.Y0, c.Splat(0x10, 0x00, 0x00, 0x01))
	c.V(amd64.VPOR, amd64.Y0, amd64.Y0, amd64.Y1)

	var offsets [16]byte // by class: 0 for upper case, 1 for lower case, then one each
	for i := range len(base64Alphabet) {
		offsets[max(i-51, 0)+min(i/26, 1)] = base64Alphabet[i] - byte(i)
	}
	c.V(amd64.VPSUBUSB, amd64.Y1, amd64.Y0, c.Splat(51))
	c.V(amd64.VPCMPGTB, amd64.Y2, amd64.Y0, c.Splat(25))
	c.V(amd64.VPSUBB, amd64.Y1, amd64.Y1, amd64.Y2)
	c.VLoad(amd64.Y2, c.Splat(offsets[:]...))
	c.V(amd64.VPSHUFB, amd64.Y1, amd64.Y2, amd64.Y1)
	c.V(amd64.VPADDB, amd64.Y0, amd64.Y0, amd64.Y1)
	c.VStore(out(0), amd64.Y0)
	c.Add(regArg, amd64.Imm(12*n))
	c.Add(regOut, amd64.Imm(16*n))
	c.Sub(regLength, amd64.Imm(12*n))
}

// threeBytes encodes the next three bytes, or as many as there are.
func (c leafWriter) threeBytes(alphabet amd64.Reg) {
	loaded := c.NewLabel()
	c.Xor32(amd64.AX, amd64.AX)
	for i := range 3 {
		c.Cmp(regLength, amd64.Imm(i))
		c.J(amd64.Equal, loaded)
		c.Movzx8(amd64.CX, argument.at(i))
		c.Shl32(amd64.CX, uint8(24-8*i))
		c.Or32(amd64.AX, amd64.CX)
	}
	c.Bind(loaded)
	for i := range 4 {
		c.Mov32(amd64.CX, amd64.AX)
		c.Shr32(amd64.CX, 26)
		c.Shl32(amd64.AX, 6)
		c.Movzx8(amd64.CX, amd64.Indexed(alphabet, amd64.CX, 1, 0))
		c.Mov8(out(i), amd64.CX)
	}
}
