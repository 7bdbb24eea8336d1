package main

import (
	. "github.com/mmcloughlin/avo/build"
)

func findHTML() {
	kernel("findHTMLKernel", "func(b []byte, i int) (at int, found bool)")
	isHTML := anyOf(memberOf(inRegister(setTable("html", "<>&"))), is(0xe2))
	w := startWalk()
	hits := w.b.mask(isHTML)
	TESTQ(hits, hits)
	JNE(to("hit"))
	w.advance()
	w.finish(nil, false)
	label("hit")
	w.finish(lowest(hits), true)
}

func findStringStop() {
	kernel("findStringStopKernel", "func(b []byte, i int) (at int, found bool, nonASCII uint64)")
	isStop, seen := stringStopTest(), GP64()
	XORL(seen.As32(), seen.As32())
	w := startWalk()
	stops, high := w.b.mask(isStop), w.b.mask(itself)
	TESTQ(stops, stops)
	JNE(to("hit"))
	ORQ(high, seen)
	w.glide(isStop, func() { ORQ(w.b.some(), seen) })
	label("paused")
	Store(seen, Return("nonASCII"))
	w.finish(nil, false)
	label("hit")
	ORQ(both(upTo(stops), high), seen)
	Store(seen, Return("nonASCII"))
	w.finish(lowest(stops), true)
}
