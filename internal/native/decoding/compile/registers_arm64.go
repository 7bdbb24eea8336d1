// This file assigns the arm64 registers, and fills those that hold constants.

package compile

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strings"
	"sync"

	"github.com/machjson/machjson/internal/jit/arm64"
	"github.com/machjson/machjson/internal/jit/macro"
)

// The registers that operands.go describes. Leaf routines also use t3 to t6 as scratch.
const (
	rMachine = macro.State
	rCursor  = arm64.R20
	rDst     = arm64.R21
	rBytes   = arm64.R22
	rLimit   = arm64.R23
	rTop     = arm64.R24
	rPools   = arm64.R25

	bytesLimit = arm64.R14 // stands for Machine.bytesLimit
	rConstants = arm64.R13 // points to the tables below

	t0, t1, t2     = macro.Result, arm64.R1, arm64.R2
	rStart, rTable = arm64.R3, arm64.R4
	t3, t4, t5, t6 = arm64.R5, arm64.R6, arm64.R7, arm64.R8
)

var _ = mBytesLimit // only amd64 keeps that limit in the Machine

// V0 to V15 are scratch. The others hold constants, in the order of constantBlock.
const (
	v0, v1, v2, v3, v4 = arm64.V0, arm64.V1, arm64.V2, arm64.V3, arm64.V4

	vSpaces = arm64.V16 // and two more: a table that marks the space characters

	vBackslash, vPairBits               = arm64.V19, arm64.V20
	vZeroDigit, vNine                   = arm64.V21, arm64.V22
	vTens, vHundreds, vTenThousands     = arm64.V23, arm64.V24, arm64.V25
	laxStops, strictStops, currentStops = stopSet(arm64.V26), stopSet(arm64.V28), stopSet(arm64.V30)
)

// Offsets from rConstants.
const (
	alignTable  = 0   // the 16 bytes at n move n bytes to the end of a vector
	prefixTable = 96  // the 64 bytes at -n select the first n bytes
	powerTable  = 160 // the powers of ten that a float64 holds exactly
)

// constantBlock holds the values of V16 to V31, and then the tables.
var constantBlock = sync.OnceValue(func() string {
	block := make([]byte, 3*16)
	for _, space := range " \t\n\r" {
		block[space] = 0xFF
	}
	lax, strict := arm64.Splat(0x82)+arm64.Splat(0xA1), arm64.Splat(0x02)+arm64.Splat(0x21)
	block = append(block, arm64.Splat('\\')+arm64.PairBits+arm64.Splat('0')+arm64.Splat(9)+
		arm64.Splat(10, 1)+arm64.Splat(100, 0, 1, 0)+arm64.Splat(10000&0xFF, 10000>>8, 0, 0, 1, 0, 0, 0)+
		lax+strict+strict...)

	block = append(block, arm64.Splat(0xFF)...)
	for i := range byte(16) {
		block = append(block, i)
	}
	block = append(block, strings.Repeat("\xFF", 64)+strings.Repeat("\x00", 64)...)
	for n := range exactPowers {
		block = binary.LittleEndian.AppendUint64(block, math.Float64bits(math.Pow10(n)))
	}
	return string(block)
})

// resume loads the constants, and goes to Machine.Resume.
func (c leafWriter) resume() {
	c.Lea(rConstants, c.Const(constantBlock()))
	for first := arm64.V16; first <= arm64.V28; first += 4 {
		c.VLoadFour(first, rConstants)
	}
	chosen := c.NewLabel()
	c.Load(1, t0, mFlags)
	c.Tbnz(t0, uint8(bits.TrailingZeros8(uint8(CheckUTF8))), chosen)
	c.bytewise(arm64.ORR, currentStops.flip(), laxStops.flip(), laxStops.flip())
	c.bytewise(arm64.ORR, currentStops.bound(), laxStops.bound(), laxStops.bound())
	c.Bind(chosen)
	c.JumpTo(mResume)
}

// bytewise emits a vector instruction on 16 lanes of one byte.
func (c leafWriter) bytewise(op arm64.VecOp, dst, x, y arm64.Vec) { c.V(op, arm64.B16, dst, x, y) }

// branch jumps to l if x stands to y as cond says.
func (c leafWriter) branch(x arm64.Reg, cond arm64.Cond, y arm64.Operand, l arm64.Label) {
	c.Cmp(x, y)
	c.BIf(cond, l)
}

// succeed returns without the signal.
func (c leafWriter) succeed() {
	c.Mov(macro.Signal, arm64.Imm(0))
	c.Ret()
}

// signal returns with the signal.
func (c leafWriter) signal() {
	c.Mov(macro.Signal, arm64.Imm(1))
	c.Ret()
}

// declineAt writes, at l, the way out of a routine that has saved the cursor in rStart.
func (c leafWriter) declineAt(l arm64.Label) {
	c.Bind(l)
	c.Mov(rCursor, rStart)
	c.signal()
}
