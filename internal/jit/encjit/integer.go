package encjit

import (
	"unsafe"

	"github.com/machjson/machjson/internal/jit/x86"
)

// Multipliers that divide, with the shift that follows each.
const (
	byTenThousand      = 109951163 // for dividends below 1e8
	byTenThousandShift = 40

	byHundredMillion      = 0xabcc77118461cefd // for any dividend
	byHundredMillionShift = 26                 // of the high word
)

// signedHelper writes the signed integer in DX.
func (c *compiler) signedHelper() {
	negative := c.NewLabel()
	c.Test(x86.DX, x86.DX)
	c.J(x86.Sign, negative)
	c.fewDigits(c.helper(writeUnsigned))
	c.Bind(negative)
	c.Mov8(out(0), x86.Imm('-'))
	c.Add(regOut, x86.Imm(1))
	c.Neg(x86.DX)
	c.Jmp(c.helper(writeUnsigned))
}

// fewDigits writes DX and returns if it is below 10000.
func (c *compiler) fewDigits(otherwise x86.Label) {
	c.Cmp(x86.DX, x86.Imm(1e4))
	c.J(x86.AboveEq, otherwise)
	c.leadingQuad(x86.DX, 0)
	c.Ret()
}

// unsignedHelper writes the unsigned integer in DX, four digits at a time. It returns with the
// carry clear, so the float helpers may end by jumping here.
func (c *compiler) unsignedHelper() {
	const high, low = x86.SI, x86.R8
	upTo4, from9, from13, from17 := c.NewLabel(), c.NewLabel(), c.NewLabel(), c.NewLabel()
	c.Cmp(x86.DX, x86.Imm(1e8))
	c.J(x86.AboveEq, from9)
	c.Cmp(x86.DX, x86.Imm(1e4))
	c.J(x86.Below, upTo4)
	c.splitQuads(x86.DX)
	c.leadingQuad(x86.AX, 4)
	c.quad(x86.DX, -4)
	c.Ret()
	c.Bind(upTo4)
	c.leadingQuad(x86.DX, 0)
	c.Ret()

	c.Bind(from9)
	c.splitEights(high)
	c.Cmp(high, x86.Imm(1e4))
	c.J(x86.AboveEq, from13)
	c.leadingQuad(high, 8)
	c.eightDigits(x86.DX, -8)
	c.Clc()
	c.Ret()

	c.Bind(from13)
	c.Cmp(high, x86.Imm(1e8))
	c.J(x86.AboveEq, from17)
	c.splitQuads(high)
	c.leadingQuad(x86.AX, 12)
	c.quad(high, -12)
	c.eightDigits(x86.DX, -8)
	c.Clc()
	c.Ret()

	c.Bind(from17)
	c.Mov(low, x86.DX)
	c.Mov(x86.DX, high)
	c.splitEights(high)
	c.leadingQuad(high, 16)
	c.eightDigits(x86.DX, -16)
	c.eightDigits(low, -8)
	c.Clc()
	c.Ret()
}

// splitEights divides DX by 1e8, and leaves the remainder in DX. It changes CX.
func (c *compiler) splitEights(quotient x86.Reg) {
	c.Mulx(quotient, quotient, c.Const64(byHundredMillion))
	c.Shr(quotient, byHundredMillionShift)
	c.ImulImm(x86.CX, quotient, 1e8)
	c.Sub(x86.DX, x86.CX)
}

// splitQuads divides r, which is below 1e8, by 1e4 into AX, and leaves the remainder in r.
func (c *compiler) splitQuads(r x86.Reg) {
	c.ImulImm(x86.AX, r, byTenThousand)
	c.Shr(x86.AX, byTenThousandShift)
	c.ImulImm(x86.CX, x86.AX, 1e4)
	c.Sub(r, x86.CX)
}

func (c *compiler) loadQuad(r x86.Reg) { c.Mov32(r, inTable(unsafe.Offsetof(tables.quads), r, 4)) }

func (c *compiler) quad(r x86.Reg, offset int) {
	c.loadQuad(r)
	c.Mov32(out(offset), r)
}

func (c *compiler) eightDigits(r x86.Reg, offset int) {
	c.splitQuads(r)
	c.quad(x86.AX, offset)
	c.quad(r, offset+4)
}

// leadingQuad writes r, which is below 10000, without leading zeros. It advances the output past
// that and the digits that follow, and clears the carry.
func (c *compiler) leadingQuad(r x86.Reg, following int) {
	c.loadQuad(r)
	// Leading zeros become zero bytes. The last digit stays whatever it is.
	c.Lea32(x86.CX, x86.At(r, -int(textWord("000"))))
	c.Tzcnt32(x86.CX, x86.CX)
	c.And32(x86.CX, x86.Imm(24))
	c.Shrx(r, r, x86.CX)
	c.Mov32(out(0), r)
	c.Shr32(x86.CX, 3)
	c.Sub(regOut, x86.CX)
	c.Add(regOut, x86.Imm(4+following))
}
