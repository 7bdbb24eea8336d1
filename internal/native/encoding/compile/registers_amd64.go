// This file assigns the amd64 registers, and fills those that hold constants.

package compile

import (
	"unsafe"

	"github.com/machjson/machjson/internal/jit/amd64"
	"github.com/machjson/machjson/internal/jit/macro"
)

// The registers that operands.go describes. R10 is scratch too.
const (
	regState  = macro.State
	regOut    = amd64.DI
	regLimit  = amd64.R15
	regValue  = amd64.R12 // the struct, element or map value being written
	regTop    = amd64.R13 // the first free frame
	regTables = amd64.R11

	// The operands of helpers and exits.
	regArg    = amd64.SI
	regLength = amd64.DX

	t0, t1, t2, t3 = macro.Result, amd64.CX, amd64.R8, amd64.R9

	vecCeiling   = amd64.Y11 // bytes are capped at this before the test for control bytes
	vecSpace     = amd64.Y12
	vecSpecials  = amd64.Y13 // by low nibble, a byte that needs an escape
	vecBackslash = amd64.Y14
)

// nativeTables is the part of tables that only amd64 needs.
type nativeTables struct {
	// For vecSpecials and vecCeiling, indexed by the flags EscapeHTML and CheckUTF8.
	specials, ceilings [4][32]byte

	// For each set of eight bytes, the shuffle that puts a zero before each member.
	spreads [256][16]byte

	// From offset n, the shuffle that reverses sixteen bytes and drops the first n of the result.
	reversals [48]byte

	// For vecClassesLow, indexed by the flag EscapeHTML.
	classesLow [2][32]byte
}

func fillNativeTables() {
	for flags := range Flags(4) {
		specials, ceiling := `"`, byte(0x7f)
		if flags&EscapeHTML != 0 {
			specials = `"<>&`
		}
		if flags&CheckUTF8 != 0 {
			ceiling = 0xff // bytes above ASCII stay negative, and so count as control bytes
		}
		for _, c := range []byte(specials) {
			tables.specials[flags][c&15], tables.specials[flags][16+c&15] = c, c
		}
		for i := range 32 {
			tables.ceilings[flags][i] = ceiling
		}
	}
	for i := range 16 {
		tables.reversals[i] = byte(15 - i)
	}
	tables.classesLow = [...][32]byte{classesByLowNibble(`"\`), classesByLowNibble(`"\<>&`)}
	for marks := range tables.spreads {
		shuffle := tables.spreads[marks][:0]
		for i := range byte(8) {
			if marks>>i&1 != 0 {
				shuffle = append(shuffle, 0x80)
			}
			shuffle = append(shuffle, i)
		}
	}
}

func inTable(offset uintptr, index amd64.Reg, scale int) amd64.Mem {
	return amd64.Indexed(regTables, index, scale, int(offset))
}

func (c leafWriter) loadConstants() {
	c.Mov(regTables, amd64.Imm(tablesAddress()))
	c.Mov32(amd64.AX, stateFlags)
	c.And32(amd64.AX, amd64.Imm(EscapeHTML|CheckUTF8))
	c.Shl32(amd64.AX, 5)
	c.VLoad(vecSpecials, inTable(unsafe.Offsetof(tables.specials), amd64.AX, 1))
	c.VLoad(vecCeiling, inTable(unsafe.Offsetof(tables.ceilings), amd64.AX, 1))
	c.VLoad(vecSpace, c.Splat(' '))
	c.VLoad(vecBackslash, c.Splat('\\'))
}
