// This file searches the members of an object for a key.

package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// skipMembers looks at the key after each comma, which may lie in a later block.
func skipMembers() {
	walkSeparators(is(','), func(w walk, commas GPVirtual) {
		TESTQ(commas, commas)
		JEQ(to("visited"))
		label("comma")
		key, t := lowest(commas), GP64()
		LEAQ(Mem{Base: w.p, Index: key, Scale: 1, Disp: 1}, key)
		need := func(bytes int) {
			LEAQ(Mem{Base: key, Disp: bytes}, t)
			CMPQ(t, w.end)
			JHI(to("candidate"))
		}
		need(1 + 8)
		CMPB(Mem{Base: key}, U8('"'))
		JEQ(to("key"))
		need(32 + 1 + 8)
		text, spaces := YMM(), YMM()
		VMOVDQU(Mem{Base: key}, text)
		VMOVDQU(spaceTable(), spaces)
		VPSHUFB(text, spaces, spaces)
		VPCMPEQB(text, spaces, spaces)
		VPMOVMSKB(spaces, t.As32())
		NOTQ(t)
		TZCNTQ(t, t)
		ADDQ(t, key)
		CMPB(Mem{Base: key}, U8('"'))
		JNE(to("candidate"))

		label("key")
		MOVQ(Mem{Base: key, Disp: 1}, t)
		XORQ(resolve(Param("prefix")), t)
		ANDQ(resolve(Param("mask")), t)
		JEQ(to("alike"))
		label("differs")
		difference := clone(t)
		TZCNTQ(t, t)
		SHRL(U8(3), t.As32())
		CMPB(Mem{Base: key, Index: t, Scale: 1, Disp: 1}, U8('\\'))
		JEQ(to("escape"))
		label("ruled_out")
		BLSRQ(commas, commas)
		JNE(to("comma"))
		JMP(to("visited"))
		label("escape")
		ruleOutEscape(w, key, t, difference)

		Comment("The last word may overlap the one before it.")
		label("alike")
		word, left := Load(Param("plain").Base(), GP64()), Load(Param("plain").Len(), GP64())
		LEAQ(Mem{Base: key, Index: left, Scale: 1, Disp: 1}, t)
		CMPQ(t, w.end)
		JHI(to("candidate"))
		label("word")
		SUBQ(U8(8), left)
		JLE(to("candidate"))
		MOVL(U32(8), t.As32())
		CMPQ(left, t)
		CMOVQLT(left, t)
		ADDQ(t, key)
		ADDQ(t, word)
		MOVQ(Mem{Base: key, Disp: 1}, t)
		XORQ(Mem{Base: word}, t)
		JEQ(to("word"))
		JMP(to("differs"))
		label("candidate")
		w.finish(lowest(commas), true)
	})
}

// ruleOutEscape is for a key that first differs from the wanted one in byte n of a word, by a backslash.
// key points to the byte before the word, and difference is the XOR of the two words. Some writers
// escape every key, and going back to Go for each is slow. So this goes to the label "ruled_out" if
// the wanted byte is ASCII, and the escape is a \u whose last digit does not fit it.
func ruleOutEscape(w walk, key, n, difference GPVirtual) {
	LEAQ(Mem{Base: key, Index: n, Scale: 1, Disp: 1 + len(`\u0000`)}, key)
	CMPQ(key, w.end)
	JHI(to("candidate"))
	CMPB(Mem{Base: key, Disp: -len(`u0000`)}, U8('u'))
	JNE(to("candidate"))
	SHLL(U8(3), n.As32())
	SHRXQ(n, difference, difference)
	XORB(U8('\\'), difference.As8()) // now the wanted byte
	JMI(to("candidate"))
	ANDL(U8(15), difference.As32())
	LEAQ(constant("hex_digits", []byte("0123456789abcdef")), n)
	MOVBLZX(Mem{Base: key, Disp: -1}, key.As32())
	ORL(U8(0x20), key.As32())
	CMPB(key.As8(), Mem{Base: n, Index: difference, Scale: 1})
	JNE(to("ruled_out"))
	JMP(to("candidate"))
}
