// This file writes the amd64 helpers that find the shortest digits of a float.

package compile

import (
	"math"
	"unsafe"

	"github.com/machjson/machjson/internal/jit/amd64"
)

// The float helpers write the number at regArg, by the method of the number package. For the rare
// ones that they decline, they set the carry and change neither regArg nor the output. They pass
// a decimal on in these registers:
const (
	regHigh  = amd64.SI  // the first eight digits
	regLow   = amd64.DX  // the next eight
	regLast  = amd64.R9  // the seventeenth
	regZeros = amd64.CX  // how many of them are leading zeros
	regPoint = amd64.R10 // how many of them stand before the decimal point

	regRaw = amd64.R8 // the float's bits
	regGap = amd64.R8 // later, the scaled gap between floats
)

func (c leafWriter) floatHelper(f floatFormat) {
	other, nonZero, decline := c.NewLabel(), c.NewLabel(), c.NewLabel()
	if f == single {
		c.Mov32(regRaw, argument.at(0))
	} else {
		c.Mov(regRaw, argument.at(0))
	}
	c.Mov(amd64.AX, regRaw)
	c.And(amd64.AX, c.Const64(1<<(f.size-1)-1))
	c.compareRange(f.bits(1e-6), f.bits(float64(f.fractionMask()+1)))
	c.J(amd64.AboveEq, other)
	c.withoutExponent(f, decline)

	c.Bind(other)
	c.Test(regRaw, regRaw)
	c.J(amd64.NotZero, nonZero)
	c.Mov8(out(0), amd64.Imm('0'))
	c.Add(regOut, amd64.Imm(1))
	c.Ret()

	c.Bind(nonZero)
	c.compareRange(f.bits(1e-6), f.bits(1e21))
	c.J(amd64.Below, decline)
	c.compareRange(f.fractionMask()+1, f.bits(math.Inf(1)))
	c.J(amd64.AboveEq, decline)
	c.Test(c.Const64(f.fractionMask()), amd64.AX)
	c.J(amd64.Zero, decline)
	c.withExponent(f, decline)

	c.Bind(decline)
	c.Stc()
	c.Ret()
}

// compareRange sets the carry if AX is at least from and less than below.
func (c leafWriter) compareRange(from, below uint64) {
	c.Mov(amd64.CX, amd64.AX)
	c.Sub(amd64.CX, c.Const64(from))
	c.Cmp(amd64.CX, c.Const64(below-from))
}

// sign writes a minus if the float in r is negative.
func (c leafWriter) sign(f floatFormat, r amd64.Reg) {
	c.Mov8(out(0), amd64.Imm('-'))
	c.Shr(r, f.size-1)
	c.Add(regOut, r)
}

// unpack splits the magnitude in AX into the mantissa in DX and the exponent field in AX.
func (c leafWriter) unpack(f floatFormat) {
	c.Mov(amd64.DX, amd64.AX)
	c.And(amd64.DX, c.Const64(f.fractionMask()))
	c.Or(amd64.DX, c.Const64(f.fractionMask()+1))
	c.Shr(amd64.AX, f.fractionBits)
}

// withoutExponent writes a float from 1e-6 up to where floats lose their fraction. Here the scale
// is exact in one word and no candidate lies on the edge of the rounding interval, so nothing is
// too close to call.
func (c leafWriter) withoutExponent(f floatFormat, decline amd64.Label) {
	const scale = amd64.CX
	if f == single {
		// The interval around a power of two is lopsided. That matters only if it has too many
		// digits to be printed exactly, which no float64 in this range has.
		even := c.NewLabel()
		c.Test32(amd64.AX, amd64.Imm(f.fractionMask()))
		c.J(amd64.NotZero, even)
		c.Cmp32(amd64.AX, amd64.Imm(f.bits(1.0/256)))
		c.J(amd64.Below, decline)
		c.Bind(even)
	}
	c.sign(f, regRaw)
	c.unpack(f)
	c.Mov32(scale, amd64.Imm(f.bias))
	c.Sub32(scale, amd64.AX)
	c.Tzcnt(amd64.AX, amd64.DX)
	c.Cmp32(amd64.AX, scale)
	c.J(amd64.AboveEq, c.rarely(func() { // a whole number
		c.Shrx(amd64.DX, amd64.DX, scale)
		c.Jmp(c.helper(writeUnsigned))
	}))

	c.Add32(scale, scale)
	entry := inTable(unsafe.Offsetof(tables.scales), scale, 8)
	c.Mov(regGap, entry)
	c.Mov(regPoint, entry.Plus(8))
	c.Shl(amd64.DX, 4)
	c.Or(amd64.DX, amd64.Imm(8)) // half a gap more
	c.Mulx(amd64.DX, amd64.AX, regGap)
	c.chooseDigits(f, 0)
	c.Jmp(c.helper(writeDecimal))
}

// withExponent writes a normal float that is not a power of two in scientific notation.
func (c leafWriter) withExponent(f floatFormat, decline amd64.Label) {
	const exp10, shift, power = regPoint, amd64.CX, amd64.R9
	savedArg, savedRaw := stateSaved, stateSaved.Plus(8)
	c.Mov(savedArg, regArg)
	c.Mov(savedRaw, regRaw)
	c.unpack(f)
	c.Sub(amd64.AX, amd64.Imm(f.bias))
	c.ImulImm(exp10, amd64.AX, 315653) // times log10(2)
	c.Sar(exp10, 20)
	c.ImulImm(shift, exp10, -217706) // times -log2(10)
	c.Sar(shift, 16)
	c.Lea(shift, amd64.Indexed(shift, amd64.AX, 1, 0))
	c.Mov(power, amd64.Imm(widePowers()))
	c.ImulImm(amd64.AX, exp10, -16)
	c.Add(power, amd64.AX)
	c.Lea(amd64.DX, amd64.Indexed(amd64.DX, amd64.DX, 1, 1)) // half a gap more, counted in halves
	c.Shlx(amd64.DX, amd64.DX, shift)
	c.Mov(regGap, amd64.At(power, 0))
	c.Mulx(amd64.SI, amd64.SI, amd64.At(power, 8))
	c.Mulx(amd64.DX, amd64.AX, regGap)
	c.Add(amd64.AX, amd64.SI)
	c.Adc(amd64.DX, amd64.Imm(0))
	c.And(amd64.AX, amd64.Imm(-16))
	c.Neg(shift)
	c.Add(shift, amd64.Imm(3))
	c.Shrx(regGap, regGap, shift)
	c.Add(regPoint, amd64.Imm(17))
	c.chooseDigits(f, c.rarely(func() {
		c.Mov(regRaw, savedRaw)
		c.Mov(regArg, savedArg)
		c.Jmp(decline)
	}))
	c.Mov(regRaw, savedRaw)
	c.Mov(amd64.AX, savedArg)
	c.sign(f, regRaw)
	c.scientific()
}

// scientific writes the decimal with its point after the first digit, and an exponent to make up.
func (c leafWriter) scientific() {
	c.Mov(amd64.AX, regPoint)
	c.Lea(regPoint, amd64.At(regZeros, 1))
	c.Sub(amd64.AX, regPoint)
	c.Mov(stateSaved, amd64.AX)
	c.Call(c.helper(writeDecimal))
	c.dropLast('.')
	c.Mov(amd64.DX, stateSaved)
	c.store(0, []byte("e+"))
	c.Add(regOut, amd64.Imm(1))
	c.Test(amd64.DX, amd64.DX)
	c.J(amd64.Sign, c.helper(writeSigned))
	c.Add(regOut, amd64.Imm(1))
	c.Jmp(c.helper(writeUnsigned))
}

// chooseDigits finds the shortest decimal that rounds to the float. It is given the upper end of the
// interval of such numbers, scaled, with the whole part in DX and 60 bits of fraction at the top
// of AX. If the scale is not exact, tooClose is where to go when its error could change the result.
//
// The interval is less than ten wide. If it holds a multiple of ten, that is the answer, and
// otherwise the integer nearest to the float. Either way, all digits but the last are those of the
// upper end, so the long work on them need not wait for the choice.
func (c leafWriter) chooseDigits(f floatFormat, tooClose amd64.Label) {
	const (
		offset, ten = amd64.AX, 10 << 60 // from the multiple of ten below, with 60 bits of fraction
		tens        = amd64.R9
		maxError    = 4 // in steps of the fraction

		byBillion, byBillionShift = 1<<90/1_000_000_000 + 1, 26 // for dividends below 2^57
	)
	requireApart := func(from amd64.Operand) {
		if tooClose != 0 {
			c.Lea(amd64.CX, amd64.At(offset, maxError))
			c.Sub(amd64.CX, from)
			c.Cmp(amd64.CX, amd64.Imm(2*maxError))
			c.J(amd64.BelowEq, tooClose)
		}
	}
	c.Mulx(tens, tens, c.Const64(math.MaxUint64/10+1))
	if f == double {
		c.Mulx(regHigh, regHigh, c.Const64(byBillion))
		c.Shr(regHigh, byBillionShift)
	}
	c.Lea(amd64.CX, amd64.Indexed(tens, tens, 4, 0))
	c.Add(amd64.CX, amd64.CX)
	c.Sub(amd64.DX, amd64.CX)
	c.Or(offset, amd64.DX)
	c.Rol(offset, 60)
	if f == double {
		c.ImulImm(regLow, regHigh, -1e8)
		c.Add(regLow, tens)
	} else {
		c.Mov(regHigh, tens)
	}
	requireApart(amd64.Imm(0))
	requireApart(c.Const64(ten))
	requireApart(regGap)

	// The float lies half a gap below the upper end. Round it half to even.
	c.Mov(amd64.CX, regGap)
	c.Shr(amd64.CX, 1)
	c.Mov(regLast, offset)
	c.Sub(regLast, amd64.CX)
	if tooClose != 0 {
		c.Lea(amd64.CX, amd64.At(regLast, maxError))
		c.Shl(amd64.CX, 4)
		c.Sub(amd64.CX, c.Const64(1<<63))
		c.Cmp(amd64.CX, amd64.Imm(2*maxError<<4))
		c.J(amd64.BelowEq, tooClose)
	}
	c.BtImm(regLast, 60)
	c.Adc(regLast, c.Const64(1<<59-1))
	c.Shr(regLast, 60)
	c.Xor32(regZeros, regZeros)
	c.Cmp(offset, regGap)
	c.Cmov(amd64.Below, regLast, regZeros) // the multiple of ten is inside

	c.Cmp(regHigh, amd64.Imm(1e7))
	c.Adc(regZeros, regZeros)
	if f == single { // it has nine digits, of which the second may be a leading zero too
		c.Cmp(regHigh, amd64.Imm(1e6))
		c.Adc(regZeros, amd64.Imm(0))
		c.ImulImm(regLow, regLast, 1e7)
		c.Xor32(regLast, regLast)
		c.Sub(regPoint, amd64.Imm(8))
	}
}
