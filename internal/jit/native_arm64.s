//go:build !purego && (linux || darwin || windows)

#include "funcdata.h"
#include "go_asm.h"

// func enter(code uintptr, state, stack unsafe.Pointer) uint64
//
// Not NOSPLIT, and not a leaf: the stack check is where the goroutine yields between two runs of
// generated code. The assembler's prologue also saves the return address and the frame pointer.
//
// Go's internal ABI (src/cmd/compile/abi-internal.md, "arm64 architecture") has no callee-saved
// registers, but fixes R18, R28, R29, the stack pointer and FPCR. Generated code writes none of
// them. Nor does it store below the stack pointer, where Go keeps the caller's frame pointer.
//
// The frame must stay as large as that of generatedCode, which stands in for it when a stack is walked.
TEXT ·enter(SB), 0, $16-32
	NO_LOCAL_POINTERS // a panic may have to get past this frame
	MOVWU ·mode(SB), R0
	CMPW  $const_Eager, R0
	BEQ   count

counted:
	// The caller has learnt of the code by an acquiring load, so this load sees a flag that was set
	// before the code was published. If the thread changes core after the ISB, the return from the
	// kernel is a context synchronization event too (Arm DEN 0024, "ISB in more detail").
	MOVWU ·barrierOnEntry(SB), R0
	CBZ   R0, run
	ISB   $15

run:
	MOVD code+0(FP), R0
	MOVD state+8(FP), R19
	MOVD stack+16(FP), R1
	CALL (R0)
	MOVD R0, ret+24(FP)
	RET

count:
	MOVD  $·entries(SB), R0
	LDAXR (R0), R1
	ADD   $1, R1
	STLXR R1, (R0), R2
	CBNZ  R2, count
	B     counted
