//go:build !purego && !easyjson_nounsafe && !appengine

// The validator checks the grammar on masks, a block at once. Only brackets, escapes, literals and
// exponents are visited one by one. Each rule adds the bytes that break it to BAD.

#include "go_asm.h"
#include "blocks_arm64.h"

// The masks of the type classes.
#define QUOTES R10
#define BACKSLASHES R11
#define CONTROLS R12
#define SPACES R13
#define PUNCTUATION R14
#define NUMERIC R15
#define ODD R16
#define UPPER R17

// What some of those registers hold later.
#define STRINGS R10 // the opening quotes
#define OTHERS R11  // the bytes of scalars that are not numeric
#define TAILS R11   // the first of those in each scalar
#define HEADS R12   // the bytes of scalars before their tails
#define SCALARS R13
#define SIGNS R13
#define DOTS R13
#define DIGITS R15
#define STARTS R20  // the first bytes of scalars

#define STACK R6 // one bit for each open container, 1 for an object, under a leading 1
#define BAD R19
#define INSIDE R20    // strings, without their closing quotes
#define WITHIN R21    // the bytes up to the value's end
#define IN_OBJECT R22 // the bytes after which the innermost container is an object
#define FROM R26

#define STATE(field) (carried_own+field)(R0)
#define SPILLED (validation_validatorState+validatorState_spilled)(R0)

// AFTER sets dst to the bytes that directly follow those of mask. field keeps the previous block's mask.
#define AFTER(mask, field, dst) \
	MOVD STATE(field), dst; \
	MOVD mask, STATE(field); \
	EXTR $63, dst, mask, dst

// SUM adds x and y as parts of numbers that are as long as the input. It uses R25.
#define SUM(x, y, field, dst) \
	MOVD STATE(field), R25; \
	CMP  $1, R25; \
	ADCS x, y, dst; \
	CSET CS, R25; \
	MOVD R25, STATE(field)

// TOKENS_AFTER sets dst to the tokens of all that directly follow those of mask. A borrow that starts
// at a token runs through the gap to the next, and clears that one's bit.
#define TOKENS_AFTER(mask, all, borrow, dst) \
	BIC  mask, all, dst; \
	NEGS borrow, borrow; \
	SBCS mask, dst; \
	CSET CC, borrow; \
	BIC  dst, all, dst

// BYTE_KIND ands into R25 the entry of byteKinds for a byte near R24.
#define BYTE_KIND(offset) \
	MOVBU offset(R24), R23; \
	MOVBU (R12)(R23), R23; \
	AND   R23, R25

// HEX_DIGITS marks in dst the hexadecimal digits of src, which it changes.
#define HEX_DIGITS(src, dst) \
	VSUB V10.B16, src.B16, src.B16; \
	VTBL src.B16, [V12.B16, V13.B16, V14.B16, V15.B16], dst.B16

// DROP_LONG_ESCAPES takes out of BACKSLASHES all valid escapes of six bytes that end in the block.
// It uses V0 to V15, and R23 to R25.
#define DROP_LONG_ESCAPES \
	MOVD  $·hexMarks(SB), R23; \
	VLD1  (R23), [V12.B16, V13.B16, V14.B16, V15.B16]; \
	VLD4  (FROM), [V0.B16, V1.B16, V2.B16, V3.B16]; \
	VMOVI $0x75, V9.B16; \
	VMOVI $0x30, V10.B16; \
	EQUAL(V9, V7); \
	HEX_DIGITS(V0, V4); \
	HEX_DIGITS(V1, V5); \
	HEX_DIGITS(V2, V6); \
	HEX_DIGITS(V3, V8); \
	GATHER(V8); \
	TWO_MASKS(R23, R24); \
	AND   R24>>1, R24; \
	AND   R24>>2, R24; \
	AND   R24>>1, R23; \
	BIC   R23>>1, BACKSLASHES

// CHECK_ESCAPES checks the escapes that BACKSLASHES start. Text in other alphabets is often written
// as nothing else, so at two long ones in a row it checks the rest at once. It also uses R12.
#define CHECK_ESCAPES(loop, valid, done) \
	MOVD $·byteKinds(SB), R12; \
loop: \
	FIRST_BIT(BACKSLASHES, R24); \
	ADD   R1, R24; \
	SUB   R24, R2, R25; \
	CMP   $2, R25; \
	BLT   decline; \
	MOVBU 1(R24), R23; \
	MOVBU (R12)(R23), R23; \
	TBNZ  $const_shortEscapeBit, R23, valid; \
	TBZ   $const_longEscapeBit, R23, decline; \
	CMP   $6, R25; \
	BLT   decline; \
	MOVBU 2(R24), R25; \
	MOVBU (R12)(R25), R25; \
	BYTE_KIND(3); \
	BYTE_KIND(4); \
	BYTE_KIND(5); \
	TBZ   $const_hexDigitBit, R25, decline; \
	NEG   BACKSLASHES, R23; \
	AND   BACKSLASHES, R23; \
	TST   R23<<6, BACKSLASHES; \
	BEQ   valid; \
	DROP_LONG_ESCAPES; \
	CBNZ  BACKSLASHES, loop; \
	B     done; \
valid: \
	SUB   $1, BACKSLASHES, R23; \
	ANDS  R23, BACKSLASHES; \
	BNE   loop; \
done:

// func validateKernel(c *validation, b []byte, i int, contexts []byte) (at int, found bool)
TEXT ·validateKernel(SB), 0, $128-73
	START_BLOCKS
	CLASS_CONSTANTS
	MOVD carried_nesting(R0), STACK
	LDP  STATE(kernelState_keyDue), (R7, R8)
	MOVD STATE(kernelState_value), R9

block:
	LOAD_BLOCK(R1, R2, FROM, loaded)
	CLASSIFY
	VMOV V0.D[0], QUOTES
	VMOV V0.D[1], BACKSLASHES
	VMOV V1.D[0], CONTROLS
	DROP_ESCAPED(QUOTES, BACKSLASHES, R5, plain)
	BIC  QUOTES, R4, R23
	CMN  $1, R23
	BEQ  in_string
	VMOV V1.D[1], SPACES
	VMOV V2.D[0], PUNCTUATION
	VMOV V2.D[1], NUMERIC
	VMOV V3.D[0], ODD
	VMOV V3.D[1], UPPER
	STRING_BYTES(QUOTES, R4, INSIDE)
	AND  INSIDE, CONTROLS, BAD
	BIC  INSIDE, PUNCTUATION

	SBFX $0, STACK, $1, IN_OBJECT
	ANDS PUNCTUATION, UPPER, R23
	BEQ  matched

	// Bit 5 of a bracket marks a brace, bit 1 an opener and bit 2 a closer.
bracket:
	FIRST_BIT(R23, R24)
	MOVBU (FROM)(R24), R25
	UBFX  $5, R25, $1, R12
	EOR   STACK, R12, R21
	AND   R25>>2, R21
	TBNZ  $0, R21, decline    // it closes the other kind
	ORR   STACK<<1, R12
	LSR   $1, STACK, R21
	TST   $2, R25
	CSEL  NE, R12, R21, R12
	EOR   R12, STACK
	SBFX  $0, STACK, $1, R21
	MOVD  R12, STACK
	LSL   R24, R21
	EOR   R21, IN_OBJECT
	SUB   $1, R23, R24
	CMP   $1, STACK
	BLE   empty_or_full

next_bracket:
	ANDS R24, R23
	BNE  bracket

matched:
	MOVD $-1, WITHIN

limited:
	ANDS WITHIN, BACKSLASHES
	BNE  escapes

escapes_checked:
	// A scalar is a run of bytes that are neither strings, space nor punctuation.
	ORR  INSIDE, SPACES
	ORR  QUOTES, PUNCTUATION, R23
	ORR  R23, SPACES
	BIC  SPACES, WITHIN, SCALARS
	AND  INSIDE, QUOTES, STRINGS
	AFTER(SCALARS, kernelState_scalars, R23)
	BIC  R23, SCALARS, STARTS
	ORR  SCALARS, R23
	CBZ  R23, order

	// It has a head of digits, '-' and '.', and from its first other byte a tail. The carry of this
	// sum clears each tail.
	BIC NUMERIC, SCALARS, OTHERS
	SUM(SCALARS, OTHERS, kernelState_tail, R23)
	AND R23, SCALARS, HEADS
	BIC OTHERS, HEADS
	BIC R23, OTHERS, TAILS
	AND UPPER, HEADS, SIGNS
	BIC UPPER, NUMERIC, DIGITS

	// A digit follows each sign.
	AFTER(SIGNS, kernelState_signs, R23)
	BIC DIGITS, R23
	ORR R23, BAD

	// A minus comes first, and a dot does not.
	AND ODD, SIGNS, R24
	AND STARTS, SIGNS, R23
	EOR R24, R23
	ORR R23, BAD

	// A second dot stops the carry of the first.
	EOR R24, SIGNS, DOTS
	SUM(HEADS, DOTS, kernelState_dot, R23)
	AND DOTS, R23
	ORR R23, BAD

	// No digit follows a leading zero.
	AFTER(R24, kernelState_minuses, R23)
	ORR  STARTS, R23
	AND  DIGITS, R23
	AND  ODD, R23
	AFTER(R23, kernelState_zeros, R24)
	AND  DIGITS, R24
	ORR  R24, BAD
	CBNZ TAILS, tails

order:
	AND PUNCTUATION, UPPER, R12
	EOR R12, PUNCTUATION, R17
	AND R12, ODD, R11 // closers
	EOR R11, R12      // openers
	AND R17, ODD, R16 // colons
	EOR R16, R17      // commas
	ORR STRINGS, STARTS, R13
	ORR R13, R14      // all tokens
	ORR R11, R13      // the last tokens of values, and keys

	// In an object a key, or the closer, follows the opener and each comma.
	ORR R12, R17, R23
	AND IN_OBJECT, R23
	TOKENS_AFTER(R23, R14, R7, R24)
	BIC R11, R24 // keys
	BIC STRINGS, R24, R23
	ORR R23, BAD

	// A closer follows an opener or a value that is no key.
	BIC R24, R13, R23
	ORR R12, R23
	TOKENS_AFTER(R23, R14, R8, R24)
	BIC R24, R11, R23
	ORR R23, BAD

	// A colon follows each key, a comma or a closer each other value, and they stand nowhere else.
	TOKENS_AFTER(R13, R14, R9, R25)
	BIC R24, R25, R23
	EOR R16, R23
	ORR R23, BAD
	EOR R16, R25
	EOR R17, R25
	BIC R11, R25
	ORR R25, BAD

	TST WITHIN, BAD
	BNE decline
	CMP $1, STACK
	BEQ closed

next:
	NEXT_BLOCK(block)

paused:
	MOVD STACK, carried_nesting(R0)
	STP  (R7, R8), STATE(kernelState_keyDue)
	MOVD R9, STATE(kernelState_value)
	MOVB ZR, found+72(FP)

done:
	END_BLOCKS
	MOVD R1, at+64(FP)
	RET

closed:
	CLZ  WITHIN, R23
	ADD  $63, R1
	SUB  R23, R1
	MOVD $1, R23
	MOVB R23, found+72(FP)
	B    done

decline:
	MOVD R2, R1
	B    paused

empty_or_full:
	MOVD SPILLED, R25
	BNE  spill
	CBNZ R25, reload
	EOR  R23, R24, WITHIN
	B    limited

	// The 32 levels under the leading 1 move to the contexts.
spill:
	MOVD contexts_len+48(FP), R12
	ADD  $4, R25, R21
	CMP  R12, R21
	BHI  out_of_room
	MOVD R21, SPILLED
	MOVD contexts_base+40(FP), R12
	LSR  $31, STACK, R21
	MOVW R21, (R12)(R25)
	AND  $0x7fffffff, STACK
	ORR  $0x80000000, STACK
	B    next_bracket

	// The leading 1 was taken for an object, which the innermost of these levels may not be.
reload:
	SUB   $4, R25
	MOVD  R25, SPILLED
	MOVD  contexts_base+40(FP), R12
	MOVWU (R12)(R25), STACK
	ORR   $0x100000000, STACK
	TBNZ  $0, STACK, next_bracket
	BIC   R24, R23, R21           // this bracket
	NEG   R21, R21
	EOR   R21, IN_OBJECT
	B     next_bracket

out_of_room:
	MOVD $1, R21
	MOVB R21, validation_outOfRoom(R0)
	B    decline

escapes:
	CHECK_ESCAPES(escape, valid_escape, all_valid)
	B escapes_checked

	// A tail is a literal if it starts its scalar, and otherwise an exponent. R24 points to it, R13
	// says how many bytes are left, and R15 is free.
tails:
	MOVD $·byteKinds(SB), R12

tail:
	FIRST_BIT(TAILS, R23)
	ADD   R1, R23, R24
	SUB   R24, R2, R13
	LSR   R23, STARTS, R23
	TBZ   $0, R23, exponent
	CMP   $5, R13
	BLT   decline
	MOVWU.P 4(R24), R23
	MOVD  $0x6c6c756e, R25 // null
	CMP   R25, R23
	BEQ   tail_end
	MOVD  $0x65757274, R25 // true
	CMP   R25, R23
	BEQ   tail_end
	MOVD  $0x736c6166, R25 // fals
	CMP   R25, R23
	CCMP  EQ, R13, $6, $8  // less, if it is not that
	BLT   decline
	MOVBU.P 1(R24), R23
	CMP   $0x65, R23
	BNE   decline

tail_end:
	MOVBU (R24), R23

tail_ended:
	MOVBU (R12)(R23), R23
	TBZ   $const_scalarEndBit, R23, decline
	SUB   $1, TAILS, R23
	ANDS  R23, TAILS
	BNE   tail
	B     order

exponent:
	CMP     $3, R13
	BLT     decline
	MOVD    $24, R23 // at most so many bytes are read
	CMP     R23, R13
	CSEL    LT, R13, R23, R13
	ADD     R24, R13
	MOVBU   (R24), R23
	ORR     $0x20, R23
	CMP     $0x65, R23
	BNE     decline
	MOVBU.W 1(R24), R23
	SUB     $0x2b, R23, R25
	TST     $~2, R25         // '+' or '-'
	BNE     first_digit
	MOVBU.W 1(R24), R23

first_digit:
	SUB $0x30, R23, R25
	CMP $9, R25
	BHI decline

digit:
	ADD   $1, R24
	CMP   R13, R24
	BHS   decline
	MOVBU (R24), R23
	SUB   $0x30, R23, R25
	CMP   $9, R25
	BLS   digit
	B     tail_ended

	// The whole block lies in a string, which changes no carry.
in_string:
	CBNZ CONTROLS, decline
	CBZ  BACKSLASHES, glide
	CHECK_ESCAPES(text_escape, valid_text_escape, all_text_valid)
	B    next

	// The next blocks are likely to be plain text too, which is cheaper to see than their masks.
	// Flipping bit 1 moves the quote to 0x20, next to the control bytes.
glide:
	VMOVI $2, V8.B16
	VMOVI $0x5c, V9.B16
	VMOVI $0x20, V10.B16
	SUB   $128, R3, R24

plain_block:
	CMP   R24, R1
	BHI   next
	ADD   $64, R1
	VLD1  (R1), [V0.B16, V1.B16, V2.B16, V3.B16]
	VEOR  V8.B16, V0.B16, V4.B16
	VEOR  V8.B16, V1.B16, V5.B16
	VEOR  V8.B16, V2.B16, V6.B16
	VEOR  V8.B16, V3.B16, V7.B16
	VUMIN V5.B16, V4.B16, V4.B16
	VUMIN V7.B16, V6.B16, V6.B16
	VUMIN V6.B16, V4.B16, V4.B16
	VUMIN V10.B16, V4.B16, V5.B16
	VCMEQ V5.B16, V4.B16, V4.B16
	VCMEQ V9.B16, V0.B16, V0.B16
	VCMEQ V9.B16, V1.B16, V1.B16
	VCMEQ V9.B16, V2.B16, V2.B16
	VCMEQ V9.B16, V3.B16, V3.B16
	VORR  V1.B16, V0.B16, V0.B16
	VORR  V3.B16, V2.B16, V2.B16
	VORR  V4.B16, V0.B16, V0.B16
	VORR  V2.B16, V0.B16, V0.B16
	VADDP V0.B16, V0.B16, V0.B16
	VMOV  V0.D[0], R23
	CBZ   R23, plain_block
	B     block

// func validateStringKernel(c *carried, b []byte, i int) (at int, found bool)
TEXT ·validateStringKernel(SB), 0, $128-49
	START_BLOCKS
	VMOVI $0x22, V16.B16
	VMOVI $0x5c, V17.B16
	VMOVI $0xe0, V18.B16

block:
	LOAD_BLOCK(R1, R2, FROM, loaded)
	EQUAL(V16, V7)
	EQUAL(V17, V8)
	TWO_MASKS(QUOTES, BACKSLASHES)
	VCMTST V18.B16, V0.B16, V4.B16
	VCMTST V18.B16, V1.B16, V5.B16
	VCMTST V18.B16, V2.B16, V6.B16
	VCMTST V18.B16, V3.B16, V7.B16
	GATHER(V7)
	TWO_MASKS(R13, R23)            // the bytes that are no controls
	DROP_ESCAPED(QUOTES, BACKSLASHES, R5, plain)
	SUB    $1, QUOTES, WITHIN
	EOR    QUOTES, WITHIN
	BIC    R13, WITHIN, R23
	CBNZ   R23, decline
	ANDS   WITHIN, BACKSLASHES
	BEQ    checked
	CHECK_ESCAPES(escape, valid_escape, all_valid)

checked:
	CBNZ QUOTES, closed
	NEXT_BLOCK(block)

paused:
	MOVB ZR, found+48(FP)

done:
	END_BLOCKS
	MOVD R1, at+40(FP)
	RET

closed:
	FIRST_BIT(QUOTES, R23)
	ADD  R23, R1
	MOVD $1, R23
	MOVB R23, found+48(FP)
	B    done

decline:
	MOVD R2, R1
	B    paused
