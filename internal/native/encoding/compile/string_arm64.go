// This file writes the arm64 helper that copies a string and escapes it.

package compile

import (
	"unsafe"

	"github.com/machjson/machjson/internal/jit/arm64"
)

const (
	// pageTail masks an address to zero if it lies in the first block of a 4 KB page. Larger
	// pages end only where these do.
	pageTail = 4096 - blockSize

	// regMarks has two bits for each byte of the current block that needs an escape.
	regMarks = t2

	// regEnd is where the output would end if no further byte needed an escape.
	regEnd = t3
)

// A stopSet is two vector registers with which markEscapes finds a backslash, and perhaps the
// bytes above ASCII: after the flip, those are all that are at most the bound, with a sign.
type stopSet struct{ flip, bound arm64.Vec }

var optionStops, laxStops = stopSet{vecFlip, vecBound}, stopSet{vecLaxFlip, vecLaxBound}

// stringHelper writes the regLength bytes at regArg, escaped, without quotes. It leaves to Go what
// would pass the limit, which bounds its time. It reads up to a block beyond the end, so it takes
// care over a string that ends in the last block of a page.
func (c leafWriter) stringHelper() {
	toGo, done, nonASCII, readable, blocks := c.NewLabel(), c.NewLabel(), c.NewLabel(), c.NewLabel(), c.NewLabel()
	c.requireRoom(toGo)
	c.branch(regLength, arm64.LessEq, arm64.Imm(0), done)
	c.Cbz(regArg, toGo) // torn by a data race; a fault here would be fatal
	c.Lea(t1, arm64.Indexed(regArg, regLength, 1, blockSize-1))
	c.Tst(t1, arm64.Imm(pageTail))
	c.BIf(arm64.Equal, c.rarely(func() {
		c.branch(regLength, arm64.Above, arm64.Imm(edgeRoom), toGo)
		c.moveOffPageEdge()
		c.B(readable)
	}))
	c.Bind(readable)

	// Most strings fit one vector.
	c.branch(regLength, arm64.Above, arm64.Imm(16), blocks)
	c.VLoad(16, v0, argument.at(0))
	c.VStore(16, out(0), v0)
	c.markEscapes(v1, v0, optionStops)
	c.NibbleMask(t1, v1)
	c.Ctz(t1, t1)
	c.returnIfWithin(t1.Lsr(2), blocks)

	c.escapeLoop(blocks, optionStops, toGo, nonASCII)

	hasEscapes := c.NewLabel()
	c.Bind(nonASCII)
	c.validateAndCopy(toGo, hasEscapes)
	c.Mov(regOut, regEnd)
	c.Bind(done)
	c.Ret()
	c.escapeLoop(hasEscapes, laxStops, toGo, 0)

	c.Bind(toGo)
	c.Mov(t1, arm64.LR) // Go resumes in the caller
	c.Mov(t0, arm64.Imm(NeedString))
	c.B(c.leave)
}

// moveOffPageEdge points regArg to a copy of a short string in the Machine. The blocks that it
// copies end with the string, so they lie in the page whose last block holds that end.
func (c leafWriter) moveOffPageEdge() {
	c.Add(t1, regArg, regLength)
	c.Lea(regArg, stateEdge.Plus(edgeRoom))
	for offset := -edgeRoom; offset < 0; offset += blockSize {
		c.VLoadPair(v0, v1, arm64.At(t1, offset))
		c.VStorePair(argument.at(offset), v0, v1)
	}
	c.Sub(regArg, regArg, regLength)
}

// requireRoom sets regEnd.
func (c leafWriter) requireRoom(otherwise arm64.Label) {
	c.Add(regEnd, regOut, regLength)
	c.branch(regEnd, arm64.Above, regLimit, otherwise)
}

// markEscapes fills each byte of dst at which src needs an escape. It changes V7.
func (c leafWriter) markEscapes(dst, src arm64.Vec, stops stopSet) {
	c.bytewise(arm64.EOR, arm64.V7, src, stops.flip)
	c.VLookUp(dst, vecSpecials, 4, src)
	c.bytewise(arm64.CMGE, arm64.V7, stops.bound, arm64.V7)
	c.bytewise(arm64.ORR, dst, dst, arm64.V7)
}

// escapeLoop, which is entered at start, copies blocks and returns at the end of the string. If it
// stops at a byte above ASCII, it jumps to nonASCII there.
func (c leafWriter) escapeLoop(start arm64.Label, stops stopSet, toGo, nonASCII arm64.Label) {
	const blockEnd = t4
	plain, stop, rest := c.Here(), c.NewLabel(), c.NewLabel()
	c.advance(arm64.Imm(blockSize))
	c.Bind(start)
	c.copyBlock()
	c.markEscapes(v2, v0, stops)
	c.markEscapes(v3, v1, stops)
	c.PairMask(regMarks, v2, v3, vecPairBits)
	c.Cbnz(regMarks, stop)
	c.returnIfWithin(arm64.Imm(blockSize), plain)

	// The address of the next block does not depend on the marks, so the processor can work on it
	// meanwhile.
	c.Bind(stop)
	c.Add(blockEnd, regArg, arm64.Imm(blockSize))
	mark, found := c.Here(), c.NewLabel()
	c.Ctz(t1, regMarks)
	c.returnIfWithin(t1.Lsr(1), found)
	c.Bind(found)
	c.advance(t1.Lsr(1))
	c.escapeByte(toGo, nonASCII)
	c.copyBlock()
	c.Lsr(regMarks, regMarks, t1)
	c.Lsr(regMarks, regMarks, arm64.Imm(2))
	c.Cbnz(regMarks, mark)

	c.Sub(t1, blockEnd, regArg)
	c.returnIfWithin(t1, rest)
	c.Bind(rest)
	c.Add(regOut, regOut, t1)
	c.Sub(regLength, regLength, t1)
	c.Mov(regArg, blockEnd)
	c.B(start)
}

func (c leafWriter) copyBlock() {
	c.VLoadPair(v0, v1, argument.at(0))
	c.VStorePair(out(0), v0, v1)
}

// returnIfWithin returns if the string ends within n bytes, which are copied already.
func (c leafWriter) returnIfWithin(n arm64.Operand, otherwise arm64.Label) {
	c.branch(regLength, arm64.Above, n, otherwise)
	c.Mov(regOut, regEnd)
	c.Ret()
}

// escapeByte writes the escape for the next byte, and returns if that was the last.
func (c leafWriter) escapeByte(toGo, nonASCII arm64.Label) {
	c.Load(1, t0, argument.at(0))
	if nonASCII != 0 {
		c.Tbnz(t0, 7, nonASCII)
	}
	c.Load(8, t0, inTable(unsafe.Offsetof(tables.escapes), t0, 8))
	c.Store(8, out(0), t0)
	c.Add(regOut, regOut, t0.Lsr(56))
	c.Sub(regLength, regLength, arm64.Imm(1))
	c.Cbz(regLength, c.rarely(c.Ret))
	c.Add(regArg, regArg, arm64.Imm(1))
	c.requireRoom(toGo)
}

func (c leafWriter) advance(n arm64.Operand) {
	c.Add(regArg, regArg, n)
	c.Add(regOut, regOut, n)
	c.Sub(regLength, regLength, n)
}
