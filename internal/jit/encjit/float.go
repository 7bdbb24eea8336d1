package encjit

import (
	"encoding/binary"
	"math"
	"unsafe"

	"github.com/machjson/machjson/internal/jit/x86"
)

// The float helpers write the number at regArg. They take zero and the magnitudes from 1e-6 up to
// where floats lose their fraction; for others they set the carry and change neither regArg nor
// the output. They pass a decimal on in these registers:
const (
	regHead  = x86.SI  // the first sixteen digits
	regLast  = x86.R9  // the seventeenth
	regPoint = x86.R10 // how many of them stand before the decimal point
)

func (c *compiler) float64Helper() {
	other := c.NewLabel()
	c.Mov(x86.R8, argument.at(0))
	c.magnitudeBetween(64, math.Float64bits(1e-6), math.Float64bits(1<<52), other)
	c.shortest(64, 52, 1075)
	c.Jmp(c.helper(writeDecimal))
	c.zeroOrDecline(other)
}

func (c *compiler) float32Helper() {
	other, plain := c.NewLabel(), c.NewLabel()
	c.Mov32(x86.R8, argument.at(0))
	c.magnitudeBetween(32, uint64(math.Float32bits(1e-6)), uint64(math.Float32bits(1<<23)), other)
	// The interval around a power of two is lopsided. That matters once it has too many digits to
	// be printed exactly, which in this range happens only to a float32.
	c.Test32(x86.AX, x86.Imm(1<<23-1))
	c.J(x86.NotZero, plain)
	c.Cmp32(x86.AX, x86.Imm(math.Float32bits(1.0/256)))
	c.J(x86.Below, other)
	c.Bind(plain)
	c.shortest(32, 23, 150)
	// Move the nine digits to the front.
	c.ImulImm(regHead, regHead, 1e8)
	c.ImulImm(regLast, regLast, 1e7)
	c.Add(regHead, regLast)
	c.Xor32(regLast, regLast)
	c.Sub(regPoint, x86.Imm(8))
	c.Jmp(c.helper(writeDecimal))
	c.zeroOrDecline(other)
}

// magnitudeBetween sets AX to the float in R8 without its sign, and checks its range.
func (c *compiler) magnitudeBetween(size uint8, from, below uint64, otherwise x86.Label) {
	c.Mov(x86.AX, x86.R8)
	c.And(x86.AX, c.Const64(1<<(size-1)-1))
	c.Mov(x86.CX, x86.AX)
	c.Sub(x86.CX, c.Const64(from))
	c.Cmp(x86.CX, c.Const64(below-from))
	c.J(x86.AboveEq, otherwise)
}

func (c *compiler) zeroOrDecline(label x86.Label) {
	decline := c.NewLabel()
	c.Bind(label)
	c.Test(x86.R8, x86.R8)
	c.J(x86.NotZero, decline)
	c.Mov8(out(0), x86.Imm('0'))
	c.Add(regOut, x86.Imm(1))
	c.Ret()
	c.Bind(decline)
	c.Stc()
	c.Ret()
}

// shortest writes the sign in R8 and finds the digits for the magnitude in AX. A whole number goes
// to the integer helper instead.
//
// The method is that of the number package. In this range the scale is exact in one word, and no
// candidate lies on the edge of the rounding interval, so nothing is too close to call.
func (c *compiler) shortest(size, fractionBits uint8, bias int) {
	const mantissa, scale, reach, offset = x86.DX, x86.CX, x86.R8, x86.AX
	c.Mov8(out(0), x86.Imm('-'))
	c.Shr(x86.R8, size-1)
	c.Add(regOut, x86.R8)
	c.Mov(mantissa, x86.AX)
	c.And(mantissa, c.Const64(1<<fractionBits-1))
	c.Or(mantissa, c.Const64(1<<fractionBits))
	c.Shr(x86.AX, fractionBits)
	c.Mov32(scale, x86.Imm(bias))
	c.Sub32(scale, x86.AX)

	fractional := c.NewLabel()
	c.Tzcnt(x86.AX, mantissa)
	c.Cmp32(x86.AX, scale)
	c.J(x86.Below, fractional)
	c.Shrx(x86.DX, mantissa, scale)
	c.Jmp(c.helper(writeUnsigned))

	c.Bind(fractional)
	c.Add32(scale, scale)
	entry := inTable(unsafe.Offsetof(tables.scales), scale, 8)
	c.Mov(reach, entry)
	c.Mov(regPoint, entry.Plus(8))
	c.Shl(mantissa, 4)
	c.Mulx(x86.DX, offset, reach) // the whole part and the fraction
	c.Mulx(regHead, regHead, c.Const64(math.MaxUint64/10+1))
	c.Lea(x86.CX, x86.Indexed(regHead, regHead, 4, 0))
	c.Add(x86.CX, x86.CX)
	c.Sub(x86.DX, x86.CX)

	// The offset from the multiple of ten below, with 60 bits of fraction, rounded half to even.
	c.Or(offset, x86.DX)
	c.Rol(offset, 60)
	c.And32(x86.DX, x86.Imm(1))
	c.Lea(regLast, x86.Indexed(offset, x86.DX, 1, 0))
	c.Add(regLast, c.Const64(1<<59-1))
	c.Shr(regLast, 60)

	c.Shr(reach, 1)
	c.Xor32(x86.CX, x86.CX)
	c.Cmp(offset, reach)
	c.Cmov(x86.Below, regLast, x86.CX)
	c.Add(offset, reach)
	c.Cmp(offset, c.Const64(10<<60))
	c.Cmov(x86.AboveEq, regLast, x86.CX)
	c.Sbb(regHead, x86.Imm(-1))
}

// decimalHelper writes a decimal that has a fraction, and returns with the carry clear. Stores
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
