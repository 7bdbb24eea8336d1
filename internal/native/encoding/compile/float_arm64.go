// This file writes the arm64 helpers that find the shortest digits of a float, by the method of
// the number package. For the rare floats that they decline, they give the signal and change
// neither regArg nor the output.

package compile

import (
	"math"
	"unsafe"

	"github.com/machjson/machjson/internal/jit/arm64"
)

// The registers in which a decimal is passed on.
const (
	regHead  = t4 // the first sixteen digits
	regLast  = t5 // the seventeenth
	regPoint = t6 // how many of them stand before the decimal point
)

// The registers on the way there.
const (
	regRaw       = t7 // the float's bits
	regMagnitude = t0 // those without the sign, and later the exponent field
	regMantissa  = t2
	regWhole     = t2 // of the scaled float
	regFraction  = t0 // 60 bits of it, at the top
	regReach     = t3 // half the scaled gap between floats
)

func (c leafWriter) floatHelper(f floatFormat) {
	other, nonZero, decline := c.NewLabel(), c.NewLabel(), c.NewLabel()
	c.setSignal(false)
	c.Load(int(f.size/8), regRaw, argument.at(0))
	c.And(regMagnitude, regRaw, arm64.Imm(1)<<(f.size-1)-1)
	c.compareRange(regMagnitude, f.bits(1e-6), f.bits(float64(f.fractionMask()+1)))
	c.BIf(arm64.AboveEq, other)
	c.withoutExponent(f, decline)

	c.Bind(other)
	c.Cbnz(regRaw, nonZero)
	c.putByte('0')
	c.Ret()

	c.Bind(nonZero)
	c.compareRange(regMagnitude, f.bits(1e-6), f.bits(1e21))
	c.BIf(arm64.Below, decline)
	c.compareRange(regMagnitude, f.fractionMask()+1, f.bits(math.Inf(1)))
	c.BIf(arm64.AboveEq, decline)
	c.Tst(regMagnitude, arm64.Imm(f.fractionMask()))
	c.BIf(arm64.Equal, decline)
	c.withExponent(f, decline)

	c.Bind(decline)
	c.setSignal(true)
	c.Ret()
}

// compareRange gives Below if r is at least from and less than below. It changes t1.
func (c leafWriter) compareRange(r arm64.Reg, from, below uint64) {
	c.Sub(t1, r, arm64.Imm(from))
	c.Cmp(t1, arm64.Imm(below-from))
}

// sign writes a minus if the float is negative.
func (c leafWriter) sign(f floatFormat) {
	c.Mov(t1, arm64.Imm('-'))
	c.Store(1, out(0), t1)
	c.Add(regOut, regOut, regRaw.Lsr(f.size-1))
}

// unpack splits regMagnitude into the mantissa and the exponent field.
func (c leafWriter) unpack(f floatFormat) {
	c.And(regMantissa, regMagnitude, arm64.Imm(f.fractionMask()))
	c.Orr(regMantissa, regMantissa, arm64.Imm(f.fractionMask()+1))
	c.Lsr(regMagnitude, regMagnitude, arm64.Imm(f.fractionBits))
}

// withoutExponent writes a float from 1e-6 up to where floats lose their fraction. Here the scale
// is exact in one word and no candidate lies on the edge of the rounding interval, so nothing is
// too close to call.
func (c leafWriter) withoutExponent(f floatFormat, decline arm64.Label) {
	const scale = t1
	if f == single {
		// The interval around a power of two is lopsided. That matters only if it has too many
		// digits to be printed exactly, which no float64 in this range has.
		even := c.NewLabel()
		c.Tst(regMagnitude, arm64.Imm(f.fractionMask()))
		c.BIf(arm64.NotEqual, even)
		c.branch(regMagnitude, arm64.Below, arm64.Imm(f.bits(1.0/256)), decline)
		c.Bind(even)
	}
	c.sign(f)
	c.unpack(f)
	c.Mov(scale, arm64.Imm(f.bias))
	c.Sub(scale, scale, regMagnitude)
	c.Ctz(t0, regMantissa)
	c.branch(t0, arm64.AboveEq, scale, c.rarely(func() { // a whole number
		c.Lsr(regLength, regMantissa, scale)
		c.B(c.helper(writeUnsigned))
	}))

	c.LoadPair(regReach, regPoint, inTable(unsafe.Offsetof(tables.scales), scale, 16))
	c.Lsl(regMantissa, regMantissa, arm64.Imm(4))
	c.Mul(regFraction, regMantissa, regReach)
	c.Umulh(regWhole, regMantissa, regReach)
	c.Lsr(regReach, regReach, arm64.Imm(1))
	c.chooseDigits(f, 0)
	c.B(c.helper(writeDecimal))
}

// withExponent writes a normal float that is not a power of two in scientific notation.
func (c leafWriter) withExponent(f floatFormat, decline arm64.Label) {
	const exp2, exp10, shift, low = regMagnitude, regPoint, t1, t4
	c.unpack(f)
	c.Sub(exp2, exp2, arm64.Imm(f.bias))
	c.Multiply(exp10, exp2, arm64.Imm(315653)) // times log10(2)
	c.Asr(exp10, exp10, arm64.Imm(20))
	c.Multiply(shift, exp10, arm64.Imm(-217706)) // times -log2(10)
	c.Add(shift, exp2, shift.Asr(16))
	c.Add(shift, shift, arm64.Imm(1))
	c.Mov(low, arm64.Imm(widePowers()))
	c.Sub(low, low, exp10.Lsl(4))
	c.LoadPair(regReach, low, arm64.At(low, 0))
	c.Lsl(regMantissa, regMantissa, shift)
	c.Umulh(low, regMantissa, low)
	c.Mul(regFraction, regMantissa, regReach)
	c.Umulh(regWhole, regMantissa, regReach)
	c.Adds(regFraction, regFraction, low)
	c.Cinc(arm64.AboveEq, regWhole, regWhole)
	c.And(regFraction, regFraction, arm64.Imm(-16))
	c.Neg(shift, shift)
	c.Add(shift, shift, arm64.Imm(5))
	c.Lsr(regReach, regReach, shift)
	c.Add(regPoint, regPoint, arm64.Imm(17))
	c.chooseDigits(f, decline)
	c.sign(f)
	c.scientific()
}

// scientific writes the decimal with its point after the first digit, and an exponent to make up.
func (c leafWriter) scientific() {
	const exponent, caller = regLength, t7 // the decimal helper keeps both
	c.Mov(exponent, regPoint)
	c.Mov(regPoint, arm64.Imm(1))
	for _, limit := range []arm64.Imm{1e15, 1e14} { // pass the leading zeros
		c.Cmp(regHead, limit)
		c.Cinc(arm64.Below, regPoint, regPoint)
	}
	c.Sub(exponent, exponent, regPoint)
	c.Mov(caller, arm64.LR)
	c.Bl(c.helper(writeDecimal))
	c.Mov(arm64.LR, caller)
	c.dropLast('.')
	c.putByte('e')
	c.Tbnz(exponent, 63, c.helper(writeSigned))
	c.putByte('+')
	c.B(c.helper(writeUnsigned))
}

// chooseDigits finds the shortest decimal within regReach of the scaled float. If the scale is not
// exact, tooClose is where to go when its error could change the result.
func (c leafWriter) chooseDigits(f floatFormat, tooClose arm64.Label) {
	const offset, digit = regFraction, regWhole // from the multiple of ten below, with 60 bits of fraction
	const ten = arm64.Imm(10<<60 - 1<<64)
	c.Load(8, t1, c.Const64(math.MaxUint64/10+1))
	c.Umulh(regHead, regWhole, t1)
	c.Add(t1, regHead, regHead.Lsl(2))
	c.Sub(digit, regWhole, t1.Lsl(1))
	if tooClose != 0 {
		c.compareRange(regFraction, 1<<63-16, 1<<63+16)
		c.BIf(arm64.Below, tooClose)
	}
	c.Extr(offset, digit, regFraction, 4)
	if tooClose != 0 {
		c.Sub(t1, offset, regReach)
		c.Add(t1, t1, arm64.Imm(1))
		c.branch(t1, arm64.BelowEq, arm64.Imm(2), tooClose)
		c.Mov(t1, ten)
		c.Sub(t1, t1, offset)
		c.Sub(t1, t1, regReach)
		c.branch(t1, arm64.BelowEq, arm64.Imm(2), tooClose)
	}

	// Round half to even, unless a multiple of ten is within reach.
	c.And(digit, digit, arm64.Imm(1))
	c.Add(regLast, offset, digit)
	c.Add(regLast, regLast, arm64.Imm(1<<59-1))
	c.Lsr(regLast, regLast, arm64.Imm(60))
	c.Cmp(offset, regReach)
	c.Csel(arm64.Below, regLast, arm64.ZR, regLast)
	c.Add(offset, offset, regReach)
	c.Cmp(offset, ten)
	c.Csel(arm64.AboveEq, regLast, arm64.ZR, regLast)
	c.Cinc(arm64.AboveEq, regHead, regHead)

	if f == single { // move its nine digits to the front
		c.Multiply(regLast, regLast, arm64.Imm(1e7))
		c.Madd(regHead, regHead, regHundredMillion, regLast)
		c.Mov(regLast, arm64.Imm(0))
		c.Sub(regPoint, regPoint, arm64.Imm(8))
	}
}
