//go:build !purego

#include "textflag.h"

#define FILLER BYTE $0xcc
#include "room.h"

// func generatedCode()
TEXT ·generatedCode(SB), NOSPLIT|NOFRAME, $0-0
	FILLER
	ROOM
	RET

// func roomAddress() unsafe.Pointer
TEXT ·roomAddress(SB), NOSPLIT, $0-8
	LEAQ ·generatedCode(SB), AX
	MOVQ AX, ret+0(FP)
	RET
