// This file has what all kernels are written with: frames, labels, and operations on general registers.

package main

import (
	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// kernel starts a function. The frame is large enough for the assembler to add a stack check,
// which is where the scheduler can stop a goroutine between pieces.
func kernel(name, signature string) {
	TEXT(name, 0, signature)
	AllocLocal(128)
}

// wide is set while the AVX-512 form of a kernel is emitted.
var wide bool

// twoWidths emits a kernel in both forms, behind a test of the Go variable wideKernels.
func twoWidths(name, signature string, body func()) {
	twoForms(name, signature, "wideKernels", "wide", &wide, body)
}

// labelPrefix keeps the labels of a kernel's two forms apart.
var labelPrefix string

// twoForms emits body twice: as usual, and then under the label other, with isOther set.
// At run time the Go variable of the given name chooses the other form.
func twoForms(name, signature, variable, other string, isOther *bool, body func()) {
	kernel(name, signature)
	CMPB(NewDataAddr(Symbol{Name: "·" + variable}, 0), U8(0))
	JNE(LabelRef(other))
	body()
	Label(other)
	*isOther, labelPrefix = true, other+"_"
	body()
	*isOther, labelPrefix = false, ""
}

func to(name string) LabelRef { return LabelRef(labelPrefix + name) }

func label(name string) { Label(string(to(name))) }

func leave() {
	VZEROUPPER()
	RET()
}

func zero() GPVirtual {
	r := GP64()
	XORL(r.As32(), r.As32())
	return r
}

func clone(src Op) GPVirtual {
	r := GP64()
	MOVQ(src, r)
	return r
}

func spill(r Register) Mem {
	m := AllocLocal(8)
	MOVQ(r, m)
	return m
}

// without returns a &^ b.
func without(a Op, b Register) GPVirtual {
	r := GP64()
	ANDNQ(a, b, r)
	return r
}

func union(first Op, rest ...Op) GPVirtual {
	r := clone(first)
	for _, m := range rest {
		ORQ(m, r)
	}
	return r
}

func both(a, b Op) GPVirtual {
	r := clone(a)
	ANDQ(b, r)
	return r
}

func count(m Op) GPVirtual {
	r := GP64()
	POPCNTQ(m, r)
	return r
}

func lowest(m Op) GPVirtual {
	r := GP64()
	TZCNTQ(m, r)
	return r
}

// upTo has the lowest bit of m and all below it; for zero, every bit.
func upTo(m Op) GPVirtual {
	r := GP64()
	BLSMSKQ(m, r)
	return r
}

func address(m Mem) GPVirtual {
	r := GP64()
	LEAQ(m, r)
	return r
}

func resolve(c gotypes.Component) Mem {
	p, err := c.Resolve()
	if err != nil {
		panic(err)
	}
	return p.Addr
}

// save puts registers aside, so that others can take their places until restore.
func save(registers ...GPVirtual) (restore func()) {
	saved := make([]Mem, len(registers))
	for n, r := range registers {
		saved[n] = spill(r)
	}
	return func() {
		for n, r := range registers {
			MOVQ(saved[n], r)
		}
	}
}
