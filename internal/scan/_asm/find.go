package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const findSignature = "func(b []byte, i int) (at int, found bool)"

// find emits a search for the first byte in the mask that hits returns.
func find(hits func(block) GPVirtual) {
	w := startWalk()
	Label("block")
	m := hits(loadBlock(w.p))
	ANDQ(w.live, m)
	JNE(LabelRef("hit"))
	w.advance("block")
	w.finish(nil, false)
	Label("hit")
	w.finish(lowest(m), true)
}

func findSpaceEnd() {
	kernel("findSpaceEndKernel", findSignature)
	isSpace := spaceTest()
	find(func(b block) GPVirtual {
		m := b.mask(isSpace)
		NOTQ(m)
		return m
	})
}

func findHTML() {
	kernel("findHTMLKernel", findSignature)
	isHTML := anyOf(memberOf(inRegister(setTable("html", "<>&"))), is(0xe2))
	find(func(b block) GPVirtual { return b.mask(isHTML) })
}

func findStringStop() {
	kernel("findStringStopKernel", "func(b []byte, i int) (at int, found bool, nonASCII uint64)")
	isStop := anyOf(memberOf(inRegister(setTable("string_stops", `"\`))), isControl)
	w, seen := startWalk(), GP64()
	XORL(seen.As32(), seen.As32())
	Label("block")
	b := loadBlock(w.p)
	stops, high := b.mask(isStop), b.mask(itself)
	ANDQ(w.live, high)
	ANDQ(w.live, stops)
	JNE(LabelRef("hit"))
	ORQ(high, seen)
	w.advance("block")
	Store(seen, Return("nonASCII"))
	w.finish(nil, false)
	Label("hit")
	ORQ(both(upTo(stops), high), seen)
	Store(seen, Return("nonASCII"))
	w.finish(lowest(stops), true)
}
