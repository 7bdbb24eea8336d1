//go:build !purego && (linux || darwin || windows)

// func enter(code uintptr, state unsafe.Pointer) uint64
//
// Not NOSPLIT: the stack check is where the goroutine yields between two runs
// of generated code. It also leaves several hundred bytes of room below the
// frame, of which generated code uses at most 128.
TEXT ·enter(SB), 0, $16-24
	MOVQ code+0(FP), AX
	MOVQ state+8(FP), BX
	CALL AX
	VZEROUPPER
	MOVQ AX, ret+16(FP)
	RET
