package encjit

import (
	"encoding/binary"
	"unsafe"

	"github.com/machjson/machjson/internal/jit/x86"
)

// decimalHelper writes a decimal with its point, and returns with the carry clear. Stores
// overlap, and shuffles drop the digits that are not wanted at their start.
func (c *compiler) decimalHelper() {
	const zeros, end = x86.CX, x86.R8 // leading zeros; digits up to the last that is not zero
	c.sixteenDigits()
	c.V(x86.VPXOR, x86.X1, x86.X1, x86.X1)
	c.V(x86.VPCMPGTB, x86.X1, x86.X0, x86.X1)
	c.VMask(x86.AX, x86.X1)
	c.V(x86.VPOR, x86.X0, x86.X0, c.Splat('0'))
	c.Tzcnt32(zeros, x86.AX)
	c.Lzcnt32(x86.AX, x86.AX)
	c.Mov32(end, x86.Imm(32))
	c.Sub32(end, x86.AX)
	c.Test32(regLast, regLast)
	c.Cmov(x86.NotZero, end, c.Const64(17))
	c.Add32(regLast, x86.Imm('0'))

	belowOne := c.NewLabel()
	c.Cmp(regPoint, zeros)
	c.J(x86.LessEq, belowOne)
	c.V(x86.VPSHUFB, x86.X1, x86.X0, inTable(unsafe.Offsetof(tables.slide), zeros, 1))
	c.V(x86.VPSHUFB, x86.X0, x86.X0, inTable(unsafe.Offsetof(tables.slide), regPoint, 1))
	c.VStore(out(0), x86.X1)
	c.Sub(regOut, zeros)
	c.VStore(x86.Indexed(regOut, regPoint, 1, 1), x86.X0)
	c.Mov8(x86.Indexed(regOut, regPoint, 1, 0), x86.Imm('.'))
	c.Mov8(out(17), regLast)
	c.Add32(end, x86.Imm(1))
	c.Add(regOut, end)
	c.Ret()

	c.Bind(belowOne)
	c.store(0, []byte("00000000"))
	c.Mov(x86.AX, regOut)
	c.Sub(regOut, regPoint)
	c.VStore(out(2), x86.X0)
	c.Mov8(out(18), regLast)
	c.Mov8(x86.At(x86.AX, 1), x86.Imm('.'))
	c.Add32(end, x86.Imm(2))
	c.Add(regOut, end)
	c.Ret()
}

// sixteenDigits sets X0 to the digits of regHead, one to a byte. It splits the number in two, and
// then halves all groups at once three times.
func (c *compiler) sixteenDigits() {
	quadwords := func(v uint64) x86.Mem { return c.Splat(binary.LittleEndian.AppendUint64(nil, v)...) }
	words := func(v uint16) x86.Mem { return c.Splat(byte(v), byte(v>>8)) }
	c.Mov(x86.DX, regHead)
	c.splitEights(x86.AX)
	c.VFrom64(x86.X0, x86.AX)
	c.VFrom64(x86.X1, x86.DX)
	c.V(x86.VPUNPCKLQ, x86.X0, x86.X0, x86.X1)

	c.V(x86.VPMULUDQ, x86.X1, x86.X0, quadwords(byTenThousand))
	c.VShift(x86.VPSRLQ, x86.X1, x86.X1, byTenThousandShift)
	c.V(x86.VPMULUDQ, x86.X2, x86.X1, quadwords(1e4))
	c.V(x86.VPSUBQ, x86.X0, x86.X0, x86.X2)
	c.VShift(x86.VPSLLQ, x86.X0, x86.X0, 32)
	c.V(x86.VPOR, x86.X0, x86.X0, x86.X1)

	c.V(x86.VPMULHUW, x86.X1, x86.X0, words(1<<19/100+1))
	c.VShift(x86.VPSRLW, x86.X1, x86.X1, 3)
	c.V(x86.VPMULLW, x86.X2, x86.X1, words(100))
	c.V(x86.VPSUBW, x86.X0, x86.X0, x86.X2)
	c.VShift(x86.VPSLLD, x86.X0, x86.X0, 16)
	c.V(x86.VPOR, x86.X0, x86.X0, x86.X1)

	// With the tens t of a pair p, the two bytes are t + (p-10t)<<8.
	c.V(x86.VPMULHUW, x86.X1, x86.X0, words(1<<16/10+1))
	c.VShift(x86.VPSLLW, x86.X0, x86.X0, 8)
	c.V(x86.VPMULLW, x86.X1, x86.X1, words(10<<8-1))
	c.V(x86.VPSUBW, x86.X0, x86.X0, x86.X1)
}
