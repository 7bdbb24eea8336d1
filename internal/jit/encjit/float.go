package encjit

import (
	"math"
	"unsafe"

	"github.com/machjson/machjson/internal/jit/x86"
	"github.com/machjson/machjson/internal/number"
)

// The float helpers write the number at regArg, by the method of the number package. For the rare
// ones that they decline, they set the carry and change neither regArg nor the output. They pass
// a decimal on in these registers:
const (
	regHead  = x86.SI  // the first sixteen digits
	regLast  = x86.R9  // the seventeenth
	regPoint = x86.R10 // how many of them stand before the decimal point

	regRaw   = x86.R8 // the float's bits
	regReach = x86.R8 // later, half the scaled gap between floats
)

// A floatFormat describes float32 or float64.
type floatFormat struct {
	size, fractionBits uint8
	bias               int // the exponent field at which the mantissa counts in ones
}

var (
	single = floatFormat{32, 23, 150}
	double = floatFormat{64, 52, 1075}
)

func (f floatFormat) bits(v float64) uint64 {
	if f == single {
		return uint64(math.Float32bits(float32(v)))
	}
	return math.Float64bits(v)
}

func (f floatFormat) fractionMask() uint64 { return 1<<f.fractionBits - 1 }

func (c *compiler) floatHelper(f floatFormat) {
	other, nonZero, decline := c.NewLabel(), c.NewLabel(), c.NewLabel()
	if f == single {
		c.Mov32(regRaw, argument.at(0))
	} else {
		c.Mov(regRaw, argument.at(0))
	}
	c.Mov(x86.AX, regRaw)
	c.And(x86.AX, c.Const64(1<<(f.size-1)-1))
	c.compareRange(f.bits(1e-6), f.bits(float64(f.fractionMask()+1)))
	c.J(x86.AboveEq, other)
	c.withoutExponent(f, decline)

	c.Bind(other)
	c.Test(regRaw, regRaw)
	c.J(x86.NotZero, nonZero)
	c.Mov8(out(0), x86.Imm('0'))
	c.Add(regOut, x86.Imm(1))
	c.Ret()

	c.Bind(nonZero)
	c.compareRange(f.bits(1e-6), f.bits(1e21))
	c.J(x86.Below, decline)
	c.compareRange(f.fractionMask()+1, f.bits(math.Inf(1)))
	c.J(x86.AboveEq, decline)
	c.Test(c.Const64(f.fractionMask()), x86.AX)
	c.J(x86.Zero, decline)
	c.withExponent(f, decline)

	c.Bind(decline)
	c.Stc()
	c.Ret()
}

// compareRange sets the carry if AX is at least from and less than below.
func (c *compiler) compareRange(from, below uint64) {
	c.Mov(x86.CX, x86.AX)
	c.Sub(x86.CX, c.Const64(from))
	c.Cmp(x86.CX, c.Const64(below-from))
}

// sign writes a minus if the float in r is negative.
func (c *compiler) sign(f floatFormat, r x86.Reg) {
	c.Mov8(out(0), x86.Imm('-'))
	c.Shr(r, f.size-1)
	c.Add(regOut, r)
}

// unpack splits the magnitude in AX into the mantissa in DX and the exponent field in AX.
func (c *compiler) unpack(f floatFormat) {
	c.Mov(x86.DX, x86.AX)
	c.And(x86.DX, c.Const64(f.fractionMask()))
	c.Or(x86.DX, c.Const64(f.fractionMask()+1))
	c.Shr(x86.AX, f.fractionBits)
}

// withoutExponent writes a float from 1e-6 up to where floats lose their fraction. Here the scale
// is exact in one word and no candidate lies on the edge of the rounding interval, so nothing is
// too close to call.
func (c *compiler) withoutExponent(f floatFormat, decline x86.Label) {
	const scale = x86.CX
	if f == single {
		// The interval around a power of two is lopsided. That matters only if it has too many
		// digits to be printed exactly, which no float64 in this range has.
		even := c.NewLabel()
		c.Test32(x86.AX, x86.Imm(f.fractionMask()))
		c.J(x86.NotZero, even)
		c.Cmp32(x86.AX, x86.Imm(f.bits(1.0/256)))
		c.J(x86.Below, decline)
		c.Bind(even)
	}
	c.sign(f, regRaw)
	c.unpack(f)
	c.Mov32(scale, x86.Imm(f.bias))
	c.Sub32(scale, x86.AX)
	c.Tzcnt(x86.AX, x86.DX)
	c.Cmp32(x86.AX, scale)
	c.J(x86.AboveEq, c.rarely(func() { // a whole number
		c.Shrx(x86.DX, x86.DX, scale)
		c.Jmp(c.helper(writeUnsigned))
	}))

	c.Add32(scale, scale)
	entry := inTable(unsafe.Offsetof(tables.scales), scale, 8)
	c.Mov(regReach, entry)
	c.Mov(regPoint, entry.Plus(8))
	c.Shl(x86.DX, 4)
	c.Mulx(x86.DX, x86.AX, regReach)
	c.Shr(regReach, 1)
	c.chooseDigits(f, 0)
	c.Jmp(c.helper(writeDecimal))
}

// withExponent writes a normal float that is not a power of two in scientific notation.
func (c *compiler) withExponent(f floatFormat, decline x86.Label) {
	const exp10, shift, power = regPoint, x86.CX, x86.R9
	c.Push(regArg)
	c.Push(regRaw)
	c.unpack(f)
	c.Sub(x86.AX, x86.Imm(f.bias))
	c.ImulImm(exp10, x86.AX, 315653) // times log10(2)
	c.Sar(exp10, 20)
	c.ImulImm(shift, exp10, -217706) // times -log2(10)
	c.Sar(shift, 16)
	c.Lea(shift, x86.Indexed(shift, x86.AX, 1, 1))
	c.Mov(power, x86.Imm(uintptr(unsafe.Pointer(&number.Pow10Table()[-number.MinPow10])))) // a global
	c.ImulImm(x86.AX, exp10, -16)
	c.Add(power, x86.AX)
	c.Shlx(x86.DX, x86.DX, shift)
	c.Mov(regReach, x86.At(power, 0))
	c.Mulx(x86.SI, x86.SI, x86.At(power, 8))
	c.Mulx(x86.DX, x86.AX, regReach)
	c.Add(x86.AX, x86.SI)
	c.Adc(x86.DX, x86.Imm(0))
	c.And(x86.AX, x86.Imm(-16))
	c.Neg(shift)
	c.Add(shift, x86.Imm(5))
	c.Shrx(regReach, regReach, shift)
	c.Add(regPoint, x86.Imm(17))
	c.chooseDigits(f, c.rarely(func() {
		c.Pop(regRaw)
		c.Pop(regArg)
		c.Jmp(decline)
	}))
	c.Pop(regRaw)
	c.Pop(x86.AX)
	c.sign(f, regRaw)
	c.scientific()
}

// scientific writes the decimal with its point after the first digit, and an exponent to make up.
func (c *compiler) scientific() {
	c.Mov(x86.AX, regPoint)
	c.Mov32(regPoint, x86.Imm(1))
	for _, limit := range []uint64{1e15, 1e14} { // pass the leading zeros
		c.Cmp(regHead, c.Const64(limit))
		c.Adc(regPoint, x86.Imm(0))
	}
	c.Sub(x86.AX, regPoint)
	c.Push(x86.AX)
	c.Call(c.helper(writeDecimal))
	c.dropLast('.')
	c.Pop(x86.DX)
	c.store(0, []byte("e+"))
	c.Add(regOut, x86.Imm(1))
	c.Test(x86.DX, x86.DX)
	c.J(x86.Sign, c.helper(writeSigned))
	c.Add(regOut, x86.Imm(1))
	c.Jmp(c.helper(writeUnsigned))
}

// chooseDigits finds the shortest decimal within regReach of the scaled float, which has its whole
// part in DX and 60 bits of fraction at the top of AX. If the scale is not exact, tooClose is where
// to go when its error could change the result.
func (c *compiler) chooseDigits(f floatFormat, tooClose x86.Label) {
	const offset, ten = x86.AX, 10 << 60 // from the multiple of ten below, with 60 bits of fraction
	c.Mulx(regHead, regHead, c.Const64(math.MaxUint64/10+1))
	c.Lea(x86.CX, x86.Indexed(regHead, regHead, 4, 0))
	c.Add(x86.CX, x86.CX)
	c.Sub(x86.DX, x86.CX)
	if tooClose != 0 {
		c.compareRange(1<<63-16, 1<<63+16)
		c.J(x86.Below, tooClose)
	}
	c.Or(offset, x86.DX)
	c.Rol(offset, 60)
	if tooClose != 0 {
		c.Lea(x86.CX, x86.At(offset, 1))
		c.Sub(x86.CX, regReach)
		c.Cmp(x86.CX, x86.Imm(2))
		c.J(x86.BelowEq, tooClose)
		c.Mov(x86.CX, c.Const64(ten))
		c.Sub(x86.CX, offset)
		c.Sub(x86.CX, regReach)
		c.Cmp(x86.CX, x86.Imm(2))
		c.J(x86.BelowEq, tooClose)
	}

	// Round half to even, unless a multiple of ten is within reach.
	c.And32(x86.DX, x86.Imm(1))
	c.Lea(regLast, x86.Indexed(offset, x86.DX, 1, 0))
	c.Add(regLast, c.Const64(1<<59-1))
	c.Shr(regLast, 60)
	c.Xor32(x86.CX, x86.CX)
	c.Cmp(offset, regReach)
	c.Cmov(x86.Below, regLast, x86.CX)
	c.Add(offset, regReach)
	c.Cmp(offset, c.Const64(ten))
	c.Cmov(x86.AboveEq, regLast, x86.CX)
	c.Sbb(regHead, x86.Imm(-1))

	if f == single { // move its nine digits to the front
		c.ImulImm(regHead, regHead, 1e8)
		c.ImulImm(regLast, regLast, 1e7)
		c.Add(regHead, regLast)
		c.Xor32(regLast, regLast)
		c.Sub(regPoint, x86.Imm(8))
	}
}
