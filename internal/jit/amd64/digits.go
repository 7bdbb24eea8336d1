// This file has the instructions that only the arithmetic on digits needs.

package amd64

// VPADDQ is for [Assembler.V]. It adds lanes of 64 bits.
const VPADDQ = p66 | map0F | 0xD4

// BtImm copies the given bit of x to the carry.
func (a *Assembler) BtImm(x Reg, bit uint8) {
	a.legacy(qword, 0x0FBA, 4, x, 1)
	a.Bytes(bit)
}
