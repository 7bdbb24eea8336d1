// This file visits the input in aligned blocks, a piece at a time.

package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// pieceSize bounds the work of one call, because assembly cannot be preempted.
const pieceSize = 64 << 10

// pageSize is the smallest unit of memory that can be unreadable.
const pageSize = 4096

// A walk visits the aligned blocks that hold one piece of b[i:]. An aligned block lies within
// one page, so it can be read even where it reaches outside b.
type walk struct {
	p         GPVirtual // the address of the current block
	b         block
	stop, end Mem
}

// startWalk emits the head of the loop. The bytes before b[i] are replaced by spaces.
func startWalk() walk {
	w := walk{p: GP64()}
	base, end, stop := GP64(), GP64(), GP64()
	Load(Param("b").Base(), base)
	Load(Param("b").Len(), end)
	Load(Param("i"), w.p)
	ADDQ(base, end)
	ADDQ(base, w.p)
	skew := clone(w.p)
	ANDQ(I8(-64), w.p)
	LEAQ(Mem{Base: w.p, Disp: pieceSize}, stop)
	CMPQ(end, stop)
	CMOVQCS(end, stop)
	w.stop, w.end = spill(stop), spill(end)

	w.b = loadFrom(w.p, skew)
	JMP(to("loaded"))
	label("block")
	w.load()
	label("loaded")
	return w
}

// loadFrom loads the block at p, with spaces in place of the bytes before the address start.
func loadFrom(p, start GPVirtual) block {
	spaces := inRegister(splat(' '))
	if wide {
		keep, k := GP64(), K()
		MOVQ(I32(-1), keep)
		SHLXQ(start, keep, keep)
		KMOVQ(keep, k)
		VMOVDQU8(Mem{Base: p}, k, spaces)
		return block{spaces}
	}
	ANDL(U8(63), start.As32())
	keep := address(ramp().Offset(64))
	SUBQ(start, keep)
	b := loadBlock(keep)
	for half, v := range b {
		VPBLENDVB(v, Mem{Base: p, Disp: 32 * half}, spaces, v)
	}
	return b
}

func (w walk) load() {
	for half, v := range w.b {
		move(Mem{Base: w.p, Disp: 32 * half}, v)
	}
}

// advance goes on to the next block, or falls through at the end of the piece.
func (w walk) advance() {
	ADDQ(U8(64), w.p)
	CMPQ(w.p, w.stop)
	JCS(to("block"))
}

// loadNext loads the next block, or goes to the label "paused" at the end of the piece.
func (w walk) loadNext() {
	ADDQ(U8(64), w.p)
	CMPQ(w.p, w.stop)
	JCC(to("paused"))
	w.load()
}

// glide advances in a short loop over the blocks in which no byte passes stops, and calls passed,
// if not nil, for each. It goes to the label "loaded", or to "paused" at the end of the piece.
func (w walk) glide(stops test, passed func()) {
	label("glide")
	w.loadNext()
	some := w.b.each(stops).some()
	TESTQ(some, some)
	JNE(to("loaded"))
	if passed != nil {
		passed()
	}
	JMP(to("glide"))
}

// finish returns the offset of the current block plus extra, which may be nil.
func (w walk) finish(extra Op, found bool) {
	base, flag := GP64(), GP32()
	Load(Param("b").Base(), base)
	SUBQ(base, w.p)
	if extra != nil {
		ADDQ(extra, w.p)
	}
	Store(w.p, Return("at"))
	if found {
		MOVL(U32(1), flag)
	} else {
		XORL(flag, flag)
	}
	Store(flag.As8(), Return("found"))
	leave()
}

// carried is the layout of the Go type of that name: what one block hands to the next.
type carried struct{ base Register }

func loadCarried() carried { return carried{Load(Param("c"), GP64())} }

func (c carried) word(n int) Mem { return Mem{Base: c.base, Disp: 8 * n} }
func (c carried) nesting() Mem   { return c.word(0) }
func (c carried) commas() Mem    { return c.word(1) }
func (c carried) inString() Mem  { return c.word(2) } // all ones or zero
func (c carried) escaped() Mem   { return c.word(3) } // 1 if the next block starts with an escaped byte
func (c carried) hexDue() Mem    { return c.word(4) } // the bytes of the next block that belong to a \u
func (c carried) bit(n int) Mem  { return c.word(5).Offset(n) }
