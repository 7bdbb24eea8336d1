// This file writes the amd64 code that finds the end of a string, copies it and checks its UTF-8.

package compile

import (
	"github.com/machjson/machjson/internal/jit/amd64"
	"github.com/machjson/machjson/internal/jit/macro"
	"github.com/machjson/machjson/internal/text/utf8pairs"
)

// Registers of the string routines.
const (
	rIn  = amd64.R13
	rOut = amd64.R15
)

// stopConstants returns the operands with which markStops finds quotes and
// control bytes, and perhaps bytes above 0x7F. Flipping bit 1 makes the quote
// 0x20 and keeps the control bytes below it. Flipping the top bit as well
// turns the signed comparison into an unsigned one.
func (c leafWriter) stopConstants(stopAtHigh bool) (flip, bound amd64.Operand) {
	if stopAtHigh {
		return c.Splat(0x02), c.Splat(0x21)
	}
	return c.Splat(0x82), c.Splat(0xA1)
}

// markStops marks in AX the bytes of Y0 at which a plain string stops. It uses Y1 to Y3.
func (c leafWriter) markStops(flip, bound amd64.Operand) {
	limit, isRegister := bound.(amd64.Vec)
	if !isRegister {
		limit = amd64.Y3
		c.VLoad(limit, bound)
	}
	c.V(amd64.VPXOR, amd64.Y1, amd64.Y0, flip)
	c.V(amd64.VPCMPEQB, amd64.Y2, amd64.Y0, yBackslash)
	c.V(amd64.VPCMPGTB, amd64.Y1, limit, amd64.Y1)
	c.V(amd64.VPOR, amd64.Y1, amd64.Y1, amd64.Y2)
	c.VMask(ax, amd64.Y1)
}

// shortString does what the routine text does, if the string is plain and shorter than a vector.
func (c leafWriter) shortString(otherwise amd64.Label) {
	c.VLoad(amd64.Y0, input(1))
	c.markStops(yFlip, yBound)
	c.Tzcnt32(ax, ax)
	c.Cmp8(amd64.Indexed(rCursor, ax, 1, 1), amd64.Imm('"'))
	c.J(amd64.NotEqual, otherwise)
	if c.variant&Borrow != 0 {
		c.Lea(dx, input(1))
		c.Add(dx, mShift)
	} else {
		c.Cmp(rBytes, mBytesLimit)
		c.J(amd64.Greater, otherwise)
		c.VStore(amd64.At(rBytes, 0), amd64.Y0)
		c.Mov(dx, rBytes)
		c.Add(rBytes, ax)
	}
	c.Lea(rCursor, amd64.Indexed(rCursor, ax, 1, 2))
}

func (w textWriter) write() {
	w.full, w.decline = w.NewLabel(), w.NewLabel()
	stopped, finish, high := w.NewLabel(), w.NewLabel(), w.NewLabel()
	w.Lea(rIn, input(1))
	if w.copies {
		w.escape = w.NewLabel()
		w.Mov(rOut, rBytes)
	}
	plain := w.Here()
	w.load()
	w.markStops(yFlip, yBound)
	w.Test32(ax, ax)
	w.J(amd64.NotZero, stopped)
	w.advance(amd64.Imm(32))
	w.Jmp(plain)

	w.Bind(stopped)
	w.Tzcnt32(cx, ax)
	w.advance(cx)
	atStop := w.Here()
	w.Cmp8(amd64.At(rIn, 0), amd64.Imm('"'))
	w.J(amd64.NotEqual, high)
	w.Bind(finish)
	if w.copies {
		w.Mov(dx, rBytes)
		w.Mov(rBytes, rOut)
		w.Mov(ax, rOut)
		w.Sub(ax, dx)
	} else {
		w.Lea(dx, input(1))
		w.Mov(ax, rIn)
		w.Sub(ax, dx)
		w.Add(dx, mShift)
		w.Clc()
	}
	w.Lea(rCursor, amd64.At(rIn, 1))
	w.Ret()

	w.Bind(high)
	if w.copies {
		w.markedEscapes(plain, atStop)
	}
	w.Cmp8(amd64.At(rIn, 0), amd64.Imm(0))
	w.J(amd64.GreaterEq, w.escape)
	w.unicodeLoop(finish)
	if w.copies {
		w.escapes(plain)
	}

	w.Bind(w.full)
	if w.copies {
		w.lastPiece(finish)
	}
	w.Lea(cx, amd64.At(rOut, 1))
	w.Sub(cx, rBytes)
	w.Stc()
	w.Ret()
	w.Bind(w.decline)
	w.Xor32(cx, cx)
	w.Stc()
	w.Ret()
}

// lastPiece finishes the string without a vector store, if what is left of it
// is plain and fits the block. Otherwise it falls through.
func (w textWriter) lastPiece(finish amd64.Label) {
	no := w.NewLabel()
	w.VLoad(amd64.Y0, amd64.At(rIn, 0))
	w.markStops(yFlip, yBound)
	w.Tzcnt32(cx, ax)
	w.Cmp8(amd64.Indexed(rIn, cx, 1, 0), amd64.Imm('"'))
	w.J(amd64.NotEqual, no)
	w.Cmp8(amd64.At(rIn, -1), amd64.Imm(0)) // it may be the start of a character that is cut short
	w.J(amd64.Less, no)
	w.Lea(ax, amd64.Indexed(rOut, cx, 1, 0))
	w.Cmp(ax, mBytesEnd)
	w.J(amd64.Above, no)
	w.Cmp(rBytes, mBytesEnd) // not even an empty string may point past the block
	w.J(amd64.AboveEq, no)
	copied := w.NewLabel()
	for _, size := range []int{16, 8, 4, 2, 1} { // two moves of one size cover up to twice that
		smaller := w.NewLabel()
		w.Cmp32(cx, amd64.Imm(size))
		w.J(amd64.Below, smaller)
		w.move(amd64.At(rOut, 0), amd64.At(rIn, 0), size)
		w.move(amd64.Indexed(rOut, cx, 1, -size), amd64.Indexed(rIn, cx, 1, -size), size)
		w.Jmp(copied)
		w.Bind(smaller)
	}
	w.Bind(copied)
	w.advance(cx)
	w.Jmp(finish)
	w.Bind(no)
}

func (c leafWriter) move(dst, src amd64.Mem, size int) {
	if size == 16 {
		c.VLoad(amd64.X0, src)
		c.VStore(dst, amd64.X0)
		return
	}
	c.Mov(ax, src)
	c.Store(macro.Size(size), dst, ax)
}

// checkRoom makes sure that a vector can be read, and written if the routine copies.
func (w textWriter) checkRoom() {
	w.Cmp(rIn, rLimit)
	w.J(amd64.AboveEq, w.decline)
	if w.copies {
		w.Cmp(rOut, mBytesLimit)
		w.J(amd64.Greater, w.full)
	}
}

func (w textWriter) load() {
	w.checkRoom()
	w.VLoad(amd64.Y0, amd64.At(rIn, 0))
	if w.copies {
		w.VStore(amd64.At(rOut, 0), amd64.Y0)
	}
}

func (w textWriter) advance(n amd64.Operand) {
	w.Add(rIn, n)
	if w.copies {
		w.Add(rOut, n)
	}
}

// unicodeLoop goes on from a byte above 0x7F, checking UTF-8, up to the next
// quote, backslash or control byte.
func (w textWriter) unicodeLoop(finish amd64.Label) {
	const yFirstHigh, yFirstLow, ySecondHigh, yLowHalf, yFlipLax, yBoundLax = amd64.Y6, amd64.Y7, amd64.Y8, amd64.Y9, amd64.Y10, amd64.Y11
	const yFaults, yTemp = amd64.Y4, amd64.Y5
	const twoTails = utf8pairs.TwoContinuations
	w.Cmp(rIn, mFloor)
	w.J(amd64.Below, w.decline)
	tables := utf8pairs.Tables()
	flip, bound := w.stopConstants(false)
	w.VLoad(yFirstHigh, w.Splat(tables[0][:]...))
	w.VLoad(yFirstLow, w.Splat(tables[1][:]...))
	w.VLoad(ySecondHigh, w.Splat(tables[2][:]...))
	w.VLoad(yLowHalf, w.Splat(0x0F))
	w.VLoad(yFlipLax, flip)
	w.VLoad(yBoundLax, bound)
	byHighHalf := func(dst, table, src amd64.Vec) {
		w.VShift(amd64.VPSRLW, dst, src, 4)
		w.V(amd64.VPAND, dst, dst, yLowHalf)
		w.V(amd64.VPSHUFB, dst, table, dst)
	}

	loop, stopped := w.Here(), w.NewLabel()
	w.load()
	w.VLoad(yTemp, amd64.At(rIn, -1))
	byHighHalf(yFaults, yFirstHigh, yTemp)
	w.V(amd64.VPAND, yTemp, yTemp, yLowHalf)
	w.V(amd64.VPSHUFB, yTemp, yFirstLow, yTemp)
	w.V(amd64.VPAND, yFaults, yFaults, yTemp)
	byHighHalf(yTemp, ySecondHigh, amd64.Y0)
	w.V(amd64.VPAND, yFaults, yFaults, yTemp)
	// A third or fourth byte must show twoTails, and nothing else may show anything.
	w.VLoad(yTemp, amd64.At(rIn, -2))
	w.VLoad(amd64.Y1, amd64.At(rIn, -3))
	w.V(amd64.VPSUBUSB, yTemp, yTemp, w.Splat(0xE0-twoTails))
	w.V(amd64.VPSUBUSB, amd64.Y1, amd64.Y1, w.Splat(0xF0-twoTails))
	w.V(amd64.VPOR, yTemp, yTemp, amd64.Y1)
	w.V(amd64.VPAND, yTemp, yTemp, w.Splat(twoTails))
	w.V(amd64.VPCMPEQB, yFaults, yFaults, yTemp)
	w.VMask(cx, yFaults)
	w.markStops(yFlipLax, yBoundLax)
	w.Not32(cx)
	w.Mov32(dx, ax)
	w.Or32(dx, cx)
	w.J(amd64.NotZero, stopped)
	w.advance(amd64.Imm(32))
	w.Jmp(loop)

	w.Bind(stopped)
	w.Blsmsk(dx, ax) // faults past the stop belong to something else
	w.Test32(cx, dx)
	w.J(amd64.NotZero, w.decline)
	w.Tzcnt32(ax, ax)
	w.advance(ax)
	w.Cmp8(amd64.At(rIn, 0), amd64.Imm('"'))
	w.J(amd64.Equal, finish)
	w.Jmp(w.escape)
}
