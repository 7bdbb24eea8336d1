// This file writes the arm64 helper that lays out the digits of a float.

package compile

import (
	"unsafe"

	"github.com/machjson/machjson/internal/jit/arm64"
)

// decimalHelper writes a decimal with its point. Stores overlap, and shuffles drop the digits that
// are not wanted at their start. It keeps regLength, t7 and the signal.
func (c leafWriter) decimalHelper() {
	const zeros, end, slide = t1, t2, t3 // leading zeros; digits up to the last that is not zero
	c.sixteenDigits()
	c.bytewise(arm64.CMTST, v1, v0, v0)
	c.NibbleMask(t0, v1)
	c.bytewise(arm64.ORR, v0, v0, vecZeroDigit)
	c.Ctz(zeros, t0)
	c.Lsr(zeros, zeros, arm64.Imm(2))
	c.Clz(t0, t0)
	c.Mov(end, arm64.Imm(17)) // so far with one for the point
	c.Sub(t0, end, t0.Lsr(2))
	c.Cmp(regLast, arm64.Imm(0))
	c.Mov(end, arm64.Imm(18))
	c.Csel(arm64.Equal, end, t0, end)
	c.Add(regLast, regLast, arm64.Imm('0'))
	c.Mov(t4, arm64.Imm('.'))

	belowOne := c.NewLabel()
	c.branch(regPoint, arm64.LessEq, zeros, belowOne)
	c.Add(slide, regTables, arm64.Imm(unsafe.Offsetof(tables.slide)))
	c.VLoad(16, v1, arm64.Indexed(slide, zeros, 1, 0))
	c.VLoad(16, v2, arm64.Indexed(slide, regPoint, 1, 0))
	c.VLookUp(v1, v0, 1, v1)
	c.VLookUp(v2, v0, 1, v2)
	c.VStore(16, out(0), v1)
	c.Sub(regOut, regOut, zeros)
	c.Add(t0, regOut, regPoint)
	c.VStore(16, arm64.At(t0, 1), v2)
	c.Store(1, arm64.At(t0, 0), t4)
	c.Store(1, out(17), regLast)
	c.Add(regOut, regOut, end)
	c.Ret()

	c.Bind(belowOne)
	c.VStore(8, out(0), vecZeroDigit)
	c.Sub(t0, regOut, regPoint)
	c.VStore(16, arm64.At(t0, 2), v0)
	c.Store(1, arm64.At(t0, 18), regLast)
	c.Store(1, out(1), t4)
	c.Add(regOut, t0, end)
	c.Add(regOut, regOut, arm64.Imm(1))
	c.Ret()
}

// sixteenDigits sets v0 to the digits of regHead, one to a byte. It splits the number in two, and
// then halves all groups at once three times.
func (c leafWriter) sixteenDigits() {
	c.splitEights(t0, regHead)
	c.Orr(t0, t0, regHead.Lsl(32))
	c.VFrom64(v1, t0)

	c.V(arm64.SQDMULH, arm64.S2, v0, v1, vecByTenThousand) // has shifted by 31
	c.VShift(arm64.USHR, arm64.S2, v0, v0, byTenThousandShift-31)
	c.V(arm64.MLS, arm64.S2, v1, v0, vecTenThousand)
	c.V(arm64.ZIP1, arm64.S4, v0, v0, v1)

	c.V(arm64.SQDMULH, arm64.S4, v1, v0, vecByHundred)
	c.V(arm64.MLS, arm64.S4, v0, v1, vecHundred)
	c.VShift(arm64.SLI, arm64.S4, v1, v0, 16)

	c.V(arm64.SQDMULH, arm64.H8, v0, v1, vecByTen)
	c.V(arm64.MLS, arm64.H8, v1, v0, vecTen)
	c.VShift(arm64.SLI, arm64.H8, v0, v1, 8)
}
