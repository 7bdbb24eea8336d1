package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The validator checks the grammar on bit masks, 64 bytes at once. Only brackets, literals and
// exponents are visited one by one. Each rule adds the bytes that break it to bad.
type validator struct {
	walk
	c   carried
	bad GPVirtual
}

// The one-bit carries, each of one addition or shift.
const (
	carryScalar = iota
	carryTail
	carryDigitDue
	carryMinus
	carryZero
	carryDot
	carryValue
	carrySeparator
	carryKeyDue
	carryKey
)

func validate() {
	kernel("validateKernel", walkSignature)
	c, isSpace, isStop := loadCarried(), spaceTest(), stringStopTest()
	last := AllocLocal(8) // the offset in the block of the value's last byte, or -1
	MOVQ(I32(-1), last)

	v := validator{c: c, walk: startWalk(), bad: GP64()}
	quotes, slashes := v.b.mask(is('"')), v.b.mask(is('\\'))
	XORL(v.bad.As32(), v.bad.As32())
	union(slashes, v.c.escaped(), v.c.hexDue())
	JNE(LabelRef("escapes"))
	Label("quotes_known")
	inside := stringBytes(quotes, v.c.inString())
	ORQ(without(inside, v.b.mask(isNotControl)), v.bad)
	quoted := union(inside, quotes)
	ANDQ(inside, quotes)
	CMPQ(without(inside, quotes), I8(-1))
	JEQ(LabelRef("in_string"))

	commas, colons := without(v.b.mask(is(',')), quoted), without(v.b.mask(is(':')), quoted)
	t := tokens{strings: spill(quotes), commas: spill(commas), colons: spill(colons)}
	scalars := v.b.mask(isSpace)
	folded := v.b.folded(splat(0x20))
	opens, closes := without(folded.mask(is('{')), quoted), without(folded.mask(is('}')), quoted)
	t.opens, t.closes = spill(opens), spill(closes)
	brackets := union(opens, closes)
	for _, m := range []Op{commas, colons, brackets, quoted} {
		ORQ(m, scalars)
	}

	within := GP64() // the bytes up to the value's end
	MOVQ(I32(-1), within)
	t.inObject = spill(v.matchBrackets(brackets, within, last))
	t.scalars = v.checkScalars(without(within, scalars))
	v.checkOrder(t)
	TESTQ(within, v.bad)
	JNE(LabelRef("decline"))
	CMPQ(last, U8(0))
	JGE(LabelRef("closed"))
	Label("next")
	v.advance()
	Label("paused")
	v.finish(nil, false)

	Label("in_string")
	TESTQ(v.bad, v.bad)
	JNE(LabelRef("decline"))
	union(v.c.escaped(), v.c.hexDue())
	JNE(LabelRef("next"))
	v.glide(isStop, nil)

	Label("closed")
	v.finish(last, true)
	Label("decline")
	MOVQ(v.end, v.p)
	v.finish(nil, false)

	Label("escapes")
	ANDNQ(quotes, v.checkEscapes(slashes), quotes)
	JMP(LabelRef("quotes_known"))
}

// add adds x to sum as parts of numbers that are as long as the input.
func (v validator) add(x Op, sum GPVirtual, carry int) GPVirtual {
	NEGB(v.c.bit(carry))
	ADCQ(x, sum)
	SETCS(v.c.bit(carry))
	return sum
}

// after returns the bytes that directly follow those of m.
func (v validator) after(m Op, carry int) GPVirtual {
	r := clone(m)
	return v.add(r, r, carry)
}

func (v validator) forbid(m Op) { ORQ(m, v.bad) }

// checkEscapes returns the escaped bytes.
func (v validator) checkEscapes(slashes GPVirtual) GPVirtual {
	// A byte's class is the AND of what its two nibbles allow. The low four bits are the
	// escape letters, row by row of the ASCII table; the next two are hexadecimal digits.
	var low, high [16]byte
	for bit, members := range []string{`"/`, `\`, "bfn", "rtu", "0123456789", "abcdefABCDEF"} {
		for _, c := range []byte(members) {
			low[c&15] |= 1 << bit
			high[c>>4] |= 1 << bit
		}
	}
	classes := v.b.each(func(x VecVirtual) VecVirtual {
		return and(lookUp("escape_low", low, x), lookUp("escape_high", high, highNibbles(x)))
	})
	escaped := escapedBytes(slashes, v.c.escaped())
	v.forbid(without(escaped, classes.mask(func(x VecVirtual) VecVirtual {
		return apply(VPADDB, splat(0x7f), and(splat(0x0f), x))
	})))

	// Times 30 sets the four bits after each u. Where two overlap, a backslash is among them.
	u, due := both(v.b.mask(is('u')), escaped), GP64()
	IMUL3Q(U8(30), u, due)
	ORQ(v.c.hexDue(), due)
	SHRQ(U8(60), u)
	IMUL3Q(U8(30), u, u)
	SHRQ(U8(4), u)
	MOVQ(u, v.c.hexDue())
	v.forbid(without(due, classes.mask(func(x VecVirtual) VecVirtual { return apply(VPADDB, splat(0x70), x) })))
	return escaped
}

// matchBrackets returns the bytes after which the innermost container is an object. The stack
// has one bit for each level, 1 for an object, under a leading 1.
func (v validator) matchBrackets(brackets, within GPVirtual, last Mem) GPVirtual {
	stack := clone(v.c.nesting())
	inObject := clone(stack)
	ANDL(U8(1), inObject.As32())
	NEGQ(inObject)
	TESTQ(brackets, brackets)
	JEQ(LabelRef("matched"))

	Label("bracket")
	at, c, curly := lowest(brackets), GP64(), GP64()
	MOVBLZX(Mem{Base: v.p, Index: at, Scale: 1}, c.As32())
	RORXL(U8(5), c.As32(), curly.As32())
	ANDL(U8(1), curly.As32())
	old := clone(stack)
	pushed := address(Mem{Base: curly, Index: stack, Scale: 2})
	SHRQ(U8(1), stack)
	XORL(old.As32(), curly.As32())
	SHRL(U8(2), c.As32()) // bit 1 of an opener goes to the carry flag, bit 2 of a closer to bit 0
	CMOVQCS(pushed, stack)
	ANDL(c.As32(), curly.As32())
	TESTB(U8(1), curly.As8())
	JNE(LabelRef("decline"))
	XORL(stack.As32(), old.As32())
	ANDL(U8(1), old.As32())
	NEGQ(old)
	SHLXQ(at, old, old)
	XORQ(old, inObject)
	CMPQ(stack, U8(1))
	JLE(LabelRef("empty_or_full"))
	BLSRQ(brackets, brackets)
	JNE(LabelRef("bracket"))
	MOVQ(stack, v.c.nesting())
	JMP(LabelRef("matched"))

	Label("empty_or_full")
	JNE(LabelRef("decline"))
	MOVQ(at, last)
	BLSMSKQ(brackets, within)
	Label("matched")
	return inObject
}

// tokens holds the first byte of each token of a block, by kind.
type tokens struct {
	strings, commas, colons, opens, closes, inObject Mem
	scalars                                          GPVirtual
}

// checkOrder checks which token follows which.
func (v validator) checkOrder(t tokens) {
	separators := union(t.commas, t.colons)
	values := union(t.scalars, t.strings, t.closes)
	all := union(values, separators, t.opens)
	gaps := clone(all)
	NOTQ(gaps)
	// Doubling a token's bit starts a carry that runs through the gap to the next token.
	next := func(m GPVirtual, carry int) GPVirtual {
		r := v.add(m, union(gaps, m), carry)
		ANDQ(all, r)
		return r
	}
	closes := clone(t.closes)

	Comment("Separators, and else only closers, follow values. No closer follows a separator.")
	wrong := next(values, carryValue)
	XORQ(separators, wrong)
	v.forbid(without(wrong, closes))
	v.forbid(both(next(separators, carrySeparator), closes))

	Comment("In an object a key follows the opener and each comma. Colons follow keys, and nothing else.")
	keys := without(next(both(union(t.commas, t.opens), t.inObject), carryKeyDue), closes)
	v.forbid(without(keys, clone(t.strings)))
	wrong = next(keys, carryKey)
	XORQ(t.colons, wrong)
	v.forbid(wrong)
}
