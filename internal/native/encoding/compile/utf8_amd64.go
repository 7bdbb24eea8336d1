// This file writes the amd64 code that checks the UTF-8 of a string as it copies it.

package compile

import (
	"strings"
	"unsafe"

	"github.com/machjson/machjson/internal/jit/amd64"
	"github.com/machjson/machjson/internal/text/utf8pairs"
)

// The vector registers of utf8Loop. Y0 to Y4 are scratch.
const (
	vecFirstHigh, vecFirstLow, vecSecondHigh = amd64.Y5, amd64.Y6, amd64.Y7 // the tables of utf8pairs
	vecClassesHigh, vecClassesLow            = amd64.Y8, amd64.Y9

	vecAsFirst = amd64.Y10 // for each byte of the block before, the faults that it could begin
)

// The class of a byte is what two tables, one for each nibble, agree on. The bytes that need an
// escape have a positive class, with a bit for their high nibble. The only other class is that of A8
// and A9, with which U+2028 and U+2029 end.
var classesByHighNibble = [16]byte{1, 2, 4, 8, 16, 32, 0xa: 0x80}

// classesByLowNibble returns the table under which control bytes and the given ones need an escape.
func classesByLowNibble(specials string) (table [32]byte) {
	for c := range byte(0xb0) {
		if c < ' ' || c == 0xa8 || c == 0xa9 || strings.IndexByte(specials, c) >= 0 {
			table[c&15] |= classesByHighNibble[c>>4]
		}
	}
	copy(table[16:], table[:16])
	return table
}

// utf8Loop copies and escapes the rest of the string, which starts at a character, and checks its
// UTF-8. It leaves to Go all from a block with a fault or a line separator. At a block of plain ASCII
// that has escapes, it bets that more of the like will follow, and jumps to asciiEscapes.
func (c leafWriter) utf8Loop(done, toGo, asciiEscapes amd64.Label) {
	// The last block is never full, so the zeros that replace its end expose a character that is cut short.
	const missing = amd64.CX
	within := inTable(unsafe.Offsetof(tables.prefix), missing, 1)
	whole, marked, midwayToGo := c.NewLabel(), c.NewLabel(), c.NewLabel()
	requireNoFaults := func(otherwise amd64.Label) {
		c.V2(amd64.VPTEST, amd64.Y1, amd64.Y1)
		c.J(amd64.NotZero, otherwise)
	}
	load := func(dst amd64.Vec, n int) { c.VLoad(dst, argument.at(-n)) }
	c.loadUTF8Tables()

	// What lies before the first block may not be read, so its neighbours come from shifts.
	c.Xor32(amd64.AX, amd64.AX)
	c.Mov32(missing, amd64.Imm(blockSize))
	c.Sub(missing, regLength)
	c.Cmov(amd64.Below, missing, amd64.AX)
	c.copyBlock(amd64.Y0, 0)
	c.V(amd64.VPAND, amd64.Y0, amd64.Y0, within)
	c.classify()
	c.VImm(amd64.VPERM2I128, amd64.Y4, amd64.Y0, amd64.Y0, 0x08)
	c.findFaults(func(dst amd64.Vec, n int) { c.VImm(amd64.VPALIGNR, dst, amd64.Y0, amd64.Y4, uint8(16-n)) })
	requireNoFaults(toGo)
	c.Cmp(regLength, amd64.Imm(blockSize))
	c.J(amd64.AboveEq, whole)
	partial := c.Here()
	c.Bzhi(regMarks, regMarks, regLength)
	c.J(amd64.NotZero, marked)
	c.Add(regOut, regLength)
	c.Ret()

	loop := c.Here()
	c.prefetchOutput()
	c.copyBlock(amd64.Y0, 0)
	c.classify()
	c.findFaults(load)
	requireNoFaults(midwayToGo)
	c.Bind(whole)
	c.Test32(regMarks, regMarks)
	c.J(amd64.NotZero, marked)
	c.advance(amd64.Imm(blockSize))
	next := c.Here()
	c.Cmp(regLength, amd64.Imm(blockSize))
	c.J(amd64.AboveEq, loop)

	c.Mov32(missing, amd64.Imm(blockSize))
	c.Sub(missing, regLength)
	c.copyBlock(amd64.Y0, 0)
	c.V(amd64.VPAND, amd64.Y0, amd64.Y0, within)
	c.classify()
	c.findFaults(load)
	c.V2(amd64.VPTEST, amd64.Y1, within.Plus(-1)) // up to the first of the zeros
	c.J(amd64.Zero, partial)
	c.Jmp(midwayToGo)

	c.Bind(marked)
	load(amd64.Y0, 0)
	c.VMask(amd64.AX, amd64.Y0)
	c.Test32(amd64.AX, amd64.AX)
	c.J(amd64.Zero, asciiEscapes)
	c.escapeBlock(c.rarely(func() {
		c.Cmp8(argument.at(0), amd64.Imm(firstLead))
		c.J(amd64.Less, midwayToGo) // never in the first block
		c.Jmp(toGo)
	}))
	c.Cmp(regTaken, amd64.Imm(blockSize))
	c.J(amd64.Equal, next)
	c.Jmp(done)

	// Go must start at a character, so take back the last one unless it is ASCII. It has been checked
	// as far as it goes, which means that it starts within the string.
	c.Bind(midwayToGo)
	c.Movsx8(amd64.AX, argument.at(-1))
	c.Test(amd64.AX, amd64.AX)
	c.J(amd64.NoSign, toGo)
	c.advance(amd64.Imm(-1))
	c.Cmp(amd64.AX, amd64.Imm(firstLead))
	c.J(amd64.Less, midwayToGo)
	c.Jmp(toGo)
}

// firstLead is 0xC0 as a signed byte. Only the bytes that continue a character are less.
const firstLead = -0x40

func (c leafWriter) loadUTF8Tables() {
	for i, table := range utf8pairs.Tables() {
		c.VLoad([...]amd64.Vec{vecFirstHigh, vecFirstLow, vecSecondHigh}[i], c.Splat(table[:]...))
	}
	c.Mov32(amd64.AX, stateFlags)
	c.And32(amd64.AX, amd64.Imm(EscapeHTML))
	c.Shl32(amd64.AX, 5)
	c.VLoad(vecClassesLow, inTable(unsafe.Offsetof(tables.classesLow), amd64.AX, 1))
	c.VLoad(vecClassesHigh, c.Splat(classesByHighNibble[:]...))
	c.VLoad(vecAsFirst, c.Splat(utf8pairs.Tables()[0][0])) // as after ASCII
}

// classify sets Y1 to the faults that utf8pairs gives each byte of Y0 together with the byte before
// it, Y2 to their classes, and regMarks.
func (c leafWriter) classify() {
	const high, low, asFirst = amd64.Y1, amd64.Y2, amd64.Y3
	c.VShift(amd64.VPSRLW, high, amd64.Y0, 4)
	c.V(amd64.VPAND, high, high, c.Splat(0x0f))
	c.V(amd64.VPAND, low, amd64.Y0, c.Splat(0x0f))
	c.V(amd64.VPSHUFB, asFirst, vecFirstLow, low)
	c.V(amd64.VPSHUFB, amd64.Y4, vecFirstHigh, high)
	c.V(amd64.VPAND, asFirst, asFirst, amd64.Y4)

	c.V(amd64.VPSHUFB, amd64.Y2, vecClassesLow, low)
	c.V(amd64.VPSHUFB, amd64.Y4, vecClassesHigh, high)
	c.V(amd64.VPAND, amd64.Y2, amd64.Y2, amd64.Y4)
	c.V(amd64.VPCMPGTB, amd64.Y4, amd64.Y2, c.Splat(0))
	c.VMask(regMarks, amd64.Y4)

	c.VImm(amd64.VPERM2I128, amd64.Y4, vecAsFirst, asFirst, 0x21)
	c.VImm(amd64.VPALIGNR, amd64.Y4, asFirst, amd64.Y4, 15)
	c.VLoad(vecAsFirst, asFirst)
	c.V(amd64.VPSHUFB, amd64.Y1, vecSecondHigh, high)
	c.V(amd64.VPAND, amd64.Y1, amd64.Y1, amd64.Y4)
}

// findFaults follows classify, and leaves in Y1 all that is wrong with the block. It calls before
// for the bytes that lie n places before those of the block, and keeps Y0 and Y4 for that.
func (c leafWriter) findFaults(before func(dst amd64.Vec, n int)) {
	const faults, classes = amd64.Y1, amd64.Y2

	// A byte with any class is a fault after E2 80: it ends a line separator, or it is ASCII.
	before(amd64.Y3, 1)
	c.V(amd64.VPCMPEQB, amd64.Y3, amd64.Y3, c.Splat(0x80))
	c.V(amd64.VPAND, classes, classes, amd64.Y3)
	before(amd64.Y3, 3)
	before(amd64.Y0, 2)
	c.V(amd64.VPCMPEQB, amd64.Y4, amd64.Y0, c.Splat(0xe2))
	c.V(amd64.VPAND, classes, classes, amd64.Y4)

	c.V(amd64.VPSUBUSB, amd64.Y0, amd64.Y0, c.Splat(0xe0-0x80))
	c.V(amd64.VPSUBUSB, amd64.Y3, amd64.Y3, c.Splat(0xf0-0x80))
	c.V(amd64.VPOR, amd64.Y0, amd64.Y0, amd64.Y3)
	c.V(amd64.VPAND, amd64.Y0, amd64.Y0, c.Splat(utf8pairs.TwoContinuations))
	c.V(amd64.VPXOR, faults, faults, amd64.Y0)
	c.V(amd64.VPOR, faults, faults, classes)
}
