// This file has the vector instructions that move bytes between the halves of registers.

package amd64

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
