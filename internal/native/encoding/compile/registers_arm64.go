// This file assigns the arm64 registers, and fills those that hold constants.

package compile

import (
	"encoding/binary"
	"unsafe"

	"github.com/machjson/machjson/internal/jit/arm64"
	"github.com/machjson/machjson/internal/jit/macro"
)

// The registers that operands.go describes. Helpers also use t4 to t7 as scratch.
const (
	regState  = macro.State
	regOut    = arm64.R20
	regLimit  = arm64.R21
	regValue  = arm64.R22
	regTop    = arm64.R23
	regArg    = arm64.R24
	regLength = arm64.R25

	t0, t1, t2, t3 = macro.Result, arm64.R1, arm64.R2, arm64.R3
	t4, t5, t6, t7 = arm64.R4, arm64.R5, arm64.R6, arm64.R7
)

// Registers that hold constants, in the order of nativeTables.words.
const (
	regTables                          = arm64.R8
	regQuads, regThreeZeros            = arm64.R9, arm64.R10
	regTenThousand, regByTenThousand   = arm64.R11, arm64.R12
	regHundredMillion, regByHundredMil = arm64.R13, arm64.R14
)

// V0 to V15 are scratch. The others hold constants, in the order of nativeTables.vectors.
const (
	v0, v1, v2, v3 = arm64.V0, arm64.V1, arm64.V2, arm64.V3

	vecSpecials       = arm64.V16            // and three more: marks the bytes below 0x40 that need an escape
	vecFlip, vecBound = arm64.V20, arm64.V21 // see markEscapes
	vecPairBits       = arm64.V22
	vecZeroDigit      = arm64.V23

	// For sixteenDigits: each divisor, and the multiplier that divides by it.
	vecTenThousand, vecByTenThousand = arm64.V24, arm64.V25
	vecHundred, vecByHundred         = arm64.V26, arm64.V27
	vecTen, vecByTen                 = arm64.V28, arm64.V29

	vecLaxFlip, vecLaxBound = arm64.V30, arm64.V31 // like vecFlip and vecBound, as without CheckUTF8
)

var _ = stateSpread // only amd64 passes blocks through the Machine

// nativeTables is the part of tables that only arm64 needs.
type nativeTables struct {
	bools [2]uint64 // the text of false and of true
	words [6]uint64
	slide [48]byte // from offset n, the shuffle that drops n bytes

	vectors [4][16 * 16]byte // indexed by the flags EscapeHTML and CheckUTF8
}

func fillNativeTables() {
	tables.bools = [2]uint64{textWord("false"), textWord("true")}
	for i := range tables.slide {
		tables.slide[i] = byte(i)
	}
	quads := uintptr(unsafe.Pointer(&tables.quads))
	tables.words = [...]uint64{uint64(quads), textWord("000"), 1e4, byTenThousand, 1e8, byHundredMillion}

	singles := func(v uint32) string { return arm64.Splat(binary.LittleEndian.AppendUint32(nil, v)...) }
	halves := func(v uint32) string { return singles(v<<16 | v) }
	lax := arm64.Splat('\\'|0x80) + arm64.Splat(0x80)
	for flags := range Flags(len(tables.vectors)) {
		var specials [64]byte
		for c := range specials {
			if c < ' ' || c == '"' || flags&EscapeHTML != 0 && (c == '<' || c == '>' || c == '&') {
				specials[c] = 0xFF
			}
		}
		stops := lax
		if flags&CheckUTF8 != 0 {
			stops = arm64.Splat('\\') + arm64.Splat(0)
		}
		copy(tables.vectors[flags][:], string(specials[:])+stops+arm64.PairBits+arm64.Splat('0')+
			singles(1e4)+singles(byTenThousand)+singles(100)+singles(1<<31/100+1)+halves(10)+halves(1<<15/10+1)+lax)
	}
}

func inTable(offset uintptr, index arm64.Reg, scale int) arm64.Mem {
	return arm64.Indexed(regTables, index, scale, int(offset))
}

func (c leafWriter) loadConstants() {
	c.Mov(regTables, arm64.Imm(tablesAddress()))
	for i := 0; i < len(tables.words); i += 2 {
		first := regQuads + arm64.Reg(i)
		c.LoadPair(first, first+1, arm64.At(regTables, int(unsafe.Offsetof(tables.words))+8*i))
	}
	c.Load(8, t0, stateFlags)
	c.And(t0, t0, arm64.Imm(EscapeHTML|CheckUTF8))
	c.Add(t0, regTables, t0.Lsl(8))
	c.Add(t0, t0, arm64.Imm(unsafe.Offsetof(tables.vectors)))
	for first := arm64.V16; first <= arm64.V28; first += 4 {
		c.VLoadFour(first, t0)
	}
}

// bytewise emits a vector instruction on 16 lanes of one byte.
func (c leafWriter) bytewise(op arm64.VecOp, dst, x, y arm64.Vec) { c.V(op, arm64.B16, dst, x, y) }

// branch jumps to l if x stands to y as cond says.
func (c leafWriter) branch(x arm64.Reg, cond arm64.Cond, y arm64.Operand, l arm64.Label) {
	c.Cmp(x, y)
	c.BIf(cond, l)
}

// setSignal prepares a helper's return with the signal, or without.
func (c leafWriter) setSignal(given bool) {
	value := arm64.Imm(0)
	if given {
		value = 1
	}
	c.Mov(macro.Signal, value)
}
