// This file has the constants and the operations on vectors that the kernels are written with.

package main

import (
	"bytes"
	"encoding/binary"
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

var constants = map[string]Mem{}

// constant returns read-only data, which is written once however often it is asked for.
func constant(name string, data []byte) Mem {
	if m, ok := constants[name]; ok {
		return m
	}
	m := GLOBL(name, RODATA|NOPTR)
	for i := 0; i < len(data); i += 8 {
		DATA(i, U64(binary.LittleEndian.Uint64(data[i:])))
	}
	constants[name] = m
	return m
}

// splat is a vector with c in every byte.
func splat(c byte) Mem {
	return constant(fmt.Sprintf("all_%02x", c), bytes.Repeat([]byte{c}, 64))
}

func quadword(name string, n uint64) Mem {
	return constant(name, binary.LittleEndian.AppendUint64(nil, n))
}

// ramp is 64 bytes of zeros and then 64 of ones. A load from the right offset is a mask of any length.
func ramp() Mem { return constant("ramp", append(make([]byte, 64), bytes.Repeat([]byte{0xff}, 64)...)) }

// nibbleTable is a table for VPSHUFB.
func nibbleTable(name string, t [16]byte) Mem { return constant(name, bytes.Repeat(t[:], 4)) }

// setTable is a table for memberOf. The members must differ in their low nibbles.
func setTable(name, members string) Mem {
	t := [16]byte{0: 0xff}
	for _, c := range []byte(members) {
		t[c&15] = c
	}
	return nibbleTable(name, t)
}

func vector() Register {
	if wide {
		return ZMM()
	}
	return YMM()
}

func move(m Mem, v Register) {
	if wide {
		VMOVDQU64(m, v)
	} else {
		VMOVDQU(m, v)
	}
}

func inRegister(m Mem) Register {
	v := vector()
	move(m, v)
	return v
}

// apply emits a three-operand vector instruction into a new register.
func apply(instruction func(...Op), a, b Op) Register {
	out := vector()
	instruction(a, b, out)
	return out
}

// compare is apply for a comparison, whose wide form yields a mask register.
func compare(instruction func(...Op), a, b Op) Register {
	if !wide {
		return apply(instruction, a, b)
	}
	k := K()
	instruction(a, b, k)
	return k
}

func or(a, b Op) Register {
	if wide {
		return apply(VPORQ, a, b)
	}
	return apply(func(o ...Op) { VPOR(o[0], o[1], o[2]) }, a, b)
}

func and(a, b Op) Register { return apply(func(o ...Op) { VPAND(o[0], o[1], o[2]) }, a, b) }

// andNot returns a &^ b.
func andNot(a, b Register) Register {
	return apply(func(o ...Op) { VPANDN(o[0], o[1], o[2]) }, a, b)
}

// A test marks the bytes of v that pass: by their top bits in a vector, or in a mask register.
// The AVX-512 kernels can use only the tests that end in a comparison.
type test func(v Register) Register

func equals(want Op) test {
	return func(v Register) Register { return compare(VPCMPEQB, want, v) }
}

func is(c byte) test { return equals(splat(c)) }

func memberOf(table Register) test {
	return func(v Register) Register { return compare(VPCMPEQB, v, apply(VPSHUFB, v, table)) }
}

func anyOf(tests ...test) test {
	return func(v Register) Register {
		out := tests[0](v)
		for _, t := range tests[1:] {
			out = or(t(v), out)
		}
		return out
	}
}

func itself(v Register) Register { return v }

func isControl(v Register) Register {
	return compare(VPCMPEQB, v, apply(VPMINUB, splat(0x1f), v))
}

func stringStopTest() test {
	return anyOf(memberOf(inRegister(setTable("string_stops", `"\`))), isControl)
}

func isNotControl(v Register) Register { return apply(VPADDUSB, splat(0x60), v) }

func isDigit(v Register) Register {
	return compare(VPCMPGTB, splat(0x7f-10), apply(VPADDB, splat(0x7f-'9'), v))
}

func spaceTable() Mem { return setTable("spaces", " \t\n\r") }

func spaceTest() test { return memberOf(inRegister(spaceTable())) }

func separatorTest() test { return memberOf(inRegister(setTable("separators", ",:"))) }

func highNibbles(v Register) Register { return and(splat(0x0f), apply(VPSRLW, U8(4), v)) }

func lookUp(name string, table [16]byte, nibbles Register) Register {
	return apply(VPSHUFB, nibbles, inRegister(nibbleTable(name, table)))
}

// vectorMask has one bit for each of the 32 bytes of v that passes t.
func vectorMask(t test, v Register) GPVirtual {
	m := GP64()
	VPMOVMSKB(t(v), m.As32())
	return m
}

// A block is 64 bytes of input, or the results of a test on them, in one register or two.
type block []Register

func loadBlock(p Register) block {
	if wide {
		return block{inRegister(Mem{Base: p})}
	}
	return block{inRegister(Mem{Base: p}), inRegister(Mem{Base: p, Disp: 32})}
}

func (b block) each(f test) block {
	out := make(block, len(b))
	for i, v := range b {
		out[i] = f(v)
	}
	return out
}

// some is zero only if no byte is marked. It is cheaper than mask.
func (b block) some() GPVirtual {
	if wide {
		return b.mask(itself)
	}
	r := GP64()
	VPMOVMSKB(or(b[0], b[1]), r.As32())
	return r
}

// folded turns square brackets into curly ones.
func (b block) folded(bit5 Op) block {
	return b.each(func(v Register) Register { return or(bit5, v) })
}

// mask has one bit for each byte that passes t.
func (b block) mask(t test) GPVirtual {
	low, high := GP64(), GP64()
	if wide {
		KMOVQ(t(b[0]), low)
		return low
	}
	VPMOVMSKB(t(b[0]), low.As32())
	VPMOVMSKB(t(b[1]), high.As32())
	SHLQ(U8(32), high)
	ORQ(high, low)
	return low
}
