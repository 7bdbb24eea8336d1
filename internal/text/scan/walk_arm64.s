//go:build !purego && !easyjson_nounsafe && !appengine

// The kernels that follow strings and brackets, without checking the grammar.

#include "go_asm.h"
#include "blocks_arm64.h"

#define QUOTES R10
#define BACKSLASHES R11
#define OPENERS R12
#define CLOSERS R13
#define INSIDE R14
#define SURFACE R15
#define UNMATCHED R16
#define DEPTH R6
#define FROM R26

// COUNT_BITS sets dst to the number of bits in mask.
#define COUNT_BITS(mask, dst) \
	FMOVD   mask, F4; \
	VCNT    V4.B8, V4.B8; \
	VUADDLV V4.B8, V4; \
	FMOVD   F4, dst

// func followKernel(c *carried, b []byte, i int, wanted separators) (at int, commas, colons, unmatched uint64)
TEXT ·followKernel(SB), 0, $128-80
	START_BLOCKS
	MOVD  carried_nesting(R0), DEPTH
	MOVBU wanted+40(FP), R7
	MOVD  ZR, UNMATCHED
	VMOVI $0x22, V16.B16
	VMOVI $0x5c, V17.B16
	VMOVI $0x20, V18.B16
	VMOVI $0x7b, V19.B16
	VMOVI $0x7d, V20.B16

block:
	LOAD_BLOCK(R1, R2, FROM, loaded)
	EQUAL(V16, V7)
	EQUAL(V17, V8)
	TWO_MASKS(QUOTES, BACKSLASHES)
	DROP_ESCAPED(QUOTES, BACKSLASHES, R5, plain)
	BIC QUOTES, R4, R23
	CMN $1, R23
	BEQ in_string
	STRING_BYTES(QUOTES, R4, INSIDE)

	// Setting one bit makes braces of the square brackets.
	VORR V18.B16, V0.B16, V0.B16
	VORR V18.B16, V1.B16, V1.B16
	VORR V18.B16, V2.B16, V2.B16
	VORR V18.B16, V3.B16, V3.B16
	EQUAL(V19, V7)
	EQUAL(V20, V8)
	TWO_MASKS(OPENERS, CLOSERS)
	BIC  INSIDE, OPENERS
	BIC  INSIDE, CLOSERS
	ORR  OPENERS, CLOSERS, R17
	CBZ  DEPTH, shallow
	CBZ  R17, next
	COUNT_BITS(CLOSERS, R23)
	CMP  R23, DEPTH
	BLS  shallow
	COUNT_BITS(OPENERS, R24)
	SUB  R23, DEPTH
	ADD  R24, DEPTH

next:
	NEXT_BLOCK(block)
	MOVD ZR, R10
	MOVD ZR, R11
	B    done

	// The depth may reach zero in this block. SURFACE gets the bytes at which it does.
shallow:
	CMP   $0, DEPTH
	CSETM EQ, SURFACE
	CBZ   R17, followed

bracket:
	NEG  R17, R23
	AND  R17, R23            // the bracket
	MOVD DEPTH, R24
	ADD  $1, R24, R25
	SUB  $1, R24, DEPTH
	TST  R23, CLOSERS
	CSEL EQ, R25, DEPTH, DEPTH
	CMP  $0, R24
	CCMP NE, DEPTH, $0, $4   // equal if the depth was zero, or is now
	NEG  R23, R25
	CSEL EQ, R25, ZR, R25
	EOR  R25, SURFACE
	TBNZ $63, DEPTH, closed
	EOR  R23, R17
	CBNZ R17, bracket

followed:
	BIC INSIDE, SURFACE
	CBZ SURFACE, next
	CBZ R7, next

separate:
	VLD4  (FROM), [V0.B16, V1.B16, V2.B16, V3.B16]
	VMOVI $0x2c, V9.B16
	VMOVI $0x3a, V10.B16
	EQUAL(V9, V7)
	EQUAL(V10, V8)
	TWO_MASKS(R10, R11)
	AND   SURFACE, R10
	AND   SURFACE, R11
	CMP   $const_commasAndColons, R7
	CSEL  EQ, R11, ZR, R11
	ORR   R10, R11, R23
	ORR   UNMATCHED, R23
	CBZ   R23, next
	B     done

	// The block lies wholly in a string. This loop passes the next ones for as long as they
	// have no quote at all. Their backslashes matter only at the very end: unless a block ends in two,
	// its last byte starts an escape exactly if it is one. It stops at the last block that it has passed.
in_string:
	SUB   $128, R3, R24
	MOVD  $0x5c5c, R25

glide:
	CMP   R24, R1
	BHI   next
	MOVHU 126(R1), R10
	CMP   R25, R10
	BEQ   next
	ADD   $64, R1, R11
	VLD1  (R11), [V0.B16, V1.B16, V2.B16, V3.B16]
	VCMEQ V16.B16, V0.B16, V0.B16
	VCMEQ V16.B16, V1.B16, V1.B16
	VCMEQ V16.B16, V2.B16, V2.B16
	VCMEQ V16.B16, V3.B16, V3.B16
	VORR  V1.B16, V0.B16, V0.B16
	VORR  V3.B16, V2.B16, V2.B16
	VORR  V2.B16, V0.B16, V0.B16
	VADDP V0.B16, V0.B16, V0.B16
	VMOV  V0.D[0], R23
	CBNZ  R23, next
	MOVD  R11, R1
	EOR   R25, R10
	CMP   $0x100, R10
	CSET  LO, R5
	B     glide

closed:
	MOVD R23, UNMATCHED
	BIC  INSIDE, SURFACE
	MOVD ZR, R10
	MOVD ZR, R11
	CBNZ R7, separate

done:
	END_BLOCKS
	MOVD DEPTH, carried_nesting(R0)
	MOVD R1, at+48(FP)
	MOVD R10, commas+56(FP)
	MOVD R11, colons+64(FP)
	MOVD UNMATCHED, unmatched+72(FP)
	RET
