//go:build !purego && (linux || darwin || windows)

#include "funcdata.h"
#include "go_asm.h"

// func enter(code uintptr, state, stack unsafe.Pointer) uint64
//
// Not NOSPLIT: the stack check is where the goroutine yields between two runs
// of generated code. It also leaves several hundred bytes of room below the
// frame, of which generated code uses at most 128.
TEXT ·enter(SB), 0, $16-32
	NO_LOCAL_POINTERS // a panic may have to get past this frame
	CMPL ·mode(SB), $const_Eager
	JEQ  count

run:
	MOVQ code+0(FP), AX
	MOVQ state+8(FP), BX
	MOVQ stack+16(FP), CX
	CALL AX
	VZEROUPPER
	MOVQ AX, ret+24(FP)
	RET

count:
	// The address is loaded first. In a plugin the assembler puts a load from the global offset
	// table before each use of a global, and LOCK would then stand before that load.
	LEAQ ·entries(SB), AX
	LOCK
	INCQ (AX)
	JMP  run

// func hasLZCNT() bool
//
// Every 64-bit processor has the leaf 0x80000001. The feature is bit 5 of CX.
TEXT ·hasLZCNT(SB), 0, $0-1
	MOVL $0x80000001, AX
	XORL CX, CX
	CPUID
	BTL  $5, CX
	SETCS ret+0(FP)
	RET
