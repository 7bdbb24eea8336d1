// This file writes the arm64 code that parses integers and floats. A vector finds and sums the
// first 16 digits, and a loop takes the few that may follow.

package compile

import (
	"math"

	"github.com/machjson/machjson/internal/jit/arm64"
	"github.com/machjson/machjson/internal/jit/macro"
)

// Registers of the float routine.
const (
	rScale = arm64.R9  // the number of digits after the point, less the exponent
	rSign  = arm64.R10 // the sign bit
)

// loadDigits loads 16 bytes into v, less '0'.
func (c leafWriter) loadDigits(v arm64.Vec, from arm64.Mem) {
	c.VLoad(16, v, from)
	c.bytewise(arm64.SUB, v, v, vZeroDigit)
}

// countDigits leaves in t1 how many leading bytes of v0 are digits.
func (c leafWriter) countDigits() {
	c.bytewise(arm64.CMHI, v1, v0, vNine)
	c.NibbleMask(t1, v1)
	c.Ctz(t1, t1)
	c.Lsr(t1, t1, arm64.Imm(2))
}

// digitAt loads a byte into t2 and its value as a digit into dst. It jumps to l if cond holds of
// that value and 9.
func (c leafWriter) digitAt(dst arm64.Reg, from arm64.Mem, cond arm64.Cond, l arm64.Label) {
	c.Load(1, t2, from)
	c.Sub(dst, t2, arm64.Imm('0'))
	c.branch(dst, cond, arm64.Imm(9), l)
}

// mantissa passes the t1 digits of v0 and any that follow, and leaves their number in t0. It jumps
// to tooLong rather than come near largest.
func (c leafWriter) mantissa(largest uint64, tooLong arm64.Label) {
	c.VLoad(16, v1, arm64.Indexed(rConstants, t1, 1, alignTable))
	c.Add(rCursor, rCursor, t1)
	c.VLookUp(v0, v0, 1, v1)
	for i, shape := range []arm64.Shape{arm64.B16, arm64.H8, arm64.S4} { // neighbours join, three times
		c.V(arm64.MUL, shape, v0, v0, []arm64.Vec{vTens, vHundreds, vTenThousands}[i])
		c.VAddPairs(shape, v0, v0)
	}
	c.Load(8, t3, c.Const64(1e8))
	c.VLow64(t0, v0)
	c.VHigh64(t2, v0)
	c.Madd(t0, t0, t3, t2)

	done := c.NewLabel()
	c.Tbnz(t1, 4, c.later(func() {
		const bound, ten, end = t3, t4, t5
		last := c.NewLabel()
		c.Mov(bound, arm64.Imm(largest/10))
		c.Mov(ten, arm64.Imm(10))
		c.Add(end, rCursor, arm64.Imm(14)) // zeros after the point never reach the bound
		digit := c.Here()
		c.digitAt(t1, input(0), arm64.Above, last)
		c.branch(t0, arm64.AboveEq, bound, tooLong)
		c.Madd(t0, t0, ten, t1)
		c.Add(rCursor, rCursor, arm64.Imm(1))
		c.branch(rCursor, arm64.Below, end, digit)
		c.B(tooLong)
		c.Bind(last)
		c.branch(t2, arm64.NotEqual, arm64.Imm('.'), done)
		c.B(tooLong)
	}))
	c.Bind(done)
}

func (c leafWriter) integerRoutines() {
	decline, negative := c.NewLabel(), c.NewLabel()
	c.unsigned = c.startPiece("unsigned integer")
	c.Mov(rStart, rCursor)
	c.magnitude(math.MaxUint64, false, decline, decline)

	c.signed = c.startPiece("signed integer")
	c.Mov(rStart, rCursor)
	c.magnitude(math.MaxInt64, false, negative, decline)
	c.Bind(negative)
	c.branch(t2, arm64.NotEqual, arm64.Imm('-'), decline)
	c.Add(rCursor, rCursor, arm64.Imm(1))
	c.magnitude(math.MaxInt64, true, decline, decline)
	c.declineAt(decline)
}

// magnitude writes the body of an integer routine, return included. At noDigit, t2 holds the byte.
func (c leafWriter) magnitude(largest uint64, negate bool, noDigit, decline arm64.Label) {
	finish := func() {
		if negate {
			c.Neg(t0, t0)
		}
		// A fraction or an exponent is for Go to refuse. The test goes by six
		// bits of the byte in t2, and what else it catches is invalid anyway.
		c.Mov(t1, arm64.Imm(1<<('.'%64)|1<<('e'%64)|1<<('E'%64)))
		c.Lsr(t1, t1, t2)
		c.And(macro.Signal, t1, arm64.Imm(1))
		c.Cbnz(macro.Signal, decline)
		c.Ret()
	}
	several := c.NewLabel()
	c.digitAt(t0, input(0), arm64.Above, noDigit)
	c.digitAt(t1, input(1), arm64.BelowEq, several)
	c.Add(rCursor, rCursor, arm64.Imm(1))
	finish()

	c.Bind(several)
	c.Cbz(t0, decline)
	c.loadDigits(v0, input(0))
	c.countDigits()
	c.mantissa(largest, decline)
	c.Load(1, t2, input(0))
	finish()
}

func (c leafWriter) floatRoutines() {
	decline, unsigned, scaled, checked := c.NewLabel(), c.NewLabel(), c.NewLabel(), c.NewLabel()
	c.float = c.startPiece("float")
	c.Mov(rStart, rCursor)
	c.Mov(rSign, arm64.Imm(0))
	c.Load(1, t2, input(0))
	c.branch(t2, arm64.NotEqual, arm64.Imm('-'), unsigned)
	c.Mov(rSign, arm64.Imm(math.MinInt64))
	c.Load(1, t2, arm64.Advanced(rCursor, 1))
	c.Bind(unsigned)
	c.loadDigits(v0, input(0))
	c.countDigits()
	c.Cbz(t1, decline)
	c.branch(t2, arm64.NotEqual, arm64.Imm('0'), checked)
	c.branch(t1, arm64.NotEqual, arm64.Imm(1), decline) // a leading zero
	c.Bind(checked)

	digitsRead := c.NewLabel()
	c.JumpIf8(arm64.Indexed(rCursor, t1, 1, 0), macro.NotEqual, '.', c.later(func() {
		c.mantissa(math.MaxUint64, decline)
		c.Mov(rScale, arm64.Imm(0))
		c.B(digitsRead)
	}))
	c.fraction(decline)
	c.Bind(digitsRead)
	c.Load(1, t2, input(0))
	c.Orr(t2, t2, arm64.Imm('e'-'E'))
	c.branch(t2, arm64.Equal, arm64.Imm('e'), c.later(func() { c.exponent(decline); c.B(scaled) }))
	c.Bind(scaled)
	c.toFloat(decline)
	c.narrowRoutine(decline)
	c.declineAt(decline)
}

// fraction joins the digits after the point to the t1 digits before it, and passes them all.
func (c leafWriter) fraction(decline arm64.Label) {
	c.loadDigits(v1, arm64.Advanced(rCursor, 1))
	c.Sub(t3, rConstants, t1)
	c.VLoad(16, v2, arm64.At(t3, prefixTable))
	c.bytewise(arm64.BIF, v0, v1, v2)
	c.Add(rScale, rCursor, t1) // for now, where the fraction starts
	c.countDigits()
	c.mantissa(math.MaxUint64, decline)
	c.Sub(rScale, rCursor, rScale)
	c.Cbz(rScale, decline)
}

// exponent takes up to three digits after the e at the cursor off rScale.
func (c leafWriter) exponent(decline arm64.Label) {
	const sign, value, ten = t3, t4, t5
	signless, end := c.NewLabel(), c.NewLabel()
	c.Load(1, sign, arm64.Advanced(rCursor, 1))
	c.Sub(t1, sign, arm64.Imm('+'))
	c.Tst(t1, arm64.Imm(^('-' - '+')))
	c.BIf(arm64.NotEqual, signless)
	c.Add(rCursor, rCursor, arm64.Imm(1))
	c.Bind(signless)
	c.Mov(ten, arm64.Imm(10))
	c.digitAt(value, input(0), arm64.Above, decline)
	for range 2 {
		c.digitAt(t1, arm64.Advanced(rCursor, 1), arm64.Above, end)
		c.Madd(value, value, ten, t1)
	}
	c.digitAt(t1, arm64.Advanced(rCursor, 1), arm64.BelowEq, decline)
	c.Bind(end)
	c.Cmp(sign, arm64.Imm('-'))
	c.Cneg(arm64.NotEqual, value, value)
	c.Add(rScale, rScale, value)
}

// toFloat returns the float nearest to t0 divided by ten to the power of rScale.
func (c leafWriter) toFloat(decline arm64.Label) {
	wide, exact, signed := c.NewLabel(), c.NewLabel(), c.NewLabel()
	finish := func() {
		c.Orr(t0, t0, rSign)
		c.succeed()
	}
	// Both operands are exact, so one operation rounds correctly.
	withExactPower := func(operation func(dst, x, y arm64.Vec)) {
		c.Ucvtf(v0, t0)
		c.VLoad(8, v1, arm64.Indexed(rConstants, rScale, 8, powerTable))
		operation(v0, v0, v1)
		c.VLow64(t0, v0)
	}
	c.Load(8, t1, c.Const64(uint64(math.Pow10(exactDigits))))
	c.branch(t0, arm64.AboveEq, t1, wide)
	c.branch(rScale, arm64.AboveEq, arm64.Imm(exactPowers), wide)
	c.Bind(exact)
	withExactPower(c.Fdiv)
	c.Bind(signed)
	finish()

	// The product with the top word of the power is at most one too low in its
	// own top word. That decides the rounding unless it is next to a tie.
	c.Bind(wide)
	c.Cbz(t0, signed)
	c.Clz(t1, t0)
	c.Add(t2, rScale, arm64.Imm(highestPower))
	c.branch(t2, arm64.Above, arm64.Imm(highestPower-lowestPower), decline)
	c.Load(8, t3, c.Const64(uint64(widePowers())))
	c.Sub(t3, t3, rScale.Lsl(4))
	c.Load(8, t3, arm64.At(t3, 0))
	c.Lsl(t2, t0, t1)
	c.Umulh(t2, t2, t3)
	c.Add(t3, t2, arm64.Imm(1))
	c.Tst(t3, arm64.Imm(0x1FE))
	c.BIf(arm64.Equal, c.later(func() {
		// Round numbers such as 1e6 come here. They mostly need only one exact operation.
		c.branch(t0, arm64.Above, arm64.Imm(1<<53), decline)
		c.branch(rScale, arm64.Below, arm64.Imm(exactPowers), exact)
		c.Neg(rScale, rScale)
		c.branch(rScale, arm64.AboveEq, arm64.Imm(exactPowers), decline)
		withExactPower(c.Fmul)
		c.B(signed)
	}))
	c.Orr(t2, t2, arm64.Imm(1)) // the conversion must not take what is left for a tie
	c.Ucvtf(v0, t2)
	c.VLow64(t0, v0)
	c.Mov(t3, arm64.Imm(-log2Of10))
	c.Mul(t2, rScale, t3)
	c.Sub(t2, t1, t2.Asr(16))
	c.Sub(t2, t2, arm64.Imm(1))
	c.Sub(t0, t0, t2.Lsl(52))
	finish()
}

// narrowRoutine rounds a second time, which is safe unless the first rounding
// gave exactly the middle between two float32 values.
func (c leafWriter) narrowRoutine(decline arm64.Label) {
	const dropped, lowestNormal, safeRange = 52 - 23, 1023 - 126, 126 + 126
	c.narrowFloat = c.startPiece("narrow float")
	convert := c.NewLabel()
	c.Tst(t0, arm64.Imm(math.MaxInt64))
	c.BIf(arm64.Equal, convert)
	c.Ubfx(t1, t0, 52, 11)
	c.Sub(t1, t1, arm64.Imm(lowestNormal))
	c.branch(t1, arm64.Above, arm64.Imm(safeRange), decline)
	c.And(t1, t0, arm64.Imm(1<<dropped-1))
	c.branch(t1, arm64.Equal, arm64.Imm(1<<(dropped-1)), decline)
	c.Bind(convert)
	c.VFrom64(v0, t0)
	c.Fnarrow(v0, v0)
	c.VLow64(t0, v0)
	c.succeed()
}

// guessesLengths is false, because that technique can be judged only by timing it on a processor.
const guessesLengths = false

// exactPowers is how many powers of ten fit a float64 exactly.
const exactPowers = 23
