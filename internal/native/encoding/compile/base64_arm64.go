// This file writes the arm64 helper for byte slices.

package compile

import "github.com/machjson/machjson/internal/jit/arm64"

// vecAlphabet, and the three registers after it, hold base64Alphabet.
const vecAlphabet, vecSixBits = arm64.V8, arm64.V12

// base64Helper writes the regLength bytes at regArg. At the limit it returns with the signal and
// both registers advanced, to be called again. It reads nothing outside the slice, and writes at
// most 32 letters past the limit.
func (c leafWriter) base64Helper() {
	const alphabet = t2
	half, tail, full, done := c.NewLabel(), c.NewLabel(), c.NewLabel(), c.NewLabel()
	c.Lea(alphabet, c.Const(base64Alphabet))
	c.Mov(t0, alphabet)
	c.VLoadFour(vecAlphabet, t0)
	c.VFill(vecSixBits, 0x3F)
	loop := c.Here()
	c.branch(regLength, arm64.Less, arm64.Imm(48), half)
	c.Add(t0, regOut, arm64.Imm(32))
	c.branch(t0, arm64.Above, regLimit, half)
	c.triples(arm64.B16, 16)
	c.B(loop)

	c.Bind(half)
	c.branch(regLength, arm64.LessEq, arm64.Imm(0), done)
	c.branch(regOut, arm64.Above, regLimit, full)
	c.branch(regLength, arm64.Below, arm64.Imm(24), tail)
	c.triples(arm64.B8, 8)
	c.B(loop)

	c.Bind(tail)
	c.threeBytes(alphabet)
	c.Add(regArg, regArg, arm64.Imm(3))
	c.Subs(regLength, regLength, arm64.Imm(3))
	c.BIf(arm64.Greater, tail)
	// The length is now minus the number of missing bytes, each of which is one of padding.
	c.Mov(t0, arm64.Imm(textWord("==")))
	c.Store(2, arm64.Indexed(regOut, regLength, 1, 0), t0)
	c.Bind(done)
	c.setSignal(false)
	c.Ret()
	c.Bind(full)
	c.setSignal(true)
	c.Ret()
}

// triples encodes n groups of three bytes, one in each lane.
func (c leafWriter) triples(shape arm64.Shape, n arm64.Imm) {
	const first, second, third, letters = v0, v1, v2, arm64.V4
	c.VLoadTriples(shape, first, regArg)
	c.VShift(arm64.USHR, shape, letters, first, 2)
	c.VShift(arm64.USHR, shape, letters+1, second, 4)
	c.VShift(arm64.SLI, shape, letters+1, first, 4)
	c.VShift(arm64.USHR, shape, letters+2, third, 6)
	c.VShift(arm64.SLI, shape, letters+2, second, 2)
	c.V(arm64.AND, shape, letters+1, letters+1, vecSixBits)
	c.V(arm64.AND, shape, letters+2, letters+2, vecSixBits)
	c.V(arm64.AND, shape, letters+3, third, vecSixBits)
	for v := letters; v < letters+4; v++ {
		c.VLookUp(v, vecAlphabet, 4, v)
	}
	c.VStoreQuads(shape, regOut, letters)
	c.Sub(regLength, regLength, 3*n)
}

// threeBytes encodes the next three bytes, or as many as there are.
func (c leafWriter) threeBytes(alphabet arm64.Reg) {
	loaded := c.NewLabel()
	c.Load(1, t0, argument.at(0))
	c.Lsl(t0, t0, arm64.Imm(16))
	for i := 1; i < 3; i++ {
		c.branch(regLength, arm64.Equal, arm64.Imm(i), loaded)
		c.Load(1, t1, argument.at(i))
		c.Orr(t0, t0, t1.Lsl(uint8(16-8*i)))
	}
	c.Bind(loaded)
	for i := range uint8(4) {
		c.Ubfx(t1, t0, 18-6*i, 6)
		c.Load(1, t1, arm64.Indexed(alphabet, t1, 1, 0))
		c.Store(1, arm64.ThenAdvance(regOut, 1), t1)
	}
}
