// This file writes the amd64 code that checks the UTF-8 of a string as it copies it.

package compile

import (
	"strings"
	"unsafe"

	"github.com/machjson/machjson/internal/jit/amd64"
	"github.com/machjson/machjson/internal/text/utf8pairs"
)

// The vector registers of validateAndCopy. Y0 to Y4 are scratch. It borrows three of the registers
// that hold constants, so that its loop need not load its tables.
const (
	vecFirstHigh, vecFirstLow, vecSecondHigh = amd64.Y5, amd64.Y6, amd64.Y7 // the tables of utf8pairs

	vecAsFirst = amd64.Y8 // for each byte of the block before, the faults that it could begin
	vecFaults  = amd64.Y9
	vecClasses = amd64.Y10 // of all bytes so far

	vecClassesHigh, vecClassesLow, vecNibble = vecCeiling, vecSpace, vecBackslash
)

// The class of a byte is what two tables, one for each nibble, agree on. The bytes that need an
// escape have a bit for their high nibble.
const (
	escapeClasses = 0x3f
	separatorEnd  = 0x40 // A8 and A9, with which U+2028 and U+2029 end
)

var classesByHighNibble = [16]byte{1, 2, 4, 8, 16, 32, 0xa: separatorEnd}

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

// validateAndCopy copies the rest of the string without advancing, and jumps to toGo unless it is
// valid UTF-8 without line separators. It leaves the zero flag set if nothing needs an escape.
func (c leafWriter) validateAndCopy(toGo amd64.Label) {
	const offset, left, missing = amd64.R8, amd64.R9, amd64.CX
	// The last block is never full, so its zeros expose a character that is cut short.
	within := inTable(unsafe.Offsetof(tables.prefix), missing, 1)
	last, checked := c.NewLabel(), c.NewLabel()
	c.loadUTF8Tables()

	// What lies before the first block may not be read, so its neighbours come from shifts.
	c.Xor32(offset, offset)
	c.Mov32(missing, amd64.Imm(blockSize))
	c.Sub(missing, regLength)
	c.Cmov(amd64.Below, missing, offset)
	c.copyBlock(amd64.Y0, 0)
	c.V(amd64.VPAND, amd64.Y0, amd64.Y0, within)
	c.classify()
	c.V(amd64.VPAND, amd64.Y2, amd64.Y2, within)
	c.VImm(amd64.VPERM2I128, amd64.Y4, amd64.Y0, amd64.Y0, 0x08)
	c.findFaults(func(dst amd64.Vec, n int) { c.VImm(amd64.VPALIGNR, dst, amd64.Y0, amd64.Y4, uint8(16-n)) })
	c.V(amd64.VPOR, vecFaults, vecFaults, amd64.Y1)
	c.Test32(missing, missing)
	c.J(amd64.NotZero, checked)

	before := func(dst amd64.Vec, n int) { c.VLoad(dst, amd64.Indexed(regArg, offset, 1, -n)) }
	copyBlock := func() {
		before(amd64.Y0, 0)
		c.VStore(amd64.Indexed(regOut, offset, 1, 0), amd64.Y0)
	}
	c.Mov32(offset, amd64.Imm(blockSize))
	c.Lea(left, amd64.At(regLength, -blockSize))
	c.Cmp(offset, left)
	c.J(amd64.Above, last)
	loop := c.Here()
	c.Prefetch(amd64.Indexed(regOut, offset, 1, prefetchDistance))
	copyBlock()
	c.classify()
	c.findFaults(before)
	c.V(amd64.VPOR, vecFaults, vecFaults, amd64.Y1)
	c.Add(offset, amd64.Imm(blockSize))
	c.Cmp(offset, left)
	c.J(amd64.BelowEq, loop)

	c.Bind(last)
	c.Mov(missing, offset)
	c.Sub(missing, left)
	copyBlock()
	c.V(amd64.VPAND, amd64.Y0, amd64.Y0, within)
	c.classify()
	c.V(amd64.VPAND, amd64.Y2, amd64.Y2, within)
	c.findFaults(before)
	c.V(amd64.VPAND, amd64.Y1, amd64.Y1, within.Plus(-1)) // up to the first of the zeros
	c.V(amd64.VPOR, vecFaults, vecFaults, amd64.Y1)

	c.Bind(checked)
	c.VLoad(vecCeiling, c.Splat(0xff)) // as it is under CheckUTF8, without which no string comes here
	c.loadFixedVectors()
	c.V2(amd64.VPTEST, vecFaults, vecFaults)
	c.J(amd64.NotZero, toGo)
	c.V2(amd64.VPTEST, vecClasses, c.Splat(escapeClasses))
}

func (c leafWriter) loadUTF8Tables() {
	for i, table := range utf8pairs.Tables() {
		c.VLoad([...]amd64.Vec{vecFirstHigh, vecFirstLow, vecSecondHigh}[i], c.Splat(table[:]...))
	}
	c.Mov32(amd64.AX, stateFlags)
	c.And32(amd64.AX, amd64.Imm(EscapeHTML))
	c.Shl32(amd64.AX, 5)
	c.VLoad(vecClassesLow, inTable(unsafe.Offsetof(tables.classesLow), amd64.AX, 1))
	c.VLoad(vecClassesHigh, c.Splat(classesByHighNibble[:]...))
	c.VLoad(vecNibble, c.Splat(0x0f))
	c.VLoad(vecAsFirst, c.Splat(utf8pairs.Tables()[0][0])) // as after ASCII
	for _, v := range []amd64.Vec{vecFaults, vecClasses} {
		c.V(amd64.VPXOR, v, v, v)
	}
}

// classify sets Y1 to the faults that utf8pairs gives each byte of Y0 together with the byte before
// it, and Y2 to their classes.
func (c leafWriter) classify() {
	const high, low, asFirst = amd64.Y1, amd64.Y2, amd64.Y3
	c.VShift(amd64.VPSRLW, high, amd64.Y0, 4)
	c.V(amd64.VPAND, high, high, vecNibble)
	c.V(amd64.VPAND, low, amd64.Y0, vecNibble)
	c.V(amd64.VPSHUFB, asFirst, vecFirstLow, low)
	c.V(amd64.VPSHUFB, amd64.Y4, vecFirstHigh, high)
	c.V(amd64.VPAND, asFirst, asFirst, amd64.Y4)

	c.V(amd64.VPSHUFB, amd64.Y2, vecClassesLow, low)
	c.V(amd64.VPSHUFB, amd64.Y4, vecClassesHigh, high)
	c.V(amd64.VPAND, amd64.Y2, amd64.Y2, amd64.Y4)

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
	c.V(amd64.VPOR, vecClasses, vecClasses, classes)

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
