// This file writes the arm64 code that checks the UTF-8 of a string as it copies it.

package compile

import (
	"unsafe"

	"github.com/machjson/machjson/internal/jit/arm64"
	"github.com/machjson/machjson/internal/text/utf8pairs"
)

// The vector registers of validateAndCopy. Those from V8 on hold utf8Constants.
const (
	vecPrevious, vecFaults, vecEscapes = arm64.V4, arm64.V5, arm64.V6

	vecFirstHigh, vecFirstLow, vecSecondHigh, vecLowHalf = arm64.V8, arm64.V9, arm64.V10, arm64.V11
	vecThirdByte, vecFourthByte, vecTopBit, vecSeparator = arm64.V12, arm64.V13, arm64.V14, arm64.V15
)

func utf8Constants() string {
	const top = utf8pairs.TwoContinuations
	t := utf8pairs.Tables()
	return string(t[0][:]) + string(t[1][:]) + string(t[2][:]) + arm64.Splat(0x0F) +
		arm64.Splat(0xE0-top) + arm64.Splat(0xF0-top) + arm64.Splat(top) + arm64.Splat(0xA8>>1)
}

// validateAndCopy copies the rest of the string without advancing. It jumps to toGo unless that is
// valid UTF-8 without line separators, and otherwise to hasEscapes if anything needs one.
func (c leafWriter) validateAndCopy(toGo, hasEscapes arm64.Label) {
	const from, to, left = t4, t5, t6
	c.Lea(t0, c.Const(utf8Constants()))
	c.VLoadFour(vecFirstHigh, t0)
	c.VLoadFour(vecThirdByte, t0)
	for _, v := range []arm64.Vec{vecPrevious, vecFaults, vecEscapes} {
		c.VFill(v, 0)
	}
	c.Mov(from, regArg)
	c.Mov(to, regOut)
	copyVector := func() {
		c.VLoad(16, v0, arm64.ThenAdvance(from, 16))
		c.VStore(16, arm64.ThenAdvance(to, 16), v0)
		c.markEscapes(v1, v0, laxStops)
	}
	last := c.NewLabel()
	c.Subs(left, regLength, arm64.Imm(16))
	c.BIf(arm64.Below, last)
	loop := c.Here()
	copyVector()
	c.bytewise(arm64.ORR, vecEscapes, vecEscapes, v1)
	c.findFaults()
	c.Subs(left, left, arm64.Imm(16))
	c.BIf(arm64.AboveEq, loop)

	// The last vector is never full, so its zeros expose a character that is cut short.
	c.Bind(last)
	copyVector()
	c.Sub(t0, regTables, left)
	c.VLoad(16, v2, arm64.At(t0, int(unsafe.Offsetof(tables.prefix))+16))
	c.bytewise(arm64.AND, v0, v0, v2)
	c.bytewise(arm64.AND, v1, v1, v2)
	c.bytewise(arm64.ORR, vecEscapes, vecEscapes, v1)
	c.findFaults()
	c.V(arm64.UMAXP, arm64.S4, v0, vecFaults, vecEscapes)
	c.VLow64(t0, v0)
	c.Cbnz(t0, toGo)
	c.VHigh64(t0, v0)
	c.Cbnz(t0, hasEscapes)
}

// findFaults adds to vecFaults what is wrong with the vector v0, which follows vecPrevious.
func (c leafWriter) findFaults() {
	const back1, back2, found, part = v1, v2, v3, arm64.V7
	c.VExtract(back1, vecPrevious, v0, 15)
	c.VExtract(back2, vecPrevious, v0, 14)
	c.VExtract(vecPrevious, vecPrevious, v0, 13) // three back, for a moment

	c.VShift(arm64.USHR, arm64.B16, found, back1, 4)
	c.VLookUp(found, vecFirstHigh, 1, found)
	c.bytewise(arm64.AND, part, back1, vecLowHalf)
	c.VLookUp(part, vecFirstLow, 1, part)
	c.bytewise(arm64.AND, found, found, part)
	c.VShift(arm64.USHR, arm64.B16, part, v0, 4)
	c.VLookUp(part, vecSecondHigh, 1, part)
	c.bytewise(arm64.AND, found, found, part)

	// A third or fourth byte must show two continuations, and nothing else may show anything.
	c.bytewise(arm64.UQSUB, back2, back2, vecThirdByte)
	c.bytewise(arm64.UQSUB, part, vecPrevious, vecFourthByte)
	c.bytewise(arm64.ORR, part, part, back2)
	c.bytewise(arm64.AND, part, part, vecTopBit)
	c.bytewise(arm64.EOR, found, found, part)
	c.bytewise(arm64.ORR, vecFaults, vecFaults, found)

	// U+2028 and U+2029 are E2 80 A8 and E2 80 A9. The subtraction has made 0x82 of the E2.
	c.VFill(part, 0x82)
	c.bytewise(arm64.CMEQ, back2, back2, part)
	c.bytewise(arm64.CMEQ, back1, back1, vecTopBit)
	c.VShift(arm64.USHR, arm64.B16, found, v0, 1)
	c.bytewise(arm64.CMEQ, found, found, vecSeparator)
	c.bytewise(arm64.AND, found, found, back1)
	c.bytewise(arm64.AND, found, found, back2)
	c.bytewise(arm64.ORR, vecFaults, vecFaults, found)
	c.bytewise(arm64.ORR, vecPrevious, v0, v0)
}
