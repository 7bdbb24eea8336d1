// This file writes indented text, from the marks that markLayout has made.

package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// An indenter has the registers of indentKernel. They move past a mark only once it is sure to be
// finished, so the label "done" can hand any mark over to Go.
type indenter struct {
	from, dst, width, depth GPVirtual
	margin                  GPVirtual
	readable                Mem // a vector can be loaded at any address of the input below this
}

func indent() {
	kernel("indentKernel", "func(p *[6]uint64, dst, src, margin []byte, words []uint64, base int) (finished int)")
	const (
		maxDepth   = 10000
		longestRun = 4096
	)
	progress := func(n int) Mem { return Mem{Base: Load(Param("p"), GP64()), Disp: 8 * n} } // as in the Go type
	src, out := resolve(Param("src").Base()), resolve(Param("dst").Base())
	x := indenter{dst: clone(progress(0)), from: clone(progress(1)), width: clone(progress(2)), depth: clone(progress(3))}
	unit, unitSize := spill(clone(progress(4))), spill(clone(progress(5)))
	ADDQ(out, x.dst)
	ADDQ(src, x.from)
	x.margin, x.readable = clone(resolve(Param("margin").Base())), spill(readableEnd())
	writable := clone(out)
	ADDQ(resolve(Param("dst").Len()), writable)
	lastWritable := spill(address(Mem{Base: writable, Disp: -64}))
	block, word, finished := clone(src), GP64(), zero()
	ADDQ(resolve(Param("base")), block)

	label("word")
	MOVQ(Mem{Base: clone(resolve(Param("words").Base())), Index: finished, Scale: 8}, word)
	TESTQ(word, word)
	JEQ(to("next_word"))
	label("mark")
	at := lowest(word)
	ADDQ(block, at)
	run := clone(at)
	SUBQ(x.from, run)
	JCS(to("next_mark"))
	CMPQ(run, U32(longestRun))
	JHI(to("done"))
	CMPQ(at, x.readable)
	JCC(to("done"))
	mark := address(Mem{Base: x.dst, Index: run, Scale: 1}) // where it goes in the output
	CMPQ(address(Mem{Base: mark, Index: x.width, Scale: 1}), lastWritable)
	JHI(to("done"))
	copyVectors("run", x.dst, x.from, run)
	MOVQ(mark, x.dst)
	MOVQ(at, x.from)
	c := GP64()
	MOVBQZX(Mem{Base: at}, c)
	INCQ(at)
	CMPL(c.As32(), U8(':'))
	JNE(to("not_colon"))
	MOVB(U8(' '), Mem{Base: x.dst, Disp: 1})
	ADDQ(U8(2), x.dst)
	label("passed")
	MOVQ(at, x.from)
	label("next_mark")
	BLSRQ(word, word)
	JNE(to("mark"))
	label("next_word")
	ADDQ(U8(64), block)
	INCQ(finished)
	CMPQ(finished, resolve(Param("words").Len()))
	JCS(to("word"))
	JMP(to("done"))

	label("not_colon")
	CMPL(c.As32(), U8(','))
	JHI(to("bracket"))
	JCS(to("space"))
	label("break_line")
	INCQ(x.dst)
	x.writeMargin("after")
	JMP(to("passed"))

	label("space")
	TESTQ(x.depth, x.depth)
	JEQ(to("done"))
	x.skipSpace("between", at)
	JMP(to("passed"))

	label("bracket")
	TESTL(U32('['&^']'), c.As32())
	JNE(to("opener"))
	TESTQ(x.depth, x.depth)
	JEQ(to("done"))
	DECQ(x.depth)
	SUBQ(unitSize, x.width)
	x.writeMargin("before")
	label("closer")
	MOVB(c.As8(), Mem{Base: x.dst})
	INCQ(x.dst)
	JMP(to("passed"))

	label("opener")
	CMPQ(x.depth, U32(maxDepth))
	JCC(to("done"))
	CMPQ(address(Mem{Base: x.width, Disp: 8 + 32}), resolve(Param("margin").Len()))
	JHI(to("done"))
	x.skipSpace("inside", at)
	ADDL(U8(']'-'['), c.As32())
	CMPB(c.As8(), Mem{Base: at})
	JEQ(to("empty"))
	MOVQ(clone(unit), Mem{Base: x.margin, Index: x.width, Scale: 1})
	ADDQ(unitSize, x.width)
	INCQ(x.depth)
	JMP(to("break_line"))
	label("empty")
	INCQ(at)
	INCQ(x.dst)
	JMP(to("closer"))

	Comment("The last vector that was copied may hold bytes from beyond the input, which must not stay.")
	label("done")
	blank := YMM()
	VPXOR(blank, blank, blank)
	VMOVDQU(blank, Mem{Base: x.dst})
	SUBQ(out, x.dst)
	SUBQ(src, x.from)
	for n, r := range []GPVirtual{x.dst, x.from, x.width, x.depth} {
		MOVQ(r, progress(n))
	}
	Store(finished, Return("finished"))
	leave()
}

// readableEnd returns the end of src, or a vector less if a load could reach into the next page.
func readableEnd() GPVirtual {
	end := clone(resolve(Param("src").Base()))
	ADDQ(resolve(Param("src").Len()), end)
	offset, early := address(Mem{Base: end, Disp: -1}), address(Mem{Base: end, Disp: -32})
	ANDL(U32(pageSize-1), offset.As32())
	CMPL(offset.As32(), U32(pageSize-32))
	CMOVQHI(early, end)
	return end
}

// copyVectors copies whole vectors, up to the one that holds the byte at the offset last.
func copyVectors(name string, dst, src, last GPVirtual) {
	n := zero()
	label(name)
	VMOVDQU(inRegister(Mem{Base: src, Index: n, Scale: 1}), Mem{Base: dst, Index: n, Scale: 1})
	ADDQ(U8(32), n)
	CMPQ(n, last)
	JLS(to(name))
}

func (x indenter) writeMargin(name string) {
	copyVectors(name, x.dst, x.margin, x.width)
	ADDQ(x.width, x.dst)
}

// skipSpace moves at to a byte that is not space. If it finds none, it goes to the label "done".
func (x indenter) skipSpace(name string, at GPVirtual) {
	label(name)
	CMPQ(at, x.readable)
	JCC(to("done"))
	CMPB(Mem{Base: at}, U8(' '))
	JHI(to(name + "_skipped"))
	others := vectorMask(spaceTest(), inRegister(Mem{Base: at}))
	NOTQ(others)
	TZCNTQ(others, others)
	JEQ(to("done")) // a control byte, which valid text does not have here
	ADDQ(others, at)
	JMP(to(name))
	label(name + "_skipped")
}
