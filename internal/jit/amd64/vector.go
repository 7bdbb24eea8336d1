// This file has the AVX2 and floating-point instructions.

package amd64

// Instructions for [Assembler.V]: a destination and two sources.
const (
	VPADDB     = p66 | map0F | 0xFC
	VPADDQ     = p66 | map0F | 0xD4
	VPADDUSB   = p66 | map0F | 0xDC
	VPSUBB     = p66 | map0F | 0xF8
	VPSUBW     = p66 | map0F | 0xF9
	VPSUBUSB   = p66 | map0F | 0xD8
	VPAND      = p66 | map0F | 0xDB
	VPOR       = p66 | map0F | 0xEB
	VPXOR      = p66 | map0F | 0xEF
	VPCMPEQB   = p66 | map0F | 0x74
	VPCMPEQD   = p66 | map0F | 0x76
	VPCMPGTB   = p66 | map0F | 0x64
	VPMINUB    = p66 | map0F | 0xDA
	VPMULLW    = p66 | map0F | 0xD5
	VPMULHUW   = p66 | map0F | 0xE4
	VPMULUDQ   = p66 | map0F | 0xF4
	VPMADDWD   = p66 | map0F | 0xF5
	VPUNPCKLQ  = p66 | map0F | 0x6C
	VPUNPCKHQ  = p66 | map0F | 0x6D
	VPSHUFB    = p66 | map0F38 // with opcode 0
	VPMADDUBSW = p66 | map0F38 | 0x04
	VPACKUSDW  = p66 | map0F38 | 0x2B
	VCVTSD2SS  = pF2 | map0F | 0x5A
	VCVTSI2SD  = pF2 | map0F | 0x2A | w1 // the last operand is a 64-bit integer
)

// Instructions for [Assembler.V2]: two operands.
const (
	VPTEST = p66 | map0F38 | 0x17
)

// VecShift is a shift of each lane by a constant.
type VecShift uint16

// Instructions for [Assembler.VShift]: an opcode and the digit that extends it.
const (
	VPSRLW VecShift = 0x71<<8 | 2
	VPSLLD VecShift = 0x72<<8 | 6
	VPSRLQ VecShift = 0x73<<8 | 2
)

// V emits dst = op(x, y), as wide as dst.
func (a *Assembler) V(op VexOp, dst, x Vec, y Operand) {
	a.vex(op, dst.wide(), dst.number(), x.number(), y, 0)
}

// V2 emits an instruction with two operands, as wide as dst.
func (a *Assembler) V2(op VexOp, dst Vec, src Operand) {
	a.vex(op, dst.wide(), dst.number(), 0, src, 0)
}

// VShift sets dst to src with each lane shifted by n.
func (a *Assembler) VShift(op VecShift, dst, src Vec, n uint8) {
	a.vex(p66|map0F|VexOp(op>>8), dst.wide(), byte(op), dst.number(), src, 1)
	a.Bytes(n)
}

// VLoad fills dst from a register or from memory of any alignment.
func (a *Assembler) VLoad(dst Vec, src Operand) { a.V2(pF3|map0F|0x6F, dst, src) }

// VStore writes src to memory of any alignment.
func (a *Assembler) VStore(dst Mem, src Vec) { a.V2(pF3|map0F|0x7F, src, dst) }

// VMask gathers the top bit of each byte of src.
func (a *Assembler) VMask(dst Reg, src Vec) {
	a.vex(p66|map0F|0xD7, src.wide(), byte(dst), 0, src, 0)
}

// VFrom64 sets dst to 64 bits from a general register or memory.
func (a *Assembler) VFrom64(dst Vec, src Operand) { a.V2(p66|map0F|0x6E|w1, dst.Low(), src) }

// VTo64 copies the low 64 bits of src to a general register or memory.
func (a *Assembler) VTo64(dst Operand, src Vec) { a.V2(p66|map0F|0x7E|w1, src.Low(), dst) }

// VTo32 copies the low 32 bits of src to a general register or memory.
func (a *Assembler) VTo32(dst Operand, src Vec) { a.V2(p66|map0F|0x7E, src.Low(), dst) }

// Instructions for [Assembler.VImm]: a destination, two sources and a constant.
const (
	VPALIGNR    = p66 | map0F3A | 0x0F
	VINSERTI128 = p66 | map0F3A | 0x38
	VPERM2I128  = p66 | map0F3A | 0x46
)

// VImm emits dst = op(x, y, n), as wide as dst.
func (a *Assembler) VImm(op VexOp, dst, x Vec, y Operand, n uint8) {
	a.vex(op, dst.wide(), dst.number(), x.number(), y, 1)
	a.Bytes(n)
}

// VUpperHalf copies the upper 128 bits of src to dst.
func (a *Assembler) VUpperHalf(dst, src Vec) {
	a.vex(p66|map0F3A|0x39, true, src.number(), 0, dst, 1)
	a.Bytes(1)
}
