// This file checks that each closing bracket of a window has the context of its opening one.

package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// brackets has a bit in places for each opener, or each closer, and its context in the same bit of contexts.
type brackets struct{ places, contexts GPVirtual }

// levels has the contexts of some containers that lie within each other, the outermost in the lowest bit.
type levels struct{ count, contexts GPVirtual }

// matchBrackets pairs off the brackets of the window, and then matches the rest with the open levels.
func (v *validator) matchBrackets(prefix string, openers, closers brackets) {
	union(openers.places, closers.places)
	JEQ(to(prefix + "matched"))
	opened := pairOff(prefix, openers, closers)
	union(opened.count, closers.places)
	JEQ(to(prefix + "matched"))
	v.popAndPush(collect(prefix, closers), opened)
	label(prefix + "matched")
}

// pairOff takes out all the openers, and the closers that match them. It returns the levels that stay open.
//
// In a round each opener hands its context to the next bracket, through the borrow of a subtraction.
// A closer that gets one compares it with its own, and is done. An opener that gets one keeps it in
// place of its own, and the first of each run, which gets none, is done. A context that leaves the
// window is that of the innermost level still open. So there are as many rounds as the containers nest.
func pairOff(prefix string, openers, closers brackets) levels {
	opened := levels{zero(), zero()}
	label(prefix + "round")
	ANDQ(openers.places, openers.contexts)
	ADDQ(openers.contexts, openers.contexts)
	missed := union(openers.places, closers.places) // will lose the brackets that get a context
	notInObject := clone(missed)                    // will lose those that get an object's
	leaves := address(Mem{Base: openers.places, Index: openers.places, Scale: 1})
	SUBQ(leaves, missed)
	SBBQ(leaves, leaves)
	SUBQ(leaves, opened.count)
	ANDQ(opened.contexts, leaves)
	SUBQ(openers.contexts, notInObject)
	ADCQ(leaves, opened.contexts)

	ANDNQ(openers.places, notInObject, openers.contexts)
	XORQ(closers.contexts, notInObject)
	ORQ(missed, notInObject)
	without(closers.places, notInObject)
	JNE(to("decline"))
	ANDQ(missed, closers.places)
	ANDNQ(openers.places, missed, openers.places)
	JNE(to(prefix + "round"))
	return opened
}

// collect returns the levels that the closers end.
func collect(prefix string, closers brackets) levels {
	closed := levels{GP64(), zero()}
	POPCNTQ(closers.places, closed.count)
	JEQ(to(prefix + "collected"))
	label(prefix + "collect")
	BTQ(lowest(closers.places), closers.contexts)
	ADCQ(closed.contexts, closed.contexts)
	BLSRQ(closers.places, closers.places)
	JNE(to(prefix + "collect"))
	label(prefix + "collected")
	return closed
}

// popAndPush ends some levels and starts others. The kernel's parameter holds the context of each open
// level, the outermost in the lowest bit.
func (v *validator) popAndPush(closed, opened levels) {
	level := clone(v.c.levels())
	SUBQ(closed.count, level)
	JCS(to("decline"))
	ADDQ(level, opened.count)
	MOVQ(opened.count, v.c.levels())
	at := clone(level)
	SHRQ(U8(3), at)
	ANDL(U8(7), level.As32())
	CMPQ(address(Mem{Base: at, Disp: 8}), resolve(Param("contexts").Len()))
	SETHI(v.c.outOfRoom())
	JHI(to("decline"))
	ADDQ(resolve(Param("contexts").Base()), at)

	differs := GP64()
	SHRXQ(level, Mem{Base: at}, differs)
	XORQ(closed.contexts, differs)
	BZHIQ(closed.count, differs, differs)
	JNE(to("decline"))

	SHLXQ(level, opened.contexts, opened.contexts)
	BZHIQ(level, Mem{Base: at}, level)
	ORQ(level, opened.contexts)
	MOVQ(opened.contexts, Mem{Base: at})
}
