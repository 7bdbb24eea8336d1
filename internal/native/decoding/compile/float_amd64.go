// This file writes the amd64 code that parses floats.

package compile

import (
	"unsafe"

	"github.com/machjson/machjson/internal/jit/amd64"
)

// rScale is the power of ten by which the mantissa is to be multiplied.
const rScale = amd64.R13

// floatRoutines writes one path for all numbers with a fraction, however long, and reads a minus as
// one more leading zero. A branch on the length or the sign would often be mispredicted.
func (c leafWriter) floatRoutines() {
	const hasMinus = rScale // until that is needed
	decline, general, scaled := c.NewLabel(), c.NewLabel(), c.NewLabel()
	c.float = c.startPiece("float")
	c.Mov(rStart, rCursor)
	c.loadDigits(ax)
	c.Xor32(hasMinus, hasMinus)
	c.Cmp8(input(0), amd64.Imm('-'))
	c.Set(amd64.Equal, hasMinus)
	c.Xor32(ax, hasMinus)
	c.Tzcnt32(cx, ax)
	c.Cmp32(cx, hasMinus)
	c.J(amd64.Equal, decline) // no digit
	c.Movzx16(dx, amd64.Indexed(rCursor, hasMinus, 1, 0))
	c.Xor32(dx, amd64.Imm('0'<<8|'0'))
	c.Rol(dx, 64-8)
	c.Cmp(dx, amd64.Imm(9))
	c.J(amd64.BelowEq, decline) // a zero, and then another digit
	c.loadSaturated(amd64.Y0, 0)
	c.Cmp8(amd64.Indexed(rCursor, cx, 1, 0), amd64.Imm('.'))
	c.J(amd64.NotEqual, c.later(func() {
		c.Xor32(rScale, rScale)
		c.Add(rCursor, cx)
		c.Cmp32(cx, amd64.Imm(exactDigits))
		c.J(amd64.Above, general)
		c.jumpAtExponent(general)
		c.shortMantissa() // a float holds such an integer exactly
		c.V(amd64.VCVTSI2SD, amd64.X0, ySpaces.Low(), ax)
		c.VTo64(ax, amd64.X0)
		c.returnWithSign()
	}))
	c.fraction(decline)
	c.Bind(general)
	c.mantissa(decline)
	c.jumpAtExponent(c.later(func() {
		c.exponent(decline)
		c.Lea(dx, amd64.At(rScale, -lowestPower))
		c.Cmp(dx, amd64.Imm(highestPower-lowestPower))
		c.J(amd64.Above, decline)
		c.Jmp(scaled)
	}))
	c.Bind(scaled)
	c.toFloat(decline)
	c.narrowRoutine(decline)
	c.declineAt(decline)
}

// returnWithSign returns the float whose magnitude is in AX.
func (c leafWriter) returnWithSign() {
	c.findMinus(dx)
	c.Shl(dx, 63)
	c.Or(ax, dx) // clears the carry
	c.Ret()
}

// jumpAtExponent jumps to l if an exponent starts at the cursor. It uses DX.
func (c leafWriter) jumpAtExponent(l amd64.Label) {
	c.Movzx8(dx, input(0))
	c.Or32(dx, amd64.Imm('e'-'E'))
	c.Cmp32(dx, amd64.Imm('e'))
	c.J(amd64.Equal, l)
}

// findMinus sets dst to -1 if the number has a minus, and otherwise to 0.
func (c leafWriter) findMinus(dst amd64.Reg) {
	c.Cmp8(amd64.At(rStart, 0), amd64.Imm('0'))
	c.Sbb(dst, dst)
}

// loadSaturated loads digits less '0', and a minus as zero.
func (c leafWriter) loadSaturated(v amd64.Vec, offset int) {
	c.VLoad(v, input(offset))
	c.V(amd64.VPSUBUSB, v, v, c.Splat('0'))
}

// fraction joins the digits after the point to the CX digits before it, given
// the marks in AX. It moves the cursor past them all.
func (c leafWriter) fraction(decline amd64.Label) {
	c.Blsr(ax, ax)
	c.Tzcnt32(ax, ax) // 32 if the digits fill the vector, which is too many anyway
	c.Lea(rScale, amd64.At(cx, 1))
	c.Sub(rScale, ax)
	c.J(amd64.AboveEq, decline) // no digit after the point, or a point beyond the vector
	c.loadSaturated(amd64.Y1, 1)
	c.Mov(dx, amd64.Imm(numberTablesAddress()+unsafe.Offsetof(numberTables.prefix)+32))
	c.Sub(dx, cx)
	c.V(amd64.VPXOR, amd64.Y0, amd64.Y0, amd64.Y1)
	c.V(amd64.VPAND, amd64.Y0, amd64.Y0, amd64.At(dx, 0))
	c.V(amd64.VPXOR, amd64.Y0, amd64.Y0, amd64.Y1)
	c.Add(rCursor, ax)
	c.Lea32(cx, amd64.At(ax, -1))
}

// exponent adds up to three digits after the e at the cursor to rScale.
func (c leafWriter) exponent(decline amd64.Label) {
	signless, digit, end := c.NewLabel(), c.NewLabel(), c.NewLabel()
	c.Add(rCursor, amd64.Imm(1))
	c.Movzx8(cx, input(0))
	c.Mov(mSaved, cx)
	c.Sub32(cx, amd64.Imm('+'))
	c.Test32(cx, amd64.Imm(^('-' - '+')))
	c.J(amd64.NotZero, signless)
	c.Add(rCursor, amd64.Imm(1))
	c.Bind(signless)
	c.Mov(cx, amd64.Imm(-1)) // until there is a digit
	for i := range 4 {
		c.Movzx8(dx, input(0))
		c.Sub32(dx, amd64.Imm('0'))
		c.Cmp32(dx, amd64.Imm(9))
		c.J(amd64.Above, end)
		switch i {
		case 0:
			c.Mov(cx, dx)
		case 3:
			c.Mov(cx, amd64.Imm(-1))
		default:
			c.Lea(cx, amd64.Indexed(cx, cx, 4, 0))
			c.Lea(cx, amd64.Indexed(dx, cx, 2, 0))
		}
		c.Add(rCursor, amd64.Imm(1))
	}
	c.Bind(end)
	c.Mov(dx, mSaved)
	c.Test(cx, cx)
	c.J(amd64.Sign, decline)
	c.Cmp32(dx, amd64.Imm('-'))
	c.J(amd64.NotEqual, digit)
	c.Neg(cx)
	c.Bind(digit)
	c.Add(rScale, cx)
}

// toFloat returns the float nearest to AX times ten to the power of rScale.
//
// The product with the top word of the power is less than two too low in its own top word, or four
// once that has been shifted to fill 64 bits. That decides the rounding unless it is next to a tie.
func (c leafWriter) toFloat(decline amd64.Label) {
	const dropped, shortfall = 64 - 53, 3
	const half, bias = 1 << (dropped - 1), 1023
	const power, minus = amd64.R15, amd64.R15
	c.Lzcnt(cx, ax)
	c.J(amd64.Carry, c.later(c.returnWithSign))
	c.Mov(power, amd64.Imm(widePowers()))
	c.Lea(power, amd64.Indexed(power, rScale, 8, 0))
	c.Shlx(dx, ax, cx)
	c.Mulx(dx, dx, amd64.Indexed(power, rScale, 8, 0))

	// rScale becomes the sign and the exponent, less the one that the mantissa's top bit will add.
	c.ImulImm(rScale, rScale, log2Of10)
	c.Sar(rScale, 16)
	c.findMinus(minus)
	c.Shl(minus, 11)
	c.Lea(rScale, amd64.Indexed(rScale, minus, 1, bias+64-1))
	c.Sub(rScale, cx)
	c.Lzcnt(cx, dx)
	c.Shlx(ax, dx, cx)
	c.Sub(rScale, cx)
	c.Shl(rScale, 52)

	c.Sub(ax, amd64.Imm(half-shortfall))
	c.Test32(ax, amd64.Imm((1<<dropped-1)&^shortfall))
	c.J(amd64.Zero, decline)
	c.Shr(ax, dropped)
	c.Lea(ax, amd64.Indexed(ax, rScale, 1, 1))
	c.Clc()
	c.Ret()
}

// narrowRoutine rounds a second time, which is safe unless the first rounding
// gave exactly the middle between two float32 values.
func (c leafWriter) narrowRoutine(decline amd64.Label) {
	const dropped, lowestNormal, safeRange = 52 - 23, 1023 - 126, 126 + 126
	c.narrowFloat = c.startPiece("narrow float")
	convert := c.NewLabel()
	c.Mov(cx, ax)
	c.Add(cx, cx) // drops the sign
	c.J(amd64.Zero, convert)
	c.Shr(cx, 53)
	c.Sub32(cx, amd64.Imm(lowestNormal))
	c.Cmp32(cx, amd64.Imm(safeRange))
	c.J(amd64.Above, decline)
	c.Mov32(cx, ax)
	c.And32(cx, amd64.Imm(1<<dropped-1))
	c.Cmp32(cx, amd64.Imm(1<<(dropped-1)))
	c.J(amd64.Equal, decline)
	c.Bind(convert)
	c.VFrom64(amd64.X0, ax)
	c.V(amd64.VCVTSD2SS, amd64.X0, amd64.X0, amd64.X0)
	c.VTo32(ax, amd64.X0)
	c.Clc()
	c.Ret()
}
