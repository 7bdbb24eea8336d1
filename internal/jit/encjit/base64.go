package encjit

import "github.com/machjson/machjson/internal/jit/x86"

const base64Alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

// base64Helper writes the regLength bytes at regArg. At the limit it returns with the carry set and
// both registers advanced, to be called again. It reads nothing outside the slice.
func (c *compiler) base64Helper() {
	tail, full, done := c.NewLabel(), c.NewLabel(), c.NewLabel()
	c.Test(regLength, regLength)
	c.J(x86.LessEq, done)
	loop := c.Here()
	c.Cmp(regLimit, regOut)
	c.J(x86.Carry, full)
	c.Cmp(regLength, x86.Imm(16))
	c.J(x86.Below, tail)
	c.twelveBytes()
	c.Add(regArg, x86.Imm(12))
	c.Add(regOut, x86.Imm(16))
	c.Sub(regLength, x86.Imm(12))
	c.Jmp(loop)

	c.Bind(tail)
	c.Lea(x86.R8, c.Const(base64Alphabet))
	group := c.Here()
	c.threeBytes(x86.R8)
	c.Add(regArg, x86.Imm(3))
	c.Add(regOut, x86.Imm(4))
	c.Sub(regLength, x86.Imm(3))
	c.J(x86.Greater, group)
	// The length is now minus the number of missing bytes, each of which is one of padding.
	c.Mov32(x86.Indexed(regOut, regLength, 1, 0), x86.Imm(textWord("==")))
	c.Bind(done)
	c.Clc()
	c.Bind(full)
	c.Ret()
}

// twelveBytes encodes 12 of the 16 bytes at regArg, by Muła's method: two multiplications move
// each six bits to a byte of their own, and a shuffle finds what to add for the letter.
func (c *compiler) twelveBytes() {
	c.VLoad(x86.X0, argument.at(0))
	c.V(x86.VPSHUFB, x86.X0, x86.X0, c.Splat(1, 0, 2, 1, 4, 3, 5, 4, 7, 6, 8, 7, 10, 9, 11, 10))
	c.V(x86.VPAND, x86.X1, x86.X0, c.Splat(0x00, 0xfc, 0xc0, 0x0f))
	c.V(x86.VPMULHUW, x86.X1, x86.X1, c.Splat(0x40, 0x00, 0x00, 0x04))
	c.V(x86.VPAND, x86.X0, x86.X0, c.Splat(0xf0, 0x03, 0x3f, 0x00))
	c.V(x86.VPMULLW, x86.X0, x86.X0, c.Splat(0x10, 0x00, 0x00, 0x01))
	c.V(x86.VPOR, x86.X0, x86.X0, x86.X1)

	var offsets [16]byte // by class: 0 for upper case, 1 for lower case, then one each
	for i := range len(base64Alphabet) {
		offsets[max(i-51, 0)+min(i/26, 1)] = base64Alphabet[i] - byte(i)
	}
	c.V(x86.VPSUBUSB, x86.X1, x86.X0, c.Splat(51))
	c.V(x86.VPCMPGTB, x86.X2, x86.X0, c.Splat(25))
	c.V(x86.VPSUBB, x86.X1, x86.X1, x86.X2)
	c.VLoad(x86.X2, c.Splat(offsets[:]...))
	c.V(x86.VPSHUFB, x86.X1, x86.X2, x86.X1)
	c.V(x86.VPADDB, x86.X0, x86.X0, x86.X1)
	c.VStore(out(0), x86.X0)
}

// threeBytes encodes the next three bytes, or as many as there are.
func (c *compiler) threeBytes(alphabet x86.Reg) {
	loaded := c.NewLabel()
	c.Xor32(x86.AX, x86.AX)
	for i := range 3 {
		c.Cmp(regLength, x86.Imm(i))
		c.J(x86.Equal, loaded)
		c.Movzx8(x86.CX, argument.at(i))
		c.Shl32(x86.CX, uint8(24-8*i))
		c.Or32(x86.AX, x86.CX)
	}
	c.Bind(loaded)
	for i := range 4 {
		c.Mov32(x86.CX, x86.AX)
		c.Shr32(x86.CX, 26)
		c.Shl32(x86.AX, 6)
		c.Movzx8(x86.CX, x86.Indexed(alphabet, x86.CX, 1, 0))
		c.Mov8(out(i), x86.CX)
	}
}
