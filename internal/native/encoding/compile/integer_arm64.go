// This file writes the arm64 helpers for integers. They leave the signal as it is, so the float
// helpers may end by jumping here.

package compile

import "github.com/machjson/machjson/internal/jit/arm64"

// signedHelper writes the signed integer in regLength.
func (c leafWriter) signedHelper() {
	negative := c.NewLabel()
	c.Tbnz(regLength, 63, negative)
	c.branch(regLength, arm64.AboveEq, regTenThousand, c.helper(writeUnsigned))
	c.leadingQuad(regLength)
	c.Ret()
	c.Bind(negative)
	c.putByte('-')
	c.Neg(regLength, regLength)
	c.B(c.helper(writeUnsigned))
}

// unsignedHelper writes the unsigned integer in regLength, four digits at a time.
func (c leafWriter) unsignedHelper() {
	const low, middle, high = regLength, t2, t3
	// leading writes a number below 1e8 without leading zeros, and then the given groups of eight.
	leading := func(r arm64.Reg, following ...arm64.Reg) {
		finish := func() {
			for _, group := range following {
				c.splitQuads(group)
				c.quad(t0)
				c.quad(group)
			}
			c.Ret()
		}
		short := c.NewLabel()
		c.branch(r, arm64.Below, regTenThousand, short)
		c.splitQuads(r)
		c.leadingQuad(t0)
		c.quad(r)
		finish()
		c.Bind(short)
		c.leadingQuad(r)
		finish()
	}
	from9, from17 := c.NewLabel(), c.NewLabel()
	c.branch(low, arm64.AboveEq, regHundredMillion, from9)
	leading(low)
	c.Bind(from9)
	c.splitEights(middle, low)
	c.branch(middle, arm64.AboveEq, regHundredMillion, from17)
	leading(middle, low)
	c.Bind(from17)
	c.splitEights(high, middle)
	leading(high, middle, low)
}

// splitEights divides r by 1e8, and leaves the remainder in r.
func (c leafWriter) splitEights(quotient, r arm64.Reg) {
	c.Umulh(quotient, r, regByHundredMil)
	c.Lsr(quotient, quotient, arm64.Imm(byHundredMillionShift))
	c.Msub(r, quotient, regHundredMillion, r)
}

// splitQuads divides r, which is below 1e8, by 1e4 into t0, and leaves the remainder in r.
func (c leafWriter) splitQuads(r arm64.Reg) {
	c.Mul(t0, r, regByTenThousand)
	c.Lsr(t0, t0, arm64.Imm(byTenThousandShift))
	c.Msub(r, t0, regTenThousand, r)
}

func (c leafWriter) loadQuad(r arm64.Reg) { c.Load(4, r, arm64.Indexed(regQuads, r, 4, 0)) }

func (c leafWriter) quad(r arm64.Reg) {
	c.loadQuad(r)
	c.Store(4, arm64.ThenAdvance(regOut, 4), r)
}

// leadingQuad writes r, which is below 10000, without leading zeros. It changes t1.
func (c leafWriter) leadingQuad(r arm64.Reg) {
	c.loadQuad(r)
	// Leading zeros become zero bytes. The last digit stays whatever it is.
	c.Sub(t1, r, regThreeZeros)
	c.Ctz(t1, t1)
	c.And(t1, t1, arm64.Imm(24))
	c.Lsr(r, r, t1)
	c.Store(4, arm64.ThenAdvance(regOut, 4), r)
	c.Sub(regOut, regOut, t1.Lsr(3))
}
