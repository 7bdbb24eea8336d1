package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// eachBlock emits a loop over src, whose length is a positive multiple of 64, and then done.
// body gets the block's address, its bytes, and which of them are space and in strings.
func eachBlock(body func(p Register, b block, spaces, inside GPVirtual), done func()) {
	c, p, end := loadCarried(), GP64(), GP64()
	Load(Param("src").Base(), p)
	Load(Param("src").Len(), end)
	ADDQ(p, end)
	f, isSpace := newQuoteFinder(c.escaped()), spaceTest()
	label("block")
	b := loadBlock(p)
	inside := stringBytes(f.find(b), c.inString())
	body(p, b, without(b.mask(isSpace), inside), inside)
	ADDQ(U8(64), p)
	CMPQ(p, end)
	JCS(to("block"))
	done()
	leave()
	f.detour()
}

// squeeze appends to dst those of the size bytes at src that have a bit in keep, which it uses up.
// dst may overlap them from below: no store reaches a word that is still to be loaded.
func squeeze(dst, src Register, size int, keep GPVirtual) {
	lowBits := GP64()
	MOVQ(U64(0x0101010101010101), lowBits)
	for offset := 0; offset < size; offset += 8 {
		kept, word := GP64(), clone(Mem{Base: src, Disp: offset})
		PDEPQ(lowBits, keep, kept)
		SHRQ(U8(8), keep)
		n := count(kept)
		IMUL3Q(U32(0xff), kept, kept)
		PEXTQ(kept, word, word)
		MOVQ(word, Mem{Base: dst})
		ADDQ(n, dst)
	}
}

func compact() {
	kernel("compactKernel", "func(c *[7]uint64, dst, src []byte) (written int)")
	dst := Load(Param("dst").Base(), GP64())
	eachBlock(func(p Register, _ block, keep, _ GPVirtual) {
		NOTQ(keep)
		squeeze(dst, p, 64, keep)
	}, func() {
		SUBQ(Load(Param("dst").Base(), GP64()), dst)
		Store(dst, Return("written"))
	})
}

func markLayout() {
	kernel("markLayoutKernel", "func(c *[7]uint64, dst []uint64, src []byte)")
	dst := Load(Param("dst").Base(), GP64())
	isSeparator := separatorTest()
	isBracket := anyOf(is('{'), is('}'))
	eachBlock(func(_ Register, b block, spaces, inside GPVirtual) {
		marks := without(b.mask(anyOf(isSeparator, func(v Register) Register {
			return isBracket(or(splat(0x20), v))
		})), inside)
		ORQ(without(spaces, address(Mem{Base: spaces, Index: spaces, Scale: 1})), marks)
		MOVQ(marks, Mem{Base: dst})
		ADDQ(U8(8), dst)
	}, func() {})
}
