// This file has the instructions on general registers and addresses.

package amd64

// Mov copies src to dst. It never changes the flags.
func (a *Assembler) Mov(dst, src Operand) { a.move(qword, dst, src) }

// Mov32 is Mov on 32 bits.
func (a *Assembler) Mov32(dst, src Operand) { a.move(dword, dst, src) }

// Mov8 is Mov on 8 bits.
func (a *Assembler) Mov8(dst, src Operand) { a.move(byteSize, dst, src) }

// MovSized is Mov on 1, 2, 4 or 8 bytes.
func (a *Assembler) MovSized(size int, dst, src Operand) { a.move(width(size), dst, src) }

// Movzx8 loads a byte, extended with zeros.
func (a *Assembler) Movzx8(dst Reg, src Operand) { a.legacy(qword, 0x0FB6, byte(dst), src, 0) }

// Movzx16 loads two bytes, extended with zeros.
func (a *Assembler) Movzx16(dst Reg, src Operand) { a.legacy(dword, 0x0FB7, byte(dst), src, 0) }

// Movsx8 loads a byte, extended with its sign.
func (a *Assembler) Movsx8(dst Reg, src Operand) { a.legacy(qword, 0x0FBE, byte(dst), src, 0) }

// Movsx16 loads two bytes, extended with their sign.
func (a *Assembler) Movsx16(dst Reg, src Operand) { a.legacy(qword, 0x0FBF, byte(dst), src, 0) }

// Movsx32 loads four bytes, extended with their sign.
func (a *Assembler) Movsx32(dst Reg, src Operand) { a.legacy(qword, 0x63, byte(dst), src, 0) }

// Lea computes an address. It never changes the flags.
func (a *Assembler) Lea(dst Reg, src Mem) { a.legacy(qword, 0x8D, byte(dst), src, 0) }

// Lea32 is Lea on 32 bits.
func (a *Assembler) Lea32(dst Reg, src Mem) { a.legacy(dword, 0x8D, byte(dst), src, 0) }

// Add adds src to dst.
func (a *Assembler) Add(dst, src Operand) { a.arithmetic(0, qword, dst, src) }

// Add32 is Add on 32 bits.
func (a *Assembler) Add32(dst, src Operand) { a.arithmetic(0, dword, dst, src) }

// Or sets in dst the bits of src.
func (a *Assembler) Or(dst, src Operand) { a.arithmetic(1, qword, dst, src) }

// Or32 is Or on 32 bits.
func (a *Assembler) Or32(dst, src Operand) { a.arithmetic(1, dword, dst, src) }

// Adc adds src and the carry to dst.
func (a *Assembler) Adc(dst, src Operand) { a.arithmetic(2, qword, dst, src) }

// Sbb subtracts src and the carry from dst.
func (a *Assembler) Sbb(dst, src Operand) { a.arithmetic(3, qword, dst, src) }

// And keeps in dst the bits of src.
func (a *Assembler) And(dst, src Operand) { a.arithmetic(4, qword, dst, src) }

// And32 is And on 32 bits.
func (a *Assembler) And32(dst, src Operand) { a.arithmetic(4, dword, dst, src) }

// Sub subtracts src from dst.
func (a *Assembler) Sub(dst, src Operand) { a.arithmetic(5, qword, dst, src) }

// Sub32 is Sub on 32 bits.
func (a *Assembler) Sub32(dst, src Operand) { a.arithmetic(5, dword, dst, src) }

// Xor32 flips in the 32 bits of dst those of src.
func (a *Assembler) Xor32(dst, src Operand) { a.arithmetic(6, dword, dst, src) }

// Cmp sets the flags as Sub would.
func (a *Assembler) Cmp(dst, src Operand) { a.arithmetic(7, qword, dst, src) }

// Cmp32 is Cmp on 32 bits.
func (a *Assembler) Cmp32(dst, src Operand) { a.arithmetic(7, dword, dst, src) }

// Cmp16 is Cmp on 16 bits.
func (a *Assembler) Cmp16(dst, src Operand) { a.arithmetic(7, word, dst, src) }

// Cmp8 is Cmp on 8 bits.
func (a *Assembler) Cmp8(dst, src Operand) { a.arithmetic(7, byteSize, dst, src) }

// CmpSized is Cmp on 1, 2, 4 or 8 bytes.
func (a *Assembler) CmpSized(size int, dst, src Operand) { a.arithmetic(7, width(size), dst, src) }

// Test sets the flags as And would. y is a register or a constant.
func (a *Assembler) Test(x, y Operand) { a.test(qword, x, y) }

// Test32 is Test on 32 bits.
func (a *Assembler) Test32(x, y Operand) { a.test(dword, x, y) }

// Test8 is Test on 8 bits.
func (a *Assembler) Test8(x, y Operand) { a.test(byteSize, x, y) }

// Not flips every bit. It never changes the flags.
func (a *Assembler) Not(dst Operand) { a.legacy(qword, 0xF7, 2, dst, 0) }

// Not32 is Not on 32 bits.
func (a *Assembler) Not32(dst Operand) { a.legacy(dword, 0xF7, 2, dst, 0) }

// Neg negates dst.
func (a *Assembler) Neg(dst Operand) { a.legacy(qword, 0xF7, 3, dst, 0) }

// Imul multiplies dst by src.
func (a *Assembler) Imul(dst Reg, src Operand) { a.legacy(qword, 0x0FAF, byte(dst), src, 0) }

// ImulImm sets dst to src times v.
func (a *Assembler) ImulImm(dst Reg, src Operand, v Imm) {
	a.legacy(qword, 0x69, byte(dst), src, 4)
	a.immediate(qword, v)
}

// Rol rotates dst left by n bits.
func (a *Assembler) Rol(dst Operand, n uint8) { a.shift(0, qword, dst, n) }

// Shl shifts dst left by n bits.
func (a *Assembler) Shl(dst Operand, n uint8) { a.shift(4, qword, dst, n) }

// Shl32 is Shl on 32 bits.
func (a *Assembler) Shl32(dst Operand, n uint8) { a.shift(4, dword, dst, n) }

// Shr shifts dst right by n bits, bringing in zeros.
func (a *Assembler) Shr(dst Operand, n uint8) { a.shift(5, qword, dst, n) }

// Shr32 is Shr on 32 bits.
func (a *Assembler) Shr32(dst Operand, n uint8) { a.shift(5, dword, dst, n) }

// Sar shifts dst right by n bits, keeping its sign.
func (a *Assembler) Sar(dst Operand, n uint8) { a.shift(7, qword, dst, n) }

// Popcnt counts the bits that are set.
func (a *Assembler) Popcnt(dst Reg, src Operand) { a.count(0x0FB8, qword, dst, src) }

// Tzcnt counts trailing zeros, and sets the carry if src is zero.
func (a *Assembler) Tzcnt(dst Reg, src Operand) { a.count(0x0FBC, qword, dst, src) }

// Tzcnt32 is Tzcnt on 32 bits.
func (a *Assembler) Tzcnt32(dst Reg, src Operand) { a.count(0x0FBC, dword, dst, src) }

// Lzcnt counts leading zeros, and sets the carry if src is zero.
func (a *Assembler) Lzcnt(dst Reg, src Operand) { a.count(0x0FBD, qword, dst, src) }

// Bt copies the given bit of x to the carry.
func (a *Assembler) Bt(x, bit Reg) { a.legacy(qword, 0x0FA3, byte(bit), x, 0) }

// BtImm is Bt for a constant bit.
func (a *Assembler) BtImm(x Reg, bit uint8) {
	a.legacy(qword, 0x0FBA, 4, x, 1)
	a.Bytes(bit)
}

// Cmov copies src to dst if c holds.
func (a *Assembler) Cmov(c Cond, dst Reg, src Operand) {
	a.legacy(qword, 0x0F40|uint32(c), byte(dst), src, 0)
}

// Set sets the byte dst to 1 if c holds, and to 0 if not.
func (a *Assembler) Set(c Cond, dst Operand) { a.legacy(byteSize, 0x0F90|uint32(c), 0, dst, 0) }

// Pop takes a return address from the goroutine's stack. There is no Push, since nothing else may lie there.
func (a *Assembler) Pop(r Reg) { a.withRegister(0, 0x58, r) }

// Stc sets the carry.
func (a *Assembler) Stc() { a.Bytes(0xF9) }

// Clc clears the carry.
func (a *Assembler) Clc() { a.Bytes(0xF8) }

// Shlx sets dst to src shifted left by n. It never changes the flags.
func (a *Assembler) Shlx(dst Reg, src Operand, n Reg) {
	a.vex(w1|map0F38|p66|0xF7, false, byte(dst), byte(n), src, 0)
}

// Shrx sets dst to src shifted right by n. It never changes the flags.
func (a *Assembler) Shrx(dst Reg, src Operand, n Reg) {
	a.vex(w1|map0F38|pF2|0xF7, false, byte(dst), byte(n), src, 0)
}

// Bzhi sets dst to the low n bits of src.
func (a *Assembler) Bzhi(dst Reg, src Operand, n Reg) {
	a.vex(w1|map0F38|0xF5, false, byte(dst), byte(n), src, 0)
}

// Mulx multiplies DX by src, unsigned. It never changes the flags.
func (a *Assembler) Mulx(high, low Reg, src Operand) {
	a.vex(w1|map0F38|pF2|0xF6, false, byte(high), byte(low), src, 0)
}

// Blsr sets dst to src without its lowest set bit.
func (a *Assembler) Blsr(dst Reg, src Operand) { a.vex(w1|map0F38|0xF3, false, 1, byte(dst), src, 0) }

// Blsmsk sets dst to the bits up to and including the lowest set bit of src.
func (a *Assembler) Blsmsk(dst Reg, src Operand) { a.vex(w1|map0F38|0xF3, false, 2, byte(dst), src, 0) }

// Prefetch starts to bring the cache line at src into the nearest cache. No address makes it fault.
func (a *Assembler) Prefetch(src Mem) { a.legacy(dword, 0x0F18, 1, src, 0) }
