// This file writes the amd64 code that compares a key with a prediction, or looks it up in a table.

package compile

import (
	"encoding/binary"
	"strings"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/jit/amd64"
	"github.com/machjson/machjson/internal/jit/macro"
)

// rEntry points to an entry of the key table.
const rEntry = amd64.R15

// compareText jumps to miss unless the input goes on with text, of at least four bytes.
func (c leafWriter) compareText(text string, miss amd64.Label) {
	switch n := len(text); {
	case n <= 8:
		for _, at := range []int{0, n - 4} {
			c.Cmp32(input(at), text32(text[at:]))
			c.J(amd64.NotEqual, miss)
		}
	case n <= 16:
		for _, at := range []int{0, n - 8} {
			c.Mov(ax, amd64.Imm(binary.LittleEndian.Uint64([]byte(text[at:]))))
			c.Cmp(ax, input(at))
			c.J(amd64.NotEqual, miss)
		}
	default:
		for at := 0; at < n; at += 32 {
			part := text[at:min(n, at+32)]
			c.VLoad(amd64.Y0, input(at))
			c.V(amd64.VPCMPEQB, amd64.Y0, amd64.Y0, c.Const(part+strings.Repeat("\x00", 32-len(part))))
			c.VMask(ax, amd64.Y0)
			c.Add32(ax, amd64.Imm(1)) // carries through the bits that match
			c.Test32(ax, amd64.Imm(1)<<len(part)-1)
			c.J(amd64.NotZero, miss)
		}
	}
}

// jumpVia follows the jump that is stored at the given offset from base.
func (c leafWriter) jumpVia(base amd64.Reg, offset int) {
	c.Movsx32(ax, amd64.At(base, offset))
	c.Lea(ax, amd64.Indexed(base, ax, 1, offset+4))
	c.JmpTo(ax)
}

// pastKey addresses the byte that lies offset beyond the cursor, plus the length that search has just measured.
func pastKey(offset int) macro.Mem { return amd64.Indexed(rCursor, cx, 1, offset) }

// search runs the code of found or of absent, with the key's length in CX.
// Neither may fall through. A key that is not plain ASCII leads to notPlain.
func (c leafWriter) search(notPlain, inGo amd64.Label, found, absent func()) {
	long, isFound, isAbsent := c.NewLabel(), c.NewLabel(), c.NewLabel()
	endsAtQuote := func() {
		c.Cmp8(amd64.Indexed(rCursor, cx, 1, 1), amd64.Imm('"'))
		c.J(amd64.NotEqual, notPlain)
	}
	c.loadKey(amd64.Y4, 1)
	c.Tzcnt32(cx, ax)
	c.J(amd64.Carry, long)
	endsAtQuote()
	c.Mov32(dx, cx)
	c.Shl32(dx, 3)
	c.probe(false, isAbsent)
	c.Bind(isFound)
	found()

	c.Bind(isAbsent)
	c.Test8(mFlags, amd64.Imm(ReportUnknown))
	c.J(amd64.NotZero, inGo)
	absent()

	c.Bind(long)
	c.loadKey(amd64.Y5, 33)
	c.Tzcnt32(cx, ax)
	c.J(amd64.Carry, inGo)
	c.Add32(cx, amd64.Imm(32))
	endsAtQuote()
	c.Mov32(dx, amd64.Imm(64))
	c.probe(true, isAbsent)
	c.Jmp(isFound)
}

// escapedKey has the string routine decode the key into Machine.key, as if that
// were the block, and searches for it there.
func (c leafWriter) escapedKey(inGo amd64.Label) {
	saved := [...]amd64.Operand{rTable, rStart, rBytes, mBytesLimit, mBytesEnd}
	for i, s := range saved {
		c.Mov(ax, s)
		c.Mov(mSaved.Plus(8*i), ax)
	}
	c.Lea(rBytes, mKey.Plus(keyFront))
	c.Lea(ax, amd64.At(rBytes, maxName))
	c.Mov(mBytesLimit, ax)
	c.Mov(mBytesEnd, ax)
	c.Call(c.copyText)
	for i, s := range saved { // no move changes the carry
		c.Mov(cx, mSaved.Plus(8*i))
		c.Mov(s, cx)
	}
	c.J(amd64.Carry, inGo)
	c.expectByte(':', inGo)
	c.Mov(mArg, rCursor)
	c.Mov8(amd64.Indexed(dx, ax, 1, 0), amd64.Imm('"'))
	c.Mov8(amd64.At(dx, -1), amd64.Imm('"'))
	c.Mov(mKeyLength, ax)
	c.Lea(rCursor, amd64.At(dx, -1))
	afterColon := func() {
		c.Cmp(cx, mKeyLength) // or the name itself holds a quote
		c.J(amd64.NotEqual, inGo)
		c.Mov(rCursor, mArg)
		c.Add(rCursor, amd64.Imm(1))
	}
	c.search(inGo, inGo, func() { afterColon(); c.enterField() }, func() { afterColon(); c.jumpVia(rTable, tableUnknown) })
}

// loadKey loads 32 bytes of a key into v, in the case of the table's names,
// and marks in AX what ends it or makes it a matter for Go.
func (c leafWriter) loadKey(v amd64.Vec, offset int) {
	c.VLoad(amd64.Y0, input(offset))
	c.markStops(c.stopConstants(true))
	if c.variant&ExactKeys != 0 {
		c.VLoad(v, amd64.Y0)
		return
	}
	// Adding this takes A to Z, and nothing else, to the 26 highest signed values.
	c.V(amd64.VPADDB, v, amd64.Y0, c.Splat(127-'Z'))
	c.V(amd64.VPCMPGTB, v, v, c.Splat(127-26))
	c.V(amd64.VPAND, v, v, c.Splat('a'-'A'))
	c.V(amd64.VPOR, v, v, amd64.Y0)
}

// probe computes plan.Hash of the key of length CX, of whose first word DX
// bits count. It falls through with the key's entry in rEntry.
func (c leafWriter) probe(long bool, absent amd64.Label) {
	c.Mov(ax, input(1))
	c.Or(ax, c.Const64(plan.CaseBits))
	c.Bzhi(ax, ax, dx)
	c.Movzx16(dx, amd64.Indexed(rCursor, cx, 1, -1))
	c.Or32(dx, amd64.Imm(plan.CaseBits&0xFFFF))
	c.Shl(dx, plan.TailShift)
	c.Add(ax, cx)
	c.Add(ax, dx)
	c.Imul(ax, c.Const64(plan.Multiplier))
	c.Shr(ax, plan.HashShift)
	slot := c.Here()
	other := c.later(func() { c.Add32(ax, amd64.Imm(1)); c.Jmp(slot) })
	c.And32(ax, amd64.At(rTable, tableMask))
	c.Movzx16(rEntry, amd64.Indexed(rTable, ax, 2, tableSlots))
	c.Test32(rEntry, rEntry)
	c.J(amd64.Zero, absent)
	c.Add(rEntry, rTable)
	c.Cmp8(amd64.At(rEntry, entryLength), cx)
	c.J(amd64.NotEqual, other)
	c.V(amd64.VPCMPEQB, amd64.Y0, amd64.Y4, amd64.At(rEntry, entryName))
	c.VMask(dx, amd64.Y0)
	if long {
		c.Add32(dx, amd64.Imm(1))
		c.J(amd64.NotZero, other)
		c.V(amd64.VPCMPEQB, amd64.Y0, amd64.Y5, amd64.At(rEntry, entryName+32))
		c.VMask(dx, amd64.Y0)
		c.Not(dx)
		c.Shl(dx, 32)
	} else {
		c.Not(dx)
	}
	c.Bzhi(dx, dx, cx)
	c.J(amd64.NotZero, other)
}
