//go:build !purego

#include "funcdata.h"
#include "textflag.h"

#define FILLER WORD $0
#include "room.h"

// func generatedCode()
//
// Its frame must be as large as that of enter. The call keeps the assembler from taking it for a leaf.
TEXT ·generatedCode(SB), NOSPLIT, $16-0
	NO_LOCAL_POINTERS
	CALL (R0)
	ROOM
	RET

// func roomAddress() unsafe.Pointer
TEXT ·roomAddress(SB), NOSPLIT, $0-8
	MOVD $·generatedCode(SB), R0
	MOVD R0, ret+0(FP)
	RET
