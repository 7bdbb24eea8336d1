// This file writes the amd64 helpers for integers.

package compile

import (
	"unsafe"

	"github.com/machjson/machjson/internal/jit/amd64"
)

// signedHelper writes the signed integer in DX.
func (c leafWriter) signedHelper() {
	negative := c.NewLabel()
	c.Test(amd64.DX, amd64.DX)
	c.J(amd64.Sign, negative)
	magnitude := c.Here()
	c.unsignedHelper() // a copy, which spares a jump
	c.Bind(negative)
	c.Mov8(out(0), amd64.Imm('-'))
	c.Add(regOut, amd64.Imm(1))
	c.Neg(amd64.DX)
	c.Jmp(magnitude)
}

// unsignedHelper writes the unsigned integer in DX, four digits at a time. It returns with the
// carry clear, so the float helpers may end by jumping here.
func (c leafWriter) unsignedHelper() {
	const high, low = amd64.SI, amd64.R8
	from5, upTo8, from11, from13, from17 := c.NewLabel(), c.NewLabel(), c.NewLabel(), c.NewLabel(), c.NewLabel()
	c.Cmp(amd64.DX, amd64.Imm(1e4))
	c.J(amd64.AboveEq, from5)
	c.leadingQuad(amd64.DX, 0)
	c.Ret()

	c.Bind(from5)
	c.Cmp(amd64.DX, amd64.Imm(1e8))
	c.J(amd64.Below, upTo8)
	c.prefetchOutput()
	c.splitEights(high)
	c.Cmp(high, amd64.Imm(100))
	c.J(amd64.AboveEq, from11)
	// Most identifiers and Unix times have nine or ten digits. CX is minus one for nine, which
	// starts the first store a digit later, and gives the length without waiting for the table.
	c.Cmp(high, amd64.Imm(10))
	c.Sbb(amd64.CX, amd64.CX)
	c.Shl(high, 2)
	c.Sub(high, amd64.CX)
	c.Mov32(high, inTable(unsafe.Offsetof(tables.quads)+2, high, 1))
	c.Mov32(out(0), high)
	c.Lea(regOut, amd64.Indexed(regOut, amd64.CX, 1, 10))
	c.eightDigits(amd64.DX, -8)
	c.Clc()
	c.Ret()

	c.Bind(from11)
	c.Cmp(high, amd64.Imm(1e4))
	c.J(amd64.AboveEq, from13)
	c.leadingQuad(high, 8)
	c.eightDigits(amd64.DX, -8)
	c.Clc()
	c.Ret()

	c.Bind(upTo8)
	c.splitQuads(amd64.DX)
	c.leadingQuad(amd64.AX, 4)
	c.quad(amd64.DX, -4)
	c.Ret()

	c.Bind(from13)
	c.Cmp(high, amd64.Imm(1e8))
	c.J(amd64.AboveEq, from17)
	c.splitQuads(high)
	c.leadingQuad(amd64.AX, 12)
	c.quad(high, -12)
	c.eightDigits(amd64.DX, -8)
	c.Clc()
	c.Ret()

	c.Bind(from17)
	c.Mov(low, amd64.DX)
	c.Mov(amd64.DX, high)
	c.splitEights(high)
	c.leadingQuad(high, 16)
	c.eightDigits(amd64.DX, -16)
	c.eightDigits(low, -8)
	c.Clc()
	c.Ret()
}

// splitEights divides DX by 1e8, and leaves the remainder in DX. It changes CX.
func (c leafWriter) splitEights(quotient amd64.Reg) {
	c.Mulx(quotient, quotient, c.Const64(byHundredMillion))
	c.Shr(quotient, byHundredMillionShift)
	c.ImulImm(amd64.CX, quotient, 1e8)
	c.Sub(amd64.DX, amd64.CX)
}

// splitQuads divides r, which is below 1e8, by 1e4 into AX, and leaves the remainder in r.
func (c leafWriter) splitQuads(r amd64.Reg) {
	c.ImulImm(amd64.AX, r, byTenThousand)
	c.Shr(amd64.AX, byTenThousandShift)
	c.ImulImm(amd64.CX, amd64.AX, 1e4)
	c.Sub(r, amd64.CX)
}

func (c leafWriter) loadQuad(r amd64.Reg) { c.Mov32(r, inTable(unsafe.Offsetof(tables.quads), r, 4)) }

func (c leafWriter) quad(r amd64.Reg, offset int) {
	c.loadQuad(r)
	c.Mov32(out(offset), r)
}

func (c leafWriter) eightDigits(r amd64.Reg, offset int) {
	c.splitQuads(r)
	c.quad(amd64.AX, offset)
	c.quad(r, offset+4)
}

// leadingQuad writes r, which is below 10000, without leading zeros. It advances the output past
// that and the digits that follow, and clears the carry.
func (c leafWriter) leadingQuad(r amd64.Reg, following int) {
	c.loadQuad(r)
	// Leading zeros become zero bytes. The last digit stays whatever it is.
	c.Lea32(amd64.CX, amd64.At(r, -int(textWord("000"))))
	c.Tzcnt32(amd64.CX, amd64.CX)
	c.And32(amd64.CX, amd64.Imm(24))
	c.Shrx(r, r, amd64.CX)
	c.Mov32(out(0), r)
	c.Shr32(amd64.CX, 3)
	c.Sub(regOut, amd64.CX)
	c.Add(regOut, amd64.Imm(4+following))
}
