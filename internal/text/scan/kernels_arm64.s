//go:build !purego && !easyjson_nounsafe && !appengine

#include "go_asm.h"
#include "textflag.h"
#include "blocks_arm64.h"

// Every frame is large enough for the assembler to add a stack check, which is where the
// scheduler can stop a goroutine between pieces.

// NIBBLES packs the bytes of x and y, each 0 or 0xff, into the two halves of x, four bits to a byte.
#define NIBBLES(x, y) \
	VUSHR $4, x.H8, x.H8; \
	VUSHR $4, y.H8, y.H8; \
	VUZP1 y.B16, x.B16, x.B16

// MASK is NIBBLES for one vector, into the register r.
#define MASK(x, r) \
	VUSHR $4, x.H8, x.H8; \
	VUZP1 x.B16, x.B16, x.B16; \
	VMOV  x.D[0], r

// LOWEST turns a mask into the index of its first byte.
#define LOWEST(r) \
	RBIT r, r; \
	CLZ  r, r; \
	LSR  $2, r

// EITHER adds to V1 the bytes of V0 that equal those of x.
#define EITHER(x) \
	VCMEQ x.B16, V0.B16, V2.B16; \
	VORR  V2.B16, V1.B16, V1.B16

// STRING_STOPS sets V1 to the quotes, backslashes and control bytes of V0. Flipping bit 1 moves
// the quote to 0x20, next to the control bytes.
#define STRING_CONSTANTS \
	VMOVI $2, V16.B16; \
	VMOVI $0x20, V17.B16; \
	VMOVI $0x5c, V18.B16
#define STRING_STOPS \
	VEOR  V16.B16, V0.B16, V1.B16; \
	VUMIN V17.B16, V1.B16, V2.B16; \
	VCMEQ V2.B16, V1.B16, V1.B16; \
	EITHER(V18)

// A search visits the aligned vectors that hold one piece of b[i:]. R0 is b, R1 the end of the
// piece, R2 the current vector, and R3 a mask of its bytes that count.
#define START_SEARCH \
	MOVD b_base+0(FP), R0; \
	MOVD b_len+8(FP), R1; \
	MOVD i+24(FP), R2; \
	ADD  R0, R1; \
	ADD  R0, R2; \
	LSL  $2, R2, R4; \
	MOVD $-1, R3; \
	LSL  R4, R3; \
	AND  $~15, R2; \
	ADD  $const_pieceSize, R2, R4; \
	CMP  R1, R4; \
	CSEL LO, R4, R1, R1

// ADVANCE goes on to the next vector, or falls through at the end of the piece.
#define ADVANCE(loop) \
	MOVD $-1, R3; \
	ADD  $16, R2; \
	CMP  R1, R2; \
	BLO  loop

// FINISH returns the first byte of the mask R4, or the current vector if that is empty.
#define FINISH \
	CMP  $0, R4; \
	CSET NE, R5; \
	LOWEST(R4); \
	CSEL NE, R4, ZR, R4; \
	SUB  R0, R2; \
	ADD  R4, R2; \
	MOVD R2, at+32(FP); \
	MOVB R5, found+40(FP); \
	RET

// func findHTMLKernel(b []byte, i int) (at int, found bool)
TEXT ·findHTMLKernel(SB), 0, $128-41
	START_SEARCH
	VMOVI $0x3c, V16.B16
	VMOVI $0x3e, V17.B16
	VMOVI $0x26, V18.B16
	VMOVI $const_separatorLead, V19.B16

vector:
	VLD1  (R2), [V0.B16]
	VCMEQ V16.B16, V0.B16, V1.B16
	EITHER(V17)
	EITHER(V18)
	EITHER(V19)
	MASK(V1, R4)
	AND   R3, R4
	CBNZ  R4, done
	ADVANCE(vector)

done:
	FINISH

// func findStringStopKernel(b []byte, i int) (at int, found bool, nonASCII uint64)
TEXT ·findStringStopKernel(SB), 0, $128-56
	START_SEARCH
	STRING_CONSTANTS
	VMOVI $0x80, V19.B16
	MOVD  ZR, R6

vector:
	VLD1   (R2), [V0.B16]
	STRING_STOPS
	VCMTST V19.B16, V0.B16, V2.B16
	NIBBLES(V1, V2)
	VMOV   V1.D[0], R4
	VMOV   V1.D[1], R5
	AND    R3, R4
	AND    R3, R5
	SUB    $1, R4, R7 // the bytes before the stop, or all
	BIC    R4, R7
	AND    R7, R5
	ORR    R5, R6
	CBNZ   R4, done
	ADVANCE(vector)

done:
	MOVD R6, nonASCII+48(FP)
	FINISH

// func classifyKernel(dst []classes, src []byte)
TEXT ·classifyKernel(SB), 0, $128-48
	MOVD dst_base+0(FP), R0
	MOVD dst_len+8(FP), R1
	MOVD src_base+24(FP), R2
	CLASS_CONSTANTS

block:
	VLD4.P 64(R2), [V0.B16, V1.B16, V2.B16, V3.B16]
	CLASSIFY
	VST1.P [V0.B16, V1.B16, V2.B16, V3.B16], 64(R0)
	SUB    $1, R1
	CBNZ   R1, block
	RET

// Sixteen zeros, sixteen times 0xff and sixteen zeros: a load from it masks either end of a vector.
DATA  ramp<>+16(SB)/8, $-1
DATA  ramp<>+24(SB)/8, $-1
GLOBL ramp<>(SB), RODATA|NOPTR, $48

// This reads aligned vectors and zeroes their bytes outside the text. The last vector always has
// such a zero, which exposes a rune that is cut off.
//
// func checkUTF8Kernel(s string) (valid, separators bool)
TEXT ·checkUTF8Kernel(SB), 0, $128-18
	MOVD  s_base+0(FP), R0
	MOVD  s_len+8(FP), R1 // the bytes from R0 to the end
	MOVD  $·utf8Pairs(SB), R2
	VLD1  (R2), [V16.B16, V17.B16, V18.B16]
	VMOVI $0x0f, V19.B16
	VMOVI $0x80, V20.B16
	VMOVI $0xe0, V21.B16
	VMOVI $0xf0, V22.B16
	VMOVI $const_separatorLead, V23.B16
	VMOVI $0xa9, V24.B16
	VMOVI $1, V25.B16
	VMOVI $0, V1.B16      // the previous vector
	VMOVI $0, V30.B16     // faults
	VMOVI $0, V31.B16     // separators
	MOVD  $ramp<>+16(SB), R2
	AND   $15, R0, R3
	SUB   R3, R0
	ADD   R3, R1
	SUB   R3, R2, R3
	VLD1  (R3), [V2.B16]
	VLD1  (R0), [V0.B16]
	VAND  V2.B16, V0.B16, V0.B16

vector:
	SUBS $16, R1
	BGE  whole
	SUB  R1, R2, R3
	VLD1 (R3), [V2.B16]
	VAND V2.B16, V0.B16, V0.B16

whole:
	VORR   V1.B16, V0.B16, V2.B16
	VCMTST V20.B16, V2.B16, V2.B16
	MASK(V2, R3)
	CBNZ   R3, runes

ascii:
	CMP    $64, R1
	BLT    checked
	ADD    $16, R0, R3
	VLD1   (R3), [V2.B16, V3.B16, V4.B16, V5.B16]
	VORR   V3.B16, V2.B16, V2.B16
	VORR   V5.B16, V4.B16, V4.B16
	VORR   V4.B16, V2.B16, V2.B16
	VCMTST V20.B16, V2.B16, V2.B16
	MASK(V2, R3)
	CBNZ   R3, checked
	ADD    $64, R0
	SUB    $64, R1
	B      ascii

runes:
	// V2, V3 and V4 are the bytes one, two and three places back.
	VEXT  $15, V0.B16, V1.B16, V2.B16
	VEXT  $14, V0.B16, V1.B16, V3.B16
	VEXT  $13, V0.B16, V1.B16, V4.B16
	VUSHR $4, V2.B16, V5.B16
	VAND  V19.B16, V2.B16, V6.B16
	VUSHR $4, V0.B16, V7.B16
	VTBL  V5.B16, [V16.B16], V5.B16
	VTBL  V6.B16, [V17.B16], V6.B16
	VTBL  V7.B16, [V18.B16], V7.B16
	VAND  V6.B16, V5.B16, V5.B16
	VAND  V7.B16, V5.B16, V5.B16

	// A lead of three or four bytes asks for a second continuation.
	VUMIN V21.B16, V3.B16, V6.B16
	VUMIN V22.B16, V4.B16, V7.B16
	VCMEQ V21.B16, V6.B16, V6.B16
	VCMEQ V22.B16, V7.B16, V7.B16
	VORR  V7.B16, V6.B16, V6.B16
	VAND  V20.B16, V6.B16, V6.B16
	VEOR  V6.B16, V5.B16, V5.B16
	VORR  V5.B16, V30.B16, V30.B16

	VORR  V25.B16, V0.B16, V5.B16
	VCMEQ V23.B16, V3.B16, V3.B16
	VCMEQ V20.B16, V2.B16, V2.B16
	VCMEQ V24.B16, V5.B16, V5.B16
	VAND  V3.B16, V2.B16, V2.B16
	VAND  V5.B16, V2.B16, V2.B16
	VORR  V2.B16, V31.B16, V31.B16

checked:
	TBNZ  $63, R1, done
	VMOV  V0.B16, V1.B16
	VMOVI $0, V0.B16
	CBZ   R1, vector
	ADD   $16, R0
	VLD1  (R0), [V0.B16]
	B     vector

done:
	VCMTST V30.B16, V30.B16, V30.B16
	NIBBLES(V30, V31)
	VMOV   V30.D[0], R0
	VMOV   V30.D[1], R1
	CMP    $0, R0
	CSET   EQ, R0
	CMP    $0, R1
	CSET   NE, R1
	MOVB   R0, valid+16(FP)
	MOVB   R1, separators+17(FP)
	RET

DATA  hexDigits<>+0(SB)/16, $"0123456789abcdef"
GLOBL hexDigits<>(SB), RODATA|NOPTR, $16

#define SMALLEST_PAGE 4096
#define SLACK 24 // a vector, and the longest escape after it

// This stores each vector before it knows how much of it is plain.
//
// func escapeKernel(dst []byte, s string, html, stopAtRunes bool) (read, written int)
TEXT ·escapeKernel(SB), 0, $128-64
	MOVD dst_base+0(FP), R0
	MOVD dst_len+8(FP), R1
	MOVD s_base+24(FP), R2
	MOVD s_len+32(FP), R3
	ADD  R0, R1
	ADD  R2, R3
	MOVD $·escapeLetters(SB), R8
	MOVD $hexDigits<>(SB), R9
	MOVD $0x3030755c, R10 // \u00
	STRING_CONSTANTS

	// An option that is off looks for backslashes, which stop the copy anyway, or for no bit.
	VMOV  V18.B16, V19.B16
	VMOV  V18.B16, V20.B16
	VMOV  V18.B16, V21.B16
	MOVBU stopAtRunes+41(FP), R4
	LSL   $7, R4
	VDUP  R4, V22.B16
	MOVBU html+40(FP), R4
	CBZ   R4, vector
	VMOVI $0x3c, V19.B16
	VMOVI $0x3e, V20.B16
	VMOVI $0x26, V21.B16

vector:
	ADD  $SLACK, R0, R4
	CMP  R1, R4
	BHI  done
	MOVD ZR, R5 // a stop just past the end
	SUB  R2, R3, R4
	CMP  $16, R4
	BHS  load
	CBZ  R4, done
	LSL  $2, R4
	MOVD $1, R5
	LSL  R4, R5
	AND  $(SMALLEST_PAGE-1), R2, R4
	CMP  $(SMALLEST_PAGE-16), R4
	BHI  done

load:
	VLD1   (R2), [V0.B16]
	VST1   [V0.B16], (R0)
	STRING_STOPS
	EITHER(V19)
	EITHER(V20)
	EITHER(V21)
	VCMTST V22.B16, V0.B16, V2.B16
	VORR   V2.B16, V1.B16, V1.B16
	MASK(V1, R4)
	ORR    R5, R4
	CBNZ   R4, stop
	ADD    $16, R2
	ADD    $16, R0
	B      vector

stop:
	LOWEST(R4)
	ADD   R4, R2
	ADD   R4, R0
	CMP   R3, R2
	BEQ   done
	MOVBU (R2), R4
	TBNZ  $7, R4, done
	ADD   $1, R2
	MOVW  R10, (R0)
	MOVBU (R8)(R4), R5
	CBZ   R5, unicode
	MOVB  R5, 1(R0)
	ADD   $2, R0
	B     vector

unicode:
	LSR   $4, R4, R5
	AND   $15, R4
	MOVBU (R9)(R5), R5
	MOVBU (R9)(R4), R4
	MOVB  R5, 4(R0)
	MOVB  R4, 5(R0)
	ADD   $6, R0
	B     vector

done:
	MOVD dst_base+0(FP), R1
	MOVD s_base+24(FP), R3
	SUB  R3, R2
	SUB  R1, R0
	MOVD R2, read+48(FP)
	MOVD R0, written+56(FP)
	RET
