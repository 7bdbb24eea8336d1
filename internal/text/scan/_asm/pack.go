// This file spares the validator PEXT and PDEP on the AMD processors before Zen 3, where each takes
// up to 300 cycles in place of 3.

package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// slowPext is set while the form of a kernel for those processors is emitted.
var slowPext bool

// withAndWithoutPext emits a kernel in both forms, behind a test of the Go variable slowPext.
func withAndWithoutPext(name, signature string, body func()) {
	twoForms(name, signature, "slowPext", "no_pext", &slowPext, body)
}

// pack moves together, in each of the masks, the bits that are set in keep. It may use keep up.
// Without PEXT that takes a loop of the given name, around which the registers in live are saved.
func pack(name string, keep GPVirtual, masks [3]GPVirtual, live ...GPVirtual) {
	if !slowPext {
		for _, m := range masks {
			PEXTQ(keep, m, m)
		}
		return
	}
	restore := save(live...)
	shift := count(keep)
	NEGQ(shift)
	savedShift := spill(shift)
	var packed [len(masks)]GPVirtual
	for n := range packed {
		packed[n] = GP64()
		XORL(packed[n].As32(), packed[n].As32())
	}
	TESTQ(keep, keep)
	JEQ(to(name + "_done"))
	label(name)
	at := lowest(keep)
	for n, m := range masks {
		BTQ(at, m)
		RCRQ(U8(1), packed[n])
	}
	BLSRQ(keep, keep)
	JNE(to(name))
	label(name + "_done")
	MOVQ(savedShift, shift)
	for n, m := range masks {
		SHRXQ(shift, packed[n], m)
	}
	restore()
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

func cpuid() {
	TEXT("cpuid", NOSPLIT, "func(leaf uint32) (eax, ebx uint32)")
	Load(Param("leaf"), EAX)
	XORL(ECX, ECX)
	CPUID()
	Store(EAX, Return("eax"))
	Store(EBX, Return("ebx"))
	RET()
}
