// This file validates the text of strings.

package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A textChecker checks the escapes in the blocks of a walk.
type textChecker struct {
	walk
	c carried
}

// checkEscapes takes the bytes that spoil an escape out of allowed, and the quotes that cannot end a
// string out of quotes. It has two ways out, each of which goes on with then, and must not fall through
// it. sawRare is set for a block with an escape other than the common ones, such as \u, or a part of one.
func (t textChecker) checkEscapes(quotes, allowed GPVirtual, then func(sawRare bool)) {
	escaped := escapedBytes(t.b.mask(is('\\')), t.c.escaped())
	common := t.b.mask(memberOf(inRegister(setTable("common_escapes", `\/fnrt`))))
	ORQ(quotes, common)
	ANDNQ(quotes, escaped, quotes)
	rare := without(escaped, common)
	union(rare, t.c.hexDue())
	JNE(to("rare_escapes"))
	then(false)

	label("rare_escapes")
	ANDNQ(allowed, without(rare, t.b.mask(memberOf(inRegister(setTable("rare_escapes", "bu"))))), allowed)
	u := t.b.mask(is('u'))
	ANDQ(rare, u)
	due := hexDigitsDue(u, t.c.hexDue())
	MOVQ(hexDigitsDueNext(u), t.c.hexDue())
	ANDNQ(quotes, due, quotes)
	ANDNQ(allowed, without(due, t.b.mask(hexDigitTest())), allowed)
	then(true)
}

// hexDigitsDue returns the four bytes after each u, and those that the last block left due.
// Where two such groups overlap the result is not exact, but it has the backslash between them.
func hexDigitsDue(u GPVirtual, carried Op) GPVirtual {
	due := GP64()
	IMUL3Q(U8(0b11110), u, due)
	ORQ(carried, due)
	return due
}

// hexDigitsDueNext returns the part of hexDigitsDue that lies in the next block, and uses u up.
func hexDigitsDueNext(u GPVirtual) GPVirtual {
	SHRQ(U8(60), u)
	IMUL3Q(U8(0b11110), u, u)
	SHRQ(U8(4), u)
	return u
}

// hexDigitTest passes the hexadecimal digits, and also some control bytes. In lower case, each column
// of the ASCII table has its digits first among the bytes from '0' on, so one limit for each will do.
func hexDigitTest() test {
	var limits [16]byte
	for _, c := range []byte("0123456789abcdef") {
		limits[c&15] = 0x80 + c - '0'
	}
	table := inRegister(nibbleTable("hex_limits", limits))
	return func(v Register) Register {
		lower := or(splat(0x20), v)
		return apply(VPSUBUSB, apply(VPSUBB, splat('0'), lower), apply(VPSHUFB, lower, table))
	}
}

// glideOverEscapes passes the blocks of a string in which every backslash is followed by a quote or
// by one of a few letters, and every quote follows a backslash. No backslash is escaped there, so a
// look at the byte before is enough to know what is. With unicode it passes \u too, at twice the cost.
// It goes to the label "loaded" or "paused".
//
// Whether the next block of a string has escapes too is hard to predict, so it stays in this loop
// to the string's end.
func (t textChecker) glideOverEscapes(unicode bool) {
	name, letters := "common_glide", "/fnrt"
	if unicode {
		name, letters = "unicode_glide", "/fnrtu"
	}
	Comment("A backslash at the end of this block may itself be escaped.")
	CMPW(Mem{Base: t.p, Disp: 62}, U16('\\'<<8|'\\'))
	JNE(to(name + "_start"))
	t.loadNext()
	JMP(to("loaded"))

	label(name + "_start")
	backslash, isLetter := inRegister(splat('\\')), memberOf(inRegister(setTable(name, letters)))
	carriedDue := GP64()
	if unicode {
		MOVQ(t.c.hexDue(), carriedDue)
	}
	label(name)
	ADDQ(U8(64), t.p)
	CMPQ(t.p, t.stop)
	JCC(to(name + "_done"))
	t.load()
	fine, escapedU := make(block, len(t.b)), make(block, len(t.b))
	for half, x := range t.b {
		afterBackslash := compare(VPCMPEQB, Mem{Base: t.p, Disp: 32*half - 1}, backslash)
		stops := YMM()
		VPXOR(is('"')(x), andNot(afterBackslash, isLetter(x)), stops)
		fine[half] = andNot(isNotControl(x), stops)
		if unicode {
			escapedU[half] = and(is('u')(x), afterBackslash)
		}
	}
	marks := GP32()
	VPMOVMSKB(and(fine[0], fine[1]), marks)
	INCL(marks)
	if unicode {
		JNE(to(name + "_done"))
		u := escapedU.mask(itself)
		without(hexDigitsDue(u, carriedDue), t.b.mask(hexDigitTest()))
		JNE(to("decline"))
		MOVQ(hexDigitsDueNext(u), carriedDue)
		JMP(to(name))
	} else {
		JEQ(to(name))
	}

	label(name + "_done")
	if unicode {
		MOVQ(carriedDue, t.c.hexDue())
	}
	noteEscape(Mem{Base: t.p, Disp: -1}, t.c.escaped())
	CMPQ(t.p, t.stop)
	JCS(to("loaded"))
	JMP(to("paused"))
}

func validateString() {
	t := textChecker{c: loadCarried()}
	t.walk = startWalk()
	quotes, allowed := t.b.mask(is('"')), t.b.mask(isNotControl)
	t.checkEscapes(quotes, allowed, func(sawRare bool) {
		CMPQ(without(allowed, quotes), I8(-1))
		JNE(to("stopped"))
		t.glideOverEscapes(sawRare)
	})
	label("paused")
	t.finish(nil, false)

	label("stopped")
	without(upTo(quotes), allowed)
	JNE(to("decline"))
	t.finish(lowest(quotes), true)
	label("decline")
	MOVQ(t.end, t.p)
	t.finish(nil, false)
}
