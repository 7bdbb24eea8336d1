// This file writes the amd64 helper that lays out the digits of a float.

package compile

import (
	"encoding/binary"
	"unsafe"

	"github.com/machjson/machjson/internal/jit/amd64"
)

// decimalHelper writes a decimal with its point, and returns with the carry clear. Stores
// overlap, and shuffles drop the digits that are not wanted at their start.
func (c leafWriter) decimalHelper() {
	const zeros, end = regZeros, amd64.R8 // end counts the digits up to the last that is not zero
	from := func(digit amd64.Reg) amd64.Mem { return inTable(unsafe.Offsetof(tables.reversals), digit, 1) }
	c.sixteenDigits()
	c.V(amd64.VPXOR, amd64.X1, amd64.X1, amd64.X1)
	c.V(amd64.VPCMPGTB, amd64.X1, amd64.X0, amd64.X1)
	c.VMask(amd64.AX, amd64.X1)
	c.V(amd64.VPOR, amd64.X0, amd64.X0, c.Splat('0'))
	c.Tzcnt32(amd64.AX, amd64.AX)
	c.Mov32(end, amd64.Imm(16))
	c.Sub32(end, amd64.AX)
	c.Test32(regLast, regLast)
	c.Cmov(amd64.NotZero, end, c.Const64(17))
	c.Add32(regLast, amd64.Imm('0'))

	belowOne := c.NewLabel()
	c.Cmp(regPoint, zeros)
	c.J(amd64.LessEq, belowOne)
	c.V(amd64.VPSHUFB, amd64.X1, amd64.X0, from(zeros))
	c.V(amd64.VPSHUFB, amd64.X0, amd64.X0, from(regPoint))
	c.VStore(out(0), amd64.X1)
	c.Sub(regOut, zeros)
	c.VStore(amd64.Indexed(regOut, regPoint, 1, 1), amd64.X0)
	c.Mov8(amd64.Indexed(regOut, regPoint, 1, 0), amd64.Imm('.'))
	c.Mov8(out(17), regLast)
	c.Add32(end, amd64.Imm(1))
	c.Add(regOut, end)
	c.Ret()

	c.Bind(belowOne)
	c.store(0, []byte("00000000"))
	c.V(amd64.VPSHUFB, amd64.X0, amd64.X0, amd64.At(regTables, int(unsafe.Offsetof(tables.reversals))))
	c.Mov(amd64.AX, regOut)
	c.Sub(regOut, regPoint)
	c.VStore(out(2), amd64.X0)
	c.Mov8(out(18), regLast)
	c.Mov8(amd64.At(amd64.AX, 1), amd64.Imm('.'))
	c.Add32(end, amd64.Imm(2))
	c.Add(regOut, end)
	c.Ret()
}

// sixteenDigits sets X0 to the digits of regHigh and regLow, one to a byte, from the last to the
// first. It halves all groups at once three times. In this order a quotient belongs above its
// remainder, and one product both puts it there and takes its share out of the remainder.
func (c leafWriter) sixteenDigits() {
	quadwords := func(v uint64) amd64.Mem { return c.Splat(binary.LittleEndian.AppendUint64(nil, v)...) }
	words := func(v uint16) amd64.Mem { return c.Splat(byte(v), byte(v>>8)) }
	c.VFrom64(amd64.X0, regLow)
	c.VFrom64(amd64.X1, regHigh)
	c.V(amd64.VPUNPCKLQ, amd64.X0, amd64.X0, amd64.X1)

	c.V(amd64.VPMULUDQ, amd64.X1, amd64.X0, quadwords(byTenThousand))
	c.VShift(amd64.VPSRLQ, amd64.X1, amd64.X1, byTenThousandShift)
	c.V(amd64.VPMULUDQ, amd64.X1, amd64.X1, quadwords(1<<32-1e4))
	c.V(amd64.VPADDQ, amd64.X0, amd64.X0, amd64.X1)

	// A product of 32-bit lanes is slow on some processors, so this step does without.
	c.V(amd64.VPMULHUW, amd64.X1, amd64.X0, words(1<<19/100+1))
	c.VShift(amd64.VPSRLW, amd64.X1, amd64.X1, 3)
	c.V(amd64.VPMULLW, amd64.X2, amd64.X1, words(100))
	c.VShift(amd64.VPSLLD, amd64.X1, amd64.X1, 16)
	c.V(amd64.VPOR, amd64.X0, amd64.X0, amd64.X1)
	c.V(amd64.VPSUBW, amd64.X0, amd64.X0, amd64.X2)

	c.V(amd64.VPMULHUW, amd64.X1, amd64.X0, words(1<<16/10+1))
	c.V(amd64.VPMULLW, amd64.X1, amd64.X1, words(1<<8-10))
	c.V(amd64.VPADDQ, amd64.X0, amd64.X0, amd64.X1)
}
