// This file is the main loop of the validator. For each block of 64 bytes it finds the strings,
// checks what stands in and between them, and lists the block's tokens. The order of the tokens is
// checked apart from that, in tokens.go, once for several blocks.

package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// reach is how many bytes the validator may read from the start of a block. It classifies the next
// block early, and looks into it for the rest of a literal or an exponent.
const reach = 128

// validation is the layout of the Go type of that name.
type validation struct{ carried }

func (c validation) spaces() Mem      { return c.commas() }    // not zero after space outside strings
func (c validation) inScalar() Mem    { return c.word(6) }     // 1 if the last block ended in a number or literal
func (c validation) listed() Mem      { return c.word(7) }     // how many tokens the window holds
func (c validation) outermost() Mem   { return c.word(8) }     // the value's first bracket, while the window has it
func (c validation) window(n int) Mem { return c.word(9 + n) } // one of the planes
func (c validation) levels() Mem      { return c.word(12) }    // how many of the contexts are in use
func (c validation) outOfRoom() Mem   { return c.word(13) }

// A validator goes to the label "decline" at the first fault that lies before the value's end.
type validator struct {
	walk
	c validation

	inString, inScalar, listed GPVirtual // the carries that stay in registers

	// The validator sets stop to zero for the last block that it needs to see. If that is because the
	// value ends there, closedAt has the address of its last byte.
	closedAt Mem
}

// A blockMasks describes one block. Its members are narrowed down as the validator goes on.
type blockMasks struct {
	classMasks[GPVirtual]
	saved          classMasks[Mem] // as they were at first
	quotes, inside GPVirtual       // inside has the strings, without their closing quotes
}

// validate emits the body of a kernel for a container whose end is found by the given means.
func validate(newEnd func(*validator) valueEnd) {
	c := validation{loadCarried()}
	v := &validator{c: c, inString: clone(c.inString()), inScalar: clone(c.inScalar()), listed: clone(c.listed())}
	v.closedAt = AllocLocal(8)
	MOVQ(I32(0), v.closedAt)
	end := newEnd(v)
	classifier, classes := newClassifier(), block{YMM(), YMM()}
	packer := newPacker(v, classifier)

	v.walk = startUnalignedWalk()
	classifier.classify(v.b, classes)
	label("classified")
	m, checkText := v.findStrings(classes)
	Comment("The classes take long to arrive, so those of the next block are ordered now.")
	classifier.classify(loadBlock(address(Mem{Base: v.p, Disp: 64})), classes)

	ORQ(m.inside, m.special)
	leads, trails := without(m.lead, m.special), without(m.trail, m.special)
	locateEnd := end.watch(leads, trails)
	label("bounded")
	blanks := without(m.saved.variant, union(m.saved.lead, m.saved.trail))
	end.noteSpace(blanks, m.inside)

	tokens, scalars := union(leads, trails), blanks
	for _, other := range []GPVirtual{m.inside, m.quotes, tokens} {
		ORQ(other, scalars)
	}
	variants := both(m.saved.variant, scalars)
	NOTQ(scalars)
	ORQ(both(m.inside, m.quotes), tokens)
	afterScalars := address(Mem{Base: v.inScalar, Index: scalars, Scale: 2})
	MOVQ(scalars, v.inScalar)
	SHRQ(U8(63), v.inScalar)
	ORQ(without(scalars, afterScalars), tokens)

	checkFullWindow := packer.list(planes{leads, trails, variants}, tokens, scalars, afterScalars)
	checkOddScalars := v.checkScalars(scalars, afterScalars, m.saved)
	ADDQ(U8(64), v.p)
	CMPQ(v.p, v.stop)
	JCS(to("classified"))

	label("paused")
	checkSettledWindow := packer.settle()
	CMPQ(v.closedAt, U8(0))
	JEQ(to("unfinished"))
	v.checkLastWindows()
	MOVQ(v.closedAt, v.p)
	v.finish(nil, true)

	last := locateEnd()
	Comment("What follows the value is passed as if it were the plain text of a string.")
	MOVQ(address(Mem{Base: v.p, Index: last, Scale: 1}), v.closedAt)
	MOVQ(I32(0), v.stop)
	beyond := GP64()
	MOVQ(I32(-2), beyond)
	SHLXQ(last, beyond, beyond)
	for _, own := range []GPVirtual{leads, trails, m.quotes} {
		ANDNQ(own, beyond, own)
	}
	ORQ(beyond, m.inside)
	JMP(to("bounded"))

	checkOddScalars()
	checkFullWindow()
	checkSettledWindow()
	checkText()

	label("unfinished")
	CMPQ(v.stop, U8(0))
	JEQ(to("decline"))
	end.save()
	MOVQ(v.inString, c.inString())
	MOVQ(v.inScalar, c.inScalar())
	MOVQ(v.listed, c.listed())
	v.finish(nil, false)
	label("decline")
	MOVQ(v.end, v.p)
	v.finish(nil, false)
}

// startUnalignedWalk is startWalk for blocks that start at b[i], so that a short value takes as few
// of them as it can. It pauses before a block that would reach into the page after b's capacity.
func startUnalignedWalk() walk {
	w := walk{p: clone(resolve(Param("i")))}
	base := clone(resolve(Param("b").Base()))
	end, unsafeFrom := clone(resolve(Param("b").Len())), clone(resolve(Param("b").Cap()))
	ADDQ(base, w.p)
	ADDQ(base, end)
	LEAQ(Mem{Base: base, Index: unsafeFrom, Scale: 1, Disp: -1}, unsafeFrom)
	ORQ(U32(pageSize-1), unsafeFrom)
	SUBQ(U8(reach-2), unsafeFrom)
	stop := address(Mem{Base: w.p, Disp: pieceSize})
	for _, limit := range []Register{end, unsafeFrom} {
		CMPQ(limit, stop)
		CMOVQCS(limit, stop)
	}
	w.stop, w.end = spill(stop), spill(end)
	CMPQ(w.p, stop)
	JCC(to("paused"))
	w.b = loadBlock(w.p)
	label("loaded")
	return w
}

// findStrings makes the masks of a block. It returns a function that emits the detours for a block
// that lies within one string, and for one whose strings have escapes or control bytes.
func (v *validator) findStrings(classes block) (m blockMasks, detours func()) {
	m.special, m.trail = classBit(classes, special), classBit(classes, trail)
	stops := without(m.special, m.trail)
	CMPQ(without(v.inString, stops), I8(-1))
	JEQ(to("plain_text"))
	label("not_plain_text")
	m.lead, m.variant = classBit(classes, lead), classBit(classes, variant)
	m.saved = classMasks[Mem]{spill(m.special), spill(m.lead), spill(m.trail), spill(m.variant)}
	m.quotes, m.inside = both(stops, m.lead), GP64()
	XORQ(m.quotes, stops)

	Comment("Up to the first backslash in a string, it is right to take every quote at its word.")
	v.betweenQuotes(m.quotes, m.inside)
	ANDQ(m.inside, stops)
	ORQ(v.c.escaped(), stops)
	ORQ(v.c.hexDue(), stops)
	JNE(to("odd_text"))
	label("strings_known")
	MOVQ(m.inside, v.inString)
	SARQ(U8(63), v.inString)

	return m, func() {
		label("plain_text")
		union(v.c.escaped(), v.c.hexDue())
		JNE(to("not_plain_text"))
		v.glide(stringStopTest(), nil)

		label("odd_text")
		v.checkOddText(m)
	}
}

// checkOddText corrects the masks for the escapes in the block, and goes to the label "strings_known".
// If the block lies within one string, it follows the string instead.
func (v *validator) checkOddText(m blockMasks) {
	v.load()
	text, allowed := textChecker{v.walk, v.c.carried}, v.b.mask(isNotControl)
	text.checkEscapes(m.quotes, allowed, func(sawRare bool) {
		CMPQ(without(v.inString, m.quotes), I8(-1))
		JNE(to("escapes_checked"))
		CMPQ(allowed, I8(-1))
		JNE(to("decline"))
		text.glideOverEscapes(sawRare)
	})

	label("escapes_checked")
	v.betweenQuotes(m.quotes, m.inside)
	MOVQ(m.saved.special, m.special)
	MOVQ(m.saved.lead, m.lead)
	MOVQ(m.saved.trail, m.trail)
	faults := without(m.inside, allowed)
	JEQ(to("strings_known"))
	Comment("The value may end before the first fault. From there on everything is hidden, so it cannot end later.")
	ORQ(faults, m.inside)
	NEGQ(faults)
	ORQ(faults, m.inside)
	MOVQ(I32(0), v.stop)
	JMP(to("strings_known"))
}

// betweenQuotes is stringBytes without the update of the carry. Subtracting every other quote from the
// one after it sets the bits between them, in half the time of a running XOR.
func (v *validator) betweenQuotes(quotes, inside GPVirtual) {
	if slowPext {
		runningXOR(quotes, inside)
	} else {
		first := clone(quadword("even_bits", 0x5555555555555555))
		PDEPQ(quotes, first, first)
		ANDNQ(quotes, first, inside)
		SUBQ(first, inside)
	}
	XORQ(v.inString, inside)
}
