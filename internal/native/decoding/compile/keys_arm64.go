// This file writes the arm64 code that compares a key with a prediction, or looks it up in a table.

package compile

import (
	"encoding/binary"

	"github.com/machjson/machjson/internal/decode/plan"
	"github.com/machjson/machjson/internal/jit/arm64"
	"github.com/machjson/machjson/internal/jit/macro"
)

// Registers of the search, in which t1 is the key's length.
const (
	rEntry  = t3 // in the key table
	rKeyEnd = t4 // the last byte before the closing quote
	rPrefix = t5 // rConstants less the length, for the prefixTable
)

// compareText jumps to miss unless the input goes on with text. It compares words, from the last
// to the first, and branches once.
func (c leafWriter) compareText(text string, miss arm64.Label) {
	words := (len(text) + 7) / 8
	spare := 8*words - len(text)
	// The last word is shifted up, so that the bytes after the text drop out.
	padded := text[:8*(words-1)] + string(make([]byte, spare)) + text[8*(words-1):]
	compare := func(word int, got, want arm64.Reg) {
		if word == words-1 {
			c.Cmp(want, got.Lsl(uint8(8*spare)))
		} else {
			c.CmpIfEqual(want, got)
		}
	}
	loadWord := func(dst arm64.Reg, word int) {
		c.Load(8, dst, c.Const64(binary.LittleEndian.Uint64([]byte(padded[8*word:]))))
	}
	if words%2 != 0 {
		c.Load(8, t0, input(8*(words-1)))
		loadWord(t2, words-1)
		compare(words-1, t0, t2)
	}
	if words >= 4 {
		c.Lea(t4, c.Const(padded))
	}
	for word := words&^1 - 2; word >= 0; word -= 2 {
		c.LoadPair(t0, t1, input(8*word))
		if words >= 4 {
			c.LoadPair(t2, t3, arm64.At(t4, 8*word))
		} else {
			loadWord(t2, word)
			loadWord(t3, word+1)
		}
		compare(word+1, t1, t3)
		compare(word, t0, t2)
	}
	c.BIf(arm64.NotEqual, miss)
}

// jumpVia follows the jump that is stored at the given offset from base.
func (c leafWriter) jumpVia(base arm64.Reg, offset int) {
	c.LoadSigned(4, t0, arm64.At(base, offset))
	c.Lea(t0, arm64.Indexed(base, t0, 1, offset+4))
	c.Br(t0)
}

// pastKey addresses the byte that lies offset beyond the cursor, plus the length that search has just measured.
func pastKey(offset int) macro.Mem { return arm64.At(rKeyEnd, offset) }

// search runs the code of found or of absent, with the key's length in t1.
// Neither may fall through. A key that is not plain ASCII leads to notPlain.
func (c leafWriter) search(notPlain, inGo arm64.Label, found, absent func()) {
	measured, isAbsent := c.NewLabel(), c.NewLabel()
	// measure finds the key's end among the 16 bytes from the given one on, or jumps to longer.
	measure := func(v arm64.Vec, from int, longer arm64.Label) {
		c.VLoad(16, v, input(1+from))
		c.markStops(v0, v, strictStops)
		c.NibbleMask(t1, v0)
		c.Cbz(t1, longer)
		c.Ctz(t1, t1)
		c.Lsr(t1, t1, arm64.Imm(2))
	}
	measure(v4, 0, c.later(func() {
		for from := 16; from < maxName; from += 16 {
			longer := c.NewLabel()
			measure(v1, from, longer)
			c.Add(t1, t1, arm64.Imm(from))
			c.B(measured)
			c.Bind(longer)
		}
		c.B(inGo)
	}))
	c.Bind(measured)
	c.Add(rKeyEnd, rCursor, t1)
	c.JumpIf8(arm64.At(rKeyEnd, 1), macro.NotEqual, '"', notPlain)
	c.hashKey()
	c.probe(isAbsent)
	found()

	c.Bind(isAbsent)
	c.JumpIfBits(macro.Bits8, mFlags, macro.Imm(ReportUnknown), inGo)
	absent()
}

// escapedKey has the string routine decode the key into Machine.key, as if that
// were the block, and searches for it there.
func (c leafWriter) escapedKey(inGo arm64.Label) {
	saved := [...]macro.Operand{rBytes, bytesLimit, mBytesEnd}
	for i, s := range saved {
		c.Move(arm64.R9+arm64.Reg(i), s)
	}
	c.Lea(rBytes, mKey.Plus(keyFront))
	c.Add(bytesLimit, rBytes, arm64.Imm(maxName))
	c.Store(8, mBytesEnd, bytesLimit)
	c.Bl(c.copyText)
	for i, s := range saved {
		c.Move(s, arm64.R9+arm64.Reg(i))
	}
	c.JumpIfSignal(inGo)
	c.expectByte(':', inGo)
	c.Store(8, mArg, rCursor)
	c.Store(8, mKeyLength, t0)
	c.Sub(rCursor, t2, arm64.Imm(1))
	c.Mov(t1, arm64.Imm('"'))
	c.Store(1, input(0), t1)
	c.Store(1, arm64.Indexed(t2, t0, 1, 0), t1)
	afterColon := func() {
		c.JumpIf(t1, macro.NotEqual, mKeyLength, inGo) // the name itself holds a quote
		c.Load(8, rCursor, mArg)
		c.Add(rCursor, rCursor, arm64.Imm(1))
	}
	c.search(inGo, inGo, func() { afterColon(); c.enterField() }, func() { afterColon(); c.jumpVia(rTable, tableUnknown) })
}

// hashKey leaves plan.Hash of the key in t0, and sets rPrefix.
func (c leafWriter) hashKey() {
	c.Sub(rPrefix, rConstants, t1)
	c.Load(8, t0, input(1))
	c.Load(8, t2, arm64.At(rPrefix, prefixTable))
	c.Orr(t0, t0, arm64.Imm(plan.CaseBits))
	c.And(t0, t0, t2)
	c.Load(2, t2, arm64.At(rKeyEnd, -1))
	c.Orr(t2, t2, arm64.Imm(plan.CaseBits&0xFFFF))
	c.Add(t0, t0, t1)
	c.Add(t0, t0, t2.Lsl(plan.TailShift))
	c.Load(8, t2, c.Const64(plan.Multiplier))
	c.Mul(t0, t0, t2)
	c.Lsr(t0, t0, arm64.Imm(plan.HashShift))
}

// probe tries the slots from t0 on, for the key whose first bytes are in v4. It falls through with
// the key's entry in rEntry.
func (c leafWriter) probe(absent arm64.Label) {
	const capitalA, letters, caseBit = arm64.V8, arm64.V9, arm64.V10
	slot, equal := c.Here(), c.NewLabel()
	other := c.later(func() { c.Add(t0, t0, arm64.Imm(1)); c.B(slot) })
	c.Load(4, t2, arm64.At(rTable, tableMask))
	c.And(t0, t0, t2)
	c.Load(2, rEntry, arm64.Indexed(rTable, t0, 2, tableSlots))
	c.Cbz(rEntry, absent)
	c.Add(rEntry, rEntry, rTable)
	c.Load(1, t2, arm64.At(rEntry, entryLength))
	c.branch(t2, arm64.NotEqual, t1, other)

	if c.variant&ExactKeys == 0 {
		c.VFill(capitalA, 'A')
		c.VFill(letters, 26)
		c.VFill(caseBit, 'a'-'A')
	}
	compare := func(key arm64.Vec, from int) {
		if c.variant&ExactKeys == 0 {
			c.bytewise(arm64.SUB, v1, key, capitalA)
			c.bytewise(arm64.CMHI, v1, letters, v1)
			c.bytewise(arm64.AND, v1, v1, caseBit)
			c.bytewise(arm64.ORR, v1, v1, key)
			key = v1
		}
		c.VLoad(16, v0, arm64.At(rEntry, entryName+from))
		c.VLoad(16, v2, arm64.At(rPrefix, prefixTable+from))
		c.bytewise(arm64.EOR, v0, v0, key)
		c.bytewise(arm64.AND, v0, v0, v2)
		c.AnySet(t2, v0, v0)
		c.Cbnz(t2, other)
	}
	compare(v4, 0)
	c.branch(t1, arm64.Above, arm64.Imm(16), c.later(func() {
		for from := 16; from < maxName; from += 16 {
			c.VLoad(16, v3, input(1+from))
			compare(v3, from)
			c.branch(t1, arm64.BelowEq, arm64.Imm(from+16), equal) // always, for the last
		}
	}))
	c.Bind(equal)
}
