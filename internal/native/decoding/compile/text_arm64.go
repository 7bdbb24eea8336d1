// This file writes the arm64 code that finds the end of a string, copies it and checks its UTF-8.

package compile

import (
	"github.com/machjson/machjson/internal/jit/arm64"
	"github.com/machjson/machjson/internal/jit/macro"
	"github.com/machjson/machjson/internal/text/utf8pairs"
)

// Registers of the string routines, which leave rStart, rTable and R9 to R12 alone.
const rIn, rOut = t3, t4

// A stopSet is two vector registers with which markStops finds quotes and control bytes; a strict
// one also finds bytes above 0x7F. Flipping bit 1 makes the quote 0x20 and keeps the control bytes
// below it. Flipping the top bit as well turns the signed comparison into an unsigned one.
type stopSet arm64.Vec

func (s stopSet) flip() arm64.Vec  { return arm64.Vec(s) }
func (s stopSet) bound() arm64.Vec { return arm64.Vec(s) + 1 }

// markStops marks in dst the bytes of src at which a plain string stops. It uses V7.
func (c leafWriter) markStops(dst, src arm64.Vec, stops stopSet) {
	c.bytewise(arm64.EOR, dst, src, stops.flip())
	c.bytewise(arm64.CMEQ, arm64.V7, src, vBackslash)
	c.bytewise(arm64.CMGT, dst, stops.bound(), dst)
	c.bytewise(arm64.ORR, dst, dst, arm64.V7)
}

// maskStops sets two bits of t0 for each stop among the 32 bytes of v0 and v1.
func (c leafWriter) maskStops() {
	c.markStops(v2, v0, currentStops)
	c.markStops(v3, v1, currentStops)
	c.PairMask(t0, v2, v3, vPairBits)
}

// shortString does what the routine text does, if the string is plain and fits a vector.
func (c leafWriter) shortString(otherwise arm64.Label) {
	c.VLoad(16, v0, input(1))
	c.markStops(v1, v0, currentStops)
	c.NibbleMask(t0, v1)
	c.Ctz(t0, t0)
	c.Lsr(t0, t0, arm64.Imm(2))
	c.Add(t1, rCursor, t0)
	c.JumpIf8(arm64.At(t1, 1), macro.NotEqual, '"', otherwise)
	if c.variant&Borrow != 0 {
		c.Load(8, t2, mShift)
		c.Lea(t2, arm64.Indexed(rCursor, t2, 1, 1))
	} else {
		c.branch(rBytes, arm64.Greater, bytesLimit, otherwise)
		c.VStore(16, arm64.At(rBytes, 0), v0)
		c.Mov(t2, rBytes)
		c.Add(rBytes, rBytes, t0)
	}
	c.Add(rCursor, t1, arm64.Imm(2))
}

func (w textWriter) write() {
	w.full, w.decline = w.NewLabel(), w.NewLabel()
	plain, finish, notQuote := w.NewLabel(), w.NewLabel(), w.NewLabel()
	w.Add(rIn, rCursor, arm64.Imm(1))
	if w.copies {
		w.escape = w.NewLabel()
		w.Mov(rOut, rBytes)
	}
	w.B(plain)
	more := w.Here()
	w.advance(arm64.Imm(32))
	w.Bind(plain)
	w.load()
	w.maskStops()
	w.Cbz(t0, more)

	w.advanceToMark()
	atStop := w.Here()
	w.branch(t2, arm64.NotEqual, arm64.Imm('"'), notQuote)
	w.Bind(finish)
	if w.copies {
		w.Mov(t2, rBytes)
		w.Sub(t0, rOut, rBytes)
		w.Mov(rBytes, rOut)
	} else {
		w.Add(t2, rCursor, arm64.Imm(1))
		w.Sub(t0, rIn, t2)
		w.Load(8, t1, mShift)
		w.Add(t2, t2, t1)
	}
	w.Add(rCursor, rIn, arm64.Imm(1))
	w.succeed()

	w.Bind(notQuote)
	if w.copies {
		w.markedEscapes(plain, atStop)
	}
	w.Tbz(t2, 7, w.escape)
	w.unicodeLoop(finish)
	if w.copies {
		w.escapes(plain)
		w.Bind(w.full)
		w.lastPiece(finish)
		w.Sub(t1, rOut, rBytes)
		w.Add(t1, t1, arm64.Imm(1))
		w.signal()
	}
	w.Bind(w.decline)
	w.Mov(t1, arm64.Imm(0))
	w.signal()
}

// advanceToMark moves to the first mark of t0, which is bit t1, and loads its byte into t2.
func (w textWriter) advanceToMark() {
	w.Ctz(t1, t0)
	w.advance(t1.Lsr(1))
	w.Load(1, t2, arm64.At(rIn, 0))
}

// lastPiece finishes the string without a vector store, if what is left of it
// is plain and fits the block. Otherwise it falls through.
func (w textWriter) lastPiece(finish arm64.Label) {
	const inEnd, outEnd = t5, t6
	no, copied := w.NewLabel(), w.NewLabel()
	w.VLoadPair(v0, v1, arm64.At(rIn, 0))
	w.maskStops()
	w.Ctz(t1, t0)
	w.Lsr(t1, t1, arm64.Imm(1))
	w.Add(inEnd, rIn, t1)
	w.Add(outEnd, rOut, t1)
	w.JumpIf8(arm64.At(inEnd, 0), macro.NotEqual, '"', no)
	w.JumpIfBits(macro.Bits8, arm64.At(rIn, -1), 0x80, no) // it may be the start of a character that is cut short
	w.Load(8, t2, mBytesEnd)
	w.branch(outEnd, arm64.Above, t2, no)
	w.branch(rBytes, arm64.AboveEq, t2, no) // not even an empty string may point past the block

	for _, size := range []int{16, 8, 4, 2, 1} { // two moves of one size cover up to twice that
		smaller := w.NewLabel()
		w.branch(t1, arm64.Below, arm64.Imm(size), smaller)
		w.move(arm64.At(rOut, 0), arm64.At(rIn, 0), size)
		w.move(arm64.At(outEnd, -size), arm64.At(inEnd, -size), size)
		w.B(copied)
		w.Bind(smaller)
	}
	w.Bind(copied)
	w.advance(t1)
	w.B(finish)
	w.Bind(no)
}

func (c leafWriter) move(dst, src arm64.Mem, size int) {
	if size == 16 {
		c.VLoad(size, v0, src)
		c.VStore(size, dst, v0)
		return
	}
	c.Load(size, t0, src)
	c.Store(size, dst, t0)
}

// checkRoom makes sure that 32 bytes can be read, and written if the routine copies.
func (w textWriter) checkRoom() {
	w.branch(rIn, arm64.AboveEq, rLimit, w.decline)
	if w.copies {
		w.branch(rOut, arm64.Greater, bytesLimit, w.full)
	}
}

// load reads 32 bytes into v0 and v1, and copies them if the routine does.
func (w textWriter) load() {
	w.checkRoom()
	w.VLoadPair(v0, v1, arm64.At(rIn, 0))
	if w.copies {
		w.VStorePair(arm64.At(rOut, 0), v0, v1)
	}
}

func (w textWriter) advance(n arm64.Operand) {
	w.Add(rIn, rIn, n)
	if w.copies {
		w.Add(rOut, rOut, n)
	}
}

// Constants of unicodeLoop.
const (
	vFirstHigh, vFirstLow, vSecondHigh, vLowHalf = arm64.V8, arm64.V9, arm64.V10, arm64.V11
	vThirdByte, vFourthByte, vTopBit             = arm64.V12, arm64.V13, arm64.V14
)

// unicodeLoop goes on from a byte above 0x7F, checking UTF-8, up to the next
// quote, backslash or control byte.
func (w textWriter) unicodeLoop(finish arm64.Label) {
	const twoTails = utf8pairs.TwoContinuations
	w.JumpIf(rIn, macro.Below, mFloor, w.decline)
	tables := utf8pairs.Tables()
	w.Lea(t0, w.Const(string(tables[0][:])+string(tables[1][:])+string(tables[2][:])+arm64.Splat(0x0F)))
	w.VLoadFour(vFirstHigh, t0)
	w.VFill(vThirdByte, 0xE0-twoTails)
	w.VFill(vFourthByte, 0xF0-twoTails)
	w.VFill(vTopBit, twoTails)

	loop, stopped := w.Here(), w.NewLabel()
	const faults, stops = v1, v2
	w.checkRoom()
	w.VLoad(16, v0, arm64.At(rIn, 0))
	if w.copies {
		w.VStore(16, arm64.At(rOut, 0), v0)
	}
	w.findFaults(faults)
	w.markStops(stops, v0, laxStops)
	w.bytewise(arm64.ORR, v3, faults, stops)
	w.AnySet(t0, v3, v3)
	w.Cbnz(t0, stopped)
	w.advance(arm64.Imm(16))
	w.B(loop)

	w.Bind(stopped)
	w.bytewise(arm64.CMTST, faults, faults, faults)
	w.NibbleMask(t1, faults)
	w.NibbleMask(t0, stops)
	w.Sub(t2, t0, arm64.Imm(1))
	w.Eor(t2, t2, t0)
	w.Tst(t1, t2) // faults past the stop belong to something else
	w.BIf(arm64.NotEqual, w.decline)
	w.Ctz(t0, t0)
	w.advance(t0.Lsr(2))
	w.JumpIf8(arm64.At(rIn, 0), macro.Equal, '"', finish)
	w.B(w.escape)
}

// findFaults leaves a byte of dst zero unless that of v0 is wrong after those before it in the
// input. It uses v2 and v3.
func (w textWriter) findFaults(dst arm64.Vec) {
	w.VLoad(16, v2, arm64.At(rIn, -1))
	w.VShift(arm64.USHR, arm64.B16, dst, v2, 4)
	w.bytewise(arm64.AND, v2, v2, vLowHalf)
	w.VShift(arm64.USHR, arm64.B16, v3, v0, 4)
	w.VLookUp(dst, vFirstHigh, 1, dst)
	w.VLookUp(v2, vFirstLow, 1, v2)
	w.VLookUp(v3, vSecondHigh, 1, v3)
	w.bytewise(arm64.AND, dst, dst, v2)
	w.bytewise(arm64.AND, dst, dst, v3)

	// A third or fourth byte must show two continuations, and nothing else may show anything.
	w.VLoad(16, v2, arm64.At(rIn, -2))
	w.VLoad(16, v3, arm64.At(rIn, -3))
	w.bytewise(arm64.UQSUB, v2, v2, vThirdByte)
	w.bytewise(arm64.UQSUB, v3, v3, vFourthByte)
	w.bytewise(arm64.ORR, v2, v2, v3)
	w.bytewise(arm64.AND, v2, v2, vTopBit)
	w.bytewise(arm64.EOR, dst, dst, v2)
}
